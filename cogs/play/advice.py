"""Advice from the computer: /odds, and Suggest. A suggestion becomes orders only when the player says so."""

import re
from collections.abc import Iterable

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.store.snapshot import Snapshot
from cogs.games.base import game_cog
from cogs.host import Cog, Host, Tap, control
from cogs.play.panels import Panel
from cogs.replies import answer, wait
from cogs.ui import drafts
from cogs.ui.controls import FORM_LENGTH, form, tag
from cogs.ui.menus import matching, suggesting
from cogs.ui.messages import card, packed
from cogs.ui.text import escape, length

_FIGHT = re.compile(r"\b(attack|fire|shoot|bombard|target)\b", re.IGNORECASE)
IMAGINED = {
    "empires": ("5 regular fleets against 3 regular fleets", "9 fleets against 6 fleets defending a TDA"),
    "war": ("30 Tanks against 300 entrenched Infantry in forest",),
}
"""Fights that anyone can ask about, whatever is on the board."""


class Advice(Cog):
    @app_commands.command(description="The exact chances of a fight; only you see the answer")
    @app_commands.describe(fight="An attack, written as an order; leave it out for those in your draft")
    async def odds(self, interaction: discord.Interaction, fight: str = "") -> None:
        game = await self.bot.game_of(interaction)
        lines = await self.warroom.advice.odds(game, Caller(interaction.user.id), fight)
        await answer(interaction, packed(card("Odds", map(escape, lines))))

    @odds.autocomplete("fight")
    @suggesting
    async def complete_fight(self, interaction: discord.Interaction, typed: str) -> Iterable[str]:
        game = await self.bot.game_of(interaction)
        fights = [*_own_fights(game, game.seat_of(Caller(interaction.user.id))), *IMAGINED.get(game.rules.key, ())]
        return [typed.strip(), *matching(typed, fights)]  # Enter picks the first.

    @control("suggest")
    async def tap_suggest(self, tap: Tap) -> None:
        await wait(tap.interaction)
        sentences = await self.warroom.advice.suggest(tap.address.game, tap.caller)
        game = await self.warroom.snapshot(tap.address.game)
        seat = game.mover(tap.caller)
        panel = Panel(self.warroom, game, seat)
        await answer(tap.interaction, await panel.suggestion(sentences, drafts.suggestion_rows(game, seat, sentences)))

    @control("suggested")
    async def tap_use(self, tap: Tap) -> None:
        game, text = await self._shown(tap)
        await (self._send(tap, game, text) if text else self.tap_suggest(tap))

    @control("amend")
    async def tap_edit(self, tap: Tap) -> None:
        game, text = await self._shown(tap)
        if not text:
            await self.tap_suggest(tap)
            return
        if length(text) > FORM_LENGTH:
            raise Refusal(f"Discord's form holds {FORM_LENGTH:,} characters. Use the suggestion, and then Remove.")
        label = "These take effect at once" if game.phase.live else "These replace your draft"
        address = tap.address._replace(action="amended", argument="")
        await tap.interaction.response.send_modal(
            form("Suggested orders", address, label, text, game.rules.examples[0])
        )

    @control("amended")
    async def submit_edit(self, tap: Tap) -> None:
        await self._send(tap, await self.warroom.snapshot(tap.address.game), tap.value)

    async def _shown(self, tap: Tap) -> tuple[Snapshot, str]:
        """The suggestion that the button is under. It is empty if a restart or a newer one has taken its place."""
        game = await self.warroom.snapshot(tap.address.game)
        sentences = self.warroom.advice.last_suggested(game, game.mover(tap.caller)) or []
        return game, "\n".join(sentences) if tag(*sentences) == tap.address.argument else ""

    async def _send(self, tap: Tap, game: Snapshot, text: str) -> None:
        cog = game_cog(self.bot, game.rules.key)
        result = await cog.receive(game, tap.caller, text, replace=not game.phase.live)
        await answer(tap.interaction, await cog.receipt(result))


def _own_fights(game: Snapshot, seat: int | None) -> list[str]:
    if seat is None or game.outcome or seat not in game.phase.playing or not game.may_act(seat):
        return []
    return list(filter(_FIGHT.search, [*game.sentences(seat), *(choice.sentence for choice in game.choices(seat))]))


async def setup(bot: Host) -> None:
    await bot.add_cog(Advice(bot))
