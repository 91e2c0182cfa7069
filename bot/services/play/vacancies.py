"""A seat whose player has gone: a computer stands in, or it is offered to a substitute before it is withdrawn."""

from itertools import count

import msgspec

from bot.engine.errors import Refusal
from bot.services.clock import deadlines
from bot.services.clock.schedule import duration_text
from bot.services.delivery.posts import Button, Post, public
from bot.services.play.phases import draw_if_agreed, end_if_deserted, replace_state
from bot.services.store import journal
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Computer, Pause
from models.tables import SeatRow

MISSES_ALLOWED = 3


def offer(change: Change, seat: int, why: str) -> None:
    row = change.seat(seat)
    row.offered_until = deadlines.offer_ends(change)
    change.record(journal.SeatChange("offered", seat, row.player))
    game = change.snapshot()
    side, time = game.sides[seat].name, duration_text(row.offered_until - change.now)
    who = "Anyone who is invited and not playing" if game.invitation else "Anyone who is not playing"
    lines = [f"{who} may take over {side}. If nobody does within {time}, it is withdrawn."]
    buttons = [Button(f"Take over {side}", "take", str(seat)), Button("Let a computer play it", "stand-in", str(seat))]
    pings = [seat] if row.user_id else []
    if row.user_id:
        lines.append(f"{row.player} keeps the seat by giving an order or saying Ready.")
    lines.append(f"{f'{row.player} or the' if row.user_id else 'The'} GM can let a computer play it instead.")
    if len(game.manned) == 1 and game.people:
        lines.append(f"{game.sides[game.manned[0]].name} may claim the win instead of waiting.")
        buttons.append(Button("Claim the win", "claim"))
        pings += game.manned
    title = f"{side} ({row.player}) {why}"
    change.post(Post("notice", title, tuple(lines), pings=tuple(pings), users=game.gms, buttons=tuple(buttons)))


def offer_if_empty(change: Change) -> None:
    """A seat that comes back into the game may have lost its player meanwhile."""
    game = change.snapshot()
    for seat in game.people if game.channel else ():
        if game.seats[seat].user is None:
            offer(change, seat, "has no player")


def keep_seat(change: Change, seat: int) -> None:
    """Its player has turned up."""
    row = change.seat(seat)
    if row.missed:
        row.missed = 0
    if row.computer == Computer.STAND_IN:
        stand_down(change, seat)
        change.announce(f"{row.player} is back, and takes {change.snapshot().sides[seat].name} from the computer")
    if row.offered_until:
        row.offered_until = None
        change.record(journal.SeatChange("kept", seat, row.player))
        change.announce(f"{row.player} is back, and keeps {change.snapshot().sides[seat].name}")


def turn_up(change: Change, seat: int) -> None:
    """Any word from a player keeps their seat, and wakes a game that has paused itself."""
    keep_seat(change, seat)
    if change.game.paused == Pause.IDLE:
        deadlines.resume(change)
        title = f"{change.snapshot().sides[seat].name} is playing, so the game goes on"
        change.post(deadlines.deadline_post(change, title))


async def withdraw(change: Change, seat: int, title: str = "") -> None:
    game = change.snapshot()
    state, events = game.rules.withdraw(game.state, seat)
    change.record(
        journal.Withdrawal(
            seat=seat,
            events=events,
            before=msgspec.Raw(game.rules.encode_state(game.state)),
            state_version=game.rules.state_version,
            rules_version=game.rules.rules_version,
        )
    )
    change.seat(seat).offered_until, change.seat(seat).missed = None, 0
    change.post(Post("notice", title or f"{game.sides[seat].name} is withdrawn", events=public(events)))
    change.tell_secrets(events)
    await replace_state(change, state)
    await draw_if_agreed(change)
    await end_if_deserted(change, game)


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
    if row.user_id is None and (game.channel or row.unheld):
        take_over(change, row)
        change.record(journal.SeatChange("computer", seat, row.player))
        return Post("notice", f"A computer has taken over {side}", ("The GM can give it to a person: /gm replace.",))
    row.computer, change.game.had_computer = Computer.STAND_IN, True
    change.record(journal.SeatChange("stand-in", seat, row.player))
    lines = (f"Any order from {row.player} takes the seat back.", f"The result still counts for {row.player}.")
    buttons = (Button("I am back", "back", str(seat)),)
    return Post("notice", f"A computer stands in for {row.player} as {side}", lines, pings=(seat,), buttons=buttons)


def stand_down(change: Change, seat: int) -> None:
    """What the stand-in has drafted stays, for the player to check."""
    row = change.seat(seat)
    row.computer = None
    if seat in change.drafts and change.drafts[seat].computer_messages:
        change.draft(seat).ready, change.draft(seat).computer_messages = False, 0
    change.record(journal.SeatChange("returned", seat, row.player))
