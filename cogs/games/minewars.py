"""/minewars: MineWars' cog."""

from cogs.games.base import GameCog
from cogs.games.subcommands import group_of
from cogs.host import Host


class MineWars(GameCog):
    key = "minewars"
    group = group_of(key)


async def setup(bot: Host) -> None:
    await bot.add_cog(MineWars(bot))
