"""Who has been erased lately, so that restoring an older backup does not bring them back.

Each is a memo, named by a digest of their id. That tells whether a given user was erased, and names nobody by itself.
"""

import hashlib
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.services.operations.erasure import places
from models.tables import GameRow, MemoRow, SeatRow

KEPT_FOR = timedelta(days=90)
PREFIX = "erased "

Erasures = dict[str, datetime]
"""When each was last erased, by the name of their memo."""


def _name(user: int) -> str:
    return PREFIX + hashlib.sha256(f"warroom erased {user}".encode()).hexdigest()[:16]


async def note(session: AsyncSession, user: int, now: datetime) -> None:
    await session.merge(MemoRow(name=_name(user), value=now.isoformat()))


async def forget_old(session: AsyncSession, now: datetime) -> None:
    memos = await session.execute(select(MemoRow.name, MemoRow.value).where(MemoRow.name.startswith(PREFIX)))
    if old := [name for name, time in memos if datetime.fromisoformat(time) < now - KEPT_FOR]:
        await session.execute(delete(MemoRow).where(MemoRow.name.in_(old)))


def among(memos: Mapping[str, str]) -> Erasures:
    return {name: datetime.fromisoformat(time) for name, time in memos.items() if name.startswith(PREFIX)}


def latest(*records: Erasures) -> Erasures:
    return dict(sorted(erasure for record in records for erasure in record.items()))


def missed_by(own: Erasures, known: Erasures, made: datetime | None) -> Erasures:
    """Those that came after a backup, which has the memos of its own last 90 days and has forgotten any before."""
    recent = {name: time for name, time in known.items() if made is None or time > made - KEPT_FOR}
    return {name: time for name, time in recent.items() if name not in own or time > own[name]}


async def users_among(session: AsyncSession, names: Collection[str]) -> list[int]:
    """Those whom the database knows, and who have one of these memos."""
    users = {int(user) for known in await session.scalars(select(GameRow.names)) for user in known}
    for column in (GameRow.gm_id, SeatRow.user_id, *places.OWN_ROWS, *(row.user for row in places.SIGNED)):
        users.update(await session.scalars(select(column).where(column.is_not(None)).distinct()))
    return sorted(user for user in users if _name(user) in names)
