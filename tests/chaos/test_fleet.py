"""Real processes that share a database. `make chaos-postgres` makes the kills by the dozen."""

import asyncio
import signal

import pytest

from models import locks
from tests.chaos import checks
from tests.chaos.fleet import chaos, faults_logged, record_posts, shards_kept
from tests.chaos.run import SPEED
from tests.support.stand_in import stand_in_for_discord
from tests.support.stand_in_payloads import titles_of, words_of
from tests.support.stand_in_process import BotProcess

GM, PLAYER, CHANNEL = 1, 2, 100_000
"""The channel is on shard 1."""


@pytest.fixture
async def discord():
    async with stand_in_for_discord(shards=2) as stand_in:
        yield stand_in


@pytest.fixture
async def start(discord, tmp_path):
    bots = []

    async def start_(url, name, shards):
        bots.append(bot := BotProcess(discord, tmp_path, url=url, name=name, shards=shards))
        await bot.start()
        return bot

    yield start_
    for bot in bots:
        await bot.__aexit__()


async def start_game(discord, channel=CHANNEL):
    await discord.slash(GM, channel, "game new", deadline="manual", options="trusted_gm=on")
    for user in (GM, PLAYER):
        await discord.slash(user, channel, "game join")
    await discord.slash(GM, channel, "game start")
    return (await discord.slash(PLAYER, channel, "order", typing=True, text=""))["choices"][0]["value"]


def has_posted(discord, words):
    return lambda: any(words in title for title in titles_of(*discord.posts(CHANNEL)))


def kinds(problems):
    return {" ".join(problem.split()[:2]) for problem in problems}


@pytest.mark.chaos
async def test_on_sqlite_one_process_serves_every_shard_and_a_second_is_refused(tmp_path):
    async with stand_in_for_discord(SPEED, shards=2) as discord, BotProcess(discord, tmp_path, name="0") as bot:
        await bot.start()
        await start_game(discord)
        async with BotProcess(discord, tmp_path, name="1") as second:
            await second.start()
            assert await second.stop() != 0
        [line] = second.log.read_text().splitlines()
        assert "A Warroom bot is running on" in line

        await discord.hang_up(1)  # The clock must start again, though discord.py then tells of no new "ready".
        await bot.until(lambda: discord.sessions == 3)
        await discord.slash(GM, CHANNEL, "gm deadline", schedule="1 minute")
        await bot.until(has_posted(discord, "Turn 2"))
        assert (discord.logins, await bot.stop(signal.SIGTERM), [*faults_logged(bot)]) == (["0"], 0, [])


@pytest.mark.postgres
async def test_a_dm_crosses_shards_and_a_restart_of_the_database_is_ridden_out(discord, start, cluster, new_database):
    url = new_database(bare=True)
    bots = first, second = await start(url, "0", "0"), await start(url, "1", "1")
    for bot in bots:
        await bot.connected()
    record_posts(url)
    standby = await start(url, "1b", "1")
    order = await start_game(discord)
    await discord.slash(GM, CHANNEL, "ready")
    assert "✅" in words_of(await discord.dm(PLAYER, f"{order}\nready"))
    await second.until(has_posted(discord, "Turn 2"))
    await standby.logged("Another process has shard 1")

    await asyncio.to_thread(cluster.stop)
    try:
        for answer in (await discord.slash(GM, CHANNEL, "gm resolve"), await discord.dm(PLAYER, "ready")):
            assert "nothing was stored" in words_of(answer)
    finally:
        await asyncio.to_thread(cluster.start)
    for bot in bots:
        await bot.logged("The database is back")
    await discord.slash(GM, CHANNEL, "ready")
    await discord.dm(PLAYER, "ready")
    await second.until(has_posted(discord, "Turn 3"))
    await second.until(second.has_posted_all)
    assert (sorted(discord.logins), discord.syncs) == (["0", "1"], 1)
    assert len(first.rows("SELECT 1 FROM phases")) == 3
    await start_game(discord, CHANNEL + 1)
    assert f"#channel{CHANNEL} in server" in str(await discord.dm(PLAYER, "ready"))  # It asks which game.

    # Frozen and cut off, it finds on waking that its shard is taken. It leaves Discord, and waits its turn.
    second.send(signal.SIGSTOP)
    first.rows(f"SELECT pg_terminate_backend(pid) FROM pg_locks WHERE classid = {locks.SHARD} AND objid = 1")
    await standby.connected()
    assert kinds(shards_kept(discord)) == {"Shard connected"}
    second.send(signal.SIGCONT)
    await second.logged("Waiting to take shard 1")
    assert await standby.stop(signal.SIGTERM) == 0
    await second.connected()
    for side in ("1", "2"):
        await discord.slash(GM, CHANNEL, "gm orders", side=side, text="Build 1 regular fleet")
    assert "Turn 3 is resolved" in words_of(await discord.slash(GM, CHANNEL, "gm resolve"))
    await second.until(second.has_posted_all)
    assert [*checks.posts(first.rows, discord.posts), *checks.turns(first.rows), *faults_logged(*bots)] == []
    assert cluster.password not in "".join(bot.log.read_text() for bot in (*bots, standby))


@pytest.mark.postgres
async def test_a_handful_of_kills_lose_nothing_and_any_loss_would_be_noticed(cluster, database_url, tmp_path):
    fleet = await chaos(cluster, database_url, tmp_path, kills=3, seed=1, kills_to_a_crash=2)
    assert await fleet.problems() == []
    assert (fleet.stops["kills"], fleet.stops["crashes of the database"]) == (3, 1)

    fleet.discord.posters[CHANNEL].add("0")
    assert kinds(await fleet.problems()) == {"Stranger posted"}
    columns = "game_id, phase_id, at, kind, entry"
    fleet.rows(f"INSERT INTO journal ({columns}) SELECT {columns} FROM journal WHERE kind = 'result' LIMIT 1")
    assert "Turn skipped" in kinds(checks.turns(fleet.rows))
    fleet.rows("DELETE FROM journal WHERE kind IN ('orders', 'move')")
    assert "Order lost:" in kinds(await fleet.problems())
