import asyncio
import shutil
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import NullPool, create_engine

from bot.services.shards import UNSHARDED
from bot.services.tenure import take_charge
from bot.services.warroom import Warroom
from migrations.upgrade import upgrade
from models.addresses import address_of
from models.errors import DatabaseInUse, UnusableDatabase
from models.tables import GameRow
from tests.support.databases import rows_of


async def with_a_game(url):
    async with await Warroom.open(url) as warroom:
        await warroom.lobby.start_at_once("empires", "seats=2")
    return url


@pytest.fixture
async def url(database_url):
    return await with_a_game(database_url)


@pytest.fixture
def next_release(tmp_path):
    def scripts_with(url, *steps):
        scripts = shutil.copytree(str(files("migrations")), tmp_path / "scripts")
        [(head,)] = rows_of(url, "SELECT * FROM alembic_version")
        lines = ["import sqlalchemy as sa", "from alembic import op", f"revision, down_revision = 'next', {head!r}"]
        (scripts / "versions" / "next.py").write_text("\n".join([*lines, "def upgrade():", *(f"  {s}" for s in steps)]))
        return scripts

    return scripts_with


def contents(url):
    if url.startswith("sqlite"):
        return address_of(url).read_bytes()
    tables = rows_of(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return {table: rows_of(url, f"SELECT * FROM {table}") for [table] in tables}


async def test_the_migrations_build_what_the_models_describe(database_url):
    async with await Warroom.open(database_url) as warroom, warroom.store.database.reading() as session:
        connection = await session.connection()
        found = await connection.run_sync(lambda it: compare_metadata(MigrationContext.configure(it), GameRow.metadata))
    assert found == []


async def test_on_sqlite_also_in_what_alembic_does_not_compare(tmp_path):
    await upgrade(tmp_path / "games.db")
    GameRow.metadata.create_all(create_engine(f"sqlite:///{tmp_path}/models.db", poolclass=NullPool))
    for mark in ("AUTOINCREMENT", "WITHOUT ROWID", "WHERE status IN"):
        query = f"SELECT name FROM sqlite_master WHERE sql LIKE '%{mark}%' ORDER BY name"
        migrated, described = (rows_of(f"sqlite:///{tmp_path}/{name}.db", query) for name in ("games", "models"))
        assert migrated == described != []


def test_every_partial_index_is_partial_on_both():
    for index in (index for table in GameRow.metadata.sorted_tables for index in table.indexes):
        assert str(index.dialect_options["sqlite"]["where"]) == str(index.dialect_options["postgresql"]["where"])


async def test_rebuilding_a_table_keeps_its_children_and_is_backed_up_first(tmp_path, next_release):
    url = await with_a_game(f"sqlite:///{tmp_path}/new folder/100% games.db")
    steps = ("with op.batch_alter_table('games', recreate='always') as games:", "  games.drop_column('outcome')")
    await upgrade(address_of(url), next_release(url, *steps))
    assert rows_of(url, "SELECT player FROM seats") == [("Player 1",), ("Player 2",)]
    [backup] = (tmp_path / "new folder").glob("*.backup")
    assert rows_of(f"sqlite:///{backup}", "SELECT id, outcome FROM games") == [(1, None)]


@pytest.mark.parametrize("step", ["op.execute('UPDATE seats SET game_id = 9')", "op.execute('nonsense')"])
async def test_a_migration_that_fails_changes_nothing(url, next_release, step):
    scripts, before = next_release(url, "op.drop_table('memos')", step), contents(url)
    with pytest.raises(UnusableDatabase):
        await upgrade(address_of(url), scripts)
    assert contents(url) == before


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("UPDATE alembic_version SET version_num = 'v999'", "newer Warroom"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
async def test_a_database_that_is_not_ours_to_change_is_refused_untouched(url, statement, reason):
    rows_of(url, statement)
    before = contents(url)
    with pytest.raises(UnusableDatabase, match=reason):
        await upgrade(address_of(url))
    assert contents(url) == before


async def test_nothing_is_migrated_under_a_running_bot(url, next_release):
    scripts = next_release(url, "op.drop_table('memos')")
    async with take_charge(url, UNSHARDED):
        with pytest.raises(DatabaseInUse, match="older Warroom is running"):
            await upgrade(address_of(url), scripts)
        assert rows_of(url, "SELECT count(*) FROM memos") == [(0,)]


@pytest.mark.postgres
async def test_processes_that_start_together_migrate_once(new_database):
    url = new_database(bare=True)
    await asyncio.gather(*(upgrade(address_of(url)) for _ in range(4)))
    assert rows_of(url, "SELECT count(*) FROM alembic_version") == [(1,)]


async def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 100)
    with pytest.raises(UnusableDatabase, match="not a database"):
        await upgrade(tmp_path / "notes")
