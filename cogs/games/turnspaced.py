"""/turnspaced: Turn Spaced's orders, as subcommands."""

import discord
from discord import app_commands

from bot.games.squares import completions
from bot.games.squares.completions import name_in
from cogs.games.squares import SquaresCog, choices, offer
from cogs.host import Host

_FLEET, _FORMATION = "One of your fleets", "Whether its whole formation does so"


def _who(unit: str, formation: bool) -> str:
    return name_in(unit) + "'s formation" * formation


class TurnSpaced(SquaresCog, group_name="turnspaced", group_description="Orders for Turn Spaced"):
    key = "turnspaced"

    @app_commands.command(description="Move a fleet straight out of one side")
    @app_commands.describe(unit=_FLEET, to="The cell where its label ends", formation=_FORMATION)
    @app_commands.autocomplete(unit=offer(completions.units), to=offer(completions.destinations))
    async def move(self, interaction: discord.Interaction, unit: str, to: str, formation: bool = False) -> None:
        await self.submit(interaction, f"Move {_who(unit, formation)} to {to}")

    @app_commands.command(description="Turn a fleet")
    @app_commands.describe(
        unit=_FLEET, way="Which way", pivot="The cell that a large fleet turns on", formation=_FORMATION
    )
    @app_commands.choices(way=choices("left", "right", "around"))
    @app_commands.autocomplete(unit=offer(completions.units), pivot=offer(completions.pivots))
    async def turn(
        self, interaction: discord.Interaction, unit: str, way: str, pivot: str = "", formation: bool = False
    ) -> None:
        await self.submit(interaction, f"Turn {_who(unit, formation)} {way}" + f" on {pivot}" * bool(pivot))

    @app_commands.command(description="Fire at an enemy fleet")
    @app_commands.describe(
        unit=_FLEET, target="An enemy's label or cell", guns="The most damaging side unless set", formation=_FORMATION
    )
    @app_commands.choices(guns=choices("front", "left", "right", "back"))
    @app_commands.autocomplete(unit=offer(completions.units), target=offer(completions.targets))
    async def attack(
        self, interaction: discord.Interaction, unit: str, target: str, guns: str = "", formation: bool = False
    ) -> None:
        side = f"'s {guns} guns" * bool(guns)
        await self.submit(interaction, f"Attack {name_in(target)} with {_who(unit, formation)}{side}")


async def setup(bot: Host) -> None:
    await bot.add_cog(TurnSpaced(bot))
