"""With --postgres, `database_url` is on PostgreSQL, and each copy goes between the two kinds."""

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from bot.cli.main import app
from bot.engine.errors import Refusal
from bot.games.registry import GAMES
from bot.services.operations import copying
from bot.services.operations.copying import copy_database
from bot.services.operations.shard_lease import take_charge
from bot.services.operations.shards import UNSHARDED
from bot.services.warroom import Warroom
from models.tables import GameRow
from tests.support.databases import rows_of
from tests.support.seated import ANN, HOST


async def everything(url):
    async with await Warroom.open(url) as warroom, warroom.store.database.reading() as session:
        tables = GameRow.metadata.sorted_tables
        return {it.name: (await session.execute(select(it).order_by(*it.primary_key))).all() for it in tables}


@pytest.fixture
def file(tmp_path):
    return f"sqlite:///{tmp_path}/new folder/copy.db"


async def test_every_row_goes_there_and_back_and_play_goes_on(warroom, seated, database_url, file, new_database):
    game = await seated()
    await warroom.orders.send(game, ANN, "Rent out Stain")
    await warroom.press.send(game, ANN, "2", "Peace?\0 🕊")
    for kind in GAMES:
        await warroom.lobby.start_at_once(kind, "seed=1")
    await warroom.admin.delete(last := await seated(), HOST)
    before, back = await everything(database_url), new_database(bare=True)

    counts = await copy_database(database_url, file)
    assert counts == {table: len(rows) for table, rows in before.items()} == await copy_database(file, back)
    assert before == await everything(file) == await everything(back) == await everything(database_url)
    for url in (file, back):
        async with await Warroom.open(url) as copy:
            assert "Stain" in str((await copy.snapshot(game)).sentences(1))
            assert (await copy.ticker.resolve(game, HOST)).phase.title == "Turn 2"
            assert (await copy.lobby.open(HOST, 1, 99, "empires")).id == last + 1


async def test_a_target_with_data_is_refused_unless_it_is_to_be_replaced(seated, database_url, file):
    await seated()
    await copy_database(database_url, file)
    await seated()
    before = await everything(database_url)
    with pytest.raises(Refusal, match="already holds data"):
        await copy_database(file, database_url)
    assert await everything(database_url) == before
    await copy_database(file, database_url, replace=True)
    assert await everything(database_url) == await everything(file) != before


async def test_a_database_with_a_bot_is_only_ever_a_live_source(game, database_url, file):
    async with take_charge(database_url, UNSHARDED):
        with pytest.raises(Refusal, match="bot is running"):
            await copy_database(database_url, file)
        assert (await copy_database(database_url, file, live=True))["games"] == 1
        with pytest.raises(Refusal, match="bot is running"):
            await copy_database(file, database_url, replace=True)


async def test_rows_that_go_missing_are_noticed_and_nothing_is_kept(game, database_url, file, monkeypatch):
    go_on_from = copying.go_on_from

    async def lose_a_seat(writer, table, last):
        await go_on_from(writer, table, last)
        if table.name == "seats":
            await writer.execute(table.delete().filter_by(number=2))

    await copy_database(database_url, file)
    rows_of(database_url, "UPDATE seats SET player = 'as it was'")
    monkeypatch.setattr(copying, "go_on_from", lose_a_seat)
    with pytest.raises(Refusal, match="2 of the 3 rows of seats"):
        await copy_database(file, database_url, replace=True)
    assert rows_of(database_url, "SELECT player FROM seats") == [("as it was",)] * 3


def test_the_command(database_url, new_database, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(app, arguments, input="/new empires\n", catch_exceptions=False)
        return result.exit_code, result.output

    file, newer, notes = (f"sqlite:///{tmp_path}/{name}" for name in ("mine.db", "newer.db", "notes"))
    (tmp_path / "notes").write_text("Not a database. " * 100)
    for url in (file, newer):
        run("play", "--db", url)
    rows_of(newer, "UPDATE alembic_version SET version_num = 'v999'")
    for source, reason in [
        (f"sqlite:///{tmp_path}/typo.db", "no database at"),
        (database_url, "same database"),
        (newer, "newer Warroom"),
        (notes, "not a database"),
        ("mine.db", "sqlite:///"),
    ]:
        code, said = run("copy-db", source, database_url)
        assert code == 2 and reason in said and said.count("\n") == 1
    assert not (tmp_path / "typo.db").exists()
    code, said = run("copy-db", file, database_url)
    assert code == 0 and "Copied 1 game," in said
