"""Which servers the bot is in, and deleting what is no longer kept."""

from functools import partial

import discord
from discord.ext import tasks

from bot.services.errors import log_fault
from bot.services.operations.departures import SWEEP_SECONDS
from cogs.host import Cog, Host


class Retention(Cog):
    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_remove")
    async def on_guild_change(self, guild: discord.Guild) -> None:
        self.bot.note_work()
        await _note_server(self.bot, guild.id)

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        try:
            await note_servers(self.bot)
            await self.warroom.departures.delete_lapsed(lambda server: is_absent(self.bot, server))
            if self.warroom.store.shards.own(None):
                await self.warroom.tidy()
        except Exception as error:
            log_fault(error, "deleting what is no longer kept")


def _can_tell(bot: Host, server: int) -> bool:
    """Only for its own shards, and only while Discord's list of servers is whole. An outage leaves one in it."""
    return bot.is_ready() and bot.offline_since is None and bot.warroom.store.shards.own(server)


def is_absent(bot: Host, server: int) -> bool:
    return _can_tell(bot, server) and bot.get_guild(server) is None


async def _note_server(bot: Host, server: int) -> None:
    if not _can_tell(bot, server):
        return
    try:
        for game_id in await bot.warroom.departures.note(server, present=not is_absent(bot, server)):
            bot.sender.retry_every_queue(game_id)
    except Exception as error:  # The hourly sweep tries again.
        log_fault(error, f"noting whether the bot is in server {server}")


async def note_servers(bot: Host) -> None:
    """Catches up with what happened while the bot was away."""
    for server in await bot.warroom.departures.news({guild.id for guild in bot.guilds}, partial(_can_tell, bot)):
        await _note_server(bot, server)


async def setup(bot: Host) -> None:
    await bot.add_cog(Retention(bot))
