import asyncio
import multiprocessing
import subprocess
import sys

import pytest

from bot.engine.errors import Refusal
from bot.services.caller import GM
from bot.services.clock.schedule import read_schedule
from bot.services.workers import pool
from tests.support import jobs
from tests.support.exports import verified
from tests.support.seated import ANN, BEN, CAT, HOST
from tests.support.small_games import Heap, SlowDig, install


def test_a_worker_imports_no_database_and_dies_with_its_parent(pytestconfig):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", jobs.__name__], cwd=pytestconfig.rootpath, **pipes) as parent:
        worker, heavy = parent.stdout.readline().split(maxsplit=1)
        parent.kill()
        parent.communicate(timeout=60)  # The worker has the same pipes, which close only when it has gone too.
    assert int(worker) != parent.pid and heavy.strip() == b"[]"


async def test_a_broken_pool_is_rebuilt_and_an_idle_one_let_go(tmp_path, monkeypatch):
    assert await pool.run(jobs.die_once, tmp_path / "died") == "recovered"
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.01)
    with pytest.raises(Refusal, match="can't read"):
        await pool.run(read_schedule, "nonsense")
    async with asyncio.timeout(60):
        while multiprocessing.active_children():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_slow_set_up_is_made_elsewhere_and_verifies(warroom, monkeypatch):
    install(monkeypatch, SlowDig())
    monkeypatch.setattr(SlowDig, "made_in", None)
    game = await warroom.lobby.start_at_once("empires", "seats=2")
    assert SlowDig.made_in is None and game.state.gold > 50
    verdict = verified(await warroom.exports.complete_export(game.id, GM))
    assert (verdict.mismatch, verdict.unchecked, verdict.tally.rolls) == (None, [], 1)


async def test_a_lobby_is_not_locked_while_its_board_is_made(warroom, monkeypatch):
    install(monkeypatch, SlowDig())
    lobby = await warroom.lobby.open(HOST, 1, 10, "empires")
    for player in (ANN, BEN):
        await warroom.lobby.join(lobby.id, player)
    run = pool.run

    async def joined_meanwhile(*job):
        monkeypatch.setattr(pool, "run", run)
        await warroom.lobby.join(lobby.id, CAT)
        return await run(*job)

    monkeypatch.setattr(pool, "run", joined_meanwhile)
    with pytest.raises(Refusal, match="The lobby changed"):
        await warroom.lobby.start(lobby.id, HOST)
    assert (await warroom.lobby.start(lobby.id, HOST)).phase.playing == (1, 2, 3)


async def test_options_are_checked_for_the_lobby_and_again_for_those_who_came(warroom, monkeypatch):
    install(monkeypatch, Heap())
    with pytest.raises(Refusal, match="too small for 2"):
        await warroom.lobby.open(HOST, 1, 10, "empires", "heap=1")
    lobby = await warroom.lobby.open(HOST, 1, 10, "empires", "heap=2")
    for player in (ANN, BEN, CAT):
        await warroom.lobby.join(lobby.id, player)
    with pytest.raises(Refusal, match="too small for 3"):
        await warroom.lobby.start(lobby.id, HOST)
    await warroom.lobby.leave(lobby.id, ANN)
    assert (await warroom.lobby.start(lobby.id, HOST)).options["seats"] == 2
