import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from importlib.resources import files

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.orm import Session

from migrations.upgrade import upgrade
from models.database import UnusableDatabase
from models.tables import GameRow, SeatRow


def run(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchall()


@pytest.fixture
def file(tmp_path):
    """An up-to-date database, with one game and its seat."""
    path = tmp_path / "new folder" / "100% games.db"
    upgrade(path)
    now = datetime(2030, 1, 1, tzinfo=UTC)
    with Session(create_engine(URL.create("sqlite", database=str(path)), poolclass=NullPool)) as session:
        session.add(
            GameRow(id=1, kind="empires", status="lobby", options={}, schedule="manual", created_at=now, version=1)
        )
        session.add(SeatRow(game_id=1, number=1, user_id=5, player="player"))
        session.commit()
    return path


@pytest.fixture
def next_release(tmp_path, file):
    def scripts_with(*steps):
        scripts = shutil.copytree(str(files("migrations")), tmp_path / "scripts")
        [(head,)] = run(file, "SELECT * FROM alembic_version")
        lines = ["import sqlalchemy as sa", "from alembic import op", f"revision, down_revision = 'next', {head!r}"]
        (scripts / "versions" / "next.py").write_text("\n".join([*lines, "def upgrade():", *(f"  {s}" for s in steps)]))
        return scripts

    return scripts_with


def test_the_migrations_build_what_the_models_describe(file, tmp_path):
    with create_engine(
        f"sqlite:///{shutil.copy(file, tmp_path / 'copy.db')}", poolclass=NullPool
    ).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), GameRow.metadata) == []
    # Alembic does not compare these.
    GameRow.metadata.create_all(create_engine(f"sqlite:///{tmp_path}/models.db", poolclass=NullPool))
    for mark in ("AUTOINCREMENT", "WITHOUT ROWID", "WHERE status IN"):
        query = f"SELECT name FROM sqlite_master WHERE sql LIKE '%{mark}%' ORDER BY name"
        assert run(file, query) == run(tmp_path / "models.db", query) != []


def test_rebuilding_a_table_keeps_its_children_and_is_backed_up_first(file, next_release):
    steps = ("with op.batch_alter_table('games', recreate='always') as games:", "  games.drop_column('outcome')")
    upgrade(file, next_release(*steps))
    assert run(file, "SELECT player FROM seats") == [("player",)]
    [backup] = file.parent.glob("*.backup")
    assert run(backup, "SELECT id, outcome FROM games") == [(1, None)]


@pytest.mark.parametrize("step", ["op.execute('DELETE FROM games')", "op.execute('nonsense')"])
def test_a_migration_that_fails_changes_nothing(file, next_release, step):
    scripts, before = next_release("op.drop_table('memos')", step), file.read_bytes()
    with pytest.raises(UnusableDatabase):
        upgrade(file, scripts)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("UPDATE alembic_version SET version_num = 'v999'", "newer Warroom"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(file, statement, reason):
    run(file, statement)
    before = file.read_bytes()
    with pytest.raises(UnusableDatabase, match=reason):
        upgrade(file)
    assert file.read_bytes() == before


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "notes").write_text("Not a database. " * 100)
    with pytest.raises(UnusableDatabase, match="not a database"):
        upgrade(tmp_path / "notes")
