"""/empires: Space Empires' orders, as subcommands."""

from collections.abc import Callable, Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.engine.errors import Refusal
from bot.games.empires.pieces import CONSTRUCTIONS, FLEETS, MOBILE, Construction, Fleet, Goods, fleets_text
from bot.games.empires.state import State
from cogs.games.base import GameCog
from cogs.games.completion import Completer, offer
from cogs.host import Host

Names = Callable[[State, int, app_commands.Namespace], Iterable[str]]
Amount = Range[int, 1, 1_000_000]

_MOBILE = [Choice(name=FLEETS[kind].name, value=kind.value) for kind in MOBILE]
_COSTS = {facts.name: facts.cost for facts in FLEETS.values()} | {
    facts.name: facts.cost for facts in CONSTRUCTIONS.values()
}
_BUILDS = [Choice(name=f"{name} ({cost} cash)", value=name) for name, cost in _COSTS.items()]
_TARGETS = [Choice(name=name, value=name) for name in ("fleets", *(facts.name for facts in CONSTRUCTIONS.values()))]
_GOODS = [Choice(name=goods.value, value=goods.value) for goods in Goods]
_CHANGES = [Choice(name=change, value=change) for change in ("grant", "revoke")]


def _offer(names: Names) -> Completer:
    return offer("empires", lambda view, _, given: names(view.board, view.seat, given))


def _rivals(board: State, seat: int, _: app_commands.Namespace) -> list[str]:
    return [board.name(other) for other in board.playing if other != seat]


def _origins(board: State, seat: int, _: app_commands.Namespace) -> list[str]:
    return [region for region, force in board.forces_of(seat).items() if any(force[kind] for kind in MOBILE)]


def _destinations(board: State, seat: int, given: app_commands.Namespace) -> list[str]:
    typed = str(getattr(given, "from", "")).casefold()
    origins = [name for name in board.map.names if name.casefold() == typed]
    return sorted({there for here in origins or _origins(board, seat, given) for there in board.map.neighbours(here)})


def _reach(board: State, seat: int, given: app_commands.Namespace) -> list[str]:
    """Where the faction has fleets or could have them this turn, with the regions of others first."""
    regions = {*board.forces_of(seat), *_destinations(board, seat, given)}
    return sorted(regions, key=lambda region: (board.owner(region) == seat, region))


def _sites(board: State, seat: int, given: app_commands.Namespace) -> list[str]:
    if given.what == CONSTRUCTIONS[Construction.TDA].name:
        return [region for region in board.map.names if board.owner(region) is None]
    yards = {facts.name: facts.yard for facts in FLEETS.values()} | {
        CONSTRUCTIONS[Construction.CSAA].name: Construction.TOWER
    }
    needed = yards.get(given.what, Construction.TDA)
    return [region for region in _unrented(board, seat, given) if board.holdings[region].finished(needed)]


def _unrented(board: State, seat: int, _: app_commands.Namespace) -> list[str]:
    return [region for region in board.regions_of(seat) if not board.holdings[region].rented]


def _rented(board: State, seat: int, _: app_commands.Namespace) -> list[str]:
    return [region for region in board.regions_of(seat) if board.holdings[region].rented]


def _gates(board: State, seat: int, _: app_commands.Namespace) -> list[str]:
    return sorted(end for node in board.map.nodes for end in node)


