"""Keeps each lobby's one card in its channel up to date."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, cast
from weakref import WeakValueDictionary

import discord

from bot.services.store.lobby import Card
from bot.services.store.snapshot import Snapshot
from bot.services.store.values import Status
from cogs.host import Cog, Host
from cogs.replies import answer, answer_in_public
from cogs.ui.lobby import lobby_card
from cogs.ui.messages import Message, said

_ARCHIVED = 50083
_MOST_SEARCHED = 100


class Cards(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def post(self, interaction: discord.Interaction, game_id: int, aside: str = "") -> None:
        """A new lobby's card, as the answer to whatever opened it."""
        async with self._latest(game_id) as game:
            if game.channel == interaction.channel_id:
                sent = await answer_in_public(interaction, lobby_card(game, self.bot.clock()), aside=aside)
                if game.status is Status.LOBBY:
                    await self.warroom.cards.note_card(game.id, Card(game.channel or 0, sent))
            else:
                await answer(interaction, said(f"{aside} Your game is in <#{game.channel}>.".strip()))
                card = lobby_card(game, self.bot.clock())[-1]
                # A mention brings its GM into the thread.
                card.content, card.pings = (
                    f"<@{interaction.user.id}> {card.content}",
                    [interaction.user.id, *card.pings],
                )
                await self._send(game, card)
        for closed in await self.warroom.cards.outlived(game.channel or 0):
            with suppress(discord.HTTPException):
                await self.redraw(closed)

    async def answer(self, interaction: discord.Interaction, game_id: int, done: str = "Done.") -> None:
        """After a change: the pressed card or private copy is redrawn at once, and anything else is told `done`."""
        pressed = interaction.message
        async with self._latest(game_id) as game:
            card = game.card
            if pressed and not pressed.flags.ephemeral and _is_a_card(pressed, game):
                await answer(interaction, lobby_card(game, self.bot.clock()))
                if card is None and game.status is Status.LOBBY:  # It was posted, but never noted.
                    await self.warroom.cards.note_card(game.id, Card(pressed.channel.id, pressed.id))
                return
            if card is None and game.status is Status.LOBBY:
                await self._find_or_send(game, lobby_card(game, self.bot.clock())[-1])
            if pressed and (pressed.flags.ephemeral or game.status is not Status.LOBBY):
                await answer(interaction, lobby_card(game, self.bot.clock()))
            else:
                await answer(interaction, said(done))

    async def redraw(self, game_id: int, nonce: str | None = None) -> None:
        """An open lobby whose card is gone, or is in the channel that it has left, gets a new one."""
        async with self._latest(game_id) as game:
            if game.card is None:
                return
            card, is_open = lobby_card(game, self.bot.clock())[-1], game.status is Status.LOBBY
            moved = is_open and game.card.channel != game.channel
            found = await self._edit(game.card, said(f"This lobby is now in <#{game.channel}>.")[0] if moved else card)
            if not is_open:
                await self.warroom.cards.note_card(game.id, None)
            elif moved or not found:
                card.pings = ()
                await self._send(game, card, nonce)

    async def close(self, game: Snapshot, last_words: Sequence[Message]) -> None:
        """For a lobby that is over, when there is more to say than that."""
        async with self._locks.setdefault(game.id, asyncio.Lock()):
            if game.card:
                await self._edit(game.card, last_words[-1])
                await self.warroom.cards.note_card(game.id, None)

    @asynccontextmanager
    async def _latest(self, game_id: int) -> AsyncIterator[Snapshot]:
        """One drawing at a time, each of the game as it then is, so that the last to land is right."""
        async with self._locks.setdefault(game_id, asyncio.Lock()):
            yield await self.warroom.snapshot(game_id)

    async def _edit(self, card: Card, message: Message) -> bool:
        try:
            posted = self.bot.get_partial_messageable(card.channel).get_partial_message(card.message)
            await posted.edit(**message.to_edit())
        except (discord.NotFound, discord.Forbidden):
            return False
        except discord.HTTPException as error:
            if error.code != _ARCHIVED:
                raise
            return False
        return True

    async def _find_or_send(self, game: Snapshot, message: Message) -> None:
        """A crash may have come between posting the card and noting it. It is known by its buttons."""
        channel = self.bot.get_partial_messageable(game.channel or 0)
        with suppress(discord.HTTPException):
            async for posted in channel.history(limit=_MOST_SEARCHED):
                if posted.author == self.bot.user and _has_a_button_of(posted, message):
                    await self.warroom.cards.note_card(game.id, card := Card(channel.id, posted.id))
                    await self._edit(card, message)
                    return
        await self._send(game, message)

    async def _send(self, game: Snapshot, message: Message, nonce: str | None = None) -> None:
        arguments: dict[str, Any] = {**message.to_send(), "nonce": nonce}
        sent = await self.bot.get_partial_messageable(game.channel or 0).send(**arguments)
        if game.status is Status.LOBBY:
            await self.warroom.cards.note_card(game.id, Card(game.channel or 0, sent.id))


def _is_a_card(pressed: discord.Message, game: Snapshot) -> bool:
    return pressed.id == game.card.message if game.card else pressed.channel.id == game.channel


def _has_a_button_of(posted: discord.Message, card: Message) -> bool:
    wanted = {item.custom_id for row in card.rows for item in row if isinstance(item, discord.ui.Button)}
    rows = (row for row in posted.components if isinstance(row, discord.ActionRow))
    return any(item.custom_id in wanted for row in rows for item in row.children)


def cards_of(bot: Host) -> Cards:
    return cast(Cards, bot.get_cog("Cards"))


async def setup(bot: Host) -> None:
    await bot.add_cog(Cards(bot))
