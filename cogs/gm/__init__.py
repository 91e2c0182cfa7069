"""/gm. Discord needs its subcommands in one cog, so each module here is a base of that cog."""

from cogs.gm.admin import Admin
from cogs.gm.board import Board
from cogs.gm.people import People
from cogs.gm.time_controls import TimeControls
from cogs.host import Host


class GameMaster(Board, TimeControls, People, Admin):
    pass


async def setup(bot: Host) -> None:
    await bot.add_cog(GameMaster(bot))
