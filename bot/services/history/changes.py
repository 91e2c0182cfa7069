"""What has changed since the turn before, for a map to mark."""

from typing import Any

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import aliased

from bot.engine.contract import AnyGame
from bot.services.store import states
from models.database import Database
from models.tables import GameRow, PhaseRow

_NOW = aliased(PhaseRow)
# A live round's orders change its row, which then keeps aside the state that it began with.
_BEGINNINGS = select(
    GameRow.base,
    func.coalesce(PhaseRow.start, PhaseRow.state),
    func.coalesce(PhaseRow.start_version, PhaseRow.state_version),
).where(_NOW.id == bindparam("phase"), GameRow.id == _NOW.game_id)
_PARENT = _BEGINNINGS.where(PhaseRow.id == _NOW.parent_id)
_TITLED = (
    _BEGINNINGS.where(PhaseRow.game_id == _NOW.game_id, PhaseRow.id <= _NOW.parent_id)
    .where(PhaseRow.title == bindparam("title"))
    .order_by(PhaseRow.opening.desc())
    .limit(1)
)


async def marked(
    database: Database, rules: AnyGame, view: Any, phase: int | None, seat: int | None, *, hindsight: bool = False
) -> Any:
    """A reader's view of a phase, beside the same reader's earlier view, so that no mark tells a secret."""
    if (title := rules.changes_since(view)) is None:
        return view
    async with database.reading(briefly=True) as session:
        found = (await session.execute(_TITLED if title else _PARENT, {"phase": phase, "title": title})).first()
    if found is None:
        return view
    state = states.decoded(rules, *found)
    return rules.compared(view, rules.hindsight(state) if hindsight else rules.view(state, seat, {}))
