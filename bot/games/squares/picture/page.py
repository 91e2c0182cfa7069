"""The board's picture: as it stands, with a draft carried out on it, or with one unit's reach."""

from collections.abc import Sequence

from PIL import Image

from bot.drawing.palette import ORANGE, SPACE, WHITE, mix
from bot.drawing.saving import encode
from bot.drawing.sprites import Sprite
from bot.engine.pictures import Picture
from bot.engine.prose import listed, shortened
from bot.games.squares.content.board import PIT, POINT, WALL, Board, cells_in, name_of, zone
from bot.games.squares.orders import Order
from bot.games.squares.orders.plan import Account, drafted
from bot.games.squares.picture import cards, marks
from bot.games.squares.picture.focus import Card, Page, find
from bot.games.squares.picture.ground import (
    FIRE_TINT,
    GOLD,
    REACH_TINT,
    SIDES,
    ZONE_TINT,
    Look,
    backdrop,
    box_of,
    colours,
    lighter,
    look_of,
    outline,
)
from bot.games.squares.picture.pieces import piece
from bot.games.squares.rules import fire, movement
from bot.games.squares.rules.turn import Play
from bot.games.squares.state import COUNT_TO_WIN, NAMES, SEATS, Stage, State, Unit, View

Legend = list[tuple[Sprite, str]]
_LONGEST_ALT = 1000


def draw(view: View, draft: Sequence[Order], focus: str | None) -> Picture:
    account = drafted(view, draft) if draft else None
    state = account.state if account else view.state
    found = find(state, view.seat, focus)
    if isinstance(found, Page):
        return cards.roster_page(state.roster(found.seat), found.number, found.seat)
    if isinstance(found, Card):
        return cards.card(found)
    look = look_of(state.settings.spaced)
    image = backdrop(state.settings.board, look).copy()
    _zones(image, state, view.seat, look)
    legend, told = _reach(image, state, found, account, look) if found else (_terrain(state.settings.board, look), "")
    ink = WHITE if account or not state.trails else lighter(SIDES[state.trails[0].seat])
    marks.trails(image, [trail.path for trail in state.trails], ink)
    for hit in () if found else state.hits:
        marks.tracer(image, hit)
    for unit in state.units:
        piece(unit).stamp(image, *box_of(unit.block)[:2])
    if found:
        _targets(image, state, found)
    else:
        marks.bursts(image, state.hits, state)
        legend += [(marks.dash(ink), "Your move" if account else "Last move")] * bool(state.trails)
        legend += [(marks.spark(), "Damage")] * bool(state.hits)
    title = f"{found}: its reach" if found else _title(state, drafting=account is not None)
    marks.heading(image, title, state if state.stage is Stage.PLAY else None)
    marks.legend(image, legend, look)
    return Picture(encode(image, colours(look)), shortened(f"{title}. {told}{_described(state)}", _LONGEST_ALT))


def empty_board(board: Board, spaced: bool) -> Picture:
    look = look_of(spaced)
    image = backdrop(board, look).copy()
    marks.heading(image, board.name)
    marks.legend(image, _terrain(board, look), look)
    point = listed(map(name_of, cells_in(board.ground.point)), most=12)
    return Picture(encode(image, colours(look)), f"The empty board {board.name}. The point is {point}.")


def _title(state: State, drafting: bool) -> str:
    if state.outcome:
        return f"{NAMES[state.outcome.winners[0]]} wins" if state.outcome.winners else "A draw"
    if state.stage is not Stage.PLAY:
        return f"{state.settings.board.name}: {'your line-up' if drafting and state.units else 'setting up'}"
    return f"Turn {state.turn}: " + ("after your orders" if drafting else f"{NAMES[state.active]} to play")


def _terrain(board: Board, look: Look) -> Legend:
    names = {POINT: "The point", WALL: "Wall: stops moves and fire", PIT: "Pit: stops moves"}
    return [(marks.sample(look, mark), name) for mark, name in names.items() if any(mark in row for row in board.rows)]


def _zones(image: Image.Image, state: State, viewer: int | None, look: Look) -> None:
    closed = cells_in(state.settings.board.ground.closed)
    for seat in SEATS if state.stage is not Stage.PLAY else ():
        if (edge := state.player(seat).edge) is not None:
            cells = [cell for cell in zone(edge).cells if cell not in closed]
            marks.tint(image, cells, SIDES[seat], ZONE_TINT)
            marks.frame(image, box_of(zone(edge)), SIDES[seat])
            marks.name_cells(image, cells if viewer in (seat, None) else (), WHITE)


def _reach(image: Image.Image, state: State, unit: Unit, account: Account | None, look: Look) -> tuple[Legend, str]:
    """Where it can go, unless the draft has spent its move, and the cells that it covers from where it stands."""
    spent = isinstance(account, Play) and unit.seat == state.active and not account.may_move(unit)
    goals = [] if spent else list(movement.destinations(state, unit))
    covered = 0
    for cells in fire.fields_of_fire(state.settings.board.ground, unit):
        covered |= cells
    marks.tint(image, goals, look.reach, REACH_TINT)
    marks.tint(image, [cell for cell in cells_in(covered) if cell not in goals], ORANGE, FIRE_TINT)
    outline(image, covered, ORANGE, 7)
    marks.name_cells(image, goals, WHITE if look.spaced else SPACE)
    legend = [
        (marks.swatch(mix(look.grounds[0], look.reach, REACH_TINT)), "It can move here"),
        (marks.swatch(ORANGE), "In range from where it stands"),
        (marks.spark(), "Damage it would do"),
    ]
    hits = listed(f"{shot.target.placed} for {shot.damage}" for shot in fire.shots(state, unit)) or "nothing"
    return legend, f"It can move to {listed(map(name_of, goals), 'or', most=20) or 'no cell'}, and hit {hits}. "


def _targets(image: Image.Image, state: State, unit: Unit) -> None:
    marks.frame(image, box_of(unit.block).grown(6), WHITE)
    shots = fire.shots(state, unit)
    for shot in shots:
        marks.frame(image, box_of(shot.target.block).grown(6), GOLD)
    for shot in shots:
        marks.badge(image, shot.damage, shot.target, state)


def _described(state: State) -> str:
    lines = [f"The map is {state.settings.board.name}."]
    for seat in SEATS:
        units = [f"{it.placed} facing {it.facing.word}, health {it.health}" for it in state.units_of(seat)]
        lines += [f"{NAMES[seat]}, count {state.player(seat).count} of {COUNT_TO_WIN}: {'; '.join(units)}."] * bool(
            units
        )
    return " ".join(lines)
