"""A game's own copies of its content, which it has from the moment its lobby opens."""

from collections.abc import Iterable, Mapping

from sqlalchemy import delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.services.library import paintings
from bot.services.library.supplies import Brought, Supply
from models.tables import CopyRow

_SHOWN = (
    *(CopyRow.id, CopyRow.option, CopyRow.name, CopyRow.kind, CopyRow.personal),
    *(CopyRow.user_id, CopyRow.seat, CopyRow.approved, CopyRow.secret),
)


async def keep(session: AsyncSession, game_id: int, supplies: Iterable[Supply], approved: bool = True) -> None:
    for supply in supplies:
        content = supply.decoded()
        stowed, painting = await paintings.stow(session, supply.content, supply.material.paintings(content))
        row = CopyRow(game_id=game_id, option=supply.option, name=supply.name, kind=supply.kind, approved=approved)
        row.personal, row.user_id, row.seat = bool(supply.user or supply.seat), supply.user, supply.seat
        row.content, row.painting, row.secret = stowed, painting, supply.material.secret(content)
        session.add(row)
        await session.flush()


async def summary(session: AsyncSession, game_id: int) -> list[Brought]:
    rows = await session.execute(select(*_SHOWN).where(CopyRow.game_id == game_id).order_by(CopyRow.id))
    return [Brought(*row) for row in rows]


async def of_game(session: AsyncSession, game_id: int) -> dict[int, Supply]:
    """By id, oldest first."""
    found = {}
    for row in list(await session.scalars(select(CopyRow).filter_by(game_id=game_id).order_by(CopyRow.id))):
        content = await paintings.restored(session, row.content, row.painting)
        found[row.id] = Supply(row.option, row.name, row.kind, content, row.seat, row.user_id)
    return found


async def for_rematch(session: AsyncSession, game_id: int, users: Mapping[int, int | None]) -> list[Supply]:
    """What a seat played with goes to its last player, given in `users`, whose seat will be another."""
    return [
        supply._replace(seat=None, user=users[supply.seat]) if supply.seat else supply
        for supply in (await of_game(session, game_id)).values()
        if supply.seat is None or users.get(supply.seat)
    ]


async def approve(session: AsyncSession, ids: Iterable[int]) -> None:
    await session.execute(update(CopyRow).where(CopyRow.id.in_(ids)).values(approved=True))


async def drop(session: AsyncSession, ids: Iterable[int]) -> None:
    await session.execute(delete(CopyRow).where(CopyRow.id.in_(ids)))
    await paintings.sweep(session)


async def seat(session: AsyncSession, copy: int, number: int) -> None:
    await session.execute(update(CopyRow).where(CopyRow.id == copy).values(seat=number, user_id=None))
