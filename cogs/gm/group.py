"""The base of the /gm subcommands. The services check who may use them, since Discord cannot know a game's GM."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.store.snapshot import Snapshot
from cogs.host import Cog
from cogs.ui.menus import matching, suggesting

T = TypeVar("T")


def with_reason(command: T) -> T:
    return app_commands.describe(reason="Announced with it")(command)


class GmCog(Cog):
    group = app_commands.Group(name="gm", description="Run a game: for its GM, or with Manage Server", guild_only=True)

    async def begin(self, interaction: discord.Interaction) -> tuple[Snapshot, Caller]:
        return await self.bot.game_of(interaction), replace(self.bot.caller(interaction), can_be_asked=True)

    @suggesting
    async def complete_side(self, interaction: discord.Interaction, typed: str) -> Iterable[str]:
        game = await self.bot.game_of(interaction)
        names = (
            [side.name for side in game.sides.values()] if game.phase_id else [s.player for s in game.seats.values()]
        )
        return matching(typed, names)


def person(member: discord.Member) -> tuple[int, str]:
    if member.bot:
        raise Refusal("A bot cannot play or be a GM.")
    return member.id, member.display_name
