"""Keeps time: attends to the games that are due, and tries held-up posts again."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import discord
from discord.ext import tasks

from bot.services.errors import DatabaseAway, log, log_fault
from cogs.host import Cog, Host
from cogs.tasks import retention

TICK_SECONDS = 1.0
_LONGEST_GAP = timedelta(seconds=90)
"""Between two ticks. After more, the host has slept or frozen, or its clock has been set."""
_LONGEST_TICK = timedelta(minutes=10)
_LEAST_SETBACK = timedelta(seconds=1)
_BETWEEN_REPORTS = timedelta(minutes=5)


class Clock(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._connected = False
        self._shards_down: set[int] = set()
        self._ticking = False
        self._starting = asyncio.Lock()
        self._alive, self._patience = discord.utils.utcnow(), _LONGEST_GAP
        self._reported: dict[str, float] = {}
        self._faults = 0

    async def cog_load(self) -> None:
        self.bot.ticked_at = time.perf_counter()
        self.warroom.ticker.in_reach = lambda: self._ticking and not self._has_jumped()
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @Cog.listener("on_ready")
    @Cog.listener("on_resumed")
    async def on_reachable(self) -> None:
        """Discord resumes each shard by itself, and the clock waits for all of them."""
        self.bot.note_work()
        if not self._shards_down:
            self._connected, self.bot.offline_since = True, None
            await self._start_ticking()

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)

    @Cog.listener("on_shard_ready")
    @Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard: int) -> None:
        if shard in self._shards_down:
            self._shards_down.remove(shard)
            if self.bot.is_ready():
                await self.on_reachable()

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self._connected = self._ticking = False
        self.bot.offline_since = self.bot.offline_since or time.perf_counter()

    @tasks.loop(seconds=TICK_SECONDS)
    async def tick(self) -> None:
        """No deadline passes while players cannot reach the bot, or the bot its database."""
        self._keep_to_the_second()
        faults, jumped = self._faults, self._expect_life(_LONGEST_TICK)
        if not self.warroom.store.database.available:
            self._ticking = False
        else:
            await self._start_ticking()
            with self._surviving("trying held-up posts again"):
                self.bot.sender.tick()
        if self._ticking:
            with self._surviving("waking the computers"):
                self.warroom.computers.tick()
            with self._surviving("attending to the games that are due"):
                await self.warroom.ticker.tick()
        jumped |= self._expect_life(_LONGEST_GAP)
        if self._faults == faults:  # A fault that lasts shows in the health check.
            self.bot.ticked_at = time.perf_counter()
        if jumped:
            self.tick.restart()  # Or it would make up every tick of a night's sleep, or wait for a clock set back.

    def _keep_to_the_second(self) -> None:
        """A time of day, which is the deadline that many games share, falls on one. So one interval is cut short."""
        if self.tick.current_loop == 0 and (following := self.tick.next_iteration):
            self.tick.change_interval(seconds=TICK_SECONDS - following.microsecond / 1e6 % TICK_SECONDS)
        elif self.tick.current_loop == 1:
            self.tick.change_interval(seconds=TICK_SECONDS)

    async def _start_ticking(self) -> None:
        async with self._starting:
            if self._connected and not self._ticking:
                with self._surviving("noting which servers the bot is in"):
                    await retention.note_servers(self.bot)
                with self._surviving("giving time after an outage"):
                    await self.warroom.ticker.back_from_outage()
                    self._ticking = self._connected

    def _expect_life(self, within: timedelta) -> bool:
        """Whether time has jumped, by the wall clock: a monotonic one stands still while the host sleeps."""
        if (jumped := self._has_jumped()) and self._ticking:
            log.warning("The host has slept, or its clock has jumped, since %s. That counts as an outage.", self._alive)
            self._ticking = False
        self._alive, self._patience = discord.utils.utcnow(), within
        return jumped

    def _has_jumped(self) -> bool:
        return not -_LEAST_SETBACK <= discord.utils.utcnow() - self._alive <= self._patience

    @contextmanager
    def _surviving(self, doing: str) -> Iterator[None]:
        """The next tick tries again, and so a fault that lasts is logged only now and then."""
        try:
            yield
        except DatabaseAway:
            pass
        except Exception as error:
            self._faults, now = self._faults + 1, time.perf_counter()
            if doing not in self._reported or now - self._reported[doing] >= _BETWEEN_REPORTS.total_seconds():
                self._reported[doing] = now
                log_fault(error, doing)


async def setup(bot: Host) -> None:
    await bot.add_cog(Clock(bot))
