from cogs.games.base import GameCog
from cogs.games.subcommands import group_of


class FortsCog(GameCog):
    key = "forts"
    group = group_of(key)


async def setup(bot):
    await bot.add_cog(FortsCog(bot))
