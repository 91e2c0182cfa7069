"""Events that are addressed to some seats only: sent by DM, or kept until their player next looks."""

from collections.abc import Sequence

import msgspec

from bot.engine.events import Event
from bot.services.delivery.posts import Post, reported
from bot.services.store.transactions import Change
from models.tables import SeatRow

TITLE = "Since you last looked"
_MOST_KEPT = 200
"""Of the latest. /why has the rest."""


def private_to(seat: int, events: Sequence[Event]) -> tuple[Event, ...]:
    return reported(event for event in events if event.audience and seat in event.audience)


def keep(seat: SeatRow, events: Sequence[Event]) -> None:
    if own := private_to(seat.number, events):
        seat.unseen = msgspec.json.encode([*take(seat), *own][-_MOST_KEPT:])


def take(seat: SeatRow) -> list[Event]:
    unseen, seat.unseen = seat.unseen, None
    return msgspec.json.decode(unseen, type=list[Event]) if unseen else []


def tell_secrets(change: Change, events: Sequence[Event]) -> None:
    """Sends each seat its own events, after any that it has not seen yet."""
    for seat in change.seats:
        if own := (*take(seat), *private_to(seat.number, events)):
            change.post(Post("notice", "For your eyes only", events=own, private_to=seat.number))
