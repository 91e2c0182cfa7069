"""One picture of a region map, for every game that has one. A game adds its own signs."""

from bot.boards.regions import RegionMap
from bot.drawing.regions.land import land_of
from bot.drawing.regions.network import network_of
from bot.drawing.regions.painted import painted_of
from bot.drawing.regions.picture import Ground


def ground_of(map: RegionMap) -> Ground:
    """Its maker's painting; or else land, if it has terrain; or else cards and lanes among stars."""
    if map.painting:
        return painted_of(map)
    return land_of(map) if any(region.terrain for region in map.regions) else network_of(map)
