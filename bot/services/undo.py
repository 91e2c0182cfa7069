"""Going back to the moment before a resolution. What was undone is kept, and marked."""

from typing import Any

from sqlalchemy import delete, select

from bot.engine.errors import Refusal
from bot.engine.prose import counted
from bot.services import deadlines, drafts, ratings, vacancies
from bot.services.facts import Status
from bot.services.lobby import require_room
from bot.services.phases import open_phase
from bot.services.posts import Lane, Post
from bot.services.snapshot import Snapshot
from bot.services.store import Change
from models.tables import DraftRow, OutboxRow, PhaseRow


async def way_back(change: Change, count: int) -> list[PhaseRow]:
    """The phases that undoing `count` turns sets aside, from the current one back to the one to open again.

    A live round in which something has been done is itself the first turn to be undone.
    """
    if count < 1:
        raise Refusal("Say how many turns to undo, from 1 up.")
    begun = change.current_phase.start is not None
    rows = await latest_phases(change, count + 1 - begun)
    if (most := len(rows) - 1 + begun) < count:
        raise Refusal(
            f"This game can go back {counted(most, 'turn')} at most." if most else "No turn has resolved yet."
        )
    return rows


async def latest_phases(change: Change, most: int) -> list[PhaseRow]:
    rows = [change.current_phase]
    while len(rows) < most and rows[-1].parent_id:
        rows.append(await change.session.get_one(PhaseRow, rows[-1].parent_id))
    return rows


def state_to_reopen(game: Snapshot, row: PhaseRow) -> Any:
    return game.rules.decode_state(row.start or row.state, row.start_version or row.state_version)


async def undo(change: Change, phases: int, by: str, reason: str) -> None:
    game, rows = change.snapshot(), await latest_phases(change, phases)
    count = phases - 1
    target, running = rows[-1], game.status is Status.RUNNING
    if not running and game.server and game.channel:
        await require_room(change.session, game.server, game.channel)
    for row in rows:
        row.undone, row.closed_at = True, row.closed_at or change.now
    for seat in change.seats:
        seat.unseen = None
        excused = seat.missed >= vacancies.MISSES_ALLOWED > seat.missed - count
        seat.missed = max(seat.missed - count, 0)
        if seat.offered_until:
            seat.offered_until = None if excused else deadlines.offer_ends(change)
    change.journal("undo", by=by, reason=reason, to=target.opening, key=rows[0].dice_key.hex() if running else None)
    state = state_to_reopen(game, target)
    lines = (
        "It starts afresh: none of its orders stands, and the dice are new."
        if game.rules.phase(state).live
        else "Its orders are back in the drafts, nobody is Ready, and the dice are new.",
        "Orders for any later turn must be given again.",
    )
    await change.session.execute(delete(OutboxRow).filter_by(game_id=game.id, lane=Lane.REPLAY))
    rated = ["The ending's rating changes are taken back."] * await ratings.take_back(change.session, change.game)
    change.post(Post("notice", f"{by} took the game back to {target.title}", (*lines, *rated)).with_reason(reason))
    await open_phase(change, state, lines=["This turn is being played again."], again=target)
    for old in await change.session.scalars(select(DraftRow).where(DraftRow.phase_id == target.id)):
        change.draft(old.seat).orders = old.orders
    drafts.check_again(change)
    vacancies.offer_if_empty(change)
