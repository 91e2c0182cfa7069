"""Resident memory of the production bot, in a process of its own that is connected to a simulated Discord."""

import asyncio
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from tests.bench.figures import Figure


def figures(directory):
    command = [sys.executable, "-m", "tests.bench.memory", f"sqlite:///{directory}/bot.db"]
    started, drawn = map(float, subprocess.check_output(command, text=True).split())
    floor = float(subprocess.check_output(command[:-1], text=True))
    yield Figure("Memory of a bot that has just started", started, "MB", 120, "simcord included", floor)
    yield Figure("  after drawing 40 crowded maps itself", drawn, "MB")


def _megabytes():
    status = Path("/proc/self/status")
    if status.exists():
        kibibytes = status.read_text().partition("VmRSS:")[2].split()[0]
    else:
        kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())], text=True)
    return int(kibibytes) * 1024 / 1e6


async def _start_the_bot(database_url):
    import simcord

    import bot.cli.main  # noqa: F401  `warroom run` has the command line loaded too
    from bot.client import WarroomBot
    from bot.games import registry
    from tests.support.boards import late_game

    client = WarroomBot(database_url)
    async with simcord.run(client) as discord:
        discord.create_guild().create_text_channel("general")
        await discord.settle()
        assert client.is_ready() and client.tree.get_commands()
        print(_megabytes())
        rules = registry.find("empires")
        for seed in range(40):
            rules.picture(rules.view(late_game(seed), None, {}))
        print(_megabytes())
    await client.close()


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(_start_the_bot(sys.argv[1]))
    else:
        for library in ("discord.ext.commands", "sqlalchemy.ext.asyncio", "simcord"):
            import_module(library)
        print(_megabytes())
