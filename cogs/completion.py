"""Autocomplete for the options of a game's own subcommands."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from cogs.host import Host
from cogs.ui.menus import matching, suggestions

Names = Callable[[Any, Any, app_commands.Namespace], Iterable[str]]
"""Given the player's view, their draft and the options filled in so far."""
Completer = Callable[[discord.Interaction[Host], str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def offer(key: str, names: Names) -> Completer:
    """Anyone who has no seat in a game of that kind is offered nothing."""

    async def complete(interaction: discord.Interaction[Host], typed: str) -> list[app_commands.Choice[str]]:
        try:
            game = await interaction.client.game_cogs[key].own_game(interaction)
            seat = game.player(Caller(interaction.user.id))
            return suggestions(matching(typed, names(game.view(seat), game.drafts[seat].orders, interaction.namespace)))
        except Refusal:
            return []

    return complete
