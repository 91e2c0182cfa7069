"""/game. Discord needs its subcommands in one cog, so each module here is a base of that cog."""

from cogs.game.archive import Archive
from cogs.game.bringing import Bringing
from cogs.game.challenge import Challenge
from cogs.game.lobby import Lobby
from cogs.game.replay import Replay
from cogs.game.seat import Seat
from cogs.host import Host


class Games(Lobby, Bringing, Challenge, Seat, Archive, Replay):
    pass


async def setup(bot: Host) -> None:
    await bot.add_cog(Games(bot))
