from datetime import UTC, datetime, timedelta, timezone

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError, OperationalError, StatementError
from sqlalchemy.orm.exc import StaleDataError

from migrations.upgrade import upgrade
from models.database import Database, UnusableDatabase, file_of
from models.tables import GameRow, SeatRow, ServerRow

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture
async def database(tmp_path):
    upgrade(tmp_path / "games.db")
    opened = Database(tmp_path / "games.db")
    yield opened
    await opened.close()


async def test_the_writer_is_durable_and_checks_foreign_keys(database):
    async with database.writing() as session:
        assert [await session.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous")] == ["wal", 2]
    with pytest.raises(IntegrityError) as failure:
        async with database.writing() as session:
            session.add(SeatRow(game_id=1, number=1, player="a secret"))
    assert "a secret" not in str(failure.value)


async def test_a_reader_cannot_write_and_does_not_wait_for_the_writer(database):
    async with database.writing() as writer, database.reading() as reader:
        writer.add(ServerRow(id=1, first_seen=NOON))
        await writer.flush()
        assert await reader.get(ServerRow, 1) is None
        with pytest.raises(OperationalError, match="readonly"):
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
    game = GameRow(kind="empires", status="lobby", options={}, schedule="manual", created_at=NOON, version=1)
    async with database.writing() as session:
        session.add(game)
    async with database.writing() as session:
        (await session.get(GameRow, game.id)).version += 1
    with pytest.raises(StaleDataError):
        async with database.writing() as session:
            session.add(game)
            game.status = "running"


@pytest.mark.parametrize(
    "url", ["games.db", "sqlite://", "sqlite:///:memory:", "sqlite://a.db", "mysql://u:secret@h/d"]
)
def test_a_url_that_names_no_sqlite_file(url):
    with pytest.raises(UnusableDatabase, match="sqlite:///data") as failure:
        file_of(url)
    assert "secret" not in str(failure.value)
