"""Offers of a draw. The game is drawn once every seat still playing has one standing."""

from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.services.play.phases import draw_if_agreed
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change


async def offer(change: Change, seat: int, offered: bool) -> None:
    game = change.snapshot()
    if game.drafts[seat].offers_draw == offered:
        raise Refusal(f"You have {'already' if offered else 'not'} offered a draw in {game.phase.title}.")
    record(change, seat, offered)
    others = [other for other in game.deciding if other != seat and not game.drafts[other].offers_draw]
    if not offered:
        change.announce(f"{game.sides[seat].name} takes back its offer of a draw")
    elif others:
        names = listed(game.sides[other].name for other in others)
        needs = f"It needs {names} to agree, with /game draw, before {lapse(game, seat)} ends."
        change.announce(f"{game.sides[seat].name} offers a draw", [needs], others)
    await draw_if_agreed(change)


def record(change: Change, seat: int, offered: bool = True) -> None:
    change.draft(seat).offers_draw = offered
    change.journal("draw", seat=seat, offer=offered)


def outlasts_phase(game: Snapshot, seat: int) -> bool:
    """An offer lapses with a phase in which all the others had their turn, and so their chance to answer it."""
    return any(not game.may_act(other) for other in game.deciding if other != seat)


def lapse(game: Snapshot, seat: int) -> str:
    """The turn with which an offer by this seat would lapse."""
    return "the next player's turn" if outlasts_phase(game, seat) else game.phase.title
