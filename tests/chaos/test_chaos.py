"""A handful of the kills that `make chaos` makes by the hundred."""

import sqlite3
import sys
from contextlib import closing

import pytest

from tests.chaos import checks
from tests.chaos.run import chaos


def kinds(problems):
    return {" ".join(problem.split()[:2]) for problem in problems}


@pytest.mark.chaos
async def test_a_handful_of_kills_lose_nothing_and_any_loss_would_be_noticed(tmp_path):
    run = await chaos(tmp_path, kills=6, seed=1, seconds=240)
    assert run.problems() == []
    assert run.stops["kills"] == 6
    assert run.stops["stops with a worker running"] or sys.platform != "linux"

    channel = max(run.discord.channels, key=lambda channel: len(run.discord.channels[channel]))
    first, second, *rest = run.discord.posts(channel)
    for damaged, kind in [
        ([second, *rest], "Post missing"),
        ([first, first, second, *rest], "Post doubled"),
        ([second, first, *rest], "Post out"),
    ]:
        run.discord.channels[channel] = damaged
        assert kinds(checks.posts(run.bot.rows, run.discord.posts)) == {kind}

    moved = [receipt._replace(turn="Turn 99") for receipt in run.club.orders]
    assert kinds(checks.orders(run.bot.rows, moved)) == {"Order slipped"}
    with closing(sqlite3.connect(run.bot.database)) as database, database:
        database.execute("DELETE FROM drafts")
        database.execute("DELETE FROM journal WHERE kind = 'orders'")
        database.execute("UPDATE phases SET events = '[]' WHERE game_id IN (SELECT id FROM games WHERE had_computer)")
        database.execute("DELETE FROM journal WHERE kind = 'result'")
    assert kinds(checks.orders(run.bot.rows, run.club.orders)) == {"Order lost"}
    assert kinds(checks.computers(run.bot.rows)) == {"Computer moved"}
    assert "Turn skipped" in kinds(checks.turns(run.bot.rows, run.club.resolutions))
