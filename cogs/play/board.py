"""/map and /statblock, for players and onlookers, during the game and after it."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.services.caller import Caller
from cogs.games.base import game_cog
from cogs.host import Cog, Host
from cogs.replies import answer
from cogs.ui.drafts import news_card
from cogs.ui.menus import matching, suggesting
from cogs.ui.messages import Message, packed
from cogs.ui.text import escape


class Board(Cog):
    @app_commands.command(name="map", description="See the map")
    @app_commands.describe(around="A place to look at closely")
    async def show_map(self, interaction: discord.Interaction, around: str | None = None) -> None:
        game = await self.bot.game_of(interaction)
        seat = game.seat_of(Caller(interaction.user.id))
        picture = await game.picture(seat, around, with_draft=False)
        messages = packed(news_card(await self.warroom.orders.catch_up(game, seat))) or [Message()]
        messages[-1].content, messages[-1].picture = f"**{game.rules.title}: {escape(game.phase.title)}**", picture
        await answer(interaction, messages)

    @show_map.autocomplete("around")
    @suggesting
    async def complete_place(self, interaction: discord.Interaction, typed: str) -> Iterable[str]:
        game = await self.bot.game_of(interaction)
        return matching(typed, game.rules.places(game.view(game.seat_of(Caller(interaction.user.id)))))

    @app_commands.command(description="See every side's statblock, or one")
    @app_commands.describe(side="Only this side")
    async def statblock(self, interaction: discord.Interaction, side: str | None = None) -> None:
        game = await self.bot.game_of(interaction)
        own = game.seat_of(Caller(interaction.user.id))
        blocks = game.statblocks(own)
        if side:
            seat = game.seat_named(game.with_sides_named(side))
            blocks = [block for block in blocks if block.seat == seat]
        news = news_card(await self.warroom.orders.catch_up(game, own))
        await answer(interaction, packed([*news, *game_cog(self.bot, game.rules.key).statblocks(blocks)]))

    @statblock.autocomplete("side")
    @suggesting
    async def complete_side(self, interaction: discord.Interaction, typed: str) -> Iterable[str]:
        game = await self.bot.game_of(interaction)
        return matching(typed, (side.name for side in game.sides.values()))


async def setup(bot: Host) -> None:
    await bot.add_cog(Board(bot))
