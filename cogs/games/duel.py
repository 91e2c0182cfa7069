"""/duel: Hex Duel's cog."""

from cogs.games.base import GameCog
from cogs.games.subcommands import group_of
from cogs.host import Host


class Duel(GameCog):
    key = "duel"
    group = group_of(key)


async def setup(bot: Host) -> None:
    await bot.add_cog(Duel(bot))
