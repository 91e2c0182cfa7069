import asyncio
import sqlite3
import traceback
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import func, select, text
from sqlalchemy.exc import IntegrityError, SQLAlchemyError, StatementError
from sqlalchemy.orm.exc import StaleDataError

from bot.services.warroom import Warroom
from models.columns import Packed, table_of
from models.database import append
from models.tables import GameRow, MemoRow, SeatRow, ServerRow

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
async def database(database_url):
    async with await Warroom.open(database_url) as warroom:
        yield warroom.store.database


def lobby(**columns):
    usual = {"kind": "empires", "status": "lobby", "options": {}, "schedule": "manual", "created_at": NOON}
    return GameRow(**usual | columns, version=1)


async def test_sqlite_is_durable(tmp_path):
    async with await Warroom.open(f"sqlite:///{tmp_path}/a.db") as warroom, warroom.store.database.writing() as session:
        assert [await session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")] == ["wal", 2]


@pytest.mark.parametrize("player", ["nobody's", None])
async def test_constraints_are_checked_and_an_error_shows_no_values(database, player):
    secret = "Attack at dawn"
    with pytest.raises(IntegrityError) as failure:
        async with database.writing() as session:
            session.add(SeatRow(game_id=1, number=1, player=player, standing=[secret]))
    assert secret not in "".join(traceback.format_exception(failure.value))


async def test_a_reader_cannot_write_does_not_wait_and_sees_one_moment(database):
    async with database.reading() as reader:
        async with database.writing() as writer:
            writer.add(ServerRow(id=1, first_seen=NOON))
            await writer.flush()
            assert await reader.scalar(select(func.count(ServerRow.id))) == 0
        assert await reader.scalar(select(func.count(ServerRow.id))) == 0
        with pytest.raises(SQLAlchemyError, match=r"read-?only"):
            await reader.execute(text("DELETE FROM servers"))


async def test_times_come_back_in_utc_and_naive_ones_are_refused(database):
    async with database.writing() as session:
        session.add(ServerRow(id=1, first_seen=NOON.astimezone(timezone(timedelta(hours=9)))))
    async with database.reading() as session:
        assert (await session.get(ServerRow, 1)).first_seen.isoformat() == "2030-01-01T12:00:00+00:00"
    with pytest.raises(StatementError, match="without a zone"):
        async with database.writing() as session:
            session.add(ServerRow(id=2, first_seen=NOON.replace(tzinfo=None)))


async def test_an_update_from_an_old_version_fails(database):
    async with database.writing() as session:
        session.add(game := lobby())
    async with database.writing() as session:
        (await session.get(GameRow, game.id)).version += 1
    with pytest.raises(StaleDataError):
        async with database.writing() as session:
            session.add(game)
            game.status = "running"


async def test_ids_have_64_bits_and_any_text_can_be_stored(database):
    most = (1 << 63) - 1
    async with database.writing(game=most) as session:
        session.add(lobby(id=most, channel_id=most))
        await session.flush()
        session.add(SeatRow(game_id=most, number=1, user_id=most, player="a\0b\ud800🎲", standing=["c\0d\ud800"]))
    async with database.reading() as session:
        seat = await session.scalar(select(SeatRow).filter_by(player="a\0b\ud800🎲"))
    assert (seat.game_id, seat.user_id, seat.player, seat.standing) == (most, most, "a\ufffdb?🎲", ["c\0d\ud800"])


async def test_a_channel_holds_one_live_game_and_any_number_of_finished_ones(database):
    async with database.writing() as session:
        session.add_all(lobby(channel_id=5, status=status) for status in ("finished", "finished", "running"))
    with pytest.raises(IntegrityError):
        async with database.writing() as session:
            session.add(lobby(channel_id=5))


async def test_writers_of_any_reach_lose_no_update_of_another_process(database, database_url):
    async with database.writing() as session:
        session.add_all([ServerRow(id=9, first_seen=NOON), MemoRow(name="count", value="0")])
        await session.flush()
        session.add_all([lobby(id=1, server_id=9), lobby(id=2, server_id=9)])

    async def add_one(through, reach):
        async with through.writing(**reach) as session:
            memo = await session.get(MemoRow, "count")
            await asyncio.sleep(0.002)
            memo.value = str(int(memo.value) + 1)

    async with await Warroom.open(database_url) as other:
        reaches = [{"game": 1}, {"game": 2}, {"server": 9}, {}] * 3
        await asyncio.gather(*(add_one(each, reach) for reach in reaches for each in (database, other.store.database)))
        assert await other.store.recall("count") == "24"


@pytest.mark.postgres
async def test_a_writer_does_not_wait_for_another_server(database):
    async with database.writing(server=1), asyncio.timeout(10), database.writing(server=2) as session:
        session.add(ServerRow(id=2, first_seen=NOON))
    async with database.reading() as session:
        assert await session.get(ServerRow, 2)


async def test_a_games_writer_is_as_durable_and_waits_for_another_process_without_stopping_the_loop(tmp_path):
    async def settings():
        async with warroom.store.database.writing(game=1) as session:
            return [await session.scalar(text(f"PRAGMA {name}")) for name in ("synchronous", "foreign_keys")]

    async with await Warroom.open(f"sqlite:///{tmp_path}/a.db") as warroom:
        with closing(sqlite3.connect(tmp_path / "a.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            waiting = asyncio.create_task(settings())
            await asyncio.sleep(0.05)
            assert not waiting.done()
        assert await waiting == [2, 1]


async def test_a_brief_reader_cannot_write_and_lets_other_tasks_run(database):
    other = asyncio.create_task(asyncio.Event().wait())
    other.cancel()
    async with database.reading(briefly=True) as reader:
        with pytest.raises(SQLAlchemyError, match=r"read-?only"):
            await reader.execute(text("DELETE FROM servers"))
    assert other.done()


@pytest.mark.parametrize(
    ("words", "plain"),
    [("<@5>", True), ("1" * 17, True), ("9" * 20, True), ("1" * 16, False), ("1" * 21, False), ("<a @", False)],
)
def test_what_may_name_a_user_is_stored_plain(words, plain):
    value = f'["{words}", "{"filler " * 40}"]'.encode()
    assert (Packed().process_bind_param(value, None) == value) == plain


@pytest.mark.parametrize("game", [None, 1])
async def test_any_writers_rows_are_as_they_were_when_it_asked(database, game):
    async with database.writing(game=game) as session:
        append(session, MemoRow, name="a", value="old")
        await session.flush()
        queries = (text("SELECT value FROM memos"), select(table_of(MemoRow).c.value), select(MemoRow.value))
        results = [await session.scalars(query) for query in queries]
        assert (await session.execute(text("UPDATE memos SET value = 'new'"))).rowcount == 1
    assert [result.all() for result in results] == [["old"]] * 3
