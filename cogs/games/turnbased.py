"""/turnbased: Turn Based's cog."""

from cogs.games.squares import SquaresCog
from cogs.host import Host


class TurnBased(SquaresCog):
    key = "turnbased"
    group = SquaresCog.group_of(key)


async def setup(bot: Host) -> None:
    await bot.add_cog(TurnBased(bot))
