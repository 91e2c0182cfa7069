"""Paintings in the database: each stored once, hung before a game is drawn, and deleted when nothing needs it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.boards.painting import Painting
from bot.content.painted import gallery
from bot.engine.contract import AnyGame, Picture
from bot.services.workers import drawing
from models import locks
from models.database import Database
from models.tables import CopyRow, GameRow, LibraryRow, PaintingRow


async def stow(session: AsyncSession, content: bytes, paintings: Sequence[Painting]) -> tuple[bytes, str | None]:
    """The content without its painting, and the painting's digest."""
    if not paintings:
        return content, None
    (painting,) = paintings
    digest = painting.digest
    await locks.take(session, locks.PAINTINGS)
    if not await session.scalar(select(exists().where(PaintingRow.digest == digest))):
        session.add(PaintingRow(digest=digest, **msgspec.structs.asdict(painting)))
        await session.flush()
    return content.replace(msgspec.json.encode(painting), _stand_in(digest)), digest


async def restored(session: AsyncSession, content: bytes, digest: str | None) -> bytes:
    """The content as it was before `stow`."""
    if digest is None:
        return content
    return content.replace(_stand_in(digest), msgspec.json.encode(await _fetch(session, digest)))


async def sweep(session: AsyncSession) -> None:
    """Call it after deleting or cancelling anything that may have referred to a painting."""
    await locks.take(session, locks.PAINTINGS)
    await session.flush()
    cancelled = exists().where(GameRow.id == CopyRow.game_id, GameRow.status == "cancelled")
    await session.execute(delete(CopyRow).where(cancelled).execution_options(synchronize_session=False))
    unused = (~exists().where(column == PaintingRow.digest) for column in (LibraryRow.painting, CopyRow.painting))
    await session.execute(delete(PaintingRow).where(*unused).execution_options(synchronize_session=False))


async def at_hand(database: Database, digests: Sequence[str]) -> list[Painting]:
    """From the gallery, or else from the database."""
    found = []
    for digest in digests:
        if not (painting := gallery.find(digest)):
            async with database.reading() as session:
                painting = await _fetch(session, digest)
        found += [painting] if painting else []
    return found


async def draw(
    database: Database, rules: AnyGame, state: Any, view: Any, draft: Sequence[Any] = (), focus: str | None = None
) -> Picture:
    """Every picture of a stored game is drawn here."""
    return await drawing.draw(rules, await at_hand(database, rules.artwork(state)), view, draft, focus)


async def _fetch(session: AsyncSession, digest: str) -> Painting | None:
    row = await session.get(PaintingRow, digest)
    return Painting(row.width, row.height, row.picture, row.labels) if row else None


def _stand_in(digest: str) -> bytes:
    """No text in the content can look like it, since JSON escapes quotation marks."""
    return msgspec.json.encode({"stored painting": digest})
