"""Keeps time: resolves the turns that are due, and tries held-up posts again."""

from discord.ext import tasks

from cogs.host import Cog, Host


class Clock(Cog):
    async def cog_load(self) -> None:
        self.tick.start()

    async def cog_unload(self) -> None:
        self.tick.cancel()

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        self.bot.courier.tick()
        await self.warroom.turns.tick()


async def setup(bot: Host) -> None:
    await bot.add_cog(Clock(bot))
