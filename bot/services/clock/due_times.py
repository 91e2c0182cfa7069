"""The times of this process's games, copied into memory so that a tick of the clock needs no query."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, exists, select, true
from sqlalchemy.orm import InstrumentedAttribute

from bot.services.delivery.posts import Queue
from bot.services.operations.shards import ID_STEP, UNSHARDED, Shards
from models.database import Database
from models.tables import GameRow, OutboxRow

_HAS_POSTS = exists().where(OutboxRow.game_id == GameRow.id)
_TIMES = select(
    *(GameRow.id, GameRow.version, GameRow.due_at, GameRow.computers_at),
    _HAS_POSTS.where(OutboxRow.queue == Queue.POSTS).label("posts"),
    _HAS_POSTS.where(OutboxRow.queue != Queue.POSTS).label("other_queues"),
)
_AT_ONCE = 1000


class DueTimes:
    def __init__(self, database: Database, shards: Shards | None) -> None:
        """A bot has `shards`, and leaves a game with no server to the table that is playing it."""
        self.database = database
        self.shards = shards or UNSHARDED
        self.due: dict[int, datetime] = {}
        self.computers_at: dict[int, datetime] = {}
        self.on_post: Callable[[int], None] | None = None
        """Told a game's id once new posts of it are on disk."""
        self.on_other_queues: Callable[[int], None] | None = None
        """Told a game's id once press or a replay of it is on disk."""
        self.on_computers: Callable[[int], None] | None = None
        """Told a game's id when its computers have orders to give, now or later."""
        self.calm = asyncio.Event()
        """Clear during a wave. Every post's map waits for it."""
        self.calm.set()
        self._wave: dict[int, bool] = {}
        """The games of the wave, and whether each has posted since it began."""
        self._is_bot = shards is not None
        self._versions: dict[int, int] = {}

    @property
    def ours(self) -> ColumnElement[bool]:
        """`acts_for`, as a condition on games."""
        if self.shards.are_all:
            return GameRow.server_id.is_not(None) if self._is_bot else true()
        return self.on_our_shards(GameRow.server_id)

    def on_our_shards(self, server: InstrumentedAttribute[Any]) -> ColumnElement[bool]:
        return (server // ID_STEP % self.shards.total).in_(self.shards.ids)

    def acts_for(self, server: int | None) -> bool:
        return not self._is_bot if server is None else self.shards.own(server)

    @contextmanager
    def wave(self, games: Collection[int]) -> Iterator[None]:
        """While many games are resolved, their posts wait, and leave the clock the processor."""
        self._wave = dict.fromkeys(games, False)
        self.calm.clear()
        try:
            yield
        finally:
            wave, self._wave = self._wave, {}
            self.calm.set()
            for game_id, posted in wave.items():
                if posted and self.on_post:
                    self.on_post(game_id)

    async def catch_up(self, games: Collection[int] | None = None) -> None:
        """Reads again what something other than `Store.commit` has changed: those games, or else all of them."""
        query = _TIMES.where(self.ours)
        async with self.database.reading() as session:
            # A game that is in memory before the first query, and that no query finds, has been deleted.
            unseen = {*self.due, *self.computers_at} if games is None else set(games)
            found: list[Row[*tuple[Any, ...]]] = []
            if games is None:
                waiting = GameRow.due_at.is_not(None) | GameRow.computers_at.is_not(None) | _HAS_POSTS
                found += await session.execute(query.where(waiting))
            rest = list(unseen.difference(row.id for row in found))
            for start in range(0, len(rest), _AT_ONCE):
                found += await session.execute(query.where(GameRow.id.in_(rest[start : start + _AT_ONCE])))
        for game_id in unseen.difference(row.id for row in found):
            for copy in (self.due, self.computers_at, self._versions):
                copy.pop(game_id, None)
        for *game, other_queues in found:
            self._note(*game)
            if other_queues and self.on_other_queues:
                self.on_other_queues(game[0])

    def _note(self, game_id: int, version: int, due: datetime | None, computers: datetime | None, posts: bool) -> None:
        """Commits and catch-ups can finish in any order, so the game's version decides which is the later word."""
        if version >= self._versions.get(game_id, 0):
            self._versions[game_id] = version
            for copy, time in ((self.due, due), (self.computers_at, computers)):
                if time:
                    copy[game_id] = time
                else:
                    copy.pop(game_id, None)
        if posts and game_id in self._wave:
            self._wave[game_id] = True
        elif posts and self.on_post:
            self.on_post(game_id)
        if game_id in self.computers_at and self.on_computers:
            self.on_computers(game_id)
