"""How long things are kept: /erase for a user, and 30 days for a server that has removed the bot."""

import discord
from discord import app_commands
from discord.ext import tasks

from bot.engine.errors import Refusal
from bot.engine.prose import counted
from bot.services.errors import log_fault
from bot.services.operations.departures import SWEEP_SECONDS
from bot.services.operations.erasure.words import NOBODY
from cogs.host import Cog, Host, Tap, control
from cogs.replies import answer
from cogs.server import presence
from cogs.ui.controls import DANGER, Address, button
from cogs.ui.messages import said

_WARNING = f"""**Erase your name and Discord id, in every server?** This cannot be undone.
- You leave your lobbies, and stop being a GM of your games.
- Your ratings, press and settings go. Past games show you as “{NOBODY}”.
- What you added to a server's library is deleted. Games keep their own copies, and the names that you gave to things.
- Messages already in Discord, and exports that people have saved, stay as they are."""


class Retention(Cog):
    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @app_commands.command(description="Erase your name and Discord id from everything that the bot has stored")
    async def erase(self, interaction: discord.Interaction) -> None:
        playing = len(await self.warroom.directory.played_by(interaction.user.id))
        resigning = f"\n- **You resign from {counted(playing, 'running game')}.**" if playing else ""
        confirm = button("Erase me", Address("erase", argument=str(interaction.user.id)), DANGER)
        await answer(interaction, said(_WARNING + resigning, [[confirm]]))

    @control("erase")
    async def tap_erase(self, tap: Tap) -> None:
        if tap.address.argument != str(tap.caller.user):
            raise Refusal("That button is for another user. To erase yourself, use /erase.")
        games = await self.warroom.erasure.erase(tap.interaction.user.id)
        done = f"Your name and id are erased, from {counted(games, 'game')} and from everything else that I keep."
        await answer(tap.interaction, said(f"{done} The host's backups hold them until those are replaced."))

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_remove")
    async def on_guild_change(self, guild: discord.Guild) -> None:
        await presence.note(self.bot, guild.id)

    @Cog.listener()
    async def on_ready(self) -> None:
        if not self.sweep.is_running():
            self.sweep.start()

    @tasks.loop(seconds=SWEEP_SECONDS)
    async def sweep(self) -> None:
        try:
            await presence.note_all(self.bot)
            await self.warroom.departures.delete_lapsed(lambda server: presence.is_absent(self.bot, server))
            if self.warroom.store.shards.own(None):
                await self.warroom.tidy()
        except Exception as error:
            log_fault(error, "deleting what is no longer kept")


async def setup(bot: Host) -> None:
    await bot.add_cog(Retention(bot))
