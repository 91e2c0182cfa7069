"""Whether an order is legal, given the board as the orders before it leave it."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Self

from msgspec.structs import replace

from bot.boards.hexes import Facing, Hex, first_in_the_way, in_arc
from bot.engine.errors import Illegal
from bot.engine.prose import counted, listed
from bot.games.duel.flight import Course, clear_run, courses
from bot.games.duel.orders import Deploy, Fire, Move, Order, Turn
from bot.games.duel.state import SIDES, Ship, State, View, rival

FORWARD = {1: Facing.SOUTH, 2: Facing.NORTH}


class Left(NamedTuple):
    """What a ship may still do this turn."""

    rotations: int
    move: bool
    shots: int


def hexes_text(count: int) -> str:
    return "1 hex" if count == 1 else f"{count} hexes"


def check_free(board: State, place: Hex, rule: str) -> None:
    settings = board.settings
    if not settings.field.has(place):
        corner = Hex.at(settings.width - 1, settings.length - 1)
        raise Illegal(f"{place.name} is off the board, which runs from A1 to {corner.name}.")
    if occupant := board.occupant(place):
        raise Illegal(f"{place.name} is taken by {occupant}.", rule)


class Plan:
    """No die is rolled in a draft (1.8), so every target is taken to be still there."""

    def __init__(self, view: View, draft: Sequence[Order] = ()) -> None:
        self.board = view.board
        self.settings = view.board.settings
        self.seat = view.board.mover
        self.on_turn = view.seat == self.seat and not view.board.outcome
        self.orders: tuple[Order, ...] = ()
        for order in draft:
            self.take(order)

    def copy(self) -> Self:
        return copy(self)

    def called(self, name: str) -> str:
        """What an order calls a ship."""
        return name if self.settings.ships > 1 else ""

    def ship(self, called: str) -> Ship:
        if ship := self.board.named(called or SIDES[self.seat]):
            return ship
        raise Illegal(f"{called or 'Your ship'} is no longer on the board.", "1.7")

    @property
    def undeployed(self) -> list[str]:
        return [name for name in self.settings.names(self.seat) if not self.board.named(name)]

    def left(self, ship: Ship) -> Left:
        """1.3 and 1.4: it rotates, then moves, then shoots."""
        done = [type(order) for order in self.orders if order.ship == self.called(ship.name)]
        may_move = Move not in done and Fire not in done
        rotations = self.settings.rotations - done.count(Turn) if may_move else 0
        return Left(rotations, may_move, self.settings.shots - done.count(Fire))

    def courses(self, ship: Ship) -> list[Course]:
        left = self.left(ship)
        return list(courses(self.board, ship, left.rotations)) if left.move else [Course(0, 0, ship)]

    def take(self, order: Order) -> None:
        self.orders += (order,)
        if isinstance(order, Deploy):
            ship = Ship(order.ship or SIDES[self.seat], self.seat, order.at, order.facing)
        elif isinstance(order, Fire) or not self.board.named(order.ship or SIDES[self.seat]):
            return
        elif isinstance(order, Turn):
            ship = self.ship(order.ship)
            ship = replace(ship, facing=ship.facing.turned(1 if order.way == "right" else -1))
        else:
            ship = self.ship(order.ship)
            ship = replace(ship, at=ship.at.step(ship.facing, order.hexes))
        self.board = replace(self.board, ships=self.board.ships_with(ship))

    def check_stage(self, deploying: bool) -> None:
        if self.board.outcome:
            raise Illegal("This duel is over.")
        if not self.on_turn:
            raise Illegal(f"It is {SIDES[self.seat]}'s turn, and a player acts only on their own.", "1.3")
        if deploying and not self.board.deploying:
            raise Illegal("Deployment is over. A ship now turns, moves and fires, as in “turn left, move 4”.", "1.1")
        if self.board.deploying and not deploying:
            raise Illegal(f"Ships only deploy now, as in “{self.deployment_example}”.", "1.1")

    @property
    def deployment_example(self) -> Deploy:
        place = Hex.at(self.settings.width // 2, self.settings.home_rows(self.seat)[0])
        return Deploy(self.called(self.settings.names(self.seat)[0]), place, FORWARD[self.seat])

    def check(self, order: Order) -> None:
        self.check_stage(isinstance(order, Deploy))
        match order:
            case Deploy():
                self._check_deployment(order)
            case Turn():
                self.check_rotation(self.ship(order.ship), 1)
            case Move():
                self._check_move(self.ship(order.ship), order.hexes)
            case Fire():
                self._check_shot(self.ship(order.ship), order.at)

    def _check_deployment(self, order: Deploy) -> None:
        if ship := self.board.named(order.ship or SIDES[self.seat]):
            change = " To change that, cancel its order first." if self.orders else ""
            raise Illegal(f"{ship.name} is deployed already, at {ship.at.name}.{change}", "1.1")
        check_free(self.board, order.at, "1.2")
        if order.at.row not in (rows := self.settings.home_rows(self.seat)):
            zone = f"rows {min(rows) + 1} to {max(rows) + 1}" if len(rows) > 1 else f"row {rows[0] + 1}"
            raise Illegal(f"{order.at.name} is too far from your edge. {SIDES[self.seat]} deploys in {zone}.", "1.1")

    def _check_not_fired(self, ship: Ship) -> None:
        if self.left(ship).shots < self.settings.shots:
            raise Illegal(f"{ship.name} has fired already. It moves first, then attacks: cancel the shot.", "1.3")

    def check_rotation(self, ship: Ship, sides: int) -> None:
        self._check_not_fired(ship)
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

    def check_may_move(self, ship: Ship) -> None:
        self._check_not_fired(ship)
        if not self.left(ship).move:
            raise Illegal(f"{ship.name} has moved already. To change that, cancel the move first.", "1.4")

    def _check_move(self, ship: Ship, hexes: int) -> None:
        self.check_may_move(ship)
        speed, drift = self.settings.speed, self.settings.drift == "on"
        if hexes > speed:
            raise Illegal(f"That is {hexes_text(hexes)}, and a ship moves at most {speed}.", "1.4")
        if drift and hexes not in (0, speed):
            raise Illegal(f"In this game a ship drifts: it moves all {hexes_text(speed)} or none.", "1.4")
        if hexes > (run := clear_run(self.board, ship, ship.facing)):
            place = ship.at.step(ship.facing, run + 1)
            occupant = self.board.occupant(place)
            why = f"is blocked by {occupant} at {place.name}" if occupant else "would leave the board"
            can = f"It can move up to {run}" if run and not drift else "It cannot move"
            raise Illegal(f"{ship.name} {why}. {can} to the {ship.facing.word}.", "1.4")

    def _check_shot(self, ship: Ship, place: Hex) -> None:
        board, settings = self.board, self.settings
        if self.left(ship).shots < 1:
            raise Illegal(f"{ship.name} has no shot left: it has {settings.shots} a turn.", "1.5")
        target = board.ship_at(place)
        if target is None or target.seat == self.seat:
            enemies = listed(f"{enemy.name} is at {enemy.at.name}" for enemy in board.fleet(rival(self.seat)))
            what = f"{place.name} holds your own ship" if target else f"There is no ship at {place.name}"
            raise Illegal(f"{what}. {enemies or 'No enemy is left'}.", "1.5")
        who = f"{target.name} at {place.name}"
        if (distance := ship.at.distance(place)) > settings.range:
            beyond = f"{distance - settings.range} beyond the range of {settings.range}"
            raise Illegal(f"{who} is {hexes_text(distance)} from {ship.at.name}, {beyond}.", "1.5")
        if not in_arc(ship.at, ship.facing, settings.arc, place):
            facings = listed((each.word for each in Facing if in_arc(ship.at, each, settings.arc, place)), "or")
            hint = f" From there, it would have to face {facings}." if facings else ""
            raise Illegal(f"{who} is outside the {settings.arc}° arc of {ship.name}, at {ship.pose}.{hint}", "1.5")
        if (blocker := first_in_the_way(ship.at, place, board.obstacles(ship))) is not None:
            raise Illegal(
                f"The line of sight to {who} is blocked by {board.occupant(blocker)} at {blocker.name}.", "1.6"
            )


def line_up(plan: Plan) -> list[Deploy]:
    """The ships that are still to deploy: as far forward as they may be, from the middle out, with room to turn."""
    width, seat = plan.settings.width, plan.seat
    middle = width // 2 if seat == 1 else (width - 1) // 2
    columns = sorted(range(width), key=lambda column: ((column - middle) % 2, abs(column - middle)))
    places = (Hex.at(column, row) for row in plan.settings.home_rows(seat) for column in columns)
    free = (place for place in places if not plan.board.occupant(place))
    return [Deploy(plan.called(name), at, FORWARD[seat]) for name, at in zip(plan.undeployed, free, strict=False)]
