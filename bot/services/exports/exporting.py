"""Writing an export a few entries at a time, so that it takes little more memory than the file itself."""

import asyncio
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import func, select

from bot.engine.errors import Refusal
from bot.services.exports.document import AFTER_ENTRIES, BETWEEN_ENTRIES, Current, Export, Record, heading
from bot.services.library import copies
from bot.services.store import journal
from bot.services.store.transactions import Change
from bot.services.store.values import Status
from models.database import Database
from models.tables import JournalRow

_BYTES_AT_ONCE = 200_000
_ROWS_AT_ONCE = 500


class Outline(NamedTuple):
    """An export at one moment. The journal is only appended to, so its entries can be read later."""

    export: Export
    """Without its journal."""
    batches: list[list[int]]
    """The ids of its entries."""
    hidden: bool
    """Whether fog still hides anything from its reader."""


async def outline_of(change: Change, *, complete: bool) -> Outline:
    game, phase = change.snapshot(), change.current_phase
    running = game.status is Status.RUNNING
    hidden = game.rules.fog and running and not complete
    query = select(JournalRow.id, func.length(JournalRow.entry)).where(JournalRow.game_id == game.id)
    if not complete:
        query = query.where(JournalRow.kind.in_([*journal.PUBLIC_KINDS, *([] if hidden else [journal.MOVE])]))
    batches = list(_batches(await change.session.execute(query.order_by(JournalRow.id))))
    current = Current(
        opening=phase.opening,
        state=None if hidden else _decoded(phase.state),
        state_version=phase.state_version,
        key=phase.dice_key.hex() if complete and running else None,
        outcome=_decoded(change.game.outcome) if change.game.outcome else None,
    )
    content = [] if hidden else [each.carried() for each in (await copies.of_game(change.session, game.id)).values()]
    return Outline(Export(game.rules.key, complete, change.game.journal_hash, current, [], content), batches, hidden)


async def written(database: Database, outline: Outline) -> bytes:
    file, query = io.BytesIO(), select(JournalRow.kind, JournalRow.at, JournalRow.entry).order_by(JournalRow.id)
    file.write(await asyncio.to_thread(heading, outline.export))
    for number, ids in enumerate(outline.batches):
        async with database.reading() as session:
            rows = (await session.execute(query.where(JournalRow.id.in_(ids)))).all()
        if len(rows) < len(ids):
            raise Refusal("That game has just been deleted.")
        file.write(BETWEEN_ENTRIES if number else b"")
        file.write(await asyncio.to_thread(BETWEEN_ENTRIES.join, (_line(outline, *row) for row in rows)))
    file.write(AFTER_ENTRIES)
    return file.getvalue()


def _batches(sizes: Iterable[Sequence[int]]) -> Iterator[list[int]]:
    batch, total = list[int](), 0
    for row, size in sizes:
        if batch and (total + size > _BYTES_AT_ONCE or len(batch) == _ROWS_AT_ONCE):
            yield batch
            batch, total = [], 0
        batch.append(row)
        total += size
    yield batch


def _line(outline: Outline, kind: str, at: datetime, document: bytes) -> bytes:
    entry = _decoded(document)
    shown = entry if outline.export.complete else journal.public_form(kind, entry, outline.hidden)
    return msgspec.json.encode(Record(kind, f"{at:%Y-%m-%dT%H:%M:%SZ}", shown))


def _decoded(document: bytes) -> Any:
    return msgspec.json.decode(journal.anonymous(document))