class Empires(GameCog):
    key = "empires"
    group = app_commands.Group(name="empires", description="Orders for Space Empires")

    @group.command(description="Move fleets across one border or jump node")
    @app_commands.rename(origin="from", destination="to")
    @app_commands.describe(
        origin="Where the fleets are",
        destination="A region next to it",
        count="How many; 1 unless set",
        fleet="Regular unless set",
        join="The faction to fight beside, if there is a battle",
        stay_out="Stay out of any battle there",
    )
    @app_commands.choices(fleet=_MOBILE)
    @app_commands.autocomplete(origin=_offer(_origins), destination=_offer(_destinations), join=_offer(_rivals))
    async def move(
        self,
        interaction: discord.Interaction,
        origin: str,
        destination: str,
        count: Amount = 1,
        fleet: str = Fleet.REGULAR.value,
        join: str = "",
        stay_out: bool = False,
    ) -> None:
        if join and stay_out:
            raise Refusal("Fleets can join a side or stay out of battle, but not both.")
        stance = f" and join {join}" if join else " and stay out of battle" if stay_out else ""
        await self.submit(
            interaction, f"Move {fleets_text(count, Fleet(fleet))} from {origin} to {destination}{stance}"
        )

    @group.command(description="Build a fleet or a construction")
    @app_commands.describe(what="What to build", region="Where")
    @app_commands.choices(what=_BUILDS)
    @app_commands.autocomplete(region=_offer(_sites))
    async def build(self, interaction: discord.Interaction, what: str, region: str) -> None:
        await self.submit(interaction, f"Build a {what} in {region}")

    @group.command(description="Attack a faction's fleets, or one of its constructions")
    @app_commands.describe(faction="Whose", target="What", region="Where you will have fleets after moving")
    @app_commands.choices(target=_TARGETS)
    @app_commands.autocomplete(faction=_offer(_rivals), region=_offer(_reach))
    async def attack(self, interaction: discord.Interaction, faction: str, target: str, region: str) -> None:
        await self.submit(interaction, f"Launch an attack against {faction}'s {target} in {region}")

    @group.command(description="Fight beside another faction, if there is a battle")
    @app_commands.describe(faction="Whose side to take", region="Where you will have fleets after moving")
    @app_commands.autocomplete(faction=_offer(_rivals), region=_offer(_reach))
    async def join(self, interaction: discord.Interaction, faction: str, region: str) -> None:
        await self.submit(interaction, f"Join {faction} in {region}")

    @group.command(description="Rent out a region: it pays you, and you cannot use it")
    @app_commands.describe(region="One of yours")
    @app_commands.autocomplete(region=_offer(_unrented))
    async def rent(self, interaction: discord.Interaction, region: str) -> None:
        await self.submit(interaction, f"Rent out {region}")

    @group.command(description="Take back a region that you rented out")
    @app_commands.describe(region="One that is rented out")
    @app_commands.autocomplete(region=_offer(_rented))
    async def unrent(self, interaction: discord.Interaction, region: str) -> None:
        await self.submit(interaction, f"Unrent {region}")

    @group.command(description="Sell technetium for cash")
    @app_commands.describe(amount="How much technetium")
    async def sell(self, interaction: discord.Interaction, amount: Amount) -> None:
        await self.submit(interaction, f"Sell {amount} technetium")

    @group.command(description="Give cash or technetium to another faction")
    @app_commands.describe(amount="How much", goods="Of what", faction="To whom")
    @app_commands.choices(goods=_GOODS)
    @app_commands.autocomplete(faction=_offer(_rivals))
    async def give(self, interaction: discord.Interaction, amount: Amount, goods: str, faction: str) -> None:
        await self.submit(interaction, f"Give {amount} {goods} to {faction}")

    @group.command(description="Trade cash for technetium or the reverse; both factions must order the same terms")
    @app_commands.describe(
        amount="How much you give", goods="What you give", receive="How much of the other you get", faction="With whom"
    )
    @app_commands.choices(goods=_GOODS)
    @app_commands.autocomplete(faction=_offer(_rivals))
    async def trade(
        self, interaction: discord.Interaction, amount: Amount, goods: str, receive: Amount, faction: str
    ) -> None:
        other = Goods.TECHNETIUM if goods == Goods.CASH else Goods.CASH
        await self.submit(interaction, f"Trade {amount} {goods} for {receive} {other} with {faction}")

    @group.command(description="Let a faction through the jump nodes that your fleets close, or stop doing so")
    @app_commands.describe(
        change="Grant or revoke", faction="For whom", region="One end of a jump node; all unless set"
    )
    @app_commands.choices(change=_CHANGES)
    @app_commands.autocomplete(faction=_offer(_rivals), region=_offer(_gates))
    async def passage(self, interaction: discord.Interaction, change: str, faction: str, region: str = "") -> None:
        whom = f"Grant passage to {faction}" if change == "grant" else f"Revoke passage from {faction}"
        await self.submit(interaction, f"{whom} at {region}" if region else whom)


async def setup(bot: Host) -> None:
    await bot.add_cog(Empires(bot))
