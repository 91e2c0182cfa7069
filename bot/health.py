"""/healthz: 200 while the gateway, the database and the clock all work, and otherwise 503 and which does not."""

import asyncio
import os
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web

from bot.engine.errors import Refusal
from bot.services.errors import DatabaseAway, is_disk_full, log, log_fault
from bot.services.operations.backups.daily import DailyBackups
from bot.services.operations.health import try_reaching, try_writing
from bot.settings import Settings
from cogs.host import Host

RECONNECT_SECONDS = 60
"""Discord asks for a reconnection several times a day, and that is no fault."""
DATABASE_SECONDS = 5
TICK_SECONDS = 120
"""One tick resolves every game that is due, which can be thousands."""


class Finding(NamedTuple):
    ok: bool
    words: str


class Health:
    def __init__(self, database_url: str, backups: DailyBackups) -> None:
        self.bot: Host | None = None
        """None while this process waits for its shards."""
        self._url = database_url
        self._backups = backups
        self._probe: asyncio.Task[Finding] | None = None

    async def answer(self, _: web.Request) -> web.Response:
        bot = self.bot
        if bot is None:
            findings = {"database": await self._database()}
        elif bot.ticked_at is None:
            findings = {"gateway": Finding(False, "not logged in yet")}
        else:
            findings = {"database": await self._database(), "gateway": _gateway(bot), "clock": _clock(bot.ticked_at)}
        failing = [part for part, finding in findings.items() if not finding.ok]
        body = {"status": "failing" if failing else "ok" if bot else "standby", "failing": failing}
        body |= {part: finding.words for part, finding in findings.items()}
        if self._backups.trouble:  # Worth knowing, but no reason to restart the bot.
            body["backups"] = "the last daily one failed: see the log"
        return web.json_response(body, status=503 if failing else 200)

    async def close(self) -> None:
        if self._probe:
            await asyncio.wait([self._probe], timeout=1)

    async def _database(self) -> Finding:
        """One try at a time, however many ask, and never cancelled in mid-transaction."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._try_database())
        done, _ = await asyncio.wait([self._probe], timeout=DATABASE_SECONDS)
        return done.pop().result() if done else Finding(False, f"no answer in {DATABASE_SECONDS} seconds")

    async def _try_database(self) -> Finding:
        try:
            await (try_writing(self.bot.warroom.store) if self.bot else try_reaching(self._url))
        except Exception as error:
            if is_disk_full(error):
                return Finding(False, "the disk is full, or cannot be written to")
            if isinstance(error, DatabaseAway):
                return Finding(False, "out of reach")
            return Finding(False, f"see error {log_fault(error, 'checking the database')} in the log")
        return Finding(True, "ok")


def _gateway(bot: Host) -> Finding:
    if not bot.is_ready():
        return Finding(False, "not connected yet")
    if bot.offline_since is None:
        return Finding(True, "ok")
    seconds = time.perf_counter() - bot.offline_since
    return Finding(seconds < RECONNECT_SECONDS, f"reconnecting for {seconds:.0f} seconds")


def _clock(ticked_at: float) -> Finding:
    seconds = time.perf_counter() - ticked_at
    return Finding(True, "ok") if seconds < TICK_SECONDS else Finding(False, f"no tick for {seconds:.0f} seconds")


@asynccontextmanager
async def serving(health: Health, settings: Settings) -> AsyncIterator[None]:
    application = web.Application()
    application.router.add_get("/healthz", health.answer)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        if address := settings.health_address:
            await _listen(runner, *address, asked_for=bool(settings.health_host or settings.health_port))
        yield
    finally:
        await runner.cleanup()
        await health.close()


async def _listen(runner: web.AppRunner, host: str, port: int, *, asked_for: bool) -> None:
    """Unless the host chose the address, the bot would rather run without it than not run."""
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "no such address"
        problem = f"/healthz cannot be served on {host}, port {port}: {cause}."
        if asked_for:
            raise Refusal(f"{problem} Change HEALTH_HOST or HEALTH_PORT, or set HEALTH_PORT=off.") from None
        log.warning("%s The bot runs without it. To have it, set HEALTH_PORT to a free port.", problem)
