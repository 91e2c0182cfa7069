"""What runs beside the bot for its host: the health check and the daily backup."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from bot.health import Health, serving
from bot.services.operations.backups.daily import DailyBackups
from bot.services.operations.erasure import ledger
from bot.settings import Settings
from cogs.host import Host

BACKUP_LOOK_SECONDS = 3600


class Upkeep:
    def __init__(self, database_url: str, settings: Settings) -> None:
        self._address = settings.health
        self.backups = DailyBackups(database_url, settings.backup_folder, settings.backups_kept)
        self._health = Health(database_url, self.backups)

    def listening(self) -> AbstractAsyncContextManager[None]:
        """For the life of the process, so that a standby answers too."""
        return serving(self._health, self._address)

    @asynccontextmanager
    async def tending(self, bot: Host) -> AsyncIterator[None]:
        self._health.bot, backing_up = bot, asyncio.create_task(self._back_up_daily(bot))
        try:
            yield
        finally:
            self._health.bot = None
            backing_up.cancel()
            await asyncio.wait([backing_up])

    async def _back_up_daily(self, bot: Host) -> None:
        await bot.wait_until_ready()
        while bot.warroom.store.shards.own(None):  # One process does it for all.
            await self.backups.attend(bot.clock().date())
            await ledger.update_copies(bot.warroom.store)  # A folder may have been out of reach, or another's.
            await asyncio.sleep(BACKUP_LOOK_SECONDS)
