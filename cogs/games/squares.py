"""What /turnbased and /turnspaced share: beside their orders, the subcommands that ask for a picture."""

from collections.abc import Callable, Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.games.squares.picture import focus
from bot.games.squares.state import View
from bot.services.caller import Caller
from cogs.games.base import GameCog
from cogs.games.completion import Completer, completer
from cogs.games.subcommands import group_of
from cogs.replies import answer
from cogs.ui.menus import matching
from cogs.ui.messages import Message


def _offer(names: Callable[[View], Iterable[str]]) -> Completer:
    """Spectators are offered these too."""
    return completer(lambda game, caller, typed, _: matching(typed, names(game.view(game.seat_of(caller)))))


class SquaresCog(GameCog):
    @classmethod
    def group_of(cls, key: str) -> app_commands.Group:
        group = group_of(key)
        callbacks: tuple[Any, ...] = (cls.unit, cls.roster, cls.reach)
        for callback in callbacks:
            group.command()(callback)
        return group

    @app_commands.describe(unit="A label, a cell or a kind. Left out, the whole roster")
    @app_commands.autocomplete(unit=_offer(focus.cards))
    async def unit(self, interaction: discord.Interaction, unit: str = "") -> None:
        """See a card, with stats and range"""
        await self._show(interaction, f"{focus.CARD} {unit}" if unit else focus.ROSTER)

    @app_commands.describe(page="For a roster of more than ten")
    async def roster(self, interaction: discord.Interaction, page: Range[int, 1, 20] = 1) -> None:
        """See everything that you can pick"""
        await self._show(interaction, f"{focus.ROSTER} {page}")

    @app_commands.describe(unit="A label or a cell")
    @app_commands.autocomplete(unit=_offer(lambda view: [unit.placed for unit in view.state.units]))
    async def reach(self, interaction: discord.Interaction, unit: str) -> None:
        """See where one of either side can go, and what it can hit"""
        await self._show(interaction, unit)

    async def _show(self, interaction: discord.Interaction, wanted: str) -> None:
        game = await self.own_game(interaction)
        picture = await game.picture(game.seat_of(Caller(interaction.user.id)), wanted)
        await answer(interaction, [Message(picture=picture)])
