"""Pools of processes, for long pure-Python work, which in a thread would slow every order.

A worker imports only the module of the function that it is given, so that module must need neither Discord nor the
database. Arguments and results are pickled.
"""

import asyncio
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import TypeVar, TypeVarTuple

from bot.services.workers.startup import begin_work

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

IDLE_SECONDS = 300.0
_MOST_WORKERS = 3


class Pool:
    def __init__(self, workers: int, *, lets_go: bool = True) -> None:
        self._workers, self._lets_go = workers, lets_go
        self._lock = threading.RLock()
        self._executor: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._idle: threading.Timer | None = None

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The function must be pure, since it gets a second try, in a new pool, if a worker dies."""
        with suppress(BrokenProcessPool):
            return await self._attempt(function, *arguments)
        return await self._attempt(function, *arguments)

    async def _attempt(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        with self._borrowed() as executor:
            with _without_main():
                result = asyncio.get_running_loop().run_in_executor(executor, function, *arguments)
            return await result

    @contextmanager
    def _borrowed(self) -> Iterator[ProcessPoolExecutor]:
        with self._lock:
            if self._idle:
                self._idle.cancel()
            self._jobs += 1
            executor = self._executor = self._executor or ProcessPoolExecutor(
                self._workers, multiprocessing.get_context("spawn"), begin_work
            )
        try:
            yield executor
        except BrokenProcessPool:
            if executor is self._executor:  # Or else another job has replaced it already.
                self.close()
            raise
        finally:
            with self._lock:
                self._jobs -= 1
                if self._lets_go and not self._jobs:
                    self._idle = threading.Timer(IDLE_SECONDS, self._close_if_idle)
                    self._idle.daemon = True
                    self._idle.start()

    def close(self) -> None:
        with self._lock:
            if self._executor:
                self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    def _close_if_idle(self) -> None:
        with self._lock:
            if not self._jobs:
                self.close()


def cores() -> int:
    """In a container, a process may have fewer than the machine."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


# One core is the bot's own. A worker without a core would cost its memory and gain nothing.
_SHARED = Pool(max(1, min(cores() - 1, _MOST_WORKERS)))
run, close = _SHARED.run, _SHARED.close


@contextmanager
def _without_main() -> Iterator[None]:
    """A process that is spawned meanwhile will not run the parent's script, with all that it imports."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main
