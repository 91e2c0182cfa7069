"""/gm. Discord needs its subcommands in one cog, so each module here is a base of that cog."""

from cogs.gm.archive import Archive
from cogs.gm.board import Board
from cogs.gm.people import People
from cogs.gm.place import Place
from cogs.gm.press import PressSwitch
from cogs.gm.timing import Timing
from cogs.host import Host


class GameMaster(Board, Timing, People, Place, PressSwitch, Archive):
    pass


async def setup(bot: Host) -> None:
    await bot.add_cog(GameMaster(bot))
