"""The menus. One entry is a ship's whole turn: rotation, move and shots."""

from collections.abc import Iterator, Sequence

from bot.boards.hexes import Hex
from bot.engine.contract import Choice
from bot.games.duel.orders import AUTOMATIC, Deploy, Fire, Move, Order, turns
from bot.games.duel.orders.plan import Plan
from bot.games.duel.rules.flight import Course, hunters, targets
from bot.games.duel.state import FORWARD, Ship, View

_ONE_MENU = 15
"""Up to so many courses are listed together, which the default rules never pass. More are grouped by heading."""


def choices(view: View, draft: Sequence[Order]) -> list[Choice]:
    plan = Plan(view).after(draft)
    if not plan.on_turn:
        return []
    if plan.board.deploying:
        return list(_deployments(plan))
    return [
        Choice((ship.name, *path) if plan.settings.ships > 1 else path, ", ".join(map(str, orders)))
        for ship in plan.board.fleet(plan.seat)
        for path, orders in _turns_of(plan, ship)
    ]


def orders_for(plan: Plan, course: Course) -> tuple[Order, ...]:
    called = plan.called(course.ship.name)
    return (*turns(called, course.clockwise), *([Move(called, course.hexes)] if course.hexes else []))


def _deployments(plan: Plan) -> Iterator[Choice]:
    if not plan.undeployed:
        return
    yield Choice((AUTOMATIC,), AUTOMATIC)
    called, rows = plan.called(plan.undeployed[0]), plan.settings.home_rows(plan.seat)
    facings = [FORWARD[plan.seat].turned(side) for side in (0, -1, 1, -2, 2, 3)]
    for column in range(plan.settings.width):
        for place in (Hex.at(column, row) for row in rows):
            heading, name = f"{f'{called} in column' if called else 'Column'} {place.name[0]}", place.name
            for facing in () if plan.board.occupant(place) else facings:
                yield Choice((heading, f"{name} facing {facing.word}"), str(Deploy(called, place, facing)))


def _turns_of(plan: Plan, ship: Ship) -> Iterator[tuple[tuple[str, ...], tuple[Order, ...]]]:
    courses, shots = plan.courses(ship), plan.left(ship).shots
    for course in sorted(courses, key=lambda course: bool(course.clockwise or course.hexes)) if shots else ():
        for enemy in targets(plan.board, course.ship):
            shot, aim = Fire(plan.called(ship.name), enemy.at), f"{enemy.name} in {enemy.at.name}"
            if course.clockwise or course.hexes:
                yield (f"Move and fire at {aim}", _in_full(course)), (*orders_for(plan, course), *[shot] * shots)
            else:
                yield (f"Fire at {aim}",), (shot,)
    for course in courses:
        if orders := orders_for(plan, course):
            danger = " (could be shot)" * bool(hunters(plan.board, course.ship))
            if len(courses) <= _ONE_MENU:
                yield (_in_full(course) + danger,), orders
            else:
                yield (_heading(course), _distance(course) + danger), orders


def _in_full(course: Course) -> str:
    """Short enough for a phone to show whole."""
    way, sides = "Right" if course.clockwise > 0 else "Left", abs(course.clockwise)
    how, place = ("Ahead", way, f"{way} twice", "Around")[sides], course.ship.at.name
    if not course.hexes:
        return f"{how}, stay at {place}"
    return f"{how}{', ahead' * bool(sides)} {course.hexes} to {place}"


def _heading(course: Course) -> str:
    way, sides = "right" if course.clockwise > 0 else "left", abs(course.clockwise)
    how = ("Straight on", f"Turn {way}", f"Turn {way} twice", "Turn around")[sides]
    return f"{how} ({course.ship.facing.word})"


def _distance(course: Course) -> str:
    return f"Move {course.hexes} to {course.ship.at.name}" if course.hexes else f"Stay at {course.ship.at.name}"
