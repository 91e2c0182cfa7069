"""/war: the orders of Strategic Rules of War, as subcommands."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.engine.errors import Refusal
from bot.games.war import choices
from bot.games.war import orders as o
from bot.games.war.content.kinds import UnitTable
from bot.games.war.content.units import UNITS, card_lines
from bot.games.war.state import View, army_name
from bot.games.war.words.reader import find_kind
from cogs.games.base import GameCog
from cogs.games.completion import Completer, offer
from cogs.host import Host
from cogs.replies import answer
from cogs.ui.menus import matching, suggestions
from cogs.ui.messages import card, packed
from cogs.ui.text import escape

Name = Range[str, 1, 60]
Troops = Range[str, 1, 1000]

_TROOPS = "As in “8000 Infantry, 60 Tanks”"
_MANNERS = {"quick battle": "a quick battle", "Battle Map": "on a Battle Map", "automatically": "automatically"}
_STANCES = {
    "advance on the enemy": "Advance",
    "hold and fire": "Hold and fire with",
    "entrench": "Entrench",
    "evacuate the field": "Evacuate",
    "surrender": "Surrender",
}
_OFFERS = {"offer": str(o.Armistice()), "take back": str(o.Armistice(offered=False))}


def _among(options: dict[str, str]) -> list[Choice[str]]:
    return [Choice(name=name, value=words) for name, words in options.items()]


def _who(order: Any) -> str:
    return army_name(order.army) if hasattr(order, "army") else f"unit {order.unit}" if order.unit else "all units"


def _from_orders(part: Callable[[Any], object], *kinds: Any) -> Completer:
    """That part of each legal order of these kinds, for whoever has been chosen already."""

    def names(view: View, draft: Sequence[o.Order], given: app_commands.Namespace) -> Iterable[str]:
        legal = [order for _, order in choices.offers(view, draft) if isinstance(order, kinds)]
        if given.who and part is not _who:
            legal = [order for order in legal if _who(order).casefold() == given.who.strip().casefold()] or legal
        return (str(part(order)) for order in legal)

    return offer("war", names)


def _place(order: Any) -> object:
    return getattr(order.to, "number", order.to)


def _with(words: str, value: str) -> str:
    return f" {words} {value}" if value else ""


class War(GameCog):
    key = "war"
    group = app_commands.Group(name="war", description="Orders for Strategic Rules of War")

    @group.command(description="A kind's card: what it attacks, where it hides, and what it can do")
    @app_commands.describe(kind="Such as Tank")
    async def unit(self, interaction: discord.Interaction, kind: Name) -> None:
        from bot.games.war.picture import card_of  # here, so that start-up does not load Pillow

        table = await self._table(interaction)
        found = table[find_kind(table, kind)]
        drawn = await asyncio.to_thread(card_of, found)
        await answer(interaction, packed(card(escape(found.name), list(map(escape, card_lines(found)))), (), drawn))

    @unit.autocomplete("kind")
    async def complete_kind(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return suggestions(matching(typed, (await self._table(interaction)).by_name))

    async def _table(self, interaction: discord.Interaction) -> UnitTable:
        """That of the war in this channel, or else the standard one."""
        try:
            table: UnitTable = (await self.own_game(interaction)).view().board.table
        except Refusal:
            return UNITS.standard("standard")
        return table

    @group.command(name="raise", description="Raise a contingent from the reserve")
    @app_commands.describe(area="Where", troops=f"{_TROOPS}; a full mix if left out")
    @app_commands.autocomplete(area=_from_orders(lambda order: order.area, o.Raise))
    async def raise_army(self, interaction: discord.Interaction, area: Name, troops: Troops = "") -> None:
        await self.submit(interaction, f"Raise an army in {area}{_with('with', troops)}")

    @group.command(description="Place a unit on a Battle Map. With no options, deploy automatically, on either map")
    @app_commands.describe(troops=_TROOPS, at="A hex", area="Which battle, if you have several")
    @app_commands.autocomplete(at=_from_orders(lambda order: order.place.number, o.Deploy))
    async def deploy(
        self, interaction: discord.Interaction, troops: Troops = "", at: Name = "", area: Name = ""
    ) -> None:
        what = f"{troops}{_with('at', at)}" if troops or at else "automatically"
        await self.submit(interaction, f"Deploy {what}{_with('in', area)}")

    @group.command(description="Move a contingent by one area, or a unit across a Battle Map")
    @app_commands.describe(who="A contingent or a unit", to="An area or a hex")
    @app_commands.autocomplete(who=_from_orders(_who, o.Move, o.MoveUnit), to=_from_orders(_place, o.Move, o.MoveUnit))
    async def move(self, interaction: discord.Interaction, who: Name, to: Name) -> None:
        await self.submit(interaction, f"Move {who} to {to}")

    @group.command(description="Retreat: farther than a move and safe from fire, but at half strength afterwards")
    @app_commands.describe(who="A contingent or a unit", to="An area or a hex")
    @app_commands.autocomplete(
        who=_from_orders(_who, o.Retreat, o.RetreatUnit), to=_from_orders(_place, o.Retreat, o.RetreatUnit)
    )
    async def retreat(self, interaction: discord.Interaction, who: Name, to: Name) -> None:
        await self.submit(interaction, f"Retreat {who} to {to}")

    @group.command(description="Build defenses, which takes six turns")
    @app_commands.describe(who="A contingent")
    @app_commands.autocomplete(who=_from_orders(_who, o.Build))
    async def build(self, interaction: discord.Interaction, who: Name) -> None:
        await self.submit(interaction, f"Build defenses with {who}")

    @group.command(description="Refill a contingent in an allied city")
    @app_commands.describe(who="A contingent", troops=f"{_TROOPS}; its losses if left out")
    @app_commands.autocomplete(who=_from_orders(_who, o.Supply, o.Leave))
    async def supply(self, interaction: discord.Interaction, who: Name, troops: Troops = "") -> None:
        await self.submit(interaction, f"Supply {who}{_with('with', troops)}")

    @group.command(description="Leave troops in an allied city, for any contingent to draw")
    @app_commands.describe(who="A contingent", troops=_TROOPS)
    @app_commands.autocomplete(who=_from_orders(_who, o.Leave))
    async def leave(self, interaction: discord.Interaction, who: Name, troops: Troops) -> None:
        await self.submit(interaction, f"Leave {troops} of {who} in the city")

    @group.command(description="Choose how a battle is fought")
    @app_commands.describe(how="Automatically leaves the whole battle to the bot", area="All your battles if left out")
    @app_commands.choices(how=_among(_MANNERS))
    async def fight(self, interaction: discord.Interaction, how: str, area: Name = "") -> None:
        await self.submit(interaction, f"Fight {how}{_with('in', area)}")

    @group.command(description="Name what one of your kinds fires at in a quick battle")
    @app_commands.describe(kind="Yours", at="Theirs", area="All your battles if left out")
    @app_commands.autocomplete(
        kind=_from_orders(lambda order: order.kind, o.Target), at=_from_orders(lambda order: order.at, o.Target)
    )
    async def target(self, interaction: discord.Interaction, kind: Name, at: Name, area: Name = "") -> None:
        await self.submit(interaction, f"{kind} target {at}{_with('in', area)}")

    @group.command(description="Fire at a unit on a Battle Map")
    @app_commands.describe(who="Your unit", target="Their unit")
    @app_commands.autocomplete(
        who=_from_orders(_who, o.Attack), target=_from_orders(lambda order: f"unit {order.target}", o.Attack)
    )
    async def attack(self, interaction: discord.Interaction, who: Name, target: Name) -> None:
        await self.submit(interaction, f"Attack {target} with {who}")

    @group.command(description="Tell a unit, or all, what to do from this round on")
    @app_commands.describe(order="What to do", who="All your units if left out", toward="The hex to advance on")
    @app_commands.choices(order=_among(_STANCES))
    @app_commands.autocomplete(who=_from_orders(_who, o.HoldAndFire))
    async def stance(
        self, interaction: discord.Interaction, order: str, who: Name = "all units", toward: Name = ""
    ) -> None:
        await self.submit(interaction, f"{order} {who}{_with('to', toward)}")

    @group.command(description="Split troops off a unit, onto the next hex")
    @app_commands.describe(who="Your unit", troops=_TROOPS, to="A hex next to it")
    @app_commands.autocomplete(who=_from_orders(_who, o.Split), to=_from_orders(_place, o.Split))
    async def split(self, interaction: discord.Interaction, who: Name, troops: Troops, to: Name) -> None:
        await self.submit(interaction, f"Split {troops} from {who} to {to}")

    @group.command(description="Merge a unit into the one next to it, or pass some of its troops")
    @app_commands.describe(who="Your unit", into="The unit next to it", troops=f"{_TROOPS}; all if left out")
    @app_commands.autocomplete(
        who=_from_orders(_who, o.Merge), into=_from_orders(lambda order: f"unit {order.into}", o.Merge)
    )
    async def merge(self, interaction: discord.Interaction, who: Name, into: Name, troops: Troops = "") -> None:
        await self.submit(
            interaction, f"Transfer {troops} from {who} to {into}" if troops else f"Merge {who} into {into}"
        )

    @group.command(description="Offer an armistice, which ends the war once every nation has")
    @app_commands.describe(change="Offer one, or take your offer back")
    @app_commands.choices(change=_among(_OFFERS))
    async def armistice(self, interaction: discord.Interaction, change: str = _OFFERS["offer"]) -> None:
        await self.submit(interaction, change)


async def setup(bot: Host) -> None:
    await bot.add_cog(War(bot))
