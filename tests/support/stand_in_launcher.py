"""Runs the real bot against the stand-in, and lets it reach nothing else.

python -m tests.support.stand_in_launcher PORT TOKEN DATABASE_URL EPOCH SPEED [SABOTAGE]
"""

import asyncio
import sys
import time
from datetime import UTC, datetime
from functools import partialmethod

HOST = "127.0.0.1"


def only_the_stand_in(port):
    """An audit hook."""

    def hook(event, args):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            address = args[1]
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            address = (args[0], port)
        else:
            return
        if address not in (None, (HOST, port)):  # A socket that is already connected names no address.
            raise RuntimeError(f"The bot under test tried to reach {address}")

    return hook


def fast_clock(epoch, speed):
    """The same in every process, so that a minute's deadline can pass in a second."""
    return lambda: datetime.fromtimestamp(epoch + (time.time() - epoch) * speed, UTC)


def main(port, token, database, epoch, speed, sabotage=""):
    sys.addaudithook(only_the_stand_in(int(port)))
    import discord
    import yarl

    from bot.client import run
    from bot.engine.errors import Refusal
    from cogs.delivery import Delivery
    from cogs.host import Host

    discord.http.Route.BASE = discord.asset.Asset.BASE = f"http://{HOST}:{port}"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    discord.utils.utcnow = fast_clock(float(epoch), float(speed))
    Host.__init__ = partialmethod(Host.__init__, guild_ready_timeout=0.05)  # There is one server to wait for.
    if sabotage:  # To show that the checks can fail.
        answer = {"never-look": False, "assume-sent": True}[sabotage]
        Delivery.has_arrived = lambda *_: asyncio.sleep(0, answer)
    try:
        asyncio.run(run(token, database))
    except Refusal as refusal:
        sys.exit(refusal.reason)
    print("Pillow loaded:", "PIL" in sys.modules)


if __name__ == "__main__":
    main(*sys.argv[1:])
