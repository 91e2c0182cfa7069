"""Who gets which seat in a lobby."""

import re

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.options import Number, read_options
from bot.engine.prose import counted, listed
from bot.services.play import vacancies
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Mark
from models.tables import SeatRow

_OPTION = re.compile(r"\b(computers|seats)\s*[=:]\s*[^\s,;]*", re.IGNORECASE)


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
    vacancies.take_over(change, change.seats[-1])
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


def split_options(rules: AnyGame, options: str, given: int = 0) -> tuple[str, int]:
    """Takes `computers=N` out of the options. With computers and no `seats`, there is one seat more than computers."""
    options = f"{options} computers={given}" if given else options
    pairs = [found[0] for found in _OPTION.finditer(options)]
    if not any(pair.lower().startswith("computers") for pair in pairs):
        return options, 0
    most = rules.seats.most
    known = (Number("seats", "", rules.seats.least, most), Number("computers", "", 0, most))
    read = read_options(known, " ".join(pairs))
    computers, rest = int(read["computers"] or 0), _OPTION.sub("", options)
    seats = int(read["seats"] or (min(max(computers + 1, rules.seats.least), most) if computers else most))
    if computers > seats:
        raise Refusal(f"{counted(computers, 'computer')} will not fit in {counted(seats, 'seat')}.")
    return f"{rest} seats={seats}", computers
