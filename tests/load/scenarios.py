"""What is done to the bot, and the targets. Every count of something wrong has the target 0."""

import asyncio
import json
import math
import statistics
import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from random import Random

from tests.bench.figures import Figure
from tests.load.running import running
from tests.load.world import SEATS, channel_of, user_at
from tests.support.stand_in_payloads import titles_of

MOST_MEGABYTES = 300
_COMMANDS_A_SECOND = 10


async def idle(world, seconds, processes=1, targets=True):
    async with running(world, processes) as run:
        name, shards = f"Start-up with {world.games:,} games, to the first answer", len(run.discord.shards)
        yield Figure(name, run.start_up, "s", 5 if targets else None, f"from each of {shards} shards" * (shards > 1))
        await asyncio.sleep(max(4, seconds / 5))  # The first maps are being drawn.
        before = run.processor()
        await asyncio.sleep(seconds)
        for figure in _spent("processor, idle", before, run.processor(), 100 / seconds, "%", 1 if targets else None):
            yield figure
        [[phases]] = await world.database.rows("SELECT count(*) FROM phases")
        size = await world.database.size() / world.games / 1000
        yield Figure("  on disk, a game", size, "KB", note=f"{phases / world.games:.1f} turns on average")
        for figure in _health(run, MOST_MEGABYTES if targets else None):
            yield figure


async def orders(world, rate, seconds, processes=1):
    """Open loop: each goes at its time, whether or not the earlier ones have been answered. Gaps are random."""
    random = Random(1)
    seats = random.sample([(game, seat) for game in range(1, world.games + 1) for seat in SEATS], rate * seconds)
    sent = [(game, seat, world.order(game, seat, random)) for game, seat in seats]
    async with running(world, processes) as run:
        await run.at_rest()
        start, before = time.monotonic(), run.processor()
        times = sorted(start + random.uniform(0, seconds) for _ in sent)
        tasks = []
        for at, (game, seat, text) in zip(times, sent, strict=True):
            await asyncio.sleep(at - time.monotonic())
            tasks.append(asyncio.create_task(run.timed(at, game, seat, "order", text=text)))
        answers = [await task for task in tasks]
        after = run.processor()
        yield _slowest(f"{rate} orders a second for {seconds} s: the final receipt", answers, 250)
        for figure in _spent("processor time an order", before, after, 1000 / len(sent)):
            yield figure
        yield Figure("  orders not accepted", sum(not said.startswith("Accepted") for said, _ in answers), "", 0)
        yield Figure("  orders lost", len(await lost(world.database, sent)), "", 0)
        for figure in _health(run):
            yield figure


async def lost(database, sent):
    """The orders that are not the last word of their player's journal and open draft."""
    query = """
        SELECT user_id, entry, orders FROM games
        JOIN journal ON game_id = games.id AND journal.phase_id = games.phase_id
        JOIN drafts ON drafts.phase_id = games.phase_id AND seat = user_id % 10
        WHERE journal.kind = 'orders' ORDER BY journal.id
    """
    latest = {user: (json.loads(entry), json.loads(draft)) for user, entry, draft in await database.rows(query)}
    stored = {user: entry["text"] for user, (entry, draft) in latest.items() if entry["draft"] == draft}
    return [(game, seat, text) for game, seat, text in sent if stored.get(user_at(game, seat)) != text]


async def deadline(world, games, lead, processes=1, patience=400):
    """The first `games` are due in the same second, `lead` seconds from now. The others' players go on playing."""
    due, rows = math.ceil(time.time() + lead), world.database.rows
    stamp = f"'{datetime.fromtimestamp(due, UTC):%Y-%m-%d %H:%M:%S.%f}'"
    await rows(f"UPDATE games SET deadline = {stamp}, due_at = {stamp}, remind_at = NULL WHERE id <= {games}")
    [[newest]] = await rows("SELECT max(id) FROM phases")
    async with running(world, processes) as run:
        assert time.time() < due, "The bot started too late for the deadline"
        await asyncio.sleep(due - time.time())
        commands, first, resolved, posted = [], math.inf, math.inf, math.inf
        before = between = run.processor()
        playing = asyncio.create_task(_play_on(run, range(games + 1, world.games + 1), commands))
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                # A turn's stored times are from before its commit, so it is watched for instead.
                opened = f"SELECT count(*) FROM phases WHERE id > {newest}"
                await _until(rows, f"SELECT ({opened}) > 0", 0.02)
                first = time.time() - due
                await _until(rows, f"SELECT ({opened}) >= {games}", 0.02)
                resolved, between = time.time() - due, run.processor()
                await _until(rows, "SELECT NOT EXISTS (SELECT 1 FROM outbox)")
                posted = (run.discord.posted_at or math.inf) - due
        playing.cancel()
        answers, discord, after = await asyncio.gather(*commands), run.discord, run.processor()
        name = f"{games:,} games due in the same second: all resolved"
        yield Figure(name, resolved, "s", 3, f"the first after {first:.2f} s")
        for figure in _spent("processor time to resolve a turn", before, between, 1000 / games):
            yield figure
        yield Figure("  all posted", posted, "s", 150, f"{sum(map(len, discord.channels.values())):,} messages")
        for figure in _spent("processor time to post a turn, commands included", between, after, 1000 / games):
            yield figure
        yield Figure("  games without their one post and map", len(await misposted(run, games)), "", 0)
        yield Figure("  requests over the rate limit", discord.refused, "", 0, f"at most {discord.busiest} a second")
        yield _slowest("  commands meanwhile", answers, 1000)
        yield Figure("  commands that failed", sum(not expected for expected, _ in answers), "", 0)
        for figure in _health(run):
            yield figure


