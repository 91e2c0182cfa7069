"""/settings and /erase: what a user decides for all their games."""

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.prose import counted
from bot.services.operations.erasure.words import NOBODY
from cogs.host import Cog, Host, Tap, control
from cogs.replies import answer
from cogs.ui.controls import DANGER, Address, button
from cogs.ui.messages import said

_WARNING = f"""**Erase your name and Discord id, in every server?** This cannot be undone.
- You leave your lobbies, and stop being a GM of your games.
- Your ratings, press and settings go. Past games show you as “{NOBODY}”.
- What you added to a server's library is deleted. Games keep their own copies, and the names that you gave to things.
- Messages already in Discord, and exports that people have saved, stay as they are."""


class Users(Cog):
    @app_commands.command(description="See or change your own settings")
    @app_commands.describe(reminders="Whether you are pinged before a deadline that you are not ready for")
    async def settings(self, interaction: discord.Interaction, reminders: bool | None = None) -> None:
        await self._show(interaction, reminders)

    @control("mute")
    async def tap_mute(self, tap: Tap) -> None:
        await self._show(tap.interaction, False)

    @control("unmute")
    async def tap_unmute(self, tap: Tap) -> None:
        await self._show(tap.interaction, True)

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

    async def _show(self, interaction: discord.Interaction, wanted: bool | None) -> None:
        on = await self.warroom.time_controls.reminders(interaction.user.id, wanted)
        switch = button("Mute them", Address("mute")) if on else button("Remind me", Address("unmute"))
        await answer(
            interaction, said(f"Your reminders are **{'on' if on else 'off'}**, in all your games.", [[switch]])
        )


async def setup(bot: Host) -> None:
    await bot.add_cog(Users(bot))
