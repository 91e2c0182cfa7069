"""A game as it is stored. It holds no secrets: only drafts are hidden."""

from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.boards.squares import Block, Cell, Way
from bot.engine.contract import Outcome
from bot.engine.figures import Figures, FigureTable
from bot.games.squares.content.board import Area, Board, Ground, area, name_of
from bot.games.squares.content.kinds import Kind, Roster, Stats

SEATS = (1, 2)
NAMES = {1: "Blue", 2: "Red"}
FIGURES = {False: FigureTable.shipped("turnbased/figures.toml"), True: FigureTable.shipped("turnspaced/figures.toml")}
"""By whether the game is Turn Spaced."""


def rival(seat: int) -> int:
    return 3 - seat


@lru_cache(maxsize=8192)
def body(head: Cell, facing: Way, width: int, length: int) -> Area:
    """The cells that a unit would fill; none, if it would stick out of the largest board."""
    cells = area(Block.behind(head, facing, width, length).cells)
    return cells if cells.bit_count() == width * length else 0


class Unit(Struct, frozen=True):
    label: str
    seat: int
    kind: Kind
    cell: Cell
    """Its front left cell, which carries its label."""
    facing: Way
    health: int

    def __str__(self) -> str:
        return f"{self.label} {self.kind.name}"

    @property
    def placed(self) -> str:
        return f"{self} at {name_of(self.cell)}"

    @property
    def block(self) -> Block:
        return Block.behind(self.cell, self.facing, self.kind.width, self.kind.length)

    @property
    def body(self) -> Area:
        return body(self.cell, self.facing, self.kind.width, self.kind.length)

    def towards(self, way: Way) -> Stats:
        """The stats of the side that faces this way."""
        return self.kind.side(way - self.facing)

    def at(self, cell: Cell) -> "Unit":
        return replace(self, cell=cell)


class Recruit(Struct, frozen=True):
    """A unit that is picked, and not yet deployed."""

    label: str
    kind: Kind

    def __str__(self) -> str:
        return f"{self.label} {self.kind.name}"


class Player(Struct, frozen=True, omit_defaults=True):
    roster: Roster | None = None
    """Their own units, if they brought any (1.10)."""
    recruits: tuple[Recruit, ...] = ()
    automatic: bool = False
    """They left the rest of the set-up to the bot."""
    edge: Way | None = None
    count: int = 0
    withdrawn: bool = False


class Trail(Struct, frozen=True):
    seat: int
    path: tuple[Cell, ...]


class Hit(Struct, frozen=True):
    seat: int
    origin: Cell
    target: Cell
    damage: int
    destroyed: bool


class Stage(StrEnum):
    PICK = "pick"
    EDGE = "edge"
    DEPLOY = "deploy"
    PLAY = "play"


class Settings(Struct, frozen=True):
    spaced: bool
    """True for Turn Spaced."""
    board: Board
    roster: Roster
    units: int
    budget: int
    turns: int
    first: int
    flipped: tuple[str, ...] = ()
    """The options that the bot flipped for (1.1)."""


class State(Struct, frozen=True):
    settings: Settings
    players: tuple[Player, Player]
    active: int
    stage: Stage = Stage.PICK
    turn: int = 1
    """Both players have a turn of each number."""
    quiet: int = 0
    """The turns since the last damage, of both players together."""
    units: tuple[Unit, ...] = ()
    trails: tuple[Trail, ...] = ()
    hits: tuple[Hit, ...] = ()
    """With `trails`, what the last turn did, for the picture."""
    outcome: Outcome | None = None
    house_rules: dict[str, int] = {}

    @property
    def figures(self) -> Figures:
        return FIGURES[self.settings.spaced].under(self.house_rules)

    @property
    def ground(self) -> Ground:
        return self.settings.board.ground

    @property
    def noun(self) -> str:
        return "fleet" if self.settings.spaced else "unit"

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, **changes: object) -> "State":
        blue, red = (replace(self.player(each), **changes) if each == seat else self.player(each) for each in SEATS)
        return replace(self, players=(blue, red))

    def roster(self, seat: int) -> Roster:
        return self.player(seat).roster or self.settings.roster

    def units_of(self, seat: int) -> list[Unit]:
        return [unit for unit in self.units if unit.seat == seat]

    def unit(self, label: str) -> Unit | None:
        for unit in self.units:
            if unit.label == label:
                return unit
        return None

    def unit_at(self, cell: Cell) -> Unit | None:
        there = area([cell])
        return next((unit for unit in self.units if unit.body & there), None)

    def with_unit(self, changed: Unit) -> "State":
        """1.7: a unit at 0 health is removed."""
        units = (changed if unit.label == changed.label else unit for unit in self.units)
        return replace(self, units=tuple(unit for unit in units if unit.health > 0))

    def on_point(self, seat: int) -> bool:
        point = self.settings.board.ground.point
        return any(unit.seat == seat and unit.body & point for unit in self.units)

    def holds_point(self, seat: int) -> bool:
        return self.on_point(seat) and not self.on_point(rival(seat))

    def supposing_turn_of(self, seat: int) -> "State":
        """The same position with a whole turn ahead of this seat, for asking what could be done in it."""
        return replace(self, active=seat, turn=max(self.turn, 2), outcome=None)

    @property
    def labels(self) -> list[str]:
        return [unit.label for unit in self.units] + [it.label for player in self.players for it in player.recruits]

    def new_label(self, kind: Kind) -> str:
        """Labels are numbered through both squads, so that each names one unit."""
        taken = self.labels
        return next(label for number in range(1, len(taken) + 2) if (label := f"{kind.letter}{number}") not in taken)

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        if self.stage is Stage.PLAY:
            return (self.active,)
        seats = (rival(self.settings.first),) if self.stage is Stage.EDGE else SEATS
        return tuple(seat for seat in seats if not self.player(seat).automatic)


class View(NamedTuple):
    state: State
    seat: int | None
    draft: tuple[Any, ...] = ()
    """The seat's own."""
    later: tuple[Any, ...] = ()
    """The orders that the seat plans for later turns, where those are wanted."""
