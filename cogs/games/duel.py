"""/duel: Hex Duel's orders, as subcommands."""

from collections.abc import Callable, Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.boards.hexes import Facing, Hex
from bot.games.duel.choices import AUTOMATIC
from bot.games.duel.plan import Plan
from bot.games.duel.state import rival
from cogs.games.base import GameCog
from cogs.games.completion import Completer, offer
from cogs.host import Host

Name = Range[str, 1, 20]

_FACINGS = [Choice(name=facing.word, value=facing.word) for facing in Facing]
_WAYS = [Choice(name=way, value=way) for way in ("left", "right")]
_WHICH = "Which ship, if you have several"


def _offer(names: Callable[[Plan], Iterable[str]]) -> Completer:
    return offer("duel", lambda view, _draft, _given: names(plan) if (plan := Plan(view)).on_turn else ())


def _ships(plan: Plan) -> list[str]:
    return plan.undeployed if plan.board.deploying else [ship.name for ship in plan.board.fleet(plan.seat)]


def _enemies(plan: Plan) -> list[str]:
    return [ship.name for ship in plan.board.fleet(rival(plan.seat))]


def _berths(plan: Plan) -> list[str]:
    places = (
        Hex.at(column, row) for row in plan.settings.home_rows(plan.seat) for column in range(plan.settings.width)
    )
    return [place.name for place in places if not plan.board.occupant(place)]


class Duel(GameCog):
    key = "duel"
    group = app_commands.Group(name="duel", description="Orders for Hex Duel")

    @group.command(description="Put a ship on the board. With no options, deploy automatically")
    @app_commands.describe(at="A hex near your edge", facing="Towards the enemy, if left out", ship=_WHICH)
    @app_commands.choices(facing=_FACINGS)
    @app_commands.autocomplete(at=_offer(_berths), ship=_offer(_ships))
    async def deploy(self, interaction: discord.Interaction, at: Name = "", facing: str = "", ship: Name = "") -> None:
        words = f"Deploy {ship} {at and f'at {at}'} {facing and f'facing {facing}'}"
        await self.submit(interaction, words if at or facing or ship else AUTOMATIC)

    @group.command(description="Rotate by one side, to the ship's own left or right")
    @app_commands.describe(way="Left is anticlockwise", ship=_WHICH)
    @app_commands.choices(way=_WAYS)
    @app_commands.autocomplete(ship=_offer(_ships))
    async def turn(self, interaction: discord.Interaction, way: str, ship: Name = "") -> None:
        await self.submit(interaction, f"Turn {ship} {way}")

    @group.command(description="Move straight ahead, after a rotation if you give one")
    @app_commands.describe(hexes="How far", turn="Rotate first", fire="Then fire", ship=_WHICH)
    @app_commands.choices(turn=_WAYS)
    @app_commands.autocomplete(ship=_offer(_ships))
    async def move(
        self,
        interaction: discord.Interaction,
        hexes: Range[int, 0, 10],
        turn: str = "",
        fire: bool = False,
        ship: Name = "",
    ) -> None:
        await self.submit(interaction, f"{turn and f'Turn {ship} {turn}, '}Move {ship} {hexes}{', fire' * fire}")

    @group.command(description="Shoot. The die is rolled when you end your turn")
    @app_commands.describe(at="A ship or its hex, if there is a choice", ship=_WHICH)
    @app_commands.autocomplete(at=_offer(_enemies), ship=_offer(_ships))
    async def fire(self, interaction: discord.Interaction, at: Name = "", ship: Name = "") -> None:
        await self.submit(interaction, f"Fire {at and f'at {at}'} {ship and f'with {ship}'}")

    @group.command(description="End your turn, and carry out its orders")
    async def end(self, interaction: discord.Interaction) -> None:
        await self.submit(interaction, "End turn")


async def setup(bot: Host) -> None:
    await bot.add_cog(Duel(bot))
