"""/war: the orders of Strategic Rules of War, as subcommands."""

from cogs.game_cog import GameCog
from cogs.host import Host


class War(GameCog):
    key = "war"


async def setup(bot: Host) -> None:
    await bot.add_cog(War(bot))
