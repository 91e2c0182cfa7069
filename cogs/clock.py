"""Keeps time: attends to the games that are due, and tries held-up posts again."""

from discord.ext import tasks

from cogs.host import Cog, Host


class Clock(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._connected = False
        self._ticking = False

    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @Cog.listener("on_ready")
    @Cog.listener("on_resumed")
    async def on_reachable(self) -> None:
        self._connected = True
        if not self._ticking:
            await self.warroom.turns.back_from_outage()
            self._ticking = self._connected

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self._connected = self._ticking = False

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        """No deadline passes while players cannot reach the bot."""
        self.bot.courier.tick()
        if self._ticking:
            self.warroom.computers.tick()
            await self.warroom.turns.tick()


async def setup(bot: Host) -> None:
    await bot.add_cog(Clock(bot))
