"""/gm: whether players can write to each other."""

import discord
from discord import app_commands

from cogs.gm.group import GmCog, with_reason
from cogs.replies import answer
from cogs.ui.messages import said


class PressSwitch(GmCog):
    @GmCog.group.command(description="Turn messages between players off or on; you cannot read them")
    @app_commands.describe(allowed="Whether players can send /press")
    @with_reason
    async def press(self, interaction: discord.Interaction, allowed: bool, reason: str = "") -> None:
        game, caller = await self.begin(interaction)
        await self.warroom.press.allow(game.id, caller, allowed, reason)
        await answer(interaction, said(f"Press is {'on' if allowed else 'off'}."))
