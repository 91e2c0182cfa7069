"""Delivers the outbox: each game's posts in order, and no game's held up by another's."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta

from bot.services.errors import log, log_fault
from bot.services.outbox import Letter, Outbox
from bot.services.store import Clock

Part = Callable[[str], Awaitable[None]]
"""Sends one message. It is given a nonce, which is the same on every attempt."""
Splitter = Callable[[Letter], Awaitable[Sequence[Part]]]
"""Turns a letter into the same parts every time."""

FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(hours=1)
_GRACE_SECONDS = 5


class Undeliverable(Exception):
    """The platform would not take a message. It is no fault of ours, so it is logged without a traceback."""


class Courier:
    def __init__(self, outbox: Outbox, clock: Clock, split: Splitter) -> None:
        self._outbox = outbox
        self._clock = clock
        self._split = split
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._waits: dict[int, timedelta] = {}
        self._retry_at: dict[int, datetime] = {}
        self._closing = False
        self.trouble: dict[int, str] = {}
        """Why a game's posts are waiting, for as long as they are."""

    async def resume(self) -> None:
        """Picks up what an earlier run left undelivered."""
        for game_id in await self._outbox.games_with_posts():
            self.wake(game_id)

    def wake(self, game_id: int) -> None:
        """A game has new posts. If its delivery is failing, they wait for the next try."""
        self._woken.add(game_id)
        if game_id not in self._tasks and game_id not in self._retry_at and not self._closing:
            self._tasks[game_id] = asyncio.create_task(self._work(game_id))

    def retry(self, game_id: int) -> None:
        """Cuts a game's wait short, if it is in one."""
        if self._retry_at.pop(game_id, None):
            self.wake(game_id)

    def tick(self) -> None:
        now = self._clock()
        for game_id in [game_id for game_id, time in self._retry_at.items() if time <= now]:
            self.retry(game_id)

    async def idle(self) -> None:
        """Waits until every post has been delivered, or has failed."""
        while self._tasks:
            await asyncio.wait(self._tasks.values())

    async def close(self) -> None:
        """Lets messages that are on their way arrive and be noted, so that the next run does not repeat them."""
        self._closing = True
        if self._tasks:
            _, stuck = await asyncio.wait(self._tasks.values(), timeout=_GRACE_SECONDS)
            for task in stuck:
                task.cancel()
            await asyncio.gather(*stuck, return_exceptions=True)

    async def _work(self, game_id: int) -> None:
        try:
            while game_id in self._woken and not self._closing:
                self._woken.discard(game_id)
                while not self._closing and (letter := await self._outbox.oldest(game_id)):
                    await self._deliver(letter)
                    self._waits.pop(game_id, None)
                    self.trouble.pop(game_id, None)
        except Exception as error:
            wait = min(self._waits[game_id] * 2, LONGEST_WAIT) if game_id in self._waits else FIRST_WAIT
            self._waits[game_id], self._retry_at[game_id] = wait, self._clock() + wait
            if isinstance(error, Undeliverable):
                log.warning("A post of game %d waits %s for another try: %s", game_id, wait, error)
                self.trouble[game_id] = str(error)
            else:
                fault = log_fault(error, f"delivering a post of game {game_id}")
                self.trouble[game_id] = f"Give the bot's host this error id: {fault}."
        finally:
            del self._tasks[game_id]

    async def _deliver(self, letter: Letter) -> None:
        parts = await self._split(letter)
        for index in range(letter.parts_sent, len(parts)):
            if self._closing:
                return
            await parts[index](f"{letter.nonce}-{index}")
            if index + 1 < len(parts):
                await self._outbox.note_progress(letter, index + 1)
        await self._outbox.note_delivered(letter)