async def misposted(run, games):
    query = f"SELECT games.id, phases.title FROM games JOIN phases ON phases.id = phase_id WHERE games.id <= {games}"
    return [
        game
        for game, title in await run.world.database.rows(query)
        if titles_of(*run.discord.posts(channel_of(game))).count(f"Space Empires: {title}") != 1
        or run.discord.maps[game] != 1
    ]


async def _play_on(run, games, commands):
    """Of ten commands, seven are orders, two are /game status, and one is /orders, which draws a map."""
    random, start = Random(2), time.monotonic()
    seats = random.sample([(game, seat) for game in games for seat in SEATS], len(games) * len(SEATS))

    async def use(at, game, seat, name, expected, **options):
        said, milliseconds = await run.timed(at, game, seat, name, **options)
        return expected in said, milliseconds

    for number, (game, seat) in zip(count(), seats):
        await asyncio.sleep((at := start + number / _COMMANDS_A_SECOND) - time.monotonic())
        if number % 10 in (0, 3, 7):
            command = use(at, game, seat, *(("game status", "Space Empires") if number % 10 else ("orders", "Left:")))
        else:
            command = use(at, game, seat, "order", "Accepted", text=run.world.order(game, seat, random))
        commands.append(asyncio.create_task(command))


async def workers(world, games):
    """Every process at once: the first game's replay is made, while others get a map and a computer player each."""
    others = range(2, games + 2)
    async with running(world) as run:
        filming = asyncio.create_task(run.timed(time.monotonic(), 1, 1, "game replay"))
        maps = []
        for game in others:
            await run.timed(time.monotonic(), game, 1, "gm computer", side="2")
            maps.append(await run.timed(time.monotonic(), game, 1, "orders"))
        said, _ = await filming
        query = "SELECT count(*) FROM drafts JOIN games USING (phase_id) WHERE computer_messages AND ready"
        with suppress(TimeoutError):
            async with asyncio.timeout(60):
                await _until(world.database.rows, f"SELECT ({query}) = {games}")
        [family] = run.families()
        summed = f"{family.peak_megabytes():.0f} MB if shared pages count in each process"
        peak = family.peak_megabytes() - family.megabytes_counted_again()
        yield Figure("A replay, computers and maps at once: memory at its peak", peak, "MB", MOST_MEGABYTES, summed)
        yield _slowest("  maps meanwhile", maps[1:], None)  # The first starts the drawing process.
        undone = ("the replay" not in said) + games - (await world.database.rows(query))[0][0]
        yield Figure("  jobs not done", undone + sum("Left:" not in said for said, _ in maps), "", 0)
        yield _errors(run)


async def same_cost(name, first, second, times):
    """Each is a world, and the games of it to order in. They take turns, so that both meet the machine's moods."""
    random, laps = Random(3), ([], [])
    async with running(first[0]) as one, running(second[0]) as other:
        for lap in range(times):
            for run, games, taken in ((one, first[1], laps[0]), (other, second[1], laps[1])):
                taken.append(await _order_and_cancel(run, random.choice(games), lap, random))
            # A player may send only 30 commands in 10 seconds.
            await asyncio.sleep(0.15 if min(len(first[1]), len(second[1])) < 10 else 0)
    before, after = map(statistics.median, laps)
    return Figure(name, max(after / before, before / after), "×", 1.5, f"{after:.1f} ms against {before:.1f} ms")


async def _order_and_cancel(run, game, lap, random):
    legal = run.world.legal[(game - 1) % len(run.world.legal)]
    seat = list(legal)[lap % len(legal)]
    # A pair or a chore is several orders, of which "cancel last" would leave some.
    single = [it for it in legal[seat] if ", " not in it and "every" not in it]
    said, milliseconds = await run.timed(time.monotonic(), game, seat, "order", text=random.choice(single))
    assert said.startswith("Accepted"), said
    said, _ = await run.timed(time.monotonic(), game, seat, "order", text="cancel last")
    assert "Cancelled" in said, said
    return milliseconds


async def _until(rows, query, pause=0.2):
    while not (await rows(query))[0][0]:  # noqa: ASYNC110
        await asyncio.sleep(pause)


def _slowest(name, answers, target):
    laps = sorted(milliseconds for _, milliseconds in answers)
    note = f"median {statistics.median(laps):.0f}, slowest {laps[-1]:.0f}, n={len(laps):,}"
    return Figure(f"{name}, p99", laps[math.ceil(len(laps) * 0.99) - 1], "ms", target, note)


def _spent(name, before, after, scale, unit="ms", target=None):
    bots, *others = ((who, (after[who] - before[who]) * scale) for who in before)
    yield Figure(f"  {name}", bots[1], unit, target)
    yield from (Figure(f"    and {who}'s", spent, unit) for who, spent in others)


def _health(run, target=MOST_MEGABYTES):
    peaks = [family.peak_megabytes() for family in run.families()]
    note = f"the larger bot's, of {sum(peaks):.0f} in all" if peaks[1:] else ""
    yield Figure("  memory at its peak, workers included", max(peaks), "MB", target, note)
    yield _errors(run)


def _errors(run):
    return Figure("  errors in the log", len(errors := run.errors()), "", 0, errors[0] if errors else "")
