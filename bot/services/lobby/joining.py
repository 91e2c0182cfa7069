"""Who gets which seat in a lobby."""

from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.services.computers import seating
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Mark
from models.tables import SeatRow


def capacity(change: Change) -> int:
    return int(change.game.options["seats"] or 0)


def seat_player(change: Change, number: int, user: int | None, player: str) -> None:
    if change.snapshot().marked(user, Mark.REMOVED):
        raise Refusal("The GM has removed you from this lobby. They can let you join again with /gm addback.")
    change.seats.append(
        SeatRow(game_id=change.game.id, number=number, user_id=user, player=player, missed=0, standing=[])
    )
    change.session.add(change.seats[-1])


def seat_computer(change: Change, number: int | None = None) -> None:
    seat_player(change, number or max((seat.number for seat in change.seats), default=0) + 1, None, "")
    seating.take_over(change, change.seats[-1])
    change.game.unrated = "a computer played in it"


def free_side(game: Snapshot, wanted: int | None) -> int:
    free = [seat for seat in game.imported_sides if seat not in game.seats]
    if not free:
        raise Refusal(f"All {len(game.imported_sides)} seats are taken.")
    if wanted not in (None, *free):
        raise Refusal(f"That side is taken. You can have {listed((game.imported_sides[seat] for seat in free), 'or')}.")
    return wanted or free[0]


def fill_imported(change: Change, game: Snapshot) -> None:
    """The sides that are out keep their numbers."""
    for number in range(1, capacity(change) + 1):
        if number not in game.seats:
            seat_player(change, number, None, "nobody")
    change.seats.sort(key=lambda seat: seat.number)
