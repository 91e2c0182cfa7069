"""The Discord client."""

import asyncio
import gc
import logging
import pkgutil
import signal
import ssl
import sys
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import ModuleType

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

import cogs
from bot.engine.errors import Refusal
from bot.health import Health, serving
from bot.logs import start_logging
from bot.services.delivery.sender import Sender
from bot.services.errors import DatabaseAway
from bot.services.library.first_maps import draw_ahead
from bot.services.operations.backups.daily import DailyBackups
from bot.services.operations.erasure import ledger
from bot.services.operations.shard_lease import ShardLease, take_charge
from bot.services.operations.shards import UNSHARDED, Shards
from bot.services.store.transactions import Clock
from bot.services.warroom import Warroom
from bot.services.workers import drawing, pool
from bot.settings import Settings
from cogs.controls import acknowledge
from cogs.host import Host
from cogs.replies import explain
from cogs.server import permissions
from cogs.server.syncing import sync_commands
from cogs.tasks.delivery import Delivery, other_senders

_BAD_TOKEN = "Discord did not accept DISCORD_TOKEN. Get a new one in the developer portal, under Bot > Reset Token."
_ANSWER_SECONDS = 4
_POSTS_A_SECOND = 40
"""Discord allows a bot 50 requests, in all its processes. The rest are for answering mentions and DMs."""
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.
# discord.py logs a traceback for each autocomplete that an outage cuts short, and has no hook for it.
logging.getLogger("discord.app_commands.tree").addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], DatabaseAway))
)
BACKUP_LOOK_SECONDS = 3600


class _Commands(app_commands.CommandTree[Host]):
    async def interaction_check(self, interaction: discord.Interaction[Host]) -> bool:
        self.client.note_work(interaction.created_at)
        if interaction.type is discord.InteractionType.autocomplete:  # It comes at every keystroke, and is not counted.
            if not (available := self.client.warroom.store.database.available):
                await interaction.response.autocomplete([])
            return available
        try:
            self.client.rate_limit.count(interaction.user.id, self.client.clock())
            await acknowledge(interaction, _name(interaction))
        except Exception as error:  # The tree's own handler gets only the errors of commands.
            await explain(interaction, error, f"acknowledging {_name(interaction)}")
            return False
        return True

    async def on_error(self, interaction: discord.Interaction[Host], error: app_commands.AppCommandError) -> None:
        await explain(interaction, error, f"running {_name(interaction)}")


def _name(interaction: discord.Interaction[Host]) -> str:
    return f"/{interaction.command and interaction.command.qualified_name}"


def _extensions() -> list[ModuleType]:
    """Every module under `cogs` that has a `setup`. The tasks come last, since the clock may resolve a turn at once."""
    names = [found.name for found in pkgutil.walk_packages(cogs.__path__, "cogs.")]
    modules = map(import_module, sorted(names, key=lambda name: name.startswith("cogs.tasks.")))
    return [module for module in modules if hasattr(module, "setup")]


class WarroomBot(Host):
    def __init__(
        self,
        database_url: str,
        clock: Clock | None = None,
        lease: ShardLease | None = None,
        posts_a_second: int | None = None,
    ) -> None:
        shards = lease.shards if lease else UNSHARDED
        super().__init__(
            clock or (lambda: discord.utils.utcnow()),
            tree_cls=_Commands,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **({"shard_count": shards.total, "shard_ids": shards.ids} if shards.total > 1 else {}),
        )
        self._database_url = database_url
        self._lease = lease
        self._posts_a_second = posts_a_second
        self._opened = False

    async def setup_hook(self) -> None:
        self.warroom = await Warroom.open(self._database_url, self.clock, self._lease)
        self.sender = Sender(self.warroom.outbox, self.clock, Delivery(self), other_senders(self), self._posts_a_second)
        self._opened = True
        for extension in _extensions():
            await extension.setup(self)
        self.warroom.store.on_post = self.sender.wake
        self.warroom.store.on_other_queues = self.sender.wake_others
        if self._lease:
            self._lease.on_return = self.sender.retry_waiting
        await self.warroom.votes.resume()
        await self.sender.resume()
        if self.warroom.store.shards.own(None):  # One process does it for all.
            await sync_commands(self.tree)

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        """Work in hand gets a few seconds to finish, within the ten that Docker allows after SIGTERM."""
        if self._opened:
            async with self.warroom.store.database.safe_to_cancel():
                await self.remove_cog("Clock")
                await self.remove_cog("Retention")
            await self._finish_answering()
            await self.warroom.computers.close()
            await self.sender.close()
            pool.close()
        await super().close()
        if self._opened:
            await self.warroom.close()

    async def _finish_answering(self) -> None:
        if handlers := set(self.handlers) - {asyncio.current_task()}:
            _, stuck = await asyncio.wait(handlers, timeout=_ANSWER_SECONDS)
            for task in stuck:
                task.cancel()
            await asyncio.gather(*stuck, return_exceptions=True)


