"""Kills the real bot at random moments while games are played, and then checks everything that it said."""

import asyncio
import json
import signal
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bot.games.registry import GAMES
from bot.services.warroom import Warroom
from tests.chaos import checks, promises
from tests.chaos.nursery import ForkedBot
from tests.chaos.players import KINDS, TABLES, Club
from tests.support.stand_in import FAULTS, StandIn, stand_in_for_discord

SPEED = 60
_MOST_REQUESTS = 30
"""In one life. It is not measured in seconds, so that a busy machine tests as much."""
_KILLS_TO_A_FRESH_LIFE = 25
_RUNNING = "FROM games g JOIN phases p ON p.id = g.phase_id WHERE status = 'running' AND"
_PENDING = {
    "proposal": f"SELECT kind {_RUNNING} proposals IS NOT NULL",
    "plan": f"SELECT kind {_RUNNING} g.id IN (SELECT game_id FROM seats WHERE standing != '[]')",
    "vote": f"SELECT kind {_RUNNING} p.id IN (SELECT phase_id FROM motions WHERE votes IS NOT NULL)",
    "ruling": f"""SELECT kind {_RUNNING} instr(CAST(docket AS TEXT), '"stands":true')""",
    "post": "SELECT kind FROM games WHERE id IN (SELECT game_id FROM outbox)",
    "DM": """SELECT kind FROM games WHERE id IN (SELECT game_id FROM outbox
        WHERE gm_id OR instr(CAST(post AS TEXT), '"private_to"'))""",
}
"""Each finds the games in which such a thing is stored, and is still to take effect."""


@dataclass
class Run:
    discord: StandIn
    bot: ForkedBot
    club: Club
    stops: Counter = field(default_factory=Counter)
    pending: Counter = field(default_factory=Counter)
    """By game and kind, the kills that came while one was pending. The game "all" is any of them."""
    unclean: list = field(default_factory=list)

    async def problems(self):
        return [
            *promises.broken(self.bot.rows, self.club.receipts),
            *checks.turns(self.bot.rows),
            *checks.posts(self.bot.rows, self.discord.posts),
            *checks.computers(self.bot.rows),
            *checks.process(self.bot),
            *await checks.exports(self.bot.url, self.bot.rows),
            *(f"SIGTERM ended with code {code}" for code in self.unclean),
        ]

    def gaps(self):
        """What a long run must have put to the test, and has not."""
        turns = self._turns()
        for game, kind in sorted({(table.game, kind) for table in TABLES for kind in table.kinds}):
            if not self.club.acknowledged[game, "confirm" if kind == "proposal" else kind]:
                yield f"Never acknowledged: a {kind} in {game}"
            if not self.pending[game, kind]:
                yield f"Never pending at a kill: a {kind} in {game}"
        yield from (f"Never resolved: a turn of {game}" for game in GAMES if not turns[game])
        yield from (f"Never seen: {name}" for name, count in self.figures().items() if not count)

    def figures(self):
        results = self.bot.rows("SELECT entry FROM journal WHERE kind = 'result'")
        causes = Counter(f"turns resolved by {json.loads(entry)['cause']}" for [entry] in results)
        return {
            **dict(sorted(self.stops.items())),
            **dict(sorted(causes.items())),
            "proposals confirmed in a later life": self.club.late_confirms,
            "requests never answered": sum(receipt.said is None for receipt in self.club.receipts),
            "messages posted": sum(map(len, self.discord.channels.values())),
            "faults injected": self.discord.faults.total(),
        }

    def tables(self):
        """By title, each with a row for each game, and one for all."""
        games, turns = Counter(kind for [kind] in self.bot.rows("SELECT kind FROM games")), self._turns()
        done = {
            game: {"games": games[game], "turns": turns[game], **{it: self.club.acknowledged[game, it] for it in KINDS}}
            for game in GAMES
        }
        done["all"] = {name: sum(row[name] for row in done.values()) for name in done["empires"]}
        pending = {game: {kind: self.pending[game, kind] for kind in _PENDING} for game in done}
        return {"Acknowledged": done, "Kills with one pending": pending}

    def _turns(self):
        query = "SELECT g.kind FROM journal j JOIN games g ON g.id = game_id WHERE j.kind = 'result'"
        return Counter(kind for [kind] in self.bot.rows(query))


