"""Files that users send."""

import aiohttp
import discord

from bot.content.formats import MOST_BYTES
from bot.engine.errors import Refusal
from bot.engine.materials import Upload


async def fetch(file: discord.Attachment) -> Upload:
    """One that is too large is refused by the size that Discord states, and never downloaded."""
    if file.size > MOST_BYTES:
        size = -(-file.size * 10 // 2**20) / 10
        raise Refusal(f"That file is {size:g} MB, and the limit is {MOST_BYTES // 2**20} MB.")
    try:
        return Upload(file.filename, await file.read())
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
