"""Keeps the senders under the platform's limit on requests a second."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

_LONGEST_HOLD = 3
"""In periods. Requests that hang must not hold up the other games."""


class Pace:
    """A request keeps its place until a period after its answer, so no delay on the way can crowd them together."""

    def __init__(self, requests: int, seconds: float = 1) -> None:
        self._most, self._seconds = requests, seconds
        self._places = asyncio.Semaphore(requests)
        self._queue = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, requests: int = 1) -> AsyncIterator[None]:
        loop, held = asyncio.get_running_loop(), 0

        def release() -> None:
            nonlocal held
            for _ in range(held):
                self._places.release()
            held = 0

        try:
            async with self._queue:
                while held < min(requests, self._most):
                    await self._places.acquire()
                    held += 1
            loop.call_later(_LONGEST_HOLD * self._seconds, release)
            yield
        finally:
            loop.call_later(self._seconds, release)
