"""Several real processes on one PostgreSQL, while games are played on both of two shards.

One serves shard 0, and so takes every DM. Shard 1's is killed again and again, and a waiting one takes over.

make chaos-postgres, or python -m tests.chaos.fleet --help
"""

import asyncio
import json
import secrets
import shutil
import signal
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from tests.chaos import checks, promises
from tests.chaos.players import KINDS, Club
from tests.chaos.run import SPEED
from tests.support.databases import Cluster, rows_of
from tests.support.stand_in import FAULTS, stand_in_for_discord
from tests.support.stand_in_payloads import DMS
from tests.support.stand_in_process import BotProcess

_COPY_EVERY_POST = (
    "CREATE TABLE written (id bigint, game_id bigint, gm_id bigint, post bytea)",
    """CREATE FUNCTION copy() RETURNS trigger LANGUAGE plpgsql AS
        $$ BEGIN INSERT INTO written VALUES (NEW.id, NEW.game_id, NEW.gm_id, NEW.post); RETURN NULL; END $$""",
    "CREATE TRIGGER copy AFTER INSERT ON outbox FOR EACH ROW EXECUTE FUNCTION copy()",
)
_LONGEST_LIFE = 4


def record_posts(url):
    for statement in _COPY_EVERY_POST:
        rows_of(url, statement)


def faults_logged(*bots):
    for bot in bots:
        yield from (f"Error logged by {bot.name}: {line}" for line in checks.errors_in(bot.log))


def shards_kept(discord):
    """Processes are named for their shard: 0, 1a, 1b."""
    if discord.overlaps:
        yield f"Shard connected twice, {discord.overlaps} times"
    for channel, names in discord.posters.items():
        if channel < DMS and (strangers := [name for name in names if name[0] != str(discord.shard_of(channel))]):
            yield f"Stranger posted in channel {channel}: {strangers}"


class _ClubWithDms(Club):
    """At each table, one player sends plain orders and Ready by DM."""

    dms = 0

    @property
    def turned_away(self):
        """The id of each interaction or message of which the bot said that nothing was stored."""
        return [receipt.request for receipt in self.receipts if "nothing was stored" in (receipt.said or "")]

    async def _slash(self, table, user, name, kind="", **options):
        if user != self.channels[table] + 1 or kind not in ("order", "ready"):
            return await super()._slash(table, user, name, kind, **options)
        asking = partial(self._discord.dm, user, options.get("text", "ready"))
        receipt, answer = await self._send(table, user, kind, options.get("text", "ready"), asking)
        self.dms += receipt.acknowledged and self._discord.shard_of(receipt.channel) != 0
        return receipt, answer


