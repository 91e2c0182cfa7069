"""The tiles that a seat can act on next."""

from collections.abc import Iterable

from bot.games.minewars.content.island import WALKABLE, geography
from bot.games.minewars.state import layers
from bot.games.minewars.state.view import View


def own_land(view: View) -> list[int]:
    own = layers.where(view.owners, str(view.seat))
    return layers.as_cells(view.island.field, own & layers.where(view.kinds, WALKABLE))


def frontier(view: View) -> list[int]:
    """The land of others, and of nobody, next to the seat's tiles."""
    field, own = view.island.field, layers.where(view.owners, str(view.seat))
    return layers.as_cells(field, layers.widened(field, own) & ~own & layers.where(view.kinds, WALKABLE))


def in_sight(view: View) -> list[int]:
    """The land in sight that is not the seat's."""
    foreign = layers.where(view.kinds, WALKABLE) & ~layers.where(view.owners, str(view.seat))
    return layers.as_cells(view.island.field, int.from_bytes(view.sight, "little") & foreign)


def nearest_first(view: View, cells: Iterable[int]) -> list[int]:
    """To where the seat last acted."""
    places = geography(view.island).places
    here = places[view.me.last or 0] if view.me else places[0]
    return sorted(cells, key=lambda cell: here.distance(places[cell]))
