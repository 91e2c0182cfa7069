"""Playing one message in a live phase."""

from typing import Any, NamedTuple

from bot.engine.contract import AnyGame, LiveGame
from bot.engine.events import Event
from bot.engine.receipts import Receipt


class Played(NamedTuple):
    state: Any
    receipt: Receipt[Any]
    """What it accepted has happened, and its draft is empty."""
    events: list[Event]


def play(game: AnyGame, state: Any, seat: int, text: str) -> Played:
    """The reader never holds the state, so a refusal can tell only what the seat's view does."""
    assert isinstance(game, LiveGame)
    events: list[Event] = []

    def act(order: Any) -> Any:
        nonlocal state
        state, told = game.apply(state, seat, order)
        events.extend(told)
        return game.view(state, seat, {})

    receipt = game.read_live(game.view(state, seat, {}), text, act)
    receipt.draft = []
    return Played(state, receipt, events)
