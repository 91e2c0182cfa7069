"""The first mines and decoys."""

from bot.games.minewars.content.chance import Chance
from bot.games.minewars.content.geography import geography
from bot.games.minewars.content.terrain import DECOY, MINE, NO_ITEM, WALKABLE, Chart, Island

ITEM_SHARE = 0.28
DECOY_SHARE = 0.22


def scatter(island: Island, chance: Chance) -> str:
    """2.5: on 28% of the land that is not next to a city, and 22% of them decoys."""
    land = geography(island)
    beside_a_city = {near for cell in land.cities.values() for near in land.around[cell]}
    free = [cell for cell, kind in enumerate(island.kinds) if kind in WALKABLE and cell not in beside_a_city]
    chosen = chance.shuffled(free)[: round(ITEM_SHARE * len(free))]
    decoys = round(DECOY_SHARE * len(chosen))
    items = [NO_ITEM] * len(island.kinds)
    for count, cell in enumerate(chosen):
        items[cell] = DECOY if count < decoys else MINE
    return "".join(items)


def stocked(chart: Chart, seed: int) -> Chart:
    """A hand-made island ready to play: with its own items, or else with scattered ones."""
    return chart if chart.items else Chart(chart.island, scatter(chart.island, Chance(f"items {seed}")))
