"""Going back to the moment before a resolution. What was undone is kept, and marked."""

from sqlalchemy import select

from bot.engine.errors import Refusal
from bot.engine.prose import counted
from bot.services import deadlines, drafts, vacancies
from bot.services.lobby import require_room
from bot.services.phases import open_phase
from bot.services.posts import Post
from bot.services.snapshot import Status
from bot.services.store import Change
from models.tables import DraftRow, PhaseRow


async def way_back(change: Change, count: int) -> list[PhaseRow]:
    """The current phase, and the `count` before it. The last is the one to open again."""
    if count < 1:
        raise Refusal("Say how many turns to undo, from 1 up.")
    rows = [change.current_phase]
    while len(rows) <= count:
        if rows[-1].parent_id is None:
            back = len(rows) - 1
            raise Refusal(
                f"This game can go back {counted(back, 'turn')} at most." if back else "No turn has resolved yet."
            )
        rows.append(await change.session.get_one(PhaseRow, rows[-1].parent_id))
    return rows


async def undo(change: Change, count: int, by: str, reason: str) -> None:
    game, rows = change.snapshot(), await way_back(change, count)
    target, running = rows[-1], game.status is Status.RUNNING
    if not running and game.server and game.channel:
        await require_room(change.session, game.server, game.channel)
    for row in rows:
        row.undone, row.closed_at = True, row.closed_at or change.now
    for seat in change.seats:
        excused = seat.missed >= vacancies.MISSES_ALLOWED > seat.missed - count
        seat.missed = max(seat.missed - count, 0)
        if seat.offered_until:
            seat.offered_until = None if excused else deadlines.offer_ends(change)
    change.journal("undo", by=by, reason=reason, to=target.opening, key=rows[0].dice_key.hex() if running else None)
    lines = (
        "Its orders are back in the drafts, nobody is Ready, and the dice are new.",
        "Orders for any later turn must be given again.",
    )
    change.post(Post("notice", f"{by} took the game back to {target.title}", lines).with_reason(reason))
    state = game.rules.decode_state(target.state, target.state_version)
    await open_phase(change, state, lines=["This turn is being played again."], again=target)
    for old in await change.session.scalars(select(DraftRow).where(DraftRow.phase_id == target.id)):
        change.draft(old.seat).orders = old.orders
    drafts.check_again(change)
    vacancies.offer_if_empty(change)
