"""Orders, as they are stored. `str` gives the canonical sentence."""

from msgspec import Struct

from bot.boards.squares import Cell, Way
from bot.engine.prose import listed
from bot.games.squares.board import name_of
from bot.games.squares.content.kinds import HEADINGS, Flank, so_many

TURNS = {Flank.LEFT: "left", Flank.RIGHT: "right", Flank.BACK: "around"}


class _Order(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Pick(_Order, frozen=True):
    kinds: tuple[tuple[int, str], ...]

    def __str__(self) -> str:
        return f"Pick {listed(so_many(count, name) for count, name in self.kinds)}"


class Automatic(_Order, frozen=True):
    """1.1: leaves the rest of the squad, the rest of the set-up, or both, to the bot."""

    squad: bool
    line_up: bool

    def __str__(self) -> str:
        if self.squad and self.line_up:
            return "Quick start"
        return "Pick automatically" if self.squad else "Deploy automatically"


class Edge(_Order, frozen=True):
    edge: Way

    def __str__(self) -> str:
        return f"Take the {self.edge.word} edge"


class Deploy(_Order, frozen=True):
    unit: str
    cell: Cell
    facing: Way

    def __str__(self) -> str:
        return f"Deploy {self.unit} at {name_of(self.cell)} facing {self.facing.word}"


class Move(_Order, frozen=True):
    unit: str
    to: Cell

    def __str__(self) -> str:
        return f"Move {self.unit} to {name_of(self.to)}"


class Turn(_Order, frozen=True):
    unit: str
    towards: Flank
    pivot: Cell | None = None
    """None for the cell that carries its label."""

    def __str__(self) -> str:
        word = "on" if self.towards is Flank.BACK else "around"
        return f"Turn {self.unit} {TURNS[self.towards]}" + (f" {word} {name_of(self.pivot)}" if self.pivot else "")


class Attack(_Order, frozen=True):
    unit: str
    target: str
    """A label or a cell, as the player named it."""
    guns: Flank | None = None

    def __str__(self) -> str:
        return f"Attack {self.target} with {self.unit}{_guns(self.guns)}"


class FormationMove(_Order, frozen=True):
    unit: str
    heading: Flank
    distance: int
    without: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"Move {self.unit}'s formation {HEADINGS[self.heading]} {self.distance}{_without(self.without)}"


class FormationTurn(_Order, frozen=True):
    unit: str
    towards: Flank
    without: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"Turn {self.unit}'s formation {TURNS[self.towards]}{_without(self.without)}"


class FormationAttack(_Order, frozen=True):
    unit: str
    target: str
    guns: Flank | None = None
    without: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"Attack {self.target} with {self.unit}'s formation{_guns(self.guns)}{_without(self.without)}"


def _guns(flank: Flank | None) -> str:
    return "" if flank is None else f"'s {flank.word} guns"


def _without(labels: tuple[str, ...]) -> str:
    return f" without {listed(labels)}" if labels else ""


Preparation = Pick | Automatic | Edge | Deploy
InFormation = FormationMove | FormationTurn | FormationAttack
Action = Move | Turn | Attack | InFormation
Order = Preparation | Action
