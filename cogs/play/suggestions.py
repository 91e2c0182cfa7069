"""Suggest, on a player's panel. A suggestion becomes orders only when the player says so."""

from bot.engine.errors import Refusal
from bot.services.store.snapshot import Snapshot
from cogs.host import Cog, Host, Press, control
from cogs.play.panels import Panel
from cogs.replies import answer, wait
from cogs.ui import drafts
from cogs.ui.controls import FORM_LENGTH, form, tag
from cogs.ui.text import length


class Suggestions(Cog):
    @control("suggest")
    async def press_suggest(self, press: Press) -> None:
        await wait(press.interaction)
        sentences = await self.warroom.advice.suggest(press.address.game, press.caller)
        game = await self.warroom.snapshot(press.address.game)
        seat = game.mover(press.caller)
        panel = Panel(self.warroom, game, seat)
        await answer(
            press.interaction, await panel.suggestion(sentences, drafts.suggestion_rows(game, seat, sentences))
        )

    @control("suggested")
    async def press_use(self, press: Press) -> None:
        game, text = await self._shown(press)
        await (self._send(press, game, text) if text else self.press_suggest(press))

    @control("amend")
    async def press_edit(self, press: Press) -> None:
        game, text = await self._shown(press)
        if not text:
            await self.press_suggest(press)
            return
        if length(text) > FORM_LENGTH:
            raise Refusal(f"Discord's form holds {FORM_LENGTH:,} characters. Use the suggestion, and then Remove.")
        label = "These take effect at once" if game.phase.live else "These replace your draft"
        address = press.address._replace(action="amended", argument="")
        await press.interaction.response.send_modal(
            form("Suggested orders", address, label, text, game.rules.examples[0])
        )

    @control("amended")
    async def submit_edit(self, press: Press) -> None:
        await self._send(press, await self.warroom.snapshot(press.address.game), press.value)

    async def _shown(self, press: Press) -> tuple[Snapshot, str]:
        """The suggestion that the button is under. It is empty if a restart or a newer one has taken its place."""
        game = await self.warroom.snapshot(press.address.game)
        sentences = self.warroom.advice.last_suggested(game, game.mover(press.caller)) or []
        return game, "\n".join(sentences) if tag(*sentences) == press.address.argument else ""

    async def _send(self, press: Press, game: Snapshot, text: str) -> None:
        cog = self.bot.game_cogs[game.rules.key]
        result = await cog.receive(game, press.caller, text, replace=not game.phase.live)
        await answer(press.interaction, await cog.receipt(result))


async def setup(bot: Host) -> None:
    await bot.add_cog(Suggestions(bot))
