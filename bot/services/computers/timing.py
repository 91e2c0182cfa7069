"""When computers give their orders."""

from datetime import UTC, datetime

from bot.services.store.snapshot import Snapshot

_AFTER_THE_PEOPLE = datetime(9000, 1, 1, tzinfo=UTC)
"""Never by the clock. A game has some time here for as long as a computer owes it orders."""


def owing(game: Snapshot) -> list[int]:
    """The computers' seats that are not ready yet."""
    return [seat for seat in game.awaited if game.seats[seat].computer]


def due(game: Snapshot, opened_at: datetime) -> datetime | None:
    """At once, so that nobody waits for a computer, and open orders are there to be answered.

    In a live round speed would win every race, so there people go first: until they are done, or half the time is up.
    """
    if not owing(game):
        return None
    if game.phase.live and any(seat in game.people for seat in game.awaited):
        return opened_at + (game.deadline - opened_at) / 2 if game.deadline else _AFTER_THE_PEOPLE
    return opened_at
