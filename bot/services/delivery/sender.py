"""Delivers the outbox: each game's posts in order and once, and no game's held up by another's."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import Any, Protocol

from aiolimiter import AsyncLimiter

from bot.services.delivery.outbox import Envelope, Outbox
from bot.services.errors import log, log_fault
from bot.services.store.transactions import Clock

Part = Callable[[str], Awaitable[None]]
"""Sends one message, marked with the reference that it is given."""
_Watch = Callable[[Awaitable[Any]], Awaitable[Any]]

FIRST_WAIT = timedelta(seconds=5)
LONGEST_WAIT = timedelta(minutes=5)
MAPS_IN_HAND = 16
STUCK_SECONDS = 3.0
_GRACE_SECONDS = 4
_AT_THE_DATABASE = 3
_BURST = 2


class Unreachable(Exception):
    """The platform is down or busy. The message may have arrived all the same."""


class Rejected(Exception):
    """The address will take no messages until a person does something about it."""


class Platform(Protocol):
    async def split(self, envelope: Envelope) -> Sequence[Part]:
        """The same parts every time."""

    async def has_arrived(self, envelope: Envelope, reference: str) -> bool: ...


class Sender:
    def __init__(
        self,
        outbox: Outbox,
        clock: Clock,
        platform: Platform,
        others: Sequence["Sender"] = (),
        requests_a_second: int | None = None,
    ) -> None:
        """The `others` have the other queues. They start, tick and stop with this one, and share its limit."""
        self._limiter = AsyncLimiter(_BURST, _BURST / requests_a_second) if requests_a_second else None
        self._next_up = asyncio.Semaphore(_AT_THE_DATABASE)
        """Few are between the limiter and their request, or a slow database would let them out all at once."""
        for other in others:
            other._limiter, other._next_up = self._limiter, self._next_up
        self._counter = asyncio.Semaphore(_AT_THE_DATABASE)
        """A thousand games' posts queue here, and not ahead of the players' orders."""
        self._maps = asyncio.Semaphore(MAPS_IN_HAND)
        self._others = others
        self._outbox = outbox
        self._clock = clock
        self._platform = platform
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._waits: dict[int, timedelta] = {}
        self._retry_at: dict[int, datetime] = {}
        self._second_chances: set[int] = set()
        """The games whose posts get a try even if they are parked."""
        self._closing = False
        self.trouble: dict[int, str] = {}
        """Why a game's posts are waiting, for as long as they are."""

    async def resume(self) -> None:
        """Picks up what an earlier run left undelivered."""
        for game_id in await self._outbox.games_with_posts():
            self.wake(game_id)
        for other in self._others:
            await other.resume()

    def wake(self, game_id: int) -> None:
        """A game has new posts. If its delivery is failing or parked, they wait."""
        self._woken.add(game_id)
        if game_id not in self._tasks and game_id not in self._retry_at and not self._closing:
            self._tasks[game_id] = asyncio.create_task(self._work(game_id))

    def retry(self, game_id: int) -> None:
        """Tries a game's posts now, even if they are waiting or parked."""
        self._retry_at.pop(game_id, None)
        self._second_chances.add(game_id)
        self.wake(game_id)
        self.wake_others(game_id)

    def wake_others(self, game_id: int) -> None:
        for other in self._others:
            other.wake(game_id)

    def retry_waiting(self) -> None:
        """Cuts short every wait, in every queue."""
        for sender in (self, *self._others):
            for game_id in list(sender._retry_at):
                sender.retry(game_id)

    def retry_every_queue(self, game_id: int) -> None:
        for sender in (self, *self._others):
            sender.retry(game_id)

    def tick(self) -> None:
        now = self._clock()
        for game_id in [game_id for game_id, time in self._retry_at.items() if time <= now]:
            del self._retry_at[game_id]
            self.wake(game_id)
        for other in self._others:
            other.tick()

    async def idle(self) -> None:
        """Waits until every post has been delivered, or has failed."""
        while self._tasks:
            await asyncio.wait(self._tasks.values())
        for other in self._others:
            await other.idle()

    async def close(self) -> None:
        """Lets messages that are on their way arrive. The next run looks for any that take too long."""
        tasks: list[asyncio.Task[None]] = []
        for sender in (self, *self._others):
            sender._closing = True
            tasks += sender._tasks.values()
        if tasks:
            _, stuck = await asyncio.wait(tasks, timeout=_GRACE_SECONDS)
            for task in stuck:
                task.cancel()
            await asyncio.gather(*stuck, return_exceptions=True)

    async def _work(self, game_id: int) -> None:
        try:
            while game_id in self._woken and not self._closing:
                self._woken.discard(game_id)
                await self._empty(game_id)
        except Exception as error:
            wait = min(self._waits[game_id] * 2, LONGEST_WAIT) if game_id in self._waits else FIRST_WAIT
            self._waits[game_id], self._retry_at[game_id] = wait, self._clock() + wait
            if isinstance(error, Unreachable):
                log.warning("A post of game %d waits %s for another try: %s", game_id, wait, error)
                self.trouble[game_id] = str(error)
            else:
                fault = log_fault(error, f"delivering a post of game {game_id}")
                self.trouble[game_id] = f"Give the bot's host this error id: {fault}."
        finally:
            del self._tasks[game_id]

    async def _empty(self, game_id: int) -> None:
        while not self._closing and (envelope := await self._oldest(game_id)):
            if envelope.parked and game_id not in self._second_chances:
                self.trouble[game_id] = envelope.parked
                return
            if (has_map := envelope.post.has_map) and self._maps.locked():
                envelope = None  # It is read again after the wait: a thousand reports would fill the memory.
            async with self._room_for(has_map) as sending:
                if (envelope := envelope or await self._oldest(game_id)) and envelope.post.bare:
                    async with self._counter:
                        envelope = await self._outbox.fill_in(envelope)
                if not envelope:
                    continue
                try:
                    await self._deliver(envelope, sending)
                except Rejected as rejection:
                    await self._set_aside(envelope, str(rejection))
            if envelope.post.kind == "end":
                self.wake_others(game_id)  # Its replay has waited for it.
            self._waits.pop(game_id, None)
            self.trouble.pop(game_id, None)
        self._second_chances.discard(game_id)
        self._waits.pop(game_id, None)
        self.trouble.pop(game_id, None)

    async def _deliver(self, envelope: Envelope, sending: _Watch) -> None:
        if envelope.address is None:
            raise Rejected("Nobody is there to send it to.")
        first = envelope.parts_sent
        if envelope.attempted_at:
            await self._wait_for_limit(envelope)
            first += await sending(self._platform.has_arrived(envelope, envelope.reference(first)))
        parts = await self._platform.split(envelope)
        for index in range(first, len(parts)):
            async with self._next_up:
                await self._wait_for_limit(envelope)  # First, since the address may change meanwhile.
                if self._closing or not await self._outbox.note_attempt(envelope, index):
                    return
            await sending(parts[index](envelope.reference(index)))
        async with self._counter:
            await self._outbox.note_delivered(envelope)

    @asynccontextmanager
    async def _room_for(self, has_map: bool) -> AsyncIterator[_Watch]:
        """Maps are drawn faster than they may be sent, so few are in hand. One that is stuck on its way makes room."""
        held = has_map and await self._maps.acquire()

        def release() -> None:
            nonlocal held
            if held:
                self._maps.release()
            held = False

        async def sending(request: Awaitable[Any]) -> Any:
            stuck = asyncio.get_running_loop().call_later(STUCK_SECONDS, release)
            try:
                return await request
            finally:
                stuck.cancel()

        try:
            yield sending
        finally:
            release()

    async def _oldest(self, game_id: int) -> Envelope | None:
        async with self._counter:
            return None if self._closing else await self._outbox.oldest(game_id)

    async def _wait_for_limit(self, envelope: Envelope) -> None:
        """A private message may need a request to open its channel."""
        if self._limiter and not self._closing:
            await self._limiter.acquire(2 if envelope.private else 1)

    async def _set_aside(self, envelope: Envelope, reason: str) -> None:
        if envelope.post.private_to is not None:
            await self._outbox.keep(envelope)
        elif envelope.gm or envelope.channel is None:  # A GM whose DMs are closed is told when they next use the game.
            await self._outbox.note_delivered(envelope)
        else:
            log.warning("The posts of game %d are parked: %s", envelope.game, reason)
            self._second_chances.discard(envelope.game)
            await self._outbox.park(envelope, reason)