class Fleet:
    def __init__(self, cluster, url, discord, folder, seed, sabotage):
        self.cluster, self.discord, self.rows = cluster, discord, partial(rows_of, url)
        self.random = Random(seed)
        self.club = _ClubWithDms(discord, self.random)
        self.bots = [BotProcess(discord, folder, sabotage, url=url, name=n, shards=n[0]) for n in ("0", "1a", "1b")]
        self.stops, self.takeovers, self.unclean = Counter(), [], []

    async def problems(self):
        stored = {request for [request] in self.rows("SELECT id FROM requests")}
        return [
            *promises.broken(self.rows, self.club.receipts),
            *checks.turns(self.rows),
            *checks.posts(self.rows, self.discord.posts),
            *checks.computers(self.rows),
            *await checks.exports(self.bots[0].url, self.rows),
            *shards_kept(self.discord),
            *faults_logged(*self.bots),
            *(f"Request stored, though said not to be: {it}" for it in self.club.turned_away if it in stored),
            *(f"Process left running by {bot.name}" for bot in self.bots if bot.survivors),
            *(f"SIGTERM ended with code {code}" for code in self.unclean),
        ]

    def figures(self):
        results = self.rows("SELECT entry FROM journal WHERE kind = 'result'")
        return {
            **self.stops,
            "games": len(self.rows("SELECT 1 FROM games")),
            **dict(sorted(Counter(f"turns resolved by {json.loads(entry)['cause']}" for [entry] in results).items())),
            **{f"{kind}s acknowledged": self.club.done(kind) for kind in KINDS},
            "orders by DM to another shard": self.club.dms,
            "commands told that nothing was stored": len(self.club.turned_away),
            "messages posted": sum(map(len, self.discord.channels.values())),
            "faults injected": self.discord.faults.total(),
            "ms for the median takeover": round(1000 * sorted(self.takeovers or [0])[len(self.takeovers) // 2]),
        }

    async def play(self, kills, kills_to_a_crash, progress):
        steady, *pair = self.bots
        self.discord.next_fault = lambda: self.random.choice(FAULTS) if self.random.random() < 0.1 else None
        self.discord.delay = lambda: asyncio.sleep(self.random.uniform(0, 0.1))
        for bot in self.bots:
            await bot.start()
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(self.club.play())
            await steady.until(self._has_something_to_lose)
            for kill in range(1, kills + 1):
                await self._kill(pair)
                if kill % kills_to_a_crash == 0:
                    await self._crash_the_database()
                progress(self)
            playing.cancel()
        await self._finish()

    def _has_something_to_lose(self):
        return self.club.dms and any("That turn has resolved" in (it.said or "") for it in self.club.receipts)

    async def _kill(self, pair):
        await asyncio.sleep(self.random.uniform(0, _LONGEST_LIFE))
        await self.bots[0].until(self.discord.shards[1].is_set)
        victim, heir = pair if pair[0].is_connected() else pair[::-1]
        self.stops["kills"] += 1
        self.stops["kills with a message stored but unanswered"] += self.discord.unanswered > 0
        killed = time.monotonic()
        await victim.stop(signal.SIGKILL)
        self.discord.forget_nonces(shard=1)
        await heir.connected()
        self.takeovers.append(time.monotonic() - killed)
        await victim.start()

    async def _crash_the_database(self):
        for bot in self.bots[1:]:  # One that cannot reach its database as it starts says so, and ends.
            await bot.logged("shard 1 of 2")
        await asyncio.to_thread(self.cluster.stop, "immediate")
        self.stops["crashes of the database"] += 1
        await asyncio.sleep(2)
        await asyncio.to_thread(self.cluster.start)
        orders = self.club.done("order")
        await self.bots[0].until(lambda: self.club.done("order") > orders + 3)

    async def _finish(self):
        """With no players and no faults, whatever is left is delivered."""
        self.discord.next_fault = lambda: None
        await self.club.go_home()
        with suppress(TimeoutError):  # The checks will name what is missing.
            await self.bots[0].until(self.bots[0].has_posted_all)
        for bot in sorted(self.bots, key=BotProcess.is_connected):
            await bot.logged("shard")
            if code := await bot.stop(signal.SIGTERM):
                self.unclean.append(code)


async def chaos(cluster, url, folder, kills, seed, kills_to_a_crash=10, sabotage="", progress=lambda fleet: None):
    record_posts(url)
    async with stand_in_for_discord(SPEED, shards=2) as discord, AsyncExitStack() as stack:
        fleet = Fleet(cluster, url, discord, folder, seed, sabotage)
        for bot in fleet.bots:
            await stack.enter_async_context(bot)
        await fleet.play(kills, kills_to_a_crash, progress)
        return fleet


def main(
    kills: int = 40,
    seed: Annotated[int | None, typer.Option(help="For the choices; the timing still varies.")] = None,
    sabotage: Annotated[str, typer.Option(help="all-games, no-locks or never-look: the checks should then fail.")] = "",
):
    """Kill one shard's process again and again, crash the database after every tenth kill, and check everything."""
    folder, seed = Path(tempfile.mkdtemp(prefix="warroom-fleet-")), secrets.randbelow(10**6) if seed is None else seed
    print(f"Seed {seed}, in {folder}", flush=True)

    def progress(fleet):
        if fleet.stops["kills"] % 10 == 0:
            print(f"{fleet.stops['kills']} of {kills} kills", flush=True)

    with Cluster() as cluster:
        fleet = asyncio.run(chaos(cluster, cluster.new_database(), folder, kills, seed, 10, sabotage, progress))
        problems = asyncio.run(fleet.problems())
        for name, count in fleet.figures().items():
            print(f"{count:7,} {name}")
    if problems:
        print(*problems[:50], f"{len(problems)} problems. The logs are in {folder}.", sep="\n")
        raise typer.Exit(1)
    shutil.rmtree(folder)
    print("No problems.")


if __name__ == "__main__":
    typer.run(main)
