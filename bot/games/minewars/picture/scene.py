"""What a picture shows, tile by tile, before anything is drawn."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from bot.games.minewars.content.geography import geography
from bot.games.minewars.content.terrain import CITY, DECOY, MINE, NO_ITEM, WALKABLE, WATER, Chart, Island
from bot.games.minewars.state import COLOURS
from bot.games.minewars.view import View


class Mark(Enum):
    """Each with its words in the legend."""

    MINE = "mine"
    DECOY = "decoy"
    CLEAR = "revealed: empty"
    FLAG = "your flag"
    TOWER = "watch tower"
    PROTECTED = "protected"
    BLAST = "explosion"
    LOST = "just lost"
    BANNED = "banned"


_ITEMS = {MINE: Mark.MINE, DECOY: Mark.DECOY}


class Tile(NamedTuple):
    kind: str
    owner: int = 0
    fog: bool = False
    digit: str = ""
    marks: tuple[Mark, ...] = ()


class Scene(NamedTuple):
    island: Island
    title: str
    tiles: dict[int, Tile]
    """By cell. Those that are left out look as they did at the start, under fog if there is any."""
    seat: int | None = None
    """Whose own map it is."""
    fog: bool = False
    sides: tuple[tuple[int, int], ...] = ()
    """Each seat, and how many cities it has. Before play there are none, and the regions' resources are shown."""

    def tile(self, cell: int) -> Tile:
        return self.tiles.get(cell) or Tile(self.island.kinds[cell], fog=self.fog)

    def touches_own(self, cell: int) -> bool:
        """5.2: whether it is land that lies next to the seat's own."""
        tile, around = self.tile(cell), geography(self.island).around[cell]
        ours = (self.tile(near) for near in around if self.tile(near).owner == self.seat)
        return tile.kind in WALKABLE and tile.owner != self.seat and any(near.kind in WALKABLE + CITY for near in ours)


def scene_of(view: View, cells: Iterable[int] | None = None) -> Scene:
    """Of the whole view, or of some cells."""
    seat = view.seat if view.round and not view.outcome else None
    fog = seat is not None
    marks, tiles = _marks(view), {}
    for cell in range(len(view.kinds)) if cells is None else cells:
        kind, hidden = view.kinds[cell], fog and not view.sight[cell]
        owner = int(view.owners[cell]) if view.owners[cell].isdigit() else 0
        changed = owner or cell in marks or kind != view.island.kinds[cell] or hidden != fog
        if changed and kind != WATER:
            tiles[cell] = Tile(kind, owner, hidden, view.digit(cell) if owner == seat else "", marks.get(cell, ()))
    return Scene(view.island, _title(view), tiles, seat, fog, tuple(view.cities.items()) if view.round else ())


def scene_of_chart(chart: Chart, title: str) -> Scene:
    """An island outside any game, with its items."""
    kinds = chart.island.kinds
    items = {cell: _ITEMS[item] for cell, item in enumerate(chart.items) if item != NO_ITEM}
    return Scene(chart.island, title, {cell: Tile(kinds[cell], marks=(mark,)) for cell, mark in items.items()})


def _marks(view: View) -> dict[int, tuple[Mark, ...]]:
    found = [(cell, _ITEMS[item]) for cell, item in enumerate(view.items) if item in _ITEMS]
    found += [(cell, Mark.TOWER) for cell in view.towers]
    found += [(cell, Mark.BLAST) for cell in view.blasts]
    if not view.round:
        found += [(geography(view.island).cities[number], Mark.BANNED) for number in view.banned]
    if not view.outcome:
        found += [(cell, Mark.PROTECTED) for cell in view.protected]
    if view.me and not view.outcome:
        noted = [(cell, _ITEMS.get(item, Mark.CLEAR)) for cell, item in view.me.revealed.items()]
        noted += [(cell, Mark.FLAG) for cell in view.me.flags]
        noted += [(cell, Mark.LOST) for cell in view.me.lost]
        found += [(cell, mark) for cell, mark in noted if not view.owns(cell)]
    marks: dict[int, tuple[Mark, ...]] = {}
    for cell, mark in found:
        marks[cell] = (*marks.get(cell, ()), mark)
    return marks


def _title(view: View) -> str:
    if view.outcome:
        winners = [COLOURS[seat] for seat in view.outcome.winners]
        return f"{winners[0]} wins" if len(winners) == 1 else "The game is over"
    if not view.round:
        return "Ban stage" if view.settings.bans == 1 else f"Ban {view.ballot} of {view.settings.bans}"
    return f"Round {view.round} of {view.settings.rounds}{', stunned' * view.stunned}"
