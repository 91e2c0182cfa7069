"""The real process against the stand-in, with each failure placed where it hurts most."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from cogs.server.permissions import LEAST
from tests.chaos import checks
from tests.chaos.run import SPEED, prepare
from tests.support.stand_in import FAULTS, stand_in_for_discord
from tests.support.stand_in_launcher import only_the_stand_in
from tests.support.stand_in_payloads import titles_of, words_of
from tests.support.stand_in_process import PATIENCE, BotProcess, outlived

pytestmark = pytest.mark.chaos

GM, PLAYER, CHANNEL = 1, 2, 100


@pytest.fixture
async def discord():
    async with stand_in_for_discord(SPEED) as stand_in:
        yield stand_in


@pytest.fixture
async def bot(discord, tmp_path):
    async with BotProcess(discord, tmp_path) as process:
        yield process


async def start_game(discord, bot):
    await prepare(bot)
    await bot.start()
    await bot.connected()
    await discord.slash(GM, CHANNEL, "game new", deadline="manual", options="trusted_gm=on")
    for user in (GM, PLAYER):
        await discord.slash(user, CHANNEL, "game join")
    await discord.slash(GM, CHANNEL, "game start")


async def test_it_prints_its_invite_link_and_ends_cleanly_on_sigterm(discord, bot, tmp_path):
    await bot.start()
    await bot.connected()
    assert discord.intents & (1 << 1 | 1 << 8 | 1 << 15) == 0  # The privileged ones.
    assert (await bot.stop(signal.SIGTERM), bot.log.read_text()) == (0, "")
    assert f"client_id=42&scope=bot+applications.commands&permissions={LEAST.value | 1 << 35}" in bot.out.read_text()
    assert LEAST.value == 274877959168 + (1 << 16)  # Read Message History is bit 16.
    assert "Pillow loaded: False" in bot.out.read_text()
    assert [file.name for file in tmp_path.glob("bot.*")] == ["bot.db"]  # SQLite removes its log on a clean close.


@pytest.mark.parametrize("token", ["bad", "two\nlines"])
async def test_a_bad_token_gets_one_line(bot, token):
    await bot.start(token)
    assert await bot.stop() != 0
    [line] = bot.log.read_text().splitlines()
    assert "did not accept DISCORD_TOKEN" in line


@pytest.mark.parametrize(("sabotage", "found"), [("", []), ("never-look", ["Post doubled"])])
async def test_a_post_that_arrived_as_the_bot_died_is_found_under_much_talk(discord, tmp_path, sabotage, found):
    async with BotProcess(discord, tmp_path, sabotage) as bot:
        dead = asyncio.Event()
        discord.delay = dead.wait
        await start_game(discord, bot)
        await bot.until(lambda: discord.unanswered)
        await bot.stop(signal.SIGKILL)
        dead.set()
        discord.forget_nonces()
        for number in range(250):
            discord.say(CHANNEL, PLAYER, {"content": f"Is it down? {number}"})
        await bot.start()
        await bot.until(bot.has_posted_all)
        assert [problem[:12] for problem in checks.posts(bot.rows, discord.posts)] == found


async def test_a_card_that_was_posted_as_the_bot_died_is_found_and_an_agreed_edit_is_made(discord, bot):
    def left_as_by_a_kill(statement):
        with closing(sqlite3.connect(bot.database)) as database, database:
            assert database.execute(statement).rowcount == 1

    await prepare(bot)
    await bot.start()
    await discord.slash(GM, CHANNEL, "game new", deadline="manual")
    await bot.until(lambda: bot.rows("SELECT 1 FROM games WHERE card IS NOT NULL"))
    left_as_by_a_kill("UPDATE games SET card = NULL")
    for user in (GM, PLAYER):
        await discord.slash(user, CHANNEL, "game join")
    await discord.slash(GM, CHANNEL, "game start")
    await discord.slash(GM, CHANNEL, "gm edit", text="Set tower_cost to 31")
    await bot.stop(signal.SIGKILL)
    left_as_by_a_kill("UPDATE motions SET carried = true")
    await bot.start()
    await bot.connected()
    await bot.until(bot.has_posted_all)
    assert titles_of(*discord.posts(CHANNEL))[-1] == "user1 edited the game"
    assert [*checks.posts(bot.rows, discord.posts), *checks.process(bot)] == []


async def test_every_fault_is_survived_and_sigterm_lets_a_resolution_finish(discord, bot):
    faults, sent = list(FAULTS), []

    def next_fault():
        """Only a retry by discord.py itself, straight after a 502, gets any help from its nonce."""
        if sent[-1:] != ["stored 502"]:
            discord.forget_nonces()
        sent.append(faults.pop(0) if faults and len(sent) % 2 == 0 else None)
        return sent[-1]

    discord.next_fault = next_fault
    await start_game(discord, bot)
    for number in range(2 * len(FAULTS)):
        await discord.slash(GM, CHANNEL, "gm announce", text=f"News {number}")
    async with asyncio.timeout(PATIENCE):
        while not bot.has_posted_all():
            await discord.slash(PLAYER, CHANNEL, "game status")  # Using the game cuts each wait short.
            await asyncio.sleep(0.1)
    assert set(discord.faults) == set(FAULTS)

    for side in ("1", "2"):  # Or else the GM would be asked first.
        await discord.slash(GM, CHANNEL, "gm orders", side=side, text="Build 1 regular fleet")
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")  # The resolution has to wait for this.
        deferred = discord.deferred
        resolving = asyncio.create_task(discord.slash(GM, CHANNEL, "gm resolve"))
        await bot.until(lambda: discord.deferred > deferred)
        bot.send(signal.SIGTERM)
        await asyncio.sleep(0.2)
    assert "Turn 1 is resolved" in words_of(await resolving)
    assert await bot.stop() == 0

    await bot.start()
    await bot.until(bot.has_posted_all)
    assert [*checks.posts(bot.rows, discord.posts), *checks.turns(bot.rows), *checks.process(bot)] == []


def test_the_launcher_refuses_every_other_address():
    hook = only_the_stand_in(5000)
    hook("socket.connect", (None, ("127.0.0.1", 5000)))
    for event, args in [
        ("socket.connect", (None, ("127.0.0.1", 5001))),
        ("socket.connect", (None, ("192.0.2.1", 5000))),
        ("socket.connect", (None, "some.socket")),
        ("socket.sendto", (None, ("192.0.2.1", 53))),
        ("socket.getaddrinfo", ("discord.invalid", 443)),
    ]:
        with pytest.raises(RuntimeError, match="tried to reach"):
            hook(event, args)


async def test_a_process_that_is_left_running_is_noticed():
    idler = await asyncio.create_subprocess_exec(sys.executable, "-c", "import time; time.sleep(60)", process_group=0)
    assert await outlived(idler.pid, seconds=0.1)
    await idler.wait()
    assert not await outlived(idler.pid)
