"""The memory that /game export takes for a long war, alone and for ten people at once. It needs Linux."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from types import SimpleNamespace

from bot.services.caller import Caller
from bot.services.warroom import Warroom
from cogs.game.history import History
from tests.bench.figures import Figure

SIZE = 9_000_000
UPLOAD_SECONDS = 0.2


def figures(directory):
    if sys.platform != "linux":
        return
    size = asyncio.run(_long_war(url := f"sqlite:///{directory}/long-war.db")) / 1e6
    for people in (1, 10):
        command = [sys.executable, "-m", "tests.bench.exports", url, str(people)]
        grown, seconds = map(float, subprocess.check_output(command, text=True).split())
        yield Figure(f"Memory for {people} at once of a {size:.1f} MB export", grown, "MB", floor=size)
        yield Figure("  until the last is sent", seconds, "s")


async def _long_war(url):
    async with await Warroom.open(url) as warroom:
        game, chance, size = (
            await warroom.lobby.start_at_once("war", "seats=6 battles=quick stall_turns=0 seed=1"),
            Random(1),
            0,
        )
        while size < SIZE:
            for seat in game.awaited if game.phase_id < 5 else ():  # After that they hold, or the war would end.
                await warroom.orders.send(
                    game.id, Caller(seat=seat), "\n".join(game.rules.decide(game.view(seat), chance))
                )
            game = await warroom.ticker.resolve(game.id)
            size = size if game.phase_id % 20 else len(await warroom.exports.public_export(game.id))
        return size


def megabytes(name):
    return int(Path("/proc/self/status").read_text().partition(f"{name}:")[2].split()[0]) * 1024 / 1e6


async def _export(url, people):
    """The command's own code, with a pause in Discord's place."""

    def asker(user):
        response = SimpleNamespace(is_done=lambda: True)
        return SimpleNamespace(
            user=SimpleNamespace(id=user),
            response=response,
            edit_original_response=lambda **sent: asyncio.sleep(UPLOAD_SECONDS, sent),
        )

    async with await Warroom.open(url) as warroom:
        game = await warroom.snapshot(1)
        cog = History(SimpleNamespace(warroom=warroom, game_of=lambda _: asyncio.sleep(0, game)))
        before, start = megabytes("VmRSS"), time.perf_counter()
        await asyncio.gather(*(History.export.callback(cog, asker(user)) for user in range(people)))
        print(megabytes("VmHWM") - before, time.perf_counter() - start)


if __name__ == "__main__":
    asyncio.run(_export(sys.argv[1], int(sys.argv[2])))
