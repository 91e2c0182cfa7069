"""Confirm, Edit and Discard, under the likely meaning of a message that was not exact."""

from dataclasses import replace

from bot.engine.errors import Refusal
from bot.services.store.snapshot import Snapshot
from bot.services.store.values import Proposal
from cogs.host import Cog, Tap, control
from cogs.replies import answer
from cogs.ui import rulings
from cogs.ui.controls import FORM_LENGTH, form
from cogs.ui.text import length


class Proposals(Cog):
    @control("confirm")
    async def tap_confirm(self, tap: Tap) -> None:
        await self._send(tap, f"confirm {tap.address.argument}")

    @control("confirm-done")
    async def tap_confirm_and_finish(self, tap: Tap) -> None:
        await self._send(tap, f"confirm {tap.address.argument}, done")

    @control("discard")
    async def tap_discard(self, tap: Tap) -> None:
        await self._send(tap, f"discard {tap.address.argument}")

    @control("reword")
    async def tap_edit(self, tap: Tap) -> None:
        game, proposal = await self._waiting(tap)
        if length(text := "\n".join(proposal.sentences)) > FORM_LENGTH:
            raise Refusal(f"Discord's form holds {FORM_LENGTH:,} characters, and this is longer. Send it in parts.")
        example = (game.rules.examples if proposal.seat else game.rules.edit_examples)[0]
        modal = form("What did you mean?", tap.address._replace(action="reworded"), "One a line", text, example)
        await tap.interaction.response.send_modal(modal)

    @control("reworded")
    async def submit_edit(self, tap: Tap) -> None:
        await self._send(tap, tap.value)

    async def _waiting(self, tap: Tap) -> tuple[Snapshot, Proposal]:
        game, caller = await self.warroom.snapshot(tap.address.game), tap.caller
        game.require_open(caller)
        for proposal in (game.proposal(game.seat_of(caller)), game.gm_proposal(caller)):
            if proposal and proposal.id == tap.address.argument:
                return game, proposal
        raise Refusal("That is not waiting for you: it is settled, has lapsed, or is someone else's. Nothing was done.")

    async def _send(self, tap: Tap, text: str) -> None:
        game, proposal = await self._waiting(tap)
        if not proposal.as_gm:
            cog = self.bot.game_cogs[game.rules.key]
            shown = await cog.receipt(await cog.receive(game, tap.caller, text, replace=proposal.replaces))
        elif proposal.seat:
            side, orders = str(proposal.seat), self.warroom.orders
            shown = rulings.orders_receipt(await orders.send_for(game.id, tap.caller, side, text, proposal.reason))
        else:
            gm = replace(tap.caller, can_be_asked=True)
            edited = await self.warroom.overrides.edit(game.id, gm, text, proposal.reason)
            shown = rulings.edit_receipt(await self.warroom.snapshot(game.id), tap.caller, edited)
        await answer(tap.interaction, shown)
