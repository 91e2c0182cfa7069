"""Exporting a game, and continuing one from its export."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.exports.exporting import outline_of, written
from bot.services.exports.importing import continuation
from bot.services.gm.powers import look
from bot.services.library.uploads import Uploads
from bot.services.lobby.lobbies import Lobby
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Status

MOST_IN_LINE = 20
_AT_ONCE = 2
"""So that one slow transfer does not hold up the line."""


class Archive:
    def __init__(self, store: Store, lobby: Lobby, uploads: Uploads) -> None:
        self._store = store
        self._lobby = lobby
        self._uploads = uploads
        self._desks = asyncio.Semaphore(_AT_ONCE)
        self._in_line: set[int] = set()

    @asynccontextmanager
    async def turn_of(self, user: int) -> AsyncIterator[None]:
        """For as long as a user's export or import is in memory, its way through Discord included."""
        if user in self._in_line:
            raise Refusal("I am still working on your last export or import. Ask again when it is done.")
        if len(self._in_line) >= MOST_IN_LINE:
            raise Refusal(f"I have {MOST_IN_LINE} exports and imports in line. Try again in a minute.")
        self._in_line.add(user)
        try:
            async with self._desks:
                yield
        finally:
            self._in_line.remove(user)

    async def public_export(self, game_id: int) -> bytes:
        async with self._store.database.reading() as session:
            change = await self._store.load(session, game_id, Caller())
            _require_started(change)
            outline = await outline_of(change, complete=False)
        return await written(self._store.database, outline)

    async def complete_export(self, game_id: int, caller: Caller, reason: str = "") -> bytes:
        """It is outlined in the transaction that announces it, so it cannot hold the key of a later phase."""
        async with self._store.changing(game_id, caller) as change:
            change.snapshot().require_gm(caller)
            _require_started(change)
            running = change.game.status == Status.RUNNING
            key = f" and the dice key of {change.current_phase.title}" if running else ""
            await look(change, f"a complete export, with every draft{key}", reason, dice=True)
            await change.session.flush()
            outline = await outline_of(change, complete=True)
        return await written(self._store.database, outline)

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
