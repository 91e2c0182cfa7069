"""Being on several shards, and on only some of them."""

from contextlib import suppress
from typing import Any

import discord
from discord.ext import commands

from bot.services.store.snapshot import Snapshot
from cogs.host import Host
from cogs.server.channels import Missing, channels_of


async def place_of(bot: Host, game: Snapshot) -> str:
    """Its channel and server, by name. Only Discord knows a server of another process's shard."""
    channel = await channels_of(bot).find(game.channel or 0)
    server = bot.get_guild(game.server or 0)
    if game.server and not bot.warroom.store.shards.own(game.server):
        with suppress(discord.HTTPException):
            server = await bot.fetch_guild(game.server, with_counts=False)
    name = f"game {game.id}" if isinstance(channel, Missing) else channel.name
    return f"#{name} in {server.name if server else 'a server'}"


class SeveralShards(commands.AutoShardedBot):
    """To the cogs it looks like one connection: `resumed` comes only once every shard is back.

    discord.py sends that event for any one shard, and none at all for a shard that had to log in afresh.
    """

    _down: frozenset[int] = frozenset()

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event != "resumed":
            super().dispatch(event, *args, **kwargs)
        if event == "shard_disconnect":
            self._down |= {args[0]}
        elif event in ("shard_ready", "shard_resumed") and args[0] in self._down:
            self._down -= {args[0]}
            if not self._down and self.is_ready():
                super().dispatch("resumed")
