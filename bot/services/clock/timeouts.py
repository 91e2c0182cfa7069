"""What time does to a game: reminders, grace, missed turns, lapsed offers and the deadline."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.engine.prose import listed
from bot.services.clock import deadlines
from bot.services.clock.schedule import duration_text
from bot.services.delivery.posts import Button, Post
from bot.services.play import vacancies
from bot.services.play.phases import call_off, resolve
from bot.services.rulings import queue
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Ending, Pause
from models.tables import UserRow

IDLE_DEADLINES = 3
LEAST_OUTAGE_GRACE = timedelta(minutes=10)
MOST_OUTAGE_GRACE = timedelta(hours=12)
_TIME_TO_ANSWER = timedelta(minutes=2)


async def attend(change: Change) -> None:
    """Does the first thing that is due."""
    game, now = change.snapshot(), change.now
    lapsed = [seat for seat in game.offered if (until := game.seats[seat].offered_until) and until <= now]
    if lapsed and not game.manned:
        await call_off(change, Ending.ABANDONED)
    elif lapsed:
        await vacancies.withdraw(change, lapsed[0], f"Nobody took over {game.sides[lapsed[0]].name}")
    elif game.resolves_now:
        if queue.holds(change):
            change.game.remind_at = None
        else:
            await resolve(change, "ready", ["Everyone was ready."] if len(game.phase.awaited) > 1 else [])
    elif game.deadline and game.deadline <= now:
        await _time_is_up(change, game)
    elif change.game.remind_at and change.game.remind_at <= now:
        await _remind(change, game)


def allow_for_outage(change: Change, since: datetime) -> None:
    """Nobody could reach the bot `since` then, so a turn that is overdue, or nearly, gets about that long again."""
    game, now = change.snapshot(), change.now
    # If the host's clock has been set back, every order would seem to be from before the phase.
    change.current_phase.opened_at = min(change.current_phase.opened_at, now)
    for seat in game.offered:
        if (until := game.seats[seat].offered_until) and until <= now:
            change.seat(seat).offered_until = game.schedule.after(now, MOST_OUTAGE_GRACE)
    if game.deadline is None or not game.awaited:
        return
    lost = game.schedule.between(min(since, game.deadline), now)
    if game.deadline > now and lost <= LEAST_OUTAGE_GRACE:
        return
    length = game.schedule_at(now).length_at(now) or MOST_OUTAGE_GRACE
    half_a_turn = max(length / 2, min(length, _TIME_TO_ANSWER))
    deadline = game.schedule.after(now, min(max(lost, LEAST_OUTAGE_GRACE), half_a_turn, MOST_OUTAGE_GRACE))
    if deadline > game.deadline:
        deadlines.set_deadline(change, deadline, remind=False)
        change.post(deadlines.deadline_post(change, f"{game.phase.title} has more time", "I was out of reach."))


async def _time_is_up(change: Change, game: Snapshot) -> None:
    phase, played = game.phase, {seat for seat, draft in change.drafts.items() if draft.played}
    acted = played if phase.live else {seat for seat, draft in game.drafts.items() if draft.orders}
    waited_for = [] if phase.optional else [seat for seat in game.awaited if seat in game.people]
    silent = [seat for seat in waited_for if seat not in acted]
    # A phase that is only a part of a turn can pass while a player sleeps, so it is nobody's missed turn.
    counts = not phase.optional and (phase.pace is None or phase.pace.share >= 1)
    idle = counts and not played
    if idle and change.game.idle_turns + 1 >= IDLE_DEADLINES:
        deadlines.pause(change, Pause.IDLE)
        lines = (
            f"Nobody has played for {IDLE_DEADLINES} turns. Any player's order resumes it, and so does /gm resume.",
        )
        away = [held.user for held in game.seats.values() if held.computer and held.user]
        users = (*game.gms, *away)
        change.post(Post("notice", "The game has paused itself", lines, pings=tuple(game.manned), users=users))
        return
    # Who has given live orders is a secret, so there the last call goes by who has not said Done.
    if (called := waited_for if phase.live else silent) and game.clock_rules.grace and not change.current_phase.graced:
        _last_call(change, game, called)
        return
    if queue.holds(change):
        change.game.remind_at = None
        return
    # When everyone is away the game pauses: that is nobody's missed turn.
    missed = silent if counts and not (idle and change.game.idle_turns) else []
    change.game.idle_turns += idle
    for seat in game.phase.awaited:
        if seat in missed or seat in acted:
            change.seat(seat).missed = game.seats[seat].missed + 1 if seat in missed else 0
    late = f"Time ran out. Not ready: {_names(game, game.awaited)}." if game.awaited else "The deadline came."
    await resolve(change, "deadline", [late], missed)
    after = change.snapshot()
    for seat in missed if after.outcome is None else ():
        if after.seats[seat].missed >= vacancies.MISSES_ALLOWED and seat in after.people:
            vacancies.offer(change, seat, f"has missed {vacancies.MISSES_ALLOWED} turns")


def _last_call(change: Change, game: Snapshot, seats: Sequence[int]) -> None:
    grace = game.clock_rules.grace
    if game.phase.pace:  # Hours of grace are meant for a turn, and not for a phase of seconds.
        grace = min(grace, game.schedule_at(change.now).length_at(change.now) or grace)
    change.current_phase.graced = True
    deadlines.set_deadline(change, game.schedule.after(change.now, grace), remind=False)
    late = f"{'Still waiting for' if game.phase.live else 'No orders yet from'} {_names(game, seats)}"
    line = f"{late}: the turn waits {duration_text(grace)} more."
    change.post(Post("notice", "Last call", (line,), deadline=change.game.deadline, pings=tuple(seats)))


async def _remind(change: Change, game: Snapshot) -> None:
    change.game.remind_at = None
    users = {seat: user for seat in game.people if (user := game.seats[seat].user)}
    muted = set(
        await change.session.scalars(select(UserRow.id).where(UserRow.id.in_(users.values()), ~UserRow.reminders))
    )
    listening = [seat for seat, user in users.items() if user not in muted]
    for seat in listening:
        if proposal := game.proposal(seat):  # In private: even that there is one is a secret.
            lines = ("These are not ordered until you confirm them:", *(f"• {line}" for line in proposal.lines))
            title = f"{game.phase.title} ends soon, and you have not confirmed your last message"
            change.post(Post("notice", title, lines, deadline=game.deadline, private_to=seat))
    if seats := tuple(seat for seat in listening if seat in game.awaited):
        buttons = (Button("My turn", "turn"), Button("Mute my reminders", "mute"))
        title, line = f"{game.phase.title} ends soon", f"Not ready yet: {_names(game, seats)}."
        change.post(Post("notice", title, (line,), deadline=game.deadline, pings=seats, buttons=buttons))


def _names(game: Snapshot, seats: Sequence[int]) -> str:
    return listed(game.sides[seat].name for seat in seats)
