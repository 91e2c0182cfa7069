"""A client with a connection for each of several shards."""

from typing import Any

from discord.ext import commands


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
