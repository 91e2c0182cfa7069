"""The subcommands that /turnbased and /turnspaced share. Each only composes a sentence, or asks for a picture."""

from collections.abc import Callable, Iterable, Sequence

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.games.squares import completions, focus
from bot.games.squares.completions import name_in
from bot.games.squares.orders import Order
from bot.games.squares.state import View
from bot.services.caller import Caller
from bot.services.store.snapshot import Snapshot
from cogs.games.base import GameCog
from cogs.games.completion import Completer, completer
from cogs.replies import answer
from cogs.ui.menus import matching
from cogs.ui.messages import Message

Names = Callable[[View, Sequence[Order], str], Iterable[str]]


def choices(*names: str) -> list[Choice[str]]:
    return [Choice(name=name, value=name) for name in names]


_WAYS = choices("north", "east", "south", "west")


def offer(names: Names) -> Completer:
    """Spectators are offered names too, for the cards and the reach."""

    def source(game: Snapshot, caller: Caller, typed: str, given: app_commands.Namespace) -> Iterable[str]:
        seat = game.seat_of(caller)
        draft = game.drafts[seat].orders if seat else []
        return matching(typed, names(game.view(seat), draft, name_in(given.unit or "")))

    return completer(source)


class SquaresCog(GameCog, commands.GroupCog):
    """Each game's cog names the group, and adds the orders of a turn."""

    @app_commands.command(description="Take a ready-made squad, and leave the rest of the set-up to the bot")
    async def quickstart(self, interaction: discord.Interaction) -> None:
        await self.submit(interaction, "Quick start. Done")

    @app_commands.command(description="Add to your squad")
    @app_commands.describe(kind="One of the roster", count="How many; 1 unless set")
    @app_commands.autocomplete(kind=offer(completions.kinds))
    async def pick(self, interaction: discord.Interaction, kind: str, count: Range[int, 1, 8] = 1) -> None:
        await self.submit(interaction, f"Pick {count} {kind}")

    @app_commands.command(description="Choose the edge to deploy on, if you go second")
    @app_commands.describe(edge="Your opponent gets the one opposite")
    @app_commands.choices(edge=_WAYS)
    async def edge(self, interaction: discord.Interaction, edge: str) -> None:
        await self.submit(interaction, f"Take the {edge} edge")

    @app_commands.command(description="Place one of your squad, or with no options let the bot place the rest")
    @app_commands.describe(unit="Which one", at="The cell for its front", facing="Towards the enemy unless set")
    @app_commands.choices(facing=_WAYS)
    @app_commands.autocomplete(unit=offer(completions.recruits), at=offer(completions.berths))
    async def deploy(self, interaction: discord.Interaction, unit: str = "", at: str = "", facing: str = "") -> None:
        words = name_in(unit) + f" at {at}" * bool(at) + f" facing {facing}" * bool(facing)
        await self.submit(interaction, f"Deploy {words or 'automatically'}")

    @app_commands.command(description="End your turn")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.submit(interaction, "End turn")

    @app_commands.command(description="See a card, with stats and range")
    @app_commands.describe(unit="A label, a cell or a kind. Left out, the whole roster")
    @app_commands.autocomplete(unit=offer(completions.cards))
    async def unit(self, interaction: discord.Interaction, unit: str = "") -> None:
        await self._show(interaction, f"{focus.CARD} {unit}" if unit else focus.ROSTER)

    @app_commands.command(description="See everything that you can pick")
    @app_commands.describe(page="For a roster of more than ten")
    async def roster(self, interaction: discord.Interaction, page: Range[int, 1, 20] = 1) -> None:
        await self._show(interaction, f"{focus.ROSTER} {page}")

    @app_commands.command(description="See where one of either side can go, and what it can hit")
    @app_commands.describe(unit="A label or a cell")
    @app_commands.autocomplete(unit=offer(completions.on_board))
    async def reach(self, interaction: discord.Interaction, unit: str) -> None:
        await self._show(interaction, unit)

    async def _show(self, interaction: discord.Interaction, wanted: str) -> None:
        game = await self.own_game(interaction)
        picture = await game.picture(game.seat_of(Caller(interaction.user.id)), wanted)
        await answer(interaction, [Message(picture=picture)])
