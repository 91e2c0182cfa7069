"""Giving a seat to a computer, inside a transaction."""

import re
from itertools import count

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.options import Number, read_options
from bot.engine.prose import counted
from bot.services.delivery.posts import Button, Post
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Computer
from models.tables import SeatRow

_OPTION = re.compile(r"\b(computers|seats)\s*[=:]\s*[^\s,;]*", re.IGNORECASE)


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


def take_over(change: Change, row: SeatRow) -> None:
    """The seat becomes the computer's own. Its name says so wherever a player's name is shown."""
    taken = {seat.player for seat in change.seats if seat is not row}
    row.player = next(name for name in (f"Computer {number}" for number in count(1)) if name not in taken)
    row.computer, change.game.had_computer = Computer.SEAT, True


def require_person(game: Snapshot, seat: int) -> None:
    if game.seats[seat].computer:
        raise Refusal(f"A computer is playing {game.sides[seat].name} already.")


def stand_in(change: Change, seat: int) -> Post:
    """Returns the announcement. A seat that has lost its player has nobody to stand in for, and so is taken over."""
    game, row = change.snapshot(), change.seat(seat)
    side = game.sides[seat].name
    require_person(game, seat)
    row.offered_until, row.missed = None, 0
    if row.user_id is None and game.channel:
        take_over(change, row)
        change.journal("seat", what="computer", seat=seat, player=row.player)
        return Post("notice", f"A computer has taken over {side}", ("The GM can give it to a person: /gm replace.",))
    row.computer, change.game.had_computer = Computer.STAND_IN, True
    change.journal("seat", what="stand-in", seat=seat, player=row.player)
    lines = (f"Any order from {row.player} takes the seat back.", f"The result still counts for {row.player}.")
    buttons = (Button("I am back", "back", str(seat)),)
    return Post("notice", f"A computer stands in for {row.player} as {side}", lines, pings=(seat,), buttons=buttons)


def stand_down(change: Change, seat: int) -> None:
    """What the stand-in has drafted stays, for the player to check."""
    row = change.seat(seat)
    row.computer = None
    if seat in change.drafts and change.drafts[seat].computer_messages:
        change.draft(seat).ready, change.draft(seat).computer_messages = False, 0
    change.journal("seat", what="returned", seat=seat, player=row.player)
