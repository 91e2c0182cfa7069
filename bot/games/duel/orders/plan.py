"""The board as a draft leaves it, and what each ship may still do."""

from typing import NamedTuple

from msgspec.structs import replace

from bot.boards.hexes import Hex
from bot.engine import orders
from bot.engine.errors import Illegal
from bot.engine.prose import counted, listed
from bot.games.duel.rules.flight import Course, courses
from bot.games.duel.state import SIDES, Ship, View


class Left(NamedTuple):
    """1.3 and 1.4: a ship rotates, then moves, then shoots."""

    rotations: int
    move: bool
    shots: int


class Plan(orders.Plan):
    """No die is rolled in a draft (1.8), so every target is taken to be still there."""

    def __init__(self, view: View) -> None:
        self.board = view.board
        self.settings = view.board.settings
        self.seat = view.board.mover
        self.on_turn = view.seat == self.seat and not view.board.outcome
        self._left: dict[str, Left] = {}

    def called(self, name: str) -> str:
        """What an order calls a ship."""
        return name if self.settings.ships > 1 else ""

    def name(self, called: str) -> str:
        return called or SIDES[self.seat]

    def ship(self, called: str) -> Ship:
        if ship := self.board.named(self.name(called)):
            return ship
        raise Illegal(f"{called or 'Your ship'} is no longer on the board.", "1.7")

    @property
    def undeployed(self) -> list[str]:
        return [name for name in self.settings.names(self.seat) if not self.board.named(name)]

    @property
    def berths(self) -> list[Hex]:
        places = (
            Hex.at(column, row) for row in self.settings.home_rows(self.seat) for column in range(self.settings.width)
        )
        return [place for place in places if not self.board.occupant(place)]

    def left(self, ship: Ship) -> Left:
        return self._left.get(ship.name) or Left(self.settings.rotations, True, self.settings.shots)

    def courses(self, ship: Ship) -> list[Course]:
        left = self.left(ship)
        return list(courses(self.board, ship, left.rotations)) if left.move else [Course(0, 0, ship)]

    def put(self, ship: Ship, left: Left) -> None:
        self.board = replace(self.board, ships=self.board.ships_with(ship))
        self._left = {**self._left, ship.name: left}

    def check_stage(self, deploying: bool) -> None:
        if self.board.outcome:
            raise Illegal("This duel is over.")
        if not self.on_turn:
            raise Illegal(f"It is {SIDES[self.seat]}'s turn, and a player acts only on their own.", "1.3")
        if deploying and not self.board.deploying:
            raise Illegal("Deployment is over. A ship now turns, moves and fires, as in “turn left, move 4”.", "1.1")
        if self.board.deploying and not deploying:
            raise Illegal("Ships only deploy now. Give each a hex, or say “deploy automatically”.", "1.1")

    def check_not_fired(self, ship: Ship) -> None:
        if self.left(ship).shots < self.settings.shots:
            raise Illegal(f"{ship.name} has fired already. It moves first, then attacks: cancel the shot.", "1.3")

    def check_rotation(self, ship: Ship, sides: int) -> None:
        self.check_not_fired(ship)
        left, most = self.left(ship), self.settings.rotations
        if not most:
            raise Illegal("In this game ships cannot rotate.", "1.4")
        if not left.move:
            raise Illegal(f"{ship.name} has moved already, and rotation comes before the move.", "1.4")
        if not left.rotations:
            raise Illegal(f"{ship.name} has rotated already: {counted(most, 'side')} a turn is the most.", "1.4")
        if sides > left.rotations:
            facings = dict.fromkeys(course.ship.facing.word for course in self.courses(ship))
            can = f"{ship.name} can rotate by {left.rotations}, so it can face {listed(facings, 'or')}"
            raise Illegal(f"That is a rotation by {sides} sides. {can}.", "1.4")
