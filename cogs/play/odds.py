"""/odds, for players and onlookers."""

import re

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.store.snapshot import Snapshot
from cogs.host import Cog, Host
from cogs.replies import answer
from cogs.ui.menus import matching, suggestions
from cogs.ui.messages import card, packed
from cogs.ui.text import escape

_FIGHT = re.compile(r"\b(attack|fire|shoot|bombard|target)\b", re.IGNORECASE)
IMAGINED = {
    "empires": ("5 regular fleets against 3 regular fleets", "9 fleets against 6 fleets defending a TDA"),
    "war": ("30 Tanks against 300 entrenched Infantry in forest",),
}
"""Fights that anyone can ask about, whatever is on the board."""


class Odds(Cog):
    @app_commands.command(description="The exact chances of a fight; only you see the answer")
    @app_commands.describe(fight="An attack, written as an order; leave it out for those in your draft")
    async def odds(self, interaction: discord.Interaction, fight: str = "") -> None:
        game = await self.bot.game_of(interaction)
        lines = await self.warroom.advice.odds(game, Caller(interaction.user.id), fight)
        await answer(interaction, packed(card("Odds", map(escape, lines))))

    @odds.autocomplete("fight")
    async def complete_fight(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            game = await self.bot.game_of(interaction)
            fights = [*_own_fights(game, game.seat_of(Caller(interaction.user.id))), *IMAGINED.get(game.rules.key, ())]
        except Refusal:
            return []
        return suggestions([typed.strip(), *matching(typed, fights)])  # Enter picks the first.


def _own_fights(game: Snapshot, seat: int | None) -> list[str]:
    if seat is None or game.outcome or seat not in game.phase.playing or not game.may_act(seat):
        return []
    return list(filter(_FIGHT.search, [*game.sentences(seat), *(choice.sentence for choice in game.choices(seat))]))


async def setup(bot: Host) -> None:
    await bot.add_cog(Odds(bot))
