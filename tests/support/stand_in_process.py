"""The bot as a child process, which can be stopped and started again on the same database."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.support.databases import readable, rows_of
from tests.support.stand_in import TOKEN

PATIENCE = 120
"""Seconds after which something has hung, however slow the machine."""
_ROOT = Path(__file__).parents[2]


class BotProcess:
    def __init__(self, stand_in, folder, sabotage="", *, url=None, name="", shards=None):
        """One of several has a `name`, and its `shards` as SHARD_IDS."""
        self.database, self.name = folder / "bot.db", name
        self.url = url or f"sqlite:///{self.database}"
        self.out, self.log = folder / f"out{name}.txt", folder / f"log{name}.txt"
        self._shards = {"SHARD_COUNT": str(len(stand_in.shards)), "SHARD_IDS": shards or ""}
        self.survivors = 0
        """How many times something outlived the bot."""
        self._stand_in = stand_in
        self._sabotage = sabotage
        self._process = None
        self._log_start = 0

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self._process and self._process.returncode is None:
            await self.stop(signal.SIGKILL)

    async def start(self, token=TOKEN):
        discord = self._stand_in
        discord.logged_in.clear()
        arguments = (discord.port, f"{token}.{self.name}", self.url, discord.epoch, discord.speed, self._sabotage)
        self._log_start = self.log.stat().st_size if self.log.exists() else 0
        self._process = await self._launch([*map(str, arguments)])

    async def _launch(self, arguments):
        with self.out.open("a") as out, self.log.open("a") as log:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.support.stand_in_launcher", *arguments),
                stdout=out,
                stderr=log,
                cwd=_ROOT,
                env=os.environ | self._shards,
                start_new_session=True,  # Whatever it starts is then in its process group.
            )

    async def connected(self):
        await self.until(self.is_connected)

    def is_connected(self):
        return self.name in self._stand_in.holders.values()

    async def logged(self, words):
        """Waits until the log has them, since the last start."""
        await self.until(lambda: words.encode() in self.log.read_bytes()[self._log_start :])

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition():
                assert self._process.returncode is None, f"The bot ended by itself:\n{self.log.read_text()[-3000:]}"
                await asyncio.sleep(0.01)

    @property
    def pid(self):
        return self._process.pid

    def send(self, signal_number):
        self._process.send_signal(signal_number)

    async def stop(self, signal_number=None):
        """Signals the bot alone, and returns its exit code."""
        if signal_number:
            self.send(signal_number)
        async with asyncio.timeout(PATIENCE):
            code = await self._process.wait()
            await self._look_for_survivors(self._process.pid)
            while self.is_connected():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return code

    async def _look_for_survivors(self, group):
        left = await outlived(group)
        self.survivors += left

    def rows(self, query, *values):
        if self.url.startswith("postgres"):
            return rows_of(self.url, query)
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True, timeout=PATIENCE)) as database:
            return readable(database.execute(query, values))

    def has_posted_all(self):
        return not self.rows("SELECT 1 FROM outbox")


async def outlived(group, seconds=3):
    """Whether any process of the group is still there after a while. If so, it is ended."""
    try:
        for _ in range(int(seconds * 20)):
            os.killpg(group, 0)
            await asyncio.sleep(0.05)
        os.killpg(group, signal.SIGKILL)
    except ProcessLookupError:
        return False
    return True
