"""`make load` at a tiny size. Only its counts are held to their targets, since timings depend on the machine."""

import sqlite3
import sys
from contextlib import closing

import pytest

from tests.load import crowd, scenarios
from tests.load.trials import NAMES, TINY, Trials

pytestmark = [pytest.mark.chaos, pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")]


def wrong(figures):
    return {figure.name.strip() for figure in figures if figure.missed and figure.target == 0}


async def test_every_trial_runs_and_finds_nothing_wrong(tmp_path):
    trials = Trials(tmp_path, TINY)
    figures = [figure for name in NAMES async for figure in trials.run(name)]
    assert wrong(figures) == set()
    assert {figure.target for figure in figures} == {None, 0, 1, 1.5, 5, 20, 150, 250, 300, 1000}
    assert all(0 < figure.value < float("inf") for figure in figures if figure.unit in ("s", "ms", "MB", "×"))


async def test_a_database_that_drops_and_refuses_orders_is_noticed(tmp_path):
    world = await Trials(tmp_path, TINY).world(TINY.games)
    with closing(sqlite3.connect(world.file)) as database:
        database.executescript("""
            CREATE TRIGGER drops AFTER INSERT ON journal WHEN new.game_id % 2
            BEGIN DELETE FROM journal WHERE id = new.id; END;
            CREATE TRIGGER refuses BEFORE INSERT ON journal WHEN new.game_id % 6 = 0
            BEGIN SELECT RAISE(ABORT, 'no'); END;
        """)
    figures = {figure.name.strip(): figure async for figure in scenarios.orders(world, 15, 2)}
    assert wrong(figures.values()) == {"orders lost", "orders not accepted", "errors in the log"}
    assert figures["orders lost"].value > figures["orders not accepted"].value


async def test_a_lost_post_and_a_broken_rate_limit_are_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(crowd, "REQUESTS_A_SECOND", 1)
    world = await Trials(tmp_path, TINY).world(TINY.games)
    with closing(sqlite3.connect(world.file)) as database:
        database.execute("CREATE TRIGGER drops AFTER INSERT ON outbox BEGIN DELETE FROM outbox WHERE game_id = 1; END")
    figures = [figure async for figure in scenarios.deadline(world, 2, TINY.lead)]
    assert wrong(figures) == {"games without their one post and map", "requests over the rate limit"}
