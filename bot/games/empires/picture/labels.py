"""What is written in a region: its signs, its name and its fleets, as large as its cell allows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from bot.drawing.cells import Cell
from bot.drawing.emblems import EMBLEMS
from bot.drawing.geometry import Box
from bot.drawing.palette import SPACE, WHITE
from bot.drawing.sprites import Sprite, icon, row, words
from bot.games.empires.orders import Attack, BuildFleet, Construct, Order, Rent
from bot.games.empires.picture import signs
from bot.games.empires.pieces import Construction, Force
from bot.games.empires.state import State, View

_GAP = 4


class Scale(NamedTuple):
    name: int
    signs: int
    fleets: int
    types: int
    """How many types of fleet share a chip; 0 for one chip with their total."""


# Tried in order. A crop lists in full whatever a crowded cell had to sum up.
_SCALES = (
    Scale(40, 36, 36, 2),
    Scale(40, 32, 32, 2),
    Scale(40, 32, 32, 1),
    Scale(36, 32, 32, 2),
    Scale(32, 28, 28, 2),
    Scale(32, 28, 28, 1),
    Scale(32, 24, 24, 2),
    *(Scale(32, size, size, 0) for size in (28, 24, 20, 16, 12)),
)


class Label(NamedTuple):
    rows: list[tuple[Sprite, Box]]
    scale: Scale


def label(view: View, draft: Sequence[Order], region: str, cell: Cell) -> Label:
    for scale in _SCALES:
        above = _signs(view.board, region, scale.signs)
        below = [*_fleets(view.board, region, scale), *_orders(view, draft, region, scale.fleets)]
        for name, top, bottom in product(_names(region, scale.name), _wraps(above, 2), _wraps(below, 4)):
            rows = [*top, *name, *bottom]
            if boxes := cell.fit([each.size for each in rows], _GAP):
                return Label(list(zip(rows, boxes, strict=True)), scale)
    raise ValueError(f"The layout leaves {region} too little room for its label")


def _names(region: str, size: int) -> Iterator[list[Sprite]]:
    yield [words(region, size, WHITE)]
    if " " in region:
        yield [words(part, size, WHITE) for part in region.rsplit(" ", 1)]


def _wraps(sprites: list[Sprite], most_rows: int) -> Iterator[list[Sprite]]:
    """The ways to share some sprites evenly among rows, fewest rows first."""
    if not sprites:
        yield []
    for count in range(1, min(most_rows, len(sprites)) + 1):
        cuts = [-(-len(sprites) * each // count) for each in range(count + 1)]
        yield [row(sprites[start:end], _GAP + 2) for start, end in pairwise(cuts)]


def _signs(board: State, region: str, size: int) -> list[Sprite]:
    found = [icon(signs.CORE, size * 3 // 2, WHITE)] if region == board.map.core else []
    holding = board.holdings.get(region)
    if holding:
        found.append(signs.emblem(board.factions[holding.owner].colour, size))
    found += [signs.home(faction.colour, size) for faction in board.factions.values() if faction.home == region]
    if holding:
        found += [signs.works(kind, holding.works[kind], size) for kind in signs.WORKS if kind in holding.works]
        found += [signs.coin(size)] if holding.rented else []
        found += [signs.breach(size)] if holding.breached else []
    return [*found, signs.battle(size)] if region in board.battles else found


def _fleets(board: State, region: str, scale: Scale) -> Iterator[Sprite]:
    for seat in board.present(region):
        colour, force = board.factions[seat].colour, board.force(seat, region)
        parts = [Force.of(count, kind) for kind, count in force.counts()]
        per_chip = scale.types or len(parts)
        for first in range(0, len(parts), per_chip):
            together = sum(parts[first : first + per_chip], Force())
            yield signs.fleets(colour, together, scale.fleets, by_type=scale.types > 0)


def _orders(view: View, draft: Sequence[Order], region: str, size: int) -> Iterator[Sprite]:
    small = size * 5 // 6
    built = []
    for order in draft:
        match order:
            case BuildFleet() if order.region == region:
                built.append(signs.FLEET[order.kind])
            case Construct(kind=Construction.TDA) if order.region == region and view.seat is not None:
                built.append(EMBLEMS[view.board.factions[view.seat].colour])
            case Construct(kind=Construction.TOWER | Construction.CSAA) if order.region == region:
                built.append(signs.WORKS[order.kind])
            case Attack() if order.region == region:
                yield signs.drafted(icon(signs.TARGET, size, SPACE), size)
            case Rent() if order.region == region:
                yield signs.drafted(signs.coin(small, SPACE), size, "+" if order.out else "−")
    if built:
        yield signs.drafted(row([icon(shape, small, SPACE) for shape in built], 3), size, "+")
