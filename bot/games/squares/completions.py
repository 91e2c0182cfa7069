"""What the options of the slash commands suggest. Each takes the asker's view and draft, and the unit named so far."""

import re
from collections.abc import Iterator, Sequence

from bot.games.squares import fire, focus, movement
from bot.games.squares.board import name_of
from bot.games.squares.muster import Muster
from bot.games.squares.orders import Order
from bot.games.squares.plan import drafted
from bot.games.squares.state import Stage, Unit, View
from bot.games.squares.turn import Play

Draft = Sequence[Order]


def name_in(typed: str) -> str:
    """The label that a suggestion starts with. Anything else is left for the order reader."""
    found = re.fullmatch(r"([Q-Z][0-9]+) [^\W\d]+(?: [^\W\d]+)*(?: at [A-P][0-9]+)?", typed)
    return found[1] if found else typed


def _named(view: View, draft: Draft, unit: str) -> Iterator[tuple[Play, Unit]]:
    if isinstance(play := drafted(view, draft), Play):
        yield from ((play, it) for it in play.state.units_of(play.state.active) if unit.upper() in ("", it.label))


def units(view: View, draft: Draft, unit: str) -> list[str]:
    return [it.placed for _, it in _named(view, draft, "")]


def destinations(view: View, draft: Draft, unit: str) -> list[str]:
    steps = view.state.settings.board.ground.steps_to_point
    cells = [
        cell
        for play, it in _named(view, draft, unit)
        if play.may_move(it)
        for cell in movement.destinations(play.state, it)
    ]
    return [name_of(cell) for cell in sorted(cells, key=lambda cell: steps.get(cell, 0))]


def targets(view: View, draft: Draft, unit: str) -> list[str]:
    return [shot.target.placed for play, it in _named(view, draft, unit) for shot in fire.shots(play.state, it)]


def pivots(view: View, draft: Draft, unit: str) -> list[str]:
    return [name_of(cell) for _, it in _named(view, draft, unit) for cell in it.block.cells]


def kinds(view: View, draft: Draft, unit: str) -> list[str]:
    return [kind.name for kind in view.state.roster(view.seat or 1).kinds]


def recruits(view: View, draft: Draft, unit: str) -> list[str]:
    muster = drafted(view, draft)
    return [f"{it.label} {it.kind.name}" for it in muster.waiting] if isinstance(muster, Muster) else []


def berths(view: View, draft: Draft, unit: str) -> list[str]:
    muster = drafted(view, draft)
    if not isinstance(muster, Muster) or muster.state.stage is not Stage.DEPLOY:
        return []
    named = [it for it in muster.waiting if unit.upper() in ("", it.label, it.kind.name.upper())]
    return [name_of(berth.cell) for it in named[:1] for berth in muster.berths(it, muster.edge.opposite)]


def on_board(view: View, draft: Draft, unit: str) -> list[str]:
    return [it.placed for it in view.state.units]


def cards(view: View, draft: Draft, unit: str) -> list[str]:
    return focus.cards(view)
