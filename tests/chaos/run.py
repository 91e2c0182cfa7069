"""Kills the real bot at random moments while games are played, and then checks everything that it said."""

import asyncio
import json
import os
import signal
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.services.warroom import Warroom
from tests.chaos import checks
from tests.chaos.players import Club
from tests.support.stand_in import FAULTS, StandIn, stand_in_for_discord
from tests.support.stand_in_process import BotProcess

SPEED = 60
_LONGEST_LIFE = 4


@dataclass
class Run:
    discord: StandIn
    bot: BotProcess
    club: Club
    stops: Counter = field(default_factory=Counter)
    unclean: list = field(default_factory=list)

    def problems(self):
        return [
            *checks.orders(self.bot.rows, self.club.orders),
            *checks.turns(self.bot.rows, self.club.resolutions),
            *checks.posts(self.bot.rows, self.discord.posts),
            *checks.computers(self.bot.rows),
            *checks.process(self.bot),
            *(f"SIGTERM ended with code {code}" for code in self.unclean),
        ]

    def figures(self):
        results = self.bot.rows("SELECT entry FROM journal WHERE kind = 'result'")
        causes = Counter(f"turns resolved by {json.loads(entry)['cause']}" for [entry] in results)
        return {
            **dict(sorted(self.stops.items())),
            "games": len(self.bot.rows("SELECT 1 FROM games")),
            **dict(sorted(causes.items())),
            "orders acknowledged": len(self.club.orders),
            "messages posted": sum(map(len, self.discord.channels.values())),
            "faults injected": self.discord.faults.total(),
        }


async def chaos(folder, kills, seed, seconds, sabotage="", progress=lambda run: None):
    """Stops after `kills` or after `seconds`, whichever comes first. After every tenth kill comes a SIGTERM too."""
    random = Random(seed)
    async with stand_in_for_discord(SPEED) as discord, BotProcess(discord, folder, sabotage) as bot:
        await prepare(bot)
        discord.next_fault = lambda: random.choice(FAULTS) if random.random() < 0.1 else None
        discord.delay = lambda: asyncio.sleep(random.uniform(0, 0.1))
        run, end = Run(discord, bot, Club(discord, random)), asyncio.get_running_loop().time() + seconds
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(run.club.play())
            while run.stops["kills"] < kills and asyncio.get_running_loop().time() < end:
                await _live_and_die(run, random, signal.SIGKILL)
                if run.stops["kills"] % 10 == 0:
                    await _live_and_die(run, random, signal.SIGTERM)
                progress(run)
            playing.cancel()
        await _finish(run)
        return run


async def prepare(bot):
    await (await Warroom.open(f"sqlite:///{bot.database}")).close()
    with closing(sqlite3.connect(bot.database)) as database:
        database.executescript(checks.COPY_EVERY_POST)


async def _live_and_die(run, random, signal_number):
    discord, kill = run.discord, signal_number == signal.SIGKILL
    await run.bot.start()
    if not run.stops:  # However slow the machine, there is something to lose.
        await run.bot.until(lambda: run.club.orders and run.club.resolutions and _computer_has_moved(run))
    if random.random() < 0.1:  # From the first request on, it is resuming the last run's posts.
        await run.bot.until(discord.logged_in.is_set)
        await asyncio.sleep(random.uniform(0, 0.3))
    else:
        await run.bot.connected()
        await asyncio.sleep(random.uniform(0, _LONGEST_LIFE))
    run.stops["kills" if kill else "SIGTERMs"] += 1
    run.stops["kills during start-up"] += kill and not discord.connected.is_set()
    run.stops["kills with a message stored but unanswered"] += kill and discord.unanswered > 0
    run.stops["stops with a worker running"] += has_worker(run.bot)
    if (code := await run.bot.stop(signal_number)) and not kill:
        run.unclean.append(code)
    if random.random() < 0.8:
        discord.forget_nonces()


def _computer_has_moved(run):
    return run.bot.rows("SELECT 1 FROM drafts WHERE computer_messages > 0 AND ready")


def has_worker(bot):
    """Without one, “no process left” would prove nothing. Only Linux can tell."""
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(process.name)) == bot.pid and b"spawn_main" in (process / "cmdline").read_bytes():
                return True
    return False


async def _finish(run):
    """One more life, with no players and no faults, delivers what is left."""
    run.discord.next_fault = lambda: None
    run.discord.delay = lambda: asyncio.sleep(0)
    await run.bot.start()
    await run.bot.connected()
    for table, channel in run.club.channels.items():  # Or else deadlines would go on making posts.
        await run.discord.slash(table.gm, channel, "gm pause")
    with suppress(TimeoutError):  # The checks will name what is missing.
        await run.bot.until(run.bot.has_posted_all)
    if code := await run.bot.stop(signal.SIGTERM):
        run.unclean.append(code)
