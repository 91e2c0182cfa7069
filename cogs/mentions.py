"""Orders in ordinary messages: those that mention the bot, and DMs."""

import asyncio
import re
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.errors import Repeated, log
from bot.services.limits import TooFast
from bot.services.snapshot import Snapshot
from cogs.host import Cog, Host, Press, control
from cogs.replies import answer, explanation, wait
from cogs.shards import place_of
from cogs.ui.controls import PAGE, PRIMARY, Address, Entry, button, select
from cogs.ui.messages import Message, said

_PUBLIC = (
    "Everyone here could read that, and this game's orders are sealed. To keep them secret, use /order or send me a DM."
)
_EDITED = "Editing a message changes no orders. Send a new message, or change your draft with /orders."
_NO_TEXT = "Write your orders as text, in the message itself. /help shows how."


class Mentions(Cog):
    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not self._is_for_us(message):
            return
        try:
            self.bot.rate_limit.count(message.author.id, self.bot.clock())
            if message.guild:
                await self._take_in_channel(message)
            else:
                await self._take_in_dm(message)
        except Exception as error:
            if not isinstance(error, Repeated) and not (isinstance(error, TooFast) and error.again):
                await self._tell(message, explanation(error, "reading a message"))

    @Cog.listener()
    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        message = edit.message
        if message.author.bot or message.edited_at is None:  # A link's preview arrives as an edit too.
            return
        addressed = message.guild is None or self._mention.search(message.content)
        if addressed or await self.warroom.orders.was_handled(message.id):
            with suppress(TooFast):
                self.bot.rate_limit.count(message.author.id, self.bot.clock())
                await self._reply(message, said(f"{message.author.mention} {_EDITED}"))

    @control("receipt")
    async def open_receipt(self, press: Press) -> None:
        await wait(press.interaction)
        result = await self.warroom.orders.kept(press.address.game, press.caller, int(press.address.argument))
        await answer(press.interaction, await self.bot.game_cogs[result.game.rules.key].receipt(result))

    @control("which")
    async def pick_game(self, press: Press) -> None:
        await wait(press.interaction)
        channel = self.bot.get_partial_messageable(press.interaction.channel_id or 0)
        try:
            message = await channel.fetch_message(int(press.address.argument))
        except discord.NotFound:
            raise Refusal("You have deleted that message, so nothing was ordered. Send your orders again.") from None
        game = await self.warroom.snapshot(int(press.value))
        cog = self.bot.game_cogs[game.rules.key]
        result = await cog.receive(game, self.bot.caller(message), self._text(message))
        await answer(press.interaction, await cog.receipt(result))

    async def _take_in_channel(self, message: discord.Message) -> None:
        caller = self.bot.caller(message)
        if not self._mention.search(message.content) and not await self._reads_as_orders(message, caller):
            return
        game = await self.warroom.directory.in_channel(message.channel.id)
        game.player(caller)
        cog = self.bot.game_cogs[game.rules.key]
        result = await cog.receive(game, caller, self._text(message), keep=game.has_secrets)
        if game.has_secrets:
            receipt = button("Open my receipt", Address("receipt", game.id, argument=str(message.id)), PRIMARY)
            await self._reply(message, said(f"<@{caller.user}> ⚠️ {_PUBLIC}", [[receipt]]))
        else:
            await self._reply(message, await cog.receipt(result))
        if game.id in self.bot.courier.trouble:
            self.bot.courier.retry(game.id)

    async def _reads_as_orders(self, message: discord.Message, caller: Caller) -> bool:
        """A reply to one of our posts mentions us without saying so, and is often only talk."""
        try:
            game = await self.warroom.directory.in_channel(message.channel.id)
            seat = game.player(Caller(caller.user))
        except Refusal:
            return False
        receipt = game.rules.read(game.view(seat), game.drafts[seat].orders, game.with_sides_named(message.content))
        return receipt.asks_anything

    async def _take_in_dm(self, message: discord.Message) -> None:
        games, text = await self.bot.games_of(message.author), self._text(message)
        if len(games) == 1:
            cog = self.bot.game_cogs[games[0].rules.key]
            await self._reply(message, await cog.receipt(await cog.receive(games[0], self.bot.caller(message), text)))
            return
        entries = await asyncio.gather(*(self._entry(game, message.author.id) for game in games[-PAGE:]))
        menu = select("Pick the game", Address("which", argument=str(message.id)), entries)
        more = f" These are your newest {PAGE}; for another, use /order in its channel." if len(games) > PAGE else ""
        await self._reply(message, said(f"Which game is that for? Nothing is ordered until you pick.{more}", [[menu]]))

    async def _entry(self, game: Snapshot, user: int) -> Entry:
        place, side = await place_of(self.bot, game), game.sides[game.player(Caller(user))].name
        return Entry(place, str(game.id), f"{game.rules.title}, {game.phase.title}, as {side}")

    @property
    def _mention(self) -> re.Pattern[str]:
        return re.compile(rf"<@!?{self.bot.user and self.bot.user.id}>[,:]?")

    def _is_for_us(self, message: discord.Message) -> bool:
        if message.author.bot or message.is_system():
            return False
        return message.guild is None or self.bot.user in message.mentions

    def _text(self, message: discord.Message) -> str:
        if text := self._mention.sub("", message.content).strip():
            return text
        raise Refusal(_NO_TEXT)

    async def _reply(self, message: discord.Message, replies: Sequence[Message]) -> None:
        """In the message's channel; by DM if we may not post there."""
        for place in (message.channel, message.author):
            try:
                for reply in replies:
                    await place.send(**reply.to_send())
                return
            except discord.HTTPException as error:
                log.warning("Could not answer message %d: %s", message.id, error)

    async def _tell(self, message: discord.Message, text: str) -> None:
        """Only a DM can answer a message in private. If the author's are closed, it is said in the channel."""
        try:
            for reply in said(f"About your message in <#{message.channel.id}>: {text}" if message.guild else text):
                await message.author.send(**reply.to_send())
        except discord.HTTPException:
            await self._reply(message, said(f"{message.author.mention} {text}"))


async def setup(bot: Host) -> None:
    await bot.add_cog(Mentions(bot))
