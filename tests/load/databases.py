"""A world's database, of either kind. Each keeps one connection, so that watching the bot costs next to nothing."""

import sqlite3

from models.addresses import address_of
from models.connecting import connect
from tests.load.processes import Family
from tests.support.databases import readable, rows_of


class Sqlite:
    server = None

    def __init__(self, folder):
        self.folder, self._file = folder, folder / "bot.db"
        self.url = f"sqlite:///{self._file}"
        self._connection = sqlite3.connect(self._file, isolation_level=None, timeout=60)
        self._connection.execute("PRAGMA foreign_keys=ON")

    async def rows(self, statement):
        return readable(self._connection.execute(statement))

    async def fill(self, statements):
        quick = ("PRAGMA journal_mode=OFF", "BEGIN", *statements, "COMMIT", "PRAGMA journal_mode=WAL")
        self._connection.executescript(";".join(quick))

    async def settle(self):
        """Or the bot's first commits would wait for the file to be written."""
        await self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def size(self):
        return self._file.stat().st_size

    async def drop(self):
        self._connection.close()
        self._file.unlink()


class Postgres:
    def __init__(self, folder, cluster):
        self.folder, self.url, self._cluster = folder, cluster.new_database(), cluster
        self.server = Family(int((cluster.folder / "data" / "postmaster.pid").read_text().split()[0]))
        self._connection = None

    async def rows(self, statement):
        self._connection = self._connection or await connect(address_of(self.url))
        return readable(await self._connection.fetch(statement))

    async def fill(self, statements):
        await self.rows("SET session_replication_role = replica")  # Foreign keys go unchecked.
        await self._connection.execute(";".join(statements))
        await self.rows("RESET session_replication_role")
        for table in ("games", "phases", "journal"):
            await self.rows(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")

    async def settle(self):
        """Or the server would catch up with all this during the trial."""
        await self.rows("VACUUM ANALYZE")
        await self.rows("CHECKPOINT")

    async def size(self):
        return (await self.rows("SELECT pg_database_size(current_database())"))[0][0]

    async def drop(self):
        if self._connection:
            await self._connection.close()
        self._cluster.drop(self.url)


def described(cluster):
    names = ("server_version", "fsync", "synchronous_commit", "shared_buffers")
    version, *values = (rows_of(cluster.url("postgres"), f"SHOW {name}")[0][0] for name in names)
    return f"PostgreSQL {version.split()[0]}, with {', '.join(map('{}={}'.format, names[1:], values))}."
