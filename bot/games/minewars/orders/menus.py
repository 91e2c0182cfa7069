"""Cuts a long frontier into stretches that each fit one close-up, so that all of it can be seen by tapping."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.prose import listed, shortened
from bot.games.minewars.content.island import geography
from bot.games.minewars.state import COLOURS, name_of
from bot.games.minewars.state.view import View

MENU = "Look elsewhere"
_COLUMNS, _ROWS = 3, 2
"""How far from the middle of a close-up a tile can be, and still have its neighbours in it."""


class Front(NamedTuple):
    middle: int
    """A tile of the seat's own: the picture rings it, and a ring on any other would look like advice."""
    cells: list[int]


def fronts(view: View, edge: Sequence[int]) -> list[Front]:
    """In the order of `edge`, but those where land was just lost come first."""
    assert view.me
    around, lost = geography(view.island).around, view.me.lost
    border = {near for cell in edge for near in around[cell] if view.owns(near)}
    left, found = set(edge), []
    for cell in sorted(edge, key=lambda cell: cell not in lost):
        if cell in left:
            middles = (near for near in _in_reach(view, cell) if near in border)
            offers = (Front(near, [other for other in _in_reach(view, near) if other in left]) for near in middles)
            found.append(max(offers, key=lambda front: len(front.cells)))
            left.difference_update(found[-1].cells)
    return found


def in_one_picture(view: View, middle: int, cells: Sequence[int]) -> bool:
    return set(_in_reach(view, middle)).issuperset(cells)


def _in_reach(view: View, cell: int) -> Iterator[int]:
    """Column by column, so that names come in their order."""
    columns, rows = view.island.field
    row, column = divmod(cell, columns)
    for across in range(max(0, column - _COLUMNS), min(columns, column + _COLUMNS + 1)):
        for down in range(max(0, row - _ROWS), min(rows, row + _ROWS + 1)):
            yield down * columns + across


def title(view: View, front: Front) -> str:
    """As in "K12 · Tarn region · facing Red · land just lost". `middle_of` reads it."""
    assert view.me
    city = view.island.cities[geography(view.island).regions[front.middle] - 1]
    facts = [name_of(view.island, front.middle), f"{shortened(city.name, 20)} region"]
    owners = {view.owners[cell] for cell in front.cells}
    if rivals := [colour for seat, colour in COLOURS.items() if str(seat) in owners]:
        facts.append(f"facing {listed(rivals)}")
    if any(cell in view.me.lost for cell in front.cells):
        facts.append("land just lost")
    return " · ".join(facts)


def middle_of(title: str) -> str:
    return title.split()[0]
