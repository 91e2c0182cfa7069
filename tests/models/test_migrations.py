import asyncio
import sqlite3
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine

from bot.engine.errors import Refusal
from bot.services.operations.backups.daily import DailyBackups
from bot.services.operations.backups.making import back_up
from bot.services.operations.backups.restoring import restore
from bot.services.operations.copying import copy_database
from bot.services.operations.shard_lease import take_charge
from bot.services.operations.shards import UNSHARDED
from bot.services.warroom import Warroom, system_clock
from migrations import revisions
from migrations.upgrade import upgrade
from models.addresses import address_of
from models.database import DatabaseInUse, UnusableDatabase
from models.tables import GameRow
from tests.support.databases import rows_of


async def with_a_game(url):
    async with await Warroom.open(url) as warroom:
        await warroom.lobby.start_at_once("empires", "seats=2")
    return url


@pytest.fixture
async def url(database_url):
    return await with_a_game(database_url)


async def no_backup(_):
    pass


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
    next_release(*steps)
    await upgrade(address_of(url))
    assert rows_of(url, "SELECT player FROM seats") == [("Player 1",), ("Player 2",)]
    [backup] = (tmp_path / "new folder").glob("*.backup")
    assert rows_of(f"sqlite:///{backup}", "SELECT id, outcome FROM games") == [(1, None)]
    assert {file.stat().st_mode & 0o777 for file in (backup, address_of(url))} == {0o600}


async def test_sqlite_is_not_migrated_if_its_backup_does_not_fit(tmp_path, next_release, monkeypatch):
    def fill_the_disk(_, copy):
        copy.write_text("Half of it")
        raise sqlite3.OperationalError("database or disk is full")

    url = await with_a_game(f"sqlite:///{tmp_path}/games.db")
    next_release("op.drop_table('memos')")
    monkeypatch.setattr("migrations.upgrade.duplicate", fill_the_disk)
    with pytest.raises(UnusableDatabase, match=r"no backup could be written .* disk is full"):
        await upgrade(address_of(url))
    assert rows_of(url, "SELECT * FROM memos") == [] and not list(tmp_path.glob("*backup*"))


@pytest.mark.postgres
async def test_postgresql_is_backed_up_first_and_the_old_release_can_go_back(
    url, next_release, new_database, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").touch()
    rows_of(url, "INSERT INTO users VALUES (812345678901234567, false)")
    before, scripts = contents(url), revisions.scripts
    next_release("op.drop_column('seats', 'player')")
    with pytest.raises(UnusableDatabase, match="Run the bot on it first"):
        await upgrade(address_of(url))
    with pytest.raises(Refusal, match=r"a backup first\. No backup was written .* Set BACKUP_DIR"):
        await upgrade(address_of(url), DailyBackups(url, tmp_path / "taken", 7).before_upgrade)
    assert contents(url) == before

    async with take_charge(url, UNSHARDED, DailyBackups(url, None, 7).before_upgrade):
        assert rows_of(url, "SELECT * FROM alembic_version") == [("v900",)]

    monkeypatch.setattr(revisions, "scripts", scripts)
    [backup] = tmp_path.glob("warroom.db.v*.backup")
    assert rows_of(f"sqlite:///{backup}", "SELECT * FROM sqlite_sequence WHERE name = 'users'") == []
    await restore(backup, back := new_database(bare=True), system_clock())
    changed = {table for table, rows in contents(back).items() if rows != before[table]}
    assert changed == {"games", "phases", "journal", "outbox", "memos"}  # By the new dice key, and the news of it.
    assert contents(back)["journal"][:-1] == before["journal"]


@pytest.mark.postgres
async def test_an_older_postgresql_can_be_backed_up_copied_and_restored_over(url, next_release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    next_release("op.create_index('sooner', 'games', ['due_at'])")
    assert await back_up(url, tmp_path / "old.db") == 1
    assert (await copy_database(url, "sqlite:///copy.db"))["seats"] == 2
    assert rows_of(url, "SELECT * FROM alembic_version") == [(revisions.known()[-2],)]
    kept = (await restore(tmp_path / "old.db", url, system_clock())).kept
    assert rows_of(f"sqlite:///{kept}", "SELECT * FROM alembic_version") == [(revisions.known()[-2],)]
    assert rows_of(url, "SELECT version_num, id FROM alembic_version, games") == [("v900", 1)]


def test_the_scripts_are_named_for_their_revisions(next_release):
    next_release("pass")
    scripts = ScriptDirectory(str(revisions.scripts())).walk_revisions()
    assert [script.revision for script in scripts][::-1] == revisions.known()


def test_alembic_is_not_loaded_for_a_database_that_is_up_to_date(empty_file):
    code = "import sys, migrations.upgrade as it; it.upgrade_file(it.Path(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, empty_file], text=True).split()
    assert "sqlalchemy" in loaded and "alembic" not in loaded


@pytest.mark.parametrize("step", ["op.execute('UPDATE seats SET game_id = 9')", "op.execute('nonsense')"])
async def test_a_migration_that_fails_changes_nothing(url, next_release, step):
    next_release("op.drop_table('memos')", step)
    before = contents(url)
    with pytest.raises(UnusableDatabase, match=r"cannot be used|would orphan"):
        await upgrade(address_of(url), no_backup)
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
    async with take_charge(url, UNSHARDED):
        next_release("op.drop_table('memos')")
        with pytest.raises(DatabaseInUse, match="older Warroom is running"):
            await upgrade(address_of(url), no_backup)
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