async def chaos(folder, kills, seed, seconds, sabotage="", progress=lambda run: None):
    """Stops after `kills` or after `seconds`, whichever comes first. After every twentieth kill comes a SIGTERM too."""
    random = Random(seed)
    async with stand_in_for_discord(SPEED) as discord, ForkedBot(discord, folder, sabotage) as bot:
        await prepare(bot)
        discord.next_fault = lambda: random.choice(FAULTS) if random.random() < 0.1 else None
        discord.delay = lambda: asyncio.sleep(random.uniform(0, 0.1))
        run, end = Run(discord, bot, Club(discord, random)), asyncio.get_running_loop().time() + seconds
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(run.club.play())
            while run.stops["kills"] < kills and asyncio.get_running_loop().time() < end:
                bot.forks = run.stops["kills"] % _KILLS_TO_A_FRESH_LIFE != 1
                await _live_and_die(run, random, signal.SIGKILL)
                if run.stops["kills"] % 20 == 0:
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
    await _live(run, random)
    if kill:
        _count_kill(run)
    else:
        run.stops["SIGTERMs"] += 1
    if (code := await run.bot.stop(signal_number)) and not kill:
        run.unclean.append(code)
    if random.random() < 0.8:
        discord.forget_nonces()


async def _live(run, random):
    bot, club = run.bot, run.club
    if not run.stops:  # However slow the machine, there is something of each kind to lose.
        for kind in KINDS:
            await bot.until(lambda kind=kind: club.done(kind))
        await bot.until(lambda: _has_taken_effect(bot))
    elif bot.forks and random.random() < 0.1:  # From its first request on, it takes up what the last life left.
        await bot.until(run.discord.logged_in.is_set)
        await asyncio.sleep(random.uniform(0, 0.15))
    else:
        await bot.connected()
        least = len(club.receipts) + random.randrange(_MOST_REQUESTS // 2)
        await bot.until(lambda: len(club.receipts) >= least and (_workers(bot) or not Path("/proc").exists()))
        kind, most = random.choice(KINDS), least + _MOST_REQUESTS // 2  # Rare kinds get their share of the kills.
        await bot.until(lambda: club.in_flight[kind] or len(club.receipts) >= most)
        await asyncio.sleep(random.uniform(0, 0.1))


def _has_taken_effect(bot):
    entries = b" ".join(entry for [entry] in bot.rows("SELECT entry FROM journal WHERE kind IN ('edit', 'orders')"))
    followed = all(words in entries for words in (b'"A ruling"', b'"reason":"No ', b'"every turn"'))
    return followed and bot.rows("SELECT 1 FROM drafts WHERE computer_messages > 0 AND ready")


def _count_kill(run):
    for kind, query in _PENDING.items():
        games = {game for [game] in run.bot.rows(query)}
        run.pending.update((game, kind) for game in (*games, *["all"] * bool(games)))
    connected, workers = run.discord.connected.is_set(), _workers(run.bot)
    run.stops["kills"] += 1
    run.stops["kills during start-up"] += not connected
    run.stops["kills of a new interpreter"] += not run.bot.forks
    run.stops["kills with a message stored but unanswered"] += run.discord.unanswered > 0
    for kind in KINDS:
        run.stops[f"kills with an unanswered {kind}"] += connected and run.club.in_flight[kind] > 0
    if Path("/proc").exists():
        run.stops["kills of a new interpreter with a worker"] += bool(workers) and not run.bot.forks
        run.stops["kills with a worker busy"] += "R" in workers


def _workers(bot):
    """The state of each. Without any, “no process left” would prove nothing. Only Linux can tell."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, parent, *_ = (process / "stat").read_text().rpartition(")")[2].split()
            if int(parent) == bot.pid and b"resource_tracker" not in (process / "cmdline").read_bytes():
                found.append(state)
    return found


async def _finish(run):
    """One more life, with no players and no faults, delivers what is left."""
    run.discord.next_fault = lambda: None
    run.discord.delay = lambda: asyncio.sleep(0)
    run.bot.forks = True
    await run.bot.start()
    await run.bot.connected()
    await run.club.go_home()
    with suppress(TimeoutError):  # The checks will name what is missing.
        while waiting := len(run.bot.rows("SELECT 1 FROM outbox")):  # A long run leaves many replays to draw.
            await run.bot.until(lambda: len(run.bot.rows("SELECT 1 FROM outbox")) < waiting)
    if code := await run.bot.stop(signal.SIGTERM):
        run.unclean.append(code)
