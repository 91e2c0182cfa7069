"""Which servers the bot is in. One that is having an outage is still listed by Discord, as unavailable."""

from functools import partial

from bot.services.errors import log_fault
from cogs.host import Host


def _can_tell(bot: Host, server: int) -> bool:
    """Only for its own shards, and only while Discord's list of servers is whole."""
    return bot.is_ready() and bot.offline_since is None and bot.warroom.store.shards.own(server)


def is_absent(bot: Host, server: int) -> bool:
    return _can_tell(bot, server) and bot.get_guild(server) is None


async def note(bot: Host, server: int) -> None:
    if not _can_tell(bot, server):
        return
    try:
        for game_id in await bot.warroom.departures.note(server, present=not is_absent(bot, server)):
            bot.sender.retry_every_queue(game_id)
    except Exception as error:  # The hourly sweep tries again.
        log_fault(error, f"noting whether the bot is in server {server}")


async def note_all(bot: Host) -> None:
    """Catches up with what happened while the bot was away."""
    for server in await bot.warroom.departures.news({guild.id for guild in bot.guilds}, partial(_can_tell, bot)):
        await note(bot, server)
