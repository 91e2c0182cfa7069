"""/map and /statblock, for players and onlookers, during the game and after it."""

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from cogs.host import Cog, Host
from cogs.replies import answer, wait
from cogs.ui.menus import matching, suggestions
from cogs.ui.messages import Message, packed
from cogs.ui.text import escape


class Board(Cog):
    @app_commands.command(name="map", description="See the map")
    @app_commands.describe(around="A place to look at closely")
    async def show_map(self, interaction: discord.Interaction, around: str | None = None) -> None:
        await wait(interaction)
        game = await self.bot.game_of(interaction)
        picture = await game.picture(game.seat_of(Caller(interaction.user.id)), around, with_draft=False)
        await answer(interaction, [Message(f"**{game.rules.title}: {escape(game.phase.title)}**", picture=picture)])

    @show_map.autocomplete("around")
    async def complete_place(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            game = await self.bot.game_of(interaction)
            return suggestions(matching(typed, game.rules.places(game.view(game.seat_of(Caller(interaction.user.id))))))
        except Refusal:
            return []

    @app_commands.command(description="See every side's statblock, or one")
    @app_commands.describe(side="Only this side")
    async def statblock(self, interaction: discord.Interaction, side: str | None = None) -> None:
        game = await self.bot.game_of(interaction)
        blocks = game.statblocks(game.seat_of(Caller(interaction.user.id)))
        if side:
            seat = game.seat_named(game.with_sides_named(side))
            blocks = [block for block in blocks if block.seat == seat]
        await answer(interaction, packed(self.bot.game_cogs[game.rules.key].statblocks(blocks)))

    @statblock.autocomplete("side")
    async def complete_side(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            game = await self.bot.game_of(interaction)
            return suggestions(matching(typed, (side.name for side in game.sides.values())))
        except Refusal:
            return []


async def setup(bot: Host) -> None:
    await bot.add_cog(Board(bot))
