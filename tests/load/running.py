"""The real process on a copy of a world, and what it costs. Only Linux can tell."""

import asyncio
import os
import re
import signal
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests.load.crowd import Crowd
from tests.load.world import user_at
from tests.support.stand_in import stand_in_for_discord
from tests.support.stand_in_payloads import words_of
from tests.support.stand_in_process import BotProcess

_ANSWER_SECONDS = 60
_MAPPED_FILE = re.compile(r" (/[^\n]+)\nSize:.*?\nRss: +(\d+).*?\nAnonymous: +(\d+)", re.DOTALL)


class Running:
    def __init__(self, world, discord, bot):
        self.world, self.discord, self.bot = world, discord, bot
        self.start_up = None
        """Seconds from starting the process to the first answer."""

    async def timed(self, at, game, seat, name, **options):
        """Sends a command `at` that time. Returns the answer, and the milliseconds from when it was meant to go."""
        await asyncio.sleep(at - time.monotonic())
        said = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                said = words_of(await self.discord.use(user_at(game, seat), game, name, **options) or {})
        return said, (time.monotonic() - at) * 1000

    def cpu_seconds(self):
        stats = (text.rpartition(")")[2].split() for text in self._of_each("stat"))
        return sum(int(ticks) for stat in stats for ticks in stat[11:15]) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field="VmRSS"):
        """Pages that processes share are counted in each."""
        found = (re.search(rf"{field}:\s*(\d+)", status) for status in self._of_each("status"))
        return sum(int(kibibytes[1]) for kibibytes in found if kibibytes) * 1024 / 1e6

    def megabytes_counted_again(self):
        """By how much that overstates: a library's pages, in all but the process that holds the most of them."""
        held = defaultdict(list)
        for maps in self._of_each("smaps"):
            files = Counter()
            for file, resident, own in _MAPPED_FILE.findall(maps):
                files[file] += int(resident) - int(own)
            for file, kibibytes in files.items():
                held[file].append(kibibytes)
        return sum(sum(each) - max(each) for each in held.values()) * 1024 / 1e6

    def errors(self):
        return [line for line in self.bot.log.read_text().splitlines() if re.search("ERROR|Traceback|locked", line)]

    def _of_each(self, name):
        """Of the bot, and of whatever it has started."""
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getpgid(int(process.name)) == self.bot.pid:
                    yield (process / name).read_text()


@asynccontextmanager
async def running(world):
    async with stand_in_for_discord(kind=Crowd) as discord, BotProcess(discord, world.file.parent) as bot:
        discord.games, run, start = world.games, Running(world, discord, bot), time.monotonic()
        await bot.start()
        await bot.connected()
        said, _ = await run.timed(start, world.games, 1, "game status")
        assert "Space Empires" in said, said
        run.start_up = time.monotonic() - start
        yield run
        assert await bot.stop(signal.SIGTERM) == 0
