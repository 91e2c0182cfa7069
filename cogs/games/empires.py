"""/empires: Space Empires' cog."""

from cogs.games.base import GameCog
from cogs.games.subcommands import group_of
from cogs.host import Host


class Empires(GameCog):
    key = "empires"
    group = group_of(key)


async def setup(bot: Host) -> None:
    await bot.add_cog(Empires(bot))
