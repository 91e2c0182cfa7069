"""The real bot on a world, as one process or as several that share its shards."""

import asyncio
import math
import re
import signal
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from tests.load.crowd import SERVERS_A_SHARD
from tests.load.processes import Family
from tests.load.shortcut import crowd_of
from tests.load.world import GAMES_A_SERVER, user_at
from tests.support.stand_in_payloads import words_of
from tests.support.stand_in_process import BotProcess

_ANSWER_SECONDS = 60


class Running:
    def __init__(self, world, discord, bots):
        self.world, self.discord, self.bots = world, discord, bots
        self.start_up = None
        """Seconds from starting the processes until every shard has answered."""

    async def timed(self, at, game, seat, name, **options):
        """Sends a command now. Returns the answer, and the milliseconds from `at`, when it was meant to go."""
        said = ""
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_SECONDS):
                said = words_of(await self.discord.use(user_at(game, seat), game, name, **options) or {})
        return said, (time.monotonic() - at) * 1000

    def families(self):
        return [Family(bot.pid) for bot in self.bots]

    def processor(self):
        """The seconds that each has had so far. The stand-in's include those of the trial itself."""
        server = self.world.database.server
        return {
            "the bots": sum(family.cpu_seconds() for family in self.families()),
            **({"PostgreSQL": server.cpu_seconds()} if server else {}),
            "the stand-in": time.process_time(),
        }

    async def at_rest(self):
        """Waits until the bots have finished starting, which includes drawing their first maps."""
        async with asyncio.timeout(_ANSWER_SECONDS):
            before = -1
            while (now := self.processor()["the bots"]) - before > 0.05:
                before = now
                await asyncio.sleep(1)

    def errors(self):
        lines = (line for bot in self.bots for line in bot.log.read_text().splitlines())
        return [line for line in lines if re.search("ERROR|Traceback|locked", line)]


@asynccontextmanager
async def running(world, processes=1):
    """With the fewest shards that Discord would allow, and that the processes can share evenly."""
    each = math.ceil(world.games / GAMES_A_SERVER / SERVERS_A_SHARD / processes)
    async with crowd_of(each * processes) as discord, AsyncExitStack() as stack:
        folder, url = world.database.folder, world.database.url
        bots = [
            BotProcess(discord, folder, url=url, name=str(n), shards=f"{n * each}-{(n + 1) * each - 1}")
            for n in range(processes)
        ]
        discord.games, run, start = world.games, Running(world, discord, bots), time.monotonic()
        for bot in bots:
            await (await stack.enter_async_context(bot)).start()
        for shard, connected in enumerate(discord.shards):
            await bots[shard // each].until(connected.is_set)
            said, _ = await run.timed(start, discord.games_on(shard)[-1], 1, "game status")
            assert "Space Empires" in said, said
        run.start_up = time.monotonic() - start
        yield run
        assert await asyncio.gather(*(bot.stop(signal.SIGTERM) for bot in bots)) == [0] * processes
