"""Orders that arrive while SQLite's one writer is busy share its next transaction, and its wait for the disk."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bot.services.caller import Caller
from bot.services.store.transactions import Change, Store
from models.sqlite import SqliteDatabase

ResultT = TypeVar("ResultT")
MOST = 20
_SLOW = 0.005


@dataclass(eq=False)
class _Job:
    game: int
    caller: Caller
    work: Callable[[Change], Awaitable[Any]]
    stored: bool = False
    result: Any = None


class Batches:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[_Job] = []

    async def change(self, game_id: int, caller: Caller, work: Callable[[Change], Awaitable[ResultT]]) -> ResultT:
        """Like `Store.changing`. The work may be done twice, so it must touch nothing but its change."""
        # Only a request's id can show that it was stored, if the task that led its batch is cancelled in the commit.
        if caller.request is None or not isinstance(database := self._store.database, SqliteDatabase):
            return await self._alone(game_id, caller, work)
        self._waiting.append(job := _Job(game_id, caller, work))
        try:
            async with database.turn():
                if job in self._waiting:
                    await self._run_next()
                if not job.stored:  # It keeps its turn, so that no later message or deadline overtakes it.
                    return await self._alone(game_id, caller, work)
        finally:
            self._waiting = [other for other in self._waiting if other is not job]
        result: ResultT = job.result
        return result

    async def _alone(self, game_id: int, caller: Caller, work: Callable[[Change], Awaitable[ResultT]]) -> ResultT:
        async with self._store.changing(game_id, caller) as change:
            return await work(change)

    async def _run_next(self) -> None:
        """If any of them fails or is refused, none is stored. Each then goes alone, and hears only its own error."""
        jobs: dict[int, _Job] = {}
        while self._waiting and len(jobs) < MOST and self._waiting[0].game not in jobs:
            job = self._waiting.pop(0)
            jobs[job.game] = job
        if len(jobs) == 1 or self._store.disk_full_at or not self._store.turned_away.keys().isdisjoint(jobs):
            return
        done = []

        async def work(change: Change) -> None:
            job, start = jobs[change.game.id], time.perf_counter()
            job.result = await job.work(change)
            done.append(job)
            if time.perf_counter() - start > _SLOW:  # Other commands must be acknowledged between long messages.
                await asyncio.sleep(0)

        try:
            await self._store.change_together({game: job.caller for game, job in jobs.items()}, work)
        except Exception:
            return
        for job in done:
            job.stored = True
