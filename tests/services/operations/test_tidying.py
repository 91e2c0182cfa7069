"""Work on the whole database, which must not hold up the rest however many games there are."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from discord.utils import time_snowflake
from sqlalchemy import Engine, event

from tests.support.seated import ANN, CAT


async def test_requests_are_kept_for_seven_days(warroom, seated, clock, rows):
    game, requests = await seated(), []
    for _ in range(2):
        requests.append(time_snowflake(clock(), high=True))
        await warroom.orders.ready(game, replace(ANN, request=requests[-1]))
        clock.advance(seconds=2)
    clock.advance(days=7, seconds=-3)
    await warroom.tidy()
    assert rows("SELECT id FROM requests") == [(requests[1],)]


async def test_no_write_reads_a_whole_table_that_every_order_or_letter_adds_to(warroom, seated, database_url):
    if not database_url.startswith("sqlite"):
        pytest.skip("PostgreSQL reads all of a small table, whatever its indexes")
    await seated()
    writes = []

    def note(connection, cursor, statement, values, context, many):
        if statement.startswith(("UPDATE", "DELETE")):
            writes.append((statement, values[0] if many else values))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await warroom.tidy()
        await warroom.erasure.erase(CAT.user)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    with closing(sqlite3.connect(warroom.store.database.file)) as database:
        plans = [step for sql, values in writes for *_, step in database.execute(f"EXPLAIN QUERY PLAN {sql}", values)]
    ways = {(table, way) for way, table, *_ in map(str.split, plans) if table in ("requests", "journal", "press")}
    assert ways == {("requests", "SEARCH"), ("journal", "SEARCH"), ("press", "SEARCH")}


async def test_an_erasure_finds_the_games_of_every_batch(warroom, seated, rows, monkeypatch):
    monkeypatch.setattr("bot.services.operations.erasure.service.GAMES_AT_ONCE", 2)
    for _ in range(3):
        await seated()
    assert await warroom.erasure.erase(CAT.user) == 3
    assert rows(f"SELECT id FROM journal WHERE user_id = {CAT.user}") == []
