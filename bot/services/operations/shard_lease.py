"""A bot's time in charge of its shards. Only one process has them at once, and only that one acts for their games."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager

from bot.engine.errors import Refusal
from bot.services.errors import log
from bot.services.operations.shards import Shards
from bot.services.store.transactions import Store
from migrations.upgrade import BackUp, upgrade
from models.addresses import Address, Postgres, address_of
from models.database import DatabaseAway, DatabaseInUse, UnusableDatabase
from models.locks import ShardLocks, Taken
from models.sqlite import claim

POLL = 0.5
HEAD_START = 3
"""Seconds that a waiting process holds back after an outage, so that the one on Discord gets its shards again."""


class ShardLease:
    def __init__(self, address: Address, shards: Shards) -> None:
        self.shards = shards
        self.locks = ShardLocks(address, *shards, self._hear) if isinstance(address, Postgres) else None
        self.on_return: Callable[[], None] = lambda: None
        """Called when the shards are held again after an outage."""
        self._store: Store | None = None
        self._heard: set[int] = set()
        self._missed_some = False
        self._news = asyncio.Event()

    def follow(self, store: Store) -> None:
        """From now on the store learns what other processes do to its games, and what they have done so far."""
        self._store = store
        self._news.set()

    async def run(self, work: Coroutine[None, None, None]) -> bool:
        """Does the work, and rides out any outage. False if it is cut short because another process has the shards."""
        working = asyncio.create_task(work)
        tasks = [working, asyncio.create_task(self._relay())]
        tasks += [asyncio.create_task(self._hold(self.locks))] if self.locks else []
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        for task in done:
            task.result()
        return working in done

    async def _hold(self, locks: ShardLocks) -> None:
        while True:
            await locks.lost()
            log.warning("Lost the database, and with it %s. Nothing is stored or posted until it is back.", self.shards)
            try:
                while not await _try(locks):  # noqa: ASYNC110
                    await asyncio.sleep(POLL)
            except Taken as taken:
                log.warning("%s now, so this process leaves Discord.", taken)
                return
            log.info("The database is back, and this process has %s again.", self.shards)
            self._missed_some = True
            self._news.set()
            self.on_return()

    def _hear(self, game: int, server: int) -> None:
        if self.shards.own(server):
            self._heard.add(game)
            self._news.set()

    async def _relay(self) -> None:
        while True:
            await self._news.wait()
            self._news.clear()
            if self._store is None:
                continue
            games, self._heard, self._missed_some = None if self._missed_some else self._heard, set(), False
            try:
                await self._store.catch_up(games)
            except DatabaseAway:
                self._missed_some = True
                self._news.set()
                await asyncio.sleep(POLL)


@asynccontextmanager
async def take_charge(database_url: str, shards: Shards, back_up: BackUp | None = None) -> AsyncIterator[ShardLease]:
    """On PostgreSQL it waits until the shards are free. On SQLite, a second process is refused."""
    try:
        address = address_of(database_url)
        lease = ShardLease(address, shards)
        if isinstance(address, Postgres):
            assert lease.locks
            try:
                await _wait_for(lease.locks, address, shards, back_up)
                yield lease
            finally:
                lease.locks.release()
        elif not shards.are_all:
            raise Refusal("SHARD_IDS shares the bot between processes, which needs PostgreSQL. On SQLite, unset it.")
        else:
            await upgrade(address)
            with claim(address):
                yield lease
    except DatabaseInUse as error:
        raise Refusal(f"{error} Only PostgreSQL can be shared between processes.") from None
    except UnusableDatabase as error:
        raise Refusal(str(error)) from None


async def _try(locks: ShardLocks) -> bool:
    try:
        return await locks.take()
    except DatabaseAway:
        return False


async def _wait_for(locks: ShardLocks, address: Postgres, shards: Shards, back_up: BackUp | None) -> None:
    said, upgraded, away = "", False, False
    while True:
        try:
            if not upgraded:
                await upgrade(address, back_up)
                upgraded = True
            if away:
                await locks.reach()
                await asyncio.sleep(HEAD_START)
                away = False
            if await locks.take():
                log.info("This process has %s.", shards)
                return
            reason = said
        except DatabaseInUse:
            reason = "An older Warroom is running, and the database cannot be upgraded until all its processes stop"
        except Taken as taken:
            reason = str(taken)
        except DatabaseAway as error:
            reason, away = f"The database is out of reach: {error}", True
        if reason != said:
            log.warning("%s. Waiting to take %s.", said := reason, shards)
        await asyncio.sleep(POLL)