class _ShardedBot(WarroomBot, commands.AutoShardedBot):
    pass


class Upkeep:
    """What runs beside the bot for its host: the health check and the daily backup."""

    def __init__(self, database_url: str, settings: Settings) -> None:
        self._settings = settings
        self.backups = DailyBackups(database_url, settings.backup_folder, settings.backup_keep)
        self._health = Health(database_url, self.backups)

    def listening(self) -> AbstractAsyncContextManager[None]:
        """For the life of the process, so that a standby answers too."""
        return serving(self._health, self._settings)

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


async def run(token: str, database_url: str, shards: Shards, settings: Settings) -> None:
    """Runs the bot until SIGTERM or Ctrl-C."""
    token = token.strip()
    if not token.isascii() or not token.isprintable() or len(token.split()) != 1:
        raise Refusal(_BAD_TOKEN)
    start_logging(token)
    working = asyncio.create_task(_work(token, database_url, shards, Upkeep(database_url, settings)))
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(stop, lambda: working.cancelling() or working.cancel())
    gc.freeze()  # What has been imported stays for good, and walking it would stall every full collection.
    gc.set_threshold(10_000)  # At the usual 700, every order sets off collections, which find next to nothing.
    with suppress(asyncio.CancelledError), drawing.own_process():
        await working


async def _work(token: str, database_url: str, shards: Shards, upkeep: Upkeep) -> None:
    """It is on Discord only while it has its shards, and waits for them again if another process takes them."""
    client = _ShardedBot if shards.total > 1 else WarroomBot
    share = max(1, _POSTS_A_SECOND * len(shards.ids) // shards.total)
    async with upkeep.listening():
        while True:
            async with (
                take_charge(database_url, shards, upkeep.backups.before_upgrade) as lease,
                client(database_url, lease=lease, posts_a_second=share) as bot,
                upkeep.tending(bot),
            ):
                if await lease.run(_serve(bot, token)):
                    return


async def _serve(bot: WarroomBot, token: str) -> None:
    try:
        await bot.login(token)
    except DatabaseAway as error:
        raise Refusal(f"The database was lost during start-up: {error}.") from None
    except discord.LoginFailure:
        raise Refusal(_BAD_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise Refusal(f"Could not log in to Discord: {_cause(error)}") from None
    link = permissions.invite_link(bot.application_id or 0)
    print(f"Logged in as {bot.user}. To add the bot to a server, open:\n{link}", flush=True)
    drawing_ahead = asyncio.create_task(draw_ahead(bot.warroom.store))
    try:
        await bot.connect()
    finally:
        drawing_ahead.cancel()
        await asyncio.wait([drawing_ahead])


def _cause(error: Exception) -> str:
    if not isinstance(error, aiohttp.ClientConnectorCertificateError) or _has_certificates():
        return " ".join(str(error).split())[:200] or "no answer"
    folder = f"/Applications/Python {sys.version_info.major}.{sys.version_info.minor}"
    remedy = (
        f'If it came from python.org, open "{folder}/Install Certificates.command"'
        if sys.platform == "darwin"
        else "Install the system's ca-certificates package, or set SSL_CERT_FILE to a file of them"
    )
    return f"this Python has no certificates to check Discord's against. {remedy}. Then start the bot again."


def _has_certificates() -> bool:
    """Those in a folder are loaded only when needed, so they are not in the count."""
    folder = ssl.get_default_verify_paths().capath
    return bool(ssl.create_default_context().cert_store_stats()["x509"] or (folder and any(Path(folder).iterdir())))
