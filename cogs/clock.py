"""Keeps time: attends to the games that are due, and tries held-up posts again."""

import asyncio
import time
from contextlib import suppress

from discord.ext import tasks

from bot.services.errors import DatabaseAway
from cogs import presence
from cogs.host import Cog, Host


class Clock(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._connected = False
        self._ticking = False
        self._starting = asyncio.Lock()

    async def cog_load(self) -> None:
        self.bot.ticked_at = time.perf_counter()
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @Cog.listener("on_ready")
    @Cog.listener("on_resumed")
    async def on_reachable(self) -> None:
        self._connected, self.bot.offline_since = True, None
        await self._start_ticking()

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self._connected = self._ticking = False
        self.bot.offline_since = self.bot.offline_since or time.perf_counter()

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        """No deadline passes while players cannot reach the bot, or the bot its database."""
        if not self.warroom.store.database.available:
            self._ticking = False
        else:
            await self._start_ticking()
            self.bot.courier.tick()
        if self._ticking:
            self.warroom.computers.tick()
            await self.warroom.turns.tick()
        self.bot.ticked_at = time.perf_counter()

    async def _start_ticking(self) -> None:
        async with self._starting:
            if self._connected and not self._ticking:
                with suppress(DatabaseAway):  # The next tick tries again.
                    await presence.note_all(self.bot)
                    await self.warroom.turns.back_from_outage()
                    self._ticking = self._connected


async def setup(bot: Host) -> None:
    await bot.add_cog(Clock(bot))
