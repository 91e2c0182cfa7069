"""The Discord client."""

import asyncio
import hashlib
import json
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.games import registry
from bot.services import workers
from bot.services.courier import Courier
from bot.services.errors import log
from bot.services.limits import TooFast
from bot.services.store import Clock
from bot.services.warroom import Warroom
from cogs import permissions
from cogs.delivery import Delivery
from cogs.host import Host
from cogs.lanes import other_couriers
from cogs.replies import explain

# The clock comes last, since it may resolve a turn at once.
COGS = (
    "controls",
    "game",
    "orders",
    "suggestions",
    "mentions",
    "inbox",
    "board",
    "odds",
    "history",
    "gm",
    "press",
    "standings",
    "library",
    "settings",
    "help",
    *registry.GAMES,
    "clock",
)
_BAD_TOKEN = "Discord did not accept DISCORD_TOKEN. Get a new one in the developer portal, under Bot > Reset Token."
_ANSWER_SECONDS = 4

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.


class _Commands(app_commands.CommandTree[Host]):
    async def interaction_check(self, interaction: discord.Interaction[Host]) -> bool:
        try:
            if interaction.type is not discord.InteractionType.autocomplete:  # That is sent at every keystroke.
                self.client.rate_limit.count(interaction.user.id, self.client.clock())
        except TooFast as refusal:
            await explain(interaction, refusal, "limiting commands")
            return False
        return True

    async def on_error(self, interaction: discord.Interaction[Host], error: app_commands.AppCommandError) -> None:
        await explain(interaction, error, f"running /{interaction.command and interaction.command.qualified_name}")


class WarroomBot(Host):
    def __init__(self, database_url: str, clock: Clock | None = None) -> None:
        super().__init__(
            clock or (lambda: discord.utils.utcnow()),
            tree_cls=_Commands,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._database_url = database_url
        self._opened = False

    async def setup_hook(self) -> None:
        self.warroom = await Warroom.open(self._database_url, self.clock)
        self.courier = Courier(self.warroom.outbox, self.clock, Delivery(self), other_couriers(self))
        self._opened = True
        for name in COGS:
            await self.load_extension(f"cogs.{name}")
        self.warroom.store.on_post = self.courier.wake
        await self.courier.resume()
        await self._sync_commands()

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        """Work in hand gets a few seconds to finish, within the ten that Docker allows after SIGTERM."""
        if self._opened:
            async with self.warroom.store.database.writing():  # So that the clock stops between transactions.
                await self.remove_cog("Clock")
            await _finish_answering()
            await self.warroom.computers.close()
            await self.courier.close()
            workers.close()
        await super().close()
        if self._opened:
            await self.warroom.close()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord rations it."""
        tree = json.dumps([command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True)
        memo, digest = f"commands of {self.application_id}", hashlib.sha256(tree.encode()).hexdigest()
        if await self.warroom.store.recall(memo) != digest:
            await self.tree.sync()
            await self.warroom.store.remember(memo, digest)


async def _finish_answering() -> None:
    """discord.py keeps no list of the commands and events that it is handling, but it names their tasks."""
    others = asyncio.all_tasks() - {asyncio.current_task()}
    if handlers := [task for task in others if task.get_name().startswith(("CommandTree-invoker", "discord.py: on_"))]:
        _, stuck = await asyncio.wait(handlers, timeout=_ANSWER_SECONDS)
        for task in stuck:
            task.cancel()
        await asyncio.gather(*stuck, return_exceptions=True)


async def run(token: str, database_url: str) -> None:
    """Runs the bot until SIGTERM or Ctrl-C."""
    token = token.strip()
    if not token.isascii() or not token.isprintable() or len(token.split()) != 1:
        raise Refusal(_BAD_TOKEN)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    log.setLevel(logging.INFO)
    async with WarroomBot(database_url) as bot:
        serving = asyncio.create_task(_serve(bot, token))
        for stop in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows has no such handlers.
                asyncio.get_running_loop().add_signal_handler(stop, serving.cancel)
        with suppress(asyncio.CancelledError):
            await serving


async def _serve(bot: WarroomBot, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise Refusal(_BAD_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise Refusal(f"Could not log in to Discord: {' '.join(str(error).split())[:200] or 'no answer'}") from None
    link = permissions.invite_link(bot.application_id or 0)
    print(f"Logged in as {bot.user}. To add the bot to a server, open:\n{link}", flush=True)
    await bot.connect()
