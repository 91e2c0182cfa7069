"""/turnbased: Turn Based's orders, as subcommands."""

import discord
from discord import app_commands

from bot.games.squares import completions
from bot.games.squares.completions import name_in
from cogs.games.squares import SquaresCog, offer
from cogs.host import Host


class TurnBased(SquaresCog, group_name="turnbased", group_description="Orders for Turn Based"):
    key = "turnbased"

    @app_commands.command(description="Move a unit")
    @app_commands.describe(unit="One of yours", to="The cell where it ends")
    @app_commands.autocomplete(unit=offer(completions.units), to=offer(completions.destinations))
    async def move(self, interaction: discord.Interaction, unit: str, to: str) -> None:
        await self.submit(interaction, f"Move {name_in(unit)} to {to}")

    @app_commands.command(description="Attack along a row or a column")
    @app_commands.describe(unit="One of yours", target="An enemy's label or cell")
    @app_commands.autocomplete(unit=offer(completions.units), target=offer(completions.targets))
    async def attack(self, interaction: discord.Interaction, unit: str, target: str) -> None:
        await self.submit(interaction, f"Attack {name_in(target)} with {name_in(unit)}")


async def setup(bot: Host) -> None:
    await bot.add_cog(TurnBased(bot))
