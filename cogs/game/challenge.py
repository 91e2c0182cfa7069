"""The buttons of a challenge, and the rematch."""

from dataclasses import replace

from bot.services.library.approval import Unseen
from bot.services.store.snapshot import Snapshot
from bot.services.store.values import Status
from cogs.game.group import GamesCog
from cogs.host import Press, control
from cogs.replies import answer, answer_in_public
from cogs.server import permissions
from cogs.solo import start_in_public
from cogs.ui import games
from cogs.ui.messages import Message, said
from cogs.ui.text import escape


class Challenge(GamesCog):
    @control("accept")
    async def press_accept(self, press: Press) -> None:
        permissions.require(press.interaction)
        try:
            game = await self.warroom.challenges.accept(
                press.address.game, press.caller, int(press.address.argument or 0)
            )
        except Unseen:  # So that the next press is of a button that has seen it.
            await answer(press.interaction, _outcome(await self.warroom.snapshot(press.address.game)))
            raise
        await answer(press.interaction, _outcome(game))

    @control("refuse")
    async def press_decline(self, press: Press) -> None:
        await self._call_off(press, as_challenger=False)

    @control("withdraw")
    async def press_withdraw(self, press: Press) -> None:
        await self._call_off(press, as_challenger=True)

    @control("rematch")
    async def press_rematch(self, press: Press) -> None:
        """The first player to press it makes the offer, and for the others it accepts."""
        interaction = press.interaction
        permissions.require(interaction)
        lobby, is_new = await self.warroom.challenges.offer_rematch(press.address.game, press.caller)
        if is_new and not lobby.free_seats:  # Computers need no asking.
            await start_in_public(self.warroom, interaction, lobby, press.caller)
            return
        if is_new:
            await answer_in_public(interaction, games.overview(lobby))
            return
        game = await self.warroom.challenges.accept(lobby.id, replace(press.caller, request=None))
        await answer(interaction, _outcome(game))

    async def _call_off(self, press: Press, *, as_challenger: bool) -> None:
        game = await self.warroom.challenges.call_off(press.address.game, press.caller, as_challenger=as_challenger)
        words = f"{escape(press.caller.name)} {'withdrew' if as_challenger else 'declined'} the challenge"
        private = bool(press.interaction.message and press.interaction.message.flags.ephemeral)  # From /game status.
        await (answer_in_public if private else answer)(press.interaction, said(f"{words} to {game.rules.title}."))


def _outcome(game: Snapshot) -> list[Message]:
    return games.overview(game) if game.status is Status.LOBBY else games.begun(game)
