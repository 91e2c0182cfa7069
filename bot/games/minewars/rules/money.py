"""Section 6: what things cost, and what land pays."""

from collections.abc import Sequence

from bot.games.minewars.content.island import DECOY, FERTILE, LAND, MINE, RESOURCES, Island, geography
from bot.games.minewars.state import State
from bot.games.minewars.state.view import View

CAPTURES, DEPLOYS, STRIKES, HARVESTS = 6, 3, 1, 1
"""How many a round."""
VOTES = 2
COINS_A_RESOURCE = 5
HARVEST = {LAND: 100, FERTILE: 250}
_ITEM_UNITS = {DECOY: 2, MINE: 3}
_SALE_PERCENT = {DECOY: 50, MINE: 75}


class Prices:
    """6.2: in coins, each rounded up."""

    def __init__(self, game: State | View) -> None:
        self._resources, self._regions = game.settings.resources, len(game.island.cities)
        self.start = self._coins(16)
        self.neutral_city = self._coins(10)
        self.reveal = self._coins(5)
        self.tower = self._coins(30)

    def _coins(self, units: int) -> int:
        return -(-units * self._resources // self._regions)

    @property
    def unit(self) -> str:
        return f"{self._resources / self._regions:,.2f}".rstrip("0").rstrip(".")

    def item(self, item: str) -> int:
        return self._coins(_ITEM_UNITS[item])

    def sale(self, item: str) -> int:
        """5.5."""
        return -(-self.item(item) * _SALE_PERCENT[item] // 100)

    def strike(self, tiles: int) -> int:
        return self._coins(1 + 2 * tiles)


def resources(island: Island, kinds: Sequence[str], owners: str, seat: int) -> dict[int, int]:
    """6.1: by city, the resources of the tiles in its region that its owner owns."""
    land, mark = geography(island), str(seat)
    found = {number: 0 for number, cell in land.cities.items() if owners[cell] == mark}
    cell = -1
    while (cell := owners.find(mark, cell + 1)) >= 0:
        if land.regions[cell] in found:
            found[land.regions[cell]] += RESOURCES[kinds[cell]]
    return found


def coins(amount: int) -> str:
    return "1 coin" if amount == 1 else f"{amount:,} coins"
