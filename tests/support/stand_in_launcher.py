"""Runs the real bot against the stand-in, and lets it reach nothing else.

python -m tests.support.stand_in_launcher PORT TOKEN DATABASE_URL EPOCH SPEED [SABOTAGE]

SHARD_COUNT and SHARD_IDS are read from the environment.
"""

import asyncio
import os
import sys
import time
from datetime import UTC, datetime
from functools import partialmethod
from urllib.parse import urlsplit

HOST = "127.0.0.1"


def only_the_stand_in(port, database_port=None):
    """An audit hook."""
    allowed = (None, (HOST, port), (HOST, database_port or port))  # A socket that is connected names no address.

    def hook(event, args):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            address = args[1]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            address = (args[0], port)
        else:
            return
        if address not in allowed:
            raise RuntimeError(f"The bot under test tried to reach {address}")

    return hook


def fast_clock(epoch, speed):
    """The same in every process, so that a minute's deadline can pass in a second."""
    return lambda: datetime.fromtimestamp(epoch + (time.time() - epoch) * speed, UTC)


def _sabotage(how):
    """To show that the checks can fail."""
    from sqlalchemy import true

    from bot.services.clock.due_times import DueTimes
    from cogs.tasks.delivery import Delivery
    from models import locks

    owner, name, broken = {
        "never-look": (Delivery, "has_arrived", lambda *_: asyncio.sleep(0, False)),
        "assume-sent": (Delivery, "has_arrived", lambda *_: asyncio.sleep(0, True)),
        "no-locks": (locks, "SHARD", os.getpid()),
        "all-games": (DueTimes, "ours", true()),
    }[how]
    setattr(owner, name, broken)
    if how == "all-games":
        DueTimes.acts_for = lambda *_: True


def main(port, token, database, epoch, speed, sabotage=""):
    sys.addaudithook(only_the_stand_in(int(port), urlsplit(database).port))
    import discord
    import yarl

    from bot.client import run
    from bot.engine.errors import Refusal
    from bot.services.operations.shards import Shards
    from bot.settings import Settings
    from cogs.host import Host

    discord.http.Route.BASE = discord.asset.Asset.BASE = f"http://{HOST}:{port}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    discord.utils.utcnow = fast_clock(float(epoch), float(speed))
    Host.__init__ = partialmethod(Host.__init__, guild_ready_timeout=0.05)  # There is one server to wait for.
    Host.before_identify_hook = lambda *_, **__: asyncio.sleep(0)  # Discord wants five seconds between shards.
    if sabotage:
        _sabotage(sabotage)
    shards = Shards.read(os.environ.get("SHARD_COUNT", ""), os.environ.get("SHARD_IDS", ""))
    try:
        asyncio.run(run(token, database, shards, Settings(health_port=0, backup_keep=0)))
    except Refusal as refusal:
        sys.exit(refusal.reason)
    print("Pillow loaded:", "PIL" in sys.modules)


if __name__ == "__main__":
    main(*sys.argv[1:])
