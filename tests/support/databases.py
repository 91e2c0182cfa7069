"""A throwaway PostgreSQL cluster on loopback, and plain SQL on either kind of database."""

import asyncio
import os
import secrets
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from migrations.upgrade import upgrade
from models.addresses import Postgres, address_of
from models.connecting import connect

HOST = "127.0.0.1"
_QUICK = "fsync=off\nfull_page_writes=off\nshared_buffers=32MB\nautovacuum=off\njit=off\n"


def rows_of(url, statement):
    """As tuples, with times as SQLite gives them."""
    if isinstance(address := address_of(url), Postgres):
        found = _beside_any_loop(_fetch(address, statement))
        return readable([str(value) if hasattr(value, "isoformat") else value for value in row] for row in found)
    with closing(sqlite3.connect(address, timeout=60)) as database, database:
        return readable(database.execute(statement))


def readable(rows):
    """With whatever is compressed unpacked, so that a search of them misses nothing."""

    def plain(value):
        with suppress(zlib.error, TypeError):
            return zlib.decompress(value)
        return value

    return [tuple(map(plain, row)) for row in rows]


async def _fetch(address, statement):
    connection = await connect(address)
    try:
        return await connection.fetch(statement)
    finally:
        await connection.close()


def _beside_any_loop(work):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()


def free_port():
    with socket.create_server((HOST, 0)) as taken:
        return taken.getsockname()[1]


def _programs():
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    found = shutil.which("initdb") or (debian and debian[-1])
    assert found, "These tests need PostgreSQL's server. On Debian: apt-get install postgresql"
    return Path(found).resolve().parent


class Cluster:
    """Unless it is `durable`, it never syncs to disk: the tests stop the server, and not the machine."""

    def __init__(self, durable=False):
        self.port, self.password = free_port(), secrets.token_hex(8)
        self._settings = "" if durable else _QUICK
        # /tmp may be in memory, where a commit costs nothing.
        self.folder = Path(tempfile.mkdtemp(prefix="warroom-postgres-", dir="/var/tmp" if durable else None))
        self._owner = "postgres" if os.geteuid() == 0 else None  # The server refuses to run as root.
        self._numbers = count(1)

    def __enter__(self):
        (self.folder / "password").write_text(self.password)
        for path in (self.folder, self.folder / "password") if self._owner else ():
            shutil.chown(path, self._owner)
        # A collation like a host's, and unlike SQLite's, shows up a query that depends on one.
        collation = ("--locale=C", "--locale-provider=icu", "--icu-locale=en-US", "--encoding=UTF8")
        self._run("initdb", "--no-sync", "--username=warroom", "--pwfile=password", "--auth=password", *collation)
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses='{HOST}'\nport={self.port}\nunix_socket_directories=''\n")
            settings.write(self._settings)
        self.start()
        try:
            rows_of(self.url("postgres"), "CREATE DATABASE migrated")
            _beside_any_loop(upgrade(address_of(self.url("migrated"))))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgresql://warroom:{self.password}@{HOST}:{self.port}/{database}"

    def new_database(self, bare=False):
        name, template = f"test{next(self._numbers)}", "template0" if bare else "migrated"
        rows_of(self.url("postgres"), f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        return self.url(name)

    def drop(self, url):
        rows_of(self.url("postgres"), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log.txt")

    def stop(self, mode="fast"):
        """`immediate` is a crash."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def _run(self, program, *arguments):
        command = [_programs() / program, *arguments, "--pgdata=data"]
        done = subprocess.run(command, cwd=self.folder, user=self._owner, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
