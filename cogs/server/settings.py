"""/settings: what a user wants in all their games."""

import discord
from discord import app_commands

from cogs.host import Cog, Host, Tap, control
from cogs.replies import answer
from cogs.ui.controls import Address, button
from cogs.ui.messages import said


class Settings(Cog):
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

    async def _show(self, interaction: discord.Interaction, wanted: bool | None) -> None:
        on = await self.warroom.time_controls.reminders(interaction.user.id, wanted)
        switch = button("Mute them", Address("mute")) if on else button("Remind me", Address("unmute"))
        await answer(
            interaction, said(f"Your reminders are **{'on' if on else 'off'}**, in all your games.", [[switch]])
        )


async def setup(bot: Host) -> None:
    await bot.add_cog(Settings(bot))
