"""Turns the outbox's letters into Discord messages, for the courier to send."""

from functools import partial

import aiohttp
import discord

from bot.engine.contract import Picture
from bot.services.courier import Part, Undeliverable
from bot.services.errors import log, log_fault
from bot.services.outbox import Letter
from cogs.host import Host
from cogs.ui.messages import Message
from cogs.ui.posts import post_messages

_UNKNOWN_MESSAGE = 10008


async def parts_of(bot: Host, letter: Letter) -> list[Part]:
    messages = post_messages(letter, bot.game_cogs[letter.kind].statblocks, await _picture(bot, letter))
    return [partial(_send, bot, letter, message) for message in messages]


async def _picture(bot: Host, letter: Letter) -> Picture | None:
    try:
        return await bot.warroom.outbox.picture(letter.post) if letter.post.has_map else None
    except Exception as error:  # The game can go on without a map, but not without its posts.
        log_fault(error, f"drawing the map of game {letter.game}")
        return None


async def _send(bot: Host, letter: Letter, message: Message, nonce: str) -> None:
    seat = letter.post.private_to
    try:
        if seat is None and letter.channel:
            await bot.get_partial_messageable(letter.channel).send(**message.to_send(), nonce=nonce)
        elif seat in letter.users:
            await (await bot.create_dm(discord.Object(letter.users[seat]))).send(**message.to_send(), nonce=nonce)
    except (aiohttp.ClientError, OSError) as error:
        raise Undeliverable("Discord could not be reached.") from error
    except discord.HTTPException as error:
        if error.code == _UNKNOWN_MESSAGE:  # An earlier try did arrive, and someone has deleted it.
            return
        if error.status == 429 or error.status >= 500:
            raise Undeliverable(f"Discord was busy ({error.status}).") from error
        if seat is not None:  # Closed DMs must not hold up the channel's posts, and /orders tells the same.
            log.info("A DM of game %d was not delivered: %s", letter.game, error)
        elif isinstance(error, discord.Forbidden | discord.NotFound):
            raise Undeliverable(
                "Discord would not let me post. In a private thread, mention me to let me in."
            ) from error
        else:
            raise
