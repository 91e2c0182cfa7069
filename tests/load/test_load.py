"""`make load` at a tiny size. Only its counts are held to their targets, since timings depend on the machine."""

import sys

import pytest

from tests.load import crowd, scenarios
from tests.load.running import running
from tests.load.trials import TINY, USUAL, Trials
from tests.support.databases import Cluster

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")


def wrong(figures):
    return {figure.name.strip() for figure in figures if figure.missed and figure.target == 0}


@pytest.mark.chaos
async def test_every_trial_runs_and_finds_nothing_wrong(tmp_path):
    trials = Trials(tmp_path, TINY)
    figures = [figure for name in USUAL async for figure in trials.run(name)]
    assert wrong(figures) == set()
    assert {figure.target for figure in figures} == {None, 0, 1, 1.5, 3, 5, 150, 250, 300, 1000}
    assert all(0 < figure.value < float("inf") for figure in figures if figure.target and figure.unit != "%")


@pytest.mark.postgres
async def test_two_processes_share_the_work_on_a_durable_postgres(tmp_path):
    with Cluster(durable=True) as cluster:
        trials = Trials(tmp_path, TINY, cluster, [2])
        world = await trials.world(TINY.games)
        assert await world.database.rows("SHOW fsync") == [("on",)]
        async with running(world, 2) as run:
            assert run.discord.holders == {0: "0", 1: "1"}
            assert [run.discord.games_on(shard) for shard in (0, 1)] == [[1, 11, 21], [6, 16, 26]]
        figures = [figure for name in ("orders", "deadline") async for figure in trials.run(name)]
    assert wrong(figures) == set()
    assert sum(figure.value for figure in figures if "PostgreSQL's" in figure.name) > 0


@pytest.mark.chaos
async def test_a_database_that_drops_and_refuses_orders_is_noticed(tmp_path):
    world = await Trials(tmp_path, TINY).world(TINY.games)
    for trigger in (
        "drops AFTER INSERT ON journal WHEN new.game_id % 2 BEGIN DELETE FROM journal WHERE id = new.id",
        "refuses BEFORE INSERT ON journal WHEN new.game_id % 6 = 0 BEGIN SELECT RAISE(ABORT, 'no')",
    ):
        await world.database.rows(f"CREATE TRIGGER {trigger}; END")
    figures = {figure.name.strip(): figure async for figure in scenarios.orders(world, 15, 2)}
    assert wrong(figures.values()) == {"orders lost", "orders not accepted", "errors in the log"}
    assert figures["orders lost"].value > figures["orders not accepted"].value


@pytest.mark.chaos
async def test_a_lost_post_and_a_broken_rate_limit_are_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(crowd, "REQUESTS_A_SECOND", 1)
    world = await Trials(tmp_path, TINY).world(TINY.games)
    trigger = "drops AFTER INSERT ON outbox BEGIN DELETE FROM outbox WHERE game_id = 1"
    await world.database.rows(f"CREATE TRIGGER {trigger}; END")
    figures = [figure async for figure in scenarios.deadline(world, 2, TINY.lead)]
    assert wrong(figures) == {"games without their one post and map", "requests over the rate limit"}
