"""The buttons of a challenge, and the rematch."""

from dataclasses import replace

from bot.services.library.approval import Unseen
from bot.services.store.snapshot import Snapshot
from bot.services.store.values import Status
from cogs.game.group import GamesCog
from cogs.host import Tap, control
from cogs.replies import answer, answer_in_public
from cogs.server import permissions
from cogs.solo import start_in_public
from cogs.ui import games
from cogs.ui.messages import Message, said
from cogs.ui.text import escape


class Challenge(GamesCog):
    @control("accept")
    async def tap_accept(self, tap: Tap) -> None:
        permissions.require(tap.interaction)
        try:
            game = await self.warroom.challenges.accept(tap.address.game, tap.caller, int(tap.address.argument or 0))
        except Unseen:  # So that the next press is of a button that has seen it.
            await answer(tap.interaction, _outcome(await self.warroom.snapshot(tap.address.game)))
            raise
        await answer(tap.interaction, _outcome(game))

    @control("refuse")
    async def tap_decline(self, tap: Tap) -> None:
        await self._call_off(tap, as_challenger=False)

    @control("withdraw")
    async def tap_withdraw(self, tap: Tap) -> None:
        await self._call_off(tap, as_challenger=True)

    @control("rematch")
    async def tap_rematch(self, tap: Tap) -> None:
        """The first player to press it makes the offer, and for the others it accepts."""
        interaction = tap.interaction
        permissions.require(interaction)
        lobby, is_new = await self.warroom.challenges.offer_rematch(tap.address.game, tap.caller)
        if is_new and not lobby.free_seats:  # Computers need no asking.
            await start_in_public(self.warroom, interaction, lobby, tap.caller)
            return
        if is_new:
            await answer_in_public(interaction, games.overview(lobby))
            return
        game = await self.warroom.challenges.accept(lobby.id, replace(tap.caller, request=None))
        await answer(interaction, _outcome(game))

    async def _call_off(self, tap: Tap, *, as_challenger: bool) -> None:
        game = await self.warroom.challenges.call_off(tap.address.game, tap.caller, as_challenger=as_challenger)
        words = f"{escape(tap.caller.name)} {'withdrew' if as_challenger else 'declined'} the challenge"
        private = bool(tap.interaction.message and tap.interaction.message.flags.ephemeral)  # From /game status.
        await (answer_in_public if private else answer)(tap.interaction, said(f"{words} to {game.rules.title}."))


def _outcome(game: Snapshot) -> list[Message]:
    return games.overview(game) if game.status is Status.LOBBY else games.begun(game)
