import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from models import promptly

COUNT_TO = """SELECT max(n), here() FROM (
    WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT ?) SELECT n FROM up
)"""


@pytest.fixture
async def database(tmp_path):
    """Its `here()` says whether a statement is running on the event loop's thread."""
    async with promptly.Connection(tmp_path / "test.db") as connection:
        await connection.create_function("here", 0, lambda: threading.current_thread() is threading.main_thread())
        await connection.executescript("PRAGMA journal_mode=WAL; CREATE TABLE notes (text UNIQUE)")
        yield connection


async def rows(database, sql, *values):
    async with database.cursor() as cursor:
        return await (await cursor.execute(sql, values)).fetchall()


async def test_a_short_query_runs_at_once_and_a_long_one_in_the_thread_without_losing_the_transaction(database):
    await rows(database, "BEGIN IMMEDIATE")
    assert await rows(database, "INSERT INTO notes VALUES ('kept') RETURNING here()") == [(1,)]
    assert await rows(database, COUNT_TO, 10) == [(10, 1)]
    assert await rows(database, COUNT_TO, promptly.MOST_STEPS) == [(promptly.MOST_STEPS, 0)]
    await database.commit()
    assert await rows(database, "SELECT text, here() FROM notes") == [("kept", 1)]


async def test_what_may_wait_for_the_disk_or_cascade_runs_in_the_thread(database):
    assert await rows(database, "INSERT INTO notes VALUES ('a') RETURNING here()") == [(0,)]
    assert await rows(database, "DELETE FROM notes RETURNING here()") == [(0,)]


async def test_the_loop_goes_on_while_another_writer_has_the_file(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "test.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(rows(database, "BEGIN IMMEDIATE"))
        await asyncio.sleep(0.01)
        assert not waiting.done()
    await waiting
    assert database.in_transaction


async def test_errors_arrive_and_a_rollback_undoes_what_ran_at_once(database):
    await rows(database, "BEGIN IMMEDIATE")
    await rows(database, "INSERT INTO notes VALUES ('a')")
    with pytest.raises(sqlite3.IntegrityError):
        await rows(database, "INSERT INTO notes VALUES ('a')")
    with pytest.raises(sqlite3.OperationalError, match="no such table"):
        await rows(database, "SELECT * FROM missing")
    await database.rollback()
    assert await rows(database, "SELECT count(*), here() FROM notes") == [(0, 1)]


async def test_nothing_overtakes_a_call_that_was_cancelled_in_the_thread(database):
    release = threading.Event()
    await database.create_function("hold", 0, release.wait)
    cursor = await database.cursor()
    held = asyncio.create_task(cursor.execute("INSERT INTO notes VALUES (hold())"))
    await asyncio.sleep(0)
    held.cancel()
    await asyncio.wait([held])
    asyncio.get_running_loop().call_soon(release.set)
    assert await rows(database, "SELECT count(*), here() FROM notes") == [(1, 0)]
