"""Suggest, on a player's panel. A suggestion becomes orders only when the player says so."""

from bot.engine.errors import Refusal
from bot.services.store.snapshot import Snapshot
from cogs.host import Cog, Host, Tap, control
from cogs.play.panels import Panel
from cogs.replies import answer, wait
from cogs.ui import drafts
from cogs.ui.controls import FORM_LENGTH, form, tag
from cogs.ui.text import length


class Suggestions(Cog):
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
        cog = self.bot.game_cogs[game.rules.key]
        result = await cog.receive(game, tap.caller, text, replace=not game.phase.live)
        await answer(tap.interaction, await cog.receipt(result))


async def setup(bot: Host) -> None:
    await bot.add_cog(Suggestions(bot))
