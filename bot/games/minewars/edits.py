"""A GM's edits. Each keeps the state's invariants, and each one's `str` is its canonical sentence."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine.errors import Illegal
from bot.engine.prose import listed
from bot.games.minewars.content.island import (
    CITY,
    CLUSTERED,
    ITEM_NAMES,
    KIND_NAMES,
    LAND,
    NO_ITEM,
    REGION_MARKS,
    WALKABLE,
    WATER,
    geography,
    patches,
)
from bot.games.minewars.rules import bans, territory
from bot.games.minewars.rules.board import NOBODY, Board
from bot.games.minewars.state import COLOURS, State, cell_of, name_of

MOST_COINS = 1_000_000_000
TOWER = "watch tower"


def _cell(state: State, name: str) -> int:
    if (cell := cell_of(state.island, name)) is None:
        raise Illegal(f"{name} is off the map, which runs from A1 to {name_of(state.island, len(state.kinds) - 1)}.")
    return cell


def _land(state: State, name: str) -> int:
    cell = _cell(state, name)
    if state.kinds[cell] not in WALKABLE:
        raise Illegal(f"{name} is not land: its kind is {KIND_NAMES[state.kinds[cell]]}.")
    return cell


def _check_playing(state: State, seat: int) -> None:
    if seat not in state.playing:
        raise Illegal(
            f"{COLOURS[seat]} is not in the game, which has {listed(map(COLOURS.__getitem__, state.playing))}."
        )


def _settled(board: Board) -> State:
    board.shrunk += board.playing
    territory.settle(board)
    return board.state()


@dataclass(frozen=True)
class SetKind:
    tile: str
    kind: str

    def __str__(self) -> str:
        return f"Set {self.tile} to {KIND_NAMES[self.kind]}"

    def apply(self, state: State) -> State:
        cell = _cell(state, self.tile)
        if state.kinds[cell] == CITY:
            raise Illegal(f"{self.tile} is a city, and cities stay where they are.", "3.1")
        reshapes = state.kinds[cell] not in WALKABLE or self.kind not in WALKABLE
        board = Board(self._reshaped(state, cell) if reshapes else state)
        board.kinds[cell] = self.kind
        if reshapes:
            board.give(cell, NOBODY)
            board.items[cell] = NO_ITEM
            board.towers.discard(cell)
            for seat in board.players:
                board.unmark(cell, seat)
        return _settled(board)

    def _reshaped(self, state: State, cell: int) -> State:
        """Water and clusters are part of the island itself."""
        island, land = state.island, geography(state.island)
        around = land.around[cell]
        if any(state.kinds[near] == CITY for near in around):
            raise Illegal("All six neighbours of a city are land.", "2.4")
        row, column = divmod(cell, island.field.columns)
        if row in (0, island.field.rows - 1) or column in (0, island.field.columns - 1):
            raise Illegal("The edge of the map stays water.", "2.2")
        kinds, regions = list(island.kinds), list(island.regions)
        kinds[cell] = LAND if self.kind in WALKABLE else self.kind
        region = land.regions[cell] or max(land.regions[near] for near in around)
        regions[cell] = REGION_MARKS[0 if self.kind == WATER else region]
        for passable in (WALKABLE, WALKABLE + CLUSTERED + CITY):
            if len(patches(land.around, (at for at, kind in enumerate(kinds) if kind in passable))) > 1:
                raise Illegal("The island would no longer be in one piece.", "2.2")
        return replace(state, island=replace(island, kinds="".join(kinds), regions="".join(regions)))


@dataclass(frozen=True)
class SetOwner:
    place: str
    """A tile, or a city's name. A city comes with its six neighbours."""
    seat: int

    def __str__(self) -> str:
        return f"Give {self.place} to {COLOURS.get(self.seat, 'nobody')}"

    def apply(self, state: State) -> State:
        if not state.round:
            raise Illegal("Nobody owns anything until the bans are over.", "4.4")
        if self.seat:
            _check_playing(state, self.seat)
        board = Board(state)
        city = next((city for city in state.island.cities if self.place in (city.name, city.place.name)), None)
        cell = board.land.cities[city.number] if city else _land(state, self.place)
        if city and self.seat:
            bans.found(board, self.seat, city.number)
        board.give(cell, self.seat)
        if homeless := [COLOURS[seat] for seat in board.playing if not board.cities_of(seat)]:
            raise Illegal(f"That is the last city of {homeless[0]}. To put a player out, remove the seat.", "5.9")
        after = _settled(board)
        if board.owner(cell) != self.seat:
            raise Illegal(
                f"{self.place} would be cut off in a foreign region. Give the tiles that lead to it first.", "5.8"
            )
        return after


@dataclass(frozen=True)
class SetItem:
    tile: str
    thing: str
    """An item, NO_ITEM or TOWER. Whatever was there goes."""

    def __str__(self) -> str:
        if self.thing == NO_ITEM:
            return f"Clear {self.tile}"
        return f"Put a {ITEM_NAMES.get(self.thing, TOWER)} at {self.tile}"

    def apply(self, state: State) -> State:
        board, cell = Board(state), _land(state, self.tile)
        board.items[cell] = NO_ITEM if self.thing == TOWER else self.thing
        (board.towers.add if self.thing == TOWER else board.towers.discard)(cell)
        return board.state()


@dataclass(frozen=True)
class ClearItems:
    def __str__(self) -> str:
        return "Clear all items"

    def apply(self, state: State) -> State:
        return replace(state, items=NO_ITEM * len(state.items))


@dataclass(frozen=True)
class SetPurse:
    seat: int
    amount: int

    def __str__(self) -> str:
        return f"Set {COLOURS[self.seat]}'s purse to {self.amount}"

    def apply(self, state: State) -> State:
        _check_playing(state, self.seat)
        if not 0 <= self.amount <= MOST_COINS:
            raise Illegal(f"A purse holds from 0 to {MOST_COINS:,} coins.")
        return replace(state, players=state.players | {self.seat: replace(state.players[self.seat], purse=self.amount)})


@dataclass(frozen=True)
class LiftStun:
    seat: int

    def __str__(self) -> str:
        return f"Lift {COLOURS[self.seat]}'s stun"

    def apply(self, state: State) -> State:
        _check_playing(state, self.seat)
        if not state.stunned(self.seat):
            raise Illegal(f"{COLOURS[self.seat]} is not stunned.")
        return replace(state, players=state.players | {self.seat: replace(state.players[self.seat], stunned_through=0)})


Edit = SetKind | SetOwner | SetItem | ClearItems | SetPurse | LiftStun
