"""Exporting a game, and continuing one from its export."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import select

from bot.engine.errors import Refusal
from bot.services import journal
from bot.services.archive.document import Current, Export, Record, written
from bot.services.archive.importing import continuation
from bot.services.caller import Caller
from bot.services.facts import Status
from bot.services.library import copies
from bot.services.lobby import Lobby
from bot.services.overrides import look
from bot.services.snapshot import Snapshot
from bot.services.store import Change, Store
from bot.services.uploads import Uploads
from models.tables import JournalRow

_Row = tuple[str, datetime, bytes]


class Archive:
    def __init__(self, store: Store, lobby: Lobby, uploads: Uploads) -> None:
        self._store = store
        self._lobby = lobby
        self._uploads = uploads

    async def public_export(self, game_id: int) -> bytes:
        async with self._store.database.reading() as session:
            change = await self._store.load(session, game_id, Caller())
            _require_started(change)
            export, rows, hidden = await _gathered(change, complete=False)
        return await asyncio.to_thread(_written, export, rows, hidden)

    async def complete_export(self, game_id: int, caller: Caller, reason: str = "") -> bytes:
        """It is read in the transaction that announces it, so it cannot hold the key of a later phase."""
        async with self._store.changing(game_id, caller) as change:
            change.snapshot().require_gm(caller)
            _require_started(change)
            running = change.game.status == Status.RUNNING
            key = f" and the dice key of {change.current_phase.title}" if running else ""
            look(change, f"a complete export, with every draft{key}", reason, dice=True)
            await change.session.flush()
            export, rows, hidden = await _gathered(change, complete=True)
        return await asyncio.to_thread(_written, export, rows, hidden)

    async def continue_in_lobby(
        self, caller: Caller, server: int, channel: int, data: bytes, schedule: str = "", *, trusted_gm: bool = False
    ) -> Snapshot:
        kind, options, position, supplies = await continuation(self._uploads, data)
        options += " trusted_gm=on" if trusted_gm else ""
        return await self._lobby.open(caller, server, channel, kind, options, schedule, position, supplies)

    async def continue_at_once(self, data: bytes) -> Snapshot:
        kind, options, position, supplies = await continuation(self._uploads, data)
        return await self._lobby.start_at_once(kind, options, position=position, supplies=supplies)


def _require_started(change: Change) -> None:
    if change.phase is None:
        raise Refusal("This game has not started, so there is nothing to export.")


async def _gathered(change: Change, *, complete: bool) -> tuple[Export, list[_Row], bool]:
    """The export without its journal, the journal's rows, and whether fog still hides anything from its reader."""
    game, phase = change.snapshot(), change.current_phase
    running = game.status is Status.RUNNING
    hidden = game.rules.fog and running and not complete
    query = select(JournalRow.kind, JournalRow.at, JournalRow.entry).where(JournalRow.game_id == game.id)
    if not complete:
        query = query.where(JournalRow.kind.in_([*journal.PUBLIC_KINDS, *([] if hidden else [journal.MOVE])]))
    rows = [(kind, at, entry) for kind, at, entry in await change.session.execute(query.order_by(JournalRow.id))]
    current = Current(
        opening=phase.opening,
        state=None if hidden else _decoded(phase.state),
        state_version=phase.state_version,
        key=phase.dice_key.hex() if complete and running else None,
        outcome=_decoded(change.game.outcome) if change.game.outcome else None,
    )
    content = [] if hidden else [each.carried() for each in (await copies.of_game(change.session, game.id)).values()]
    return Export(game.rules.key, complete, change.game.journal_hash, current, [], content), rows, hidden


def _written(export: Export, rows: Sequence[_Row], hidden: bool) -> bytes:
    for kind, at, document in rows:
        entry = _decoded(document) if export.complete else journal.public_form(kind, _decoded(document), hidden)
        export.journal.append(Record(kind, f"{at:%Y-%m-%dT%H:%M:%SZ}", entry))
    return written(export)


def _decoded(document: bytes) -> Any:
    return msgspec.json.decode(journal.anonymous(document))
