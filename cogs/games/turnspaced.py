"""/turnspaced: Turn Spaced's cog."""

from cogs.games.squares import SquaresCog
from cogs.host import Host


class TurnSpaced(SquaresCog):
    key = "turnspaced"
    group = SquaresCog.group_of(key)


async def setup(bot: Host) -> None:
    await bot.add_cog(TurnSpaced(bot))
