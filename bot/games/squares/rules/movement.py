"""Where a unit can go, and why it cannot go elsewhere (1.6, 1.10, 2.2, 3.2, 3.3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.boards.squares import WAYS, Cell, bearing, rotated, step, steps_between, walks
from bot.engine.errors import Illegal
from bot.engine.prose import counted
from bot.games.squares.content.board import FAR, Area, cells_in, name_of, span
from bot.games.squares.content.kinds import FLANKS, HEADINGS, Flank
from bot.games.squares.state import State, Unit, body

Path = tuple[Cell, ...]


def closed_to(state: State, unit: Unit) -> Area:
    """1.6 and 1.10: other units, walls and pits."""
    closed = state.settings.board.ground.closed
    for other in state.units:
        if other.label != unit.label:
            closed |= other.body
    return closed


def obstacle(state: State, unit: Unit) -> tuple[str, str] | None:
    """What keeps a unit from standing where it is, and the rule that says so."""
    if not unit.body or unit.body & ~state.ground.inside:
        return "the edge of the board", "1.6"
    if not (shared := unit.body & closed_to(state, unit)):
        return None
    cell, ground = cells_in(shared)[0], state.settings.board.ground
    for other in state.units:
        if other.label != unit.label and other.block.holds(cell):
            return f"{other} at {name_of(cell)}", "1.6"
    return f"the {'wall' if cell in ground.wall_cells else 'pit'} at {name_of(cell)}", "1.10"


def check_room(state: State, unit: Unit, attempt: str) -> None:
    if found := obstacle(state, unit):
        raise Illegal(f"{attempt}: it is blocked by {found[0]}.", found[1])


def destinations(state: State, unit: Unit, most: int | None = None) -> dict[Cell, Path]:
    """Each cell that a unit can move to, with the way there."""
    closed, kind, facing = closed_to(state, unit), unit.kind, unit.facing

    def is_free(cell: Cell) -> bool:
        cells = body(cell, facing, kind.width, kind.length)
        return cells != 0 and not cells & closed

    if not kind.is_fleet:  # 2.2: orthogonal steps, which may bend
        paths = walks(unit.cell, most or kind.sides[0].move, is_free)
        del paths[unit.cell]
        return paths
    paths = {}
    for way in WAYS:  # 3.2: straight out of one side
        for distance in range(1, unit.towards(way).move + 1):
            if not is_free(there := step(unit.cell, way, distance)):
                break
            paths[there] = (unit.cell, there)
    return paths


def path_to(state: State, unit: Unit, to: Cell) -> Path:
    askew = unit.kind.is_fleet and bearing(unit.cell, to) is None
    if not askew and (path := destinations(state, unit).get(to)):
        return path
    if not state.ground.whole.holds(to):
        raise Illegal(f"That would take {unit.placed} off the board. It faces {unit.facing.word}.")
    if to == unit.cell:
        raise Illegal(f"{unit.label} is at {name_of(to)} already.")
    raise _why_not_straight(state, unit, to) if unit.kind.is_fleet else _why_not_on_foot(state, unit, to)


def _why_not_straight(state: State, unit: Unit, to: Cell) -> Illegal:
    attempt, distance = (
        f"{unit.label} cannot move from {name_of(unit.cell)} to {name_of(to)}",
        steps_between(unit.cell, to),
    )
    if (way := bearing(unit.cell, to)) is None:
        return Illegal(f"{attempt}: a fleet moves straight, along one row or column.", "3.2")
    most, heading = unit.towards(way).move, HEADINGS[(way - unit.facing) % 4]
    if not most:
        return Illegal(f"{attempt}: it has no move {heading}. It faces {unit.facing.word}.", "3.2")
    if distance > most:
        return Illegal(
            f"{attempt}: that is {counted(distance - most, 'cell')} too far. It moves {most} {heading}.", "3.2"
        )
    what, rule = _first_obstacle(state, unit, to)
    return Illegal(f"{attempt}: it is blocked by {what}.", rule)


def _why_not_on_foot(state: State, unit: Unit, to: Cell) -> Illegal:
    attempt, most = f"{unit.label} cannot move from {name_of(unit.cell)} to {name_of(to)}", unit.kind.sides[0].move
    check_room(state, unit.at(to), attempt)
    if (distance := steps_between(unit.cell, to)) > most:
        over = counted(distance - most, "cell")
        return Illegal(f"{attempt}: that is {over} too far. It moves {most}, and never diagonally.", "2.2")
    what, rule = _first_obstacle(state, unit, to)
    detour = destinations(state, unit, FAR).get(to)
    around = f"The way round takes {len(detour) - 1} steps, and it moves {most}" if detour else "There is no way round"
    return Illegal(f"{attempt}: it is blocked by {what}. {around}.", rule)


def _first_obstacle(state: State, unit: Unit, to: Cell) -> tuple[str, str]:
    direct = walks(unit.cell, steps_between(unit.cell, to), lambda cell: True)[to]
    return next(found for cell in direct if (found := obstacle(state, unit.at(cell))))


def pivoted(unit: Unit, towards: Flank, pivot: Cell) -> Unit:
    return replace(unit, cell=rotated(unit.cell, pivot, towards), facing=unit.facing.turned(towards))


def turned(state: State, unit: Unit, towards: Flank, pivot: Cell | None) -> Unit:
    """3.3: a fleet pivots on one of its cells, and only the cells that it ends on must be free."""
    if towards is Flank.BACK and not unit.kind.turns_about:
        raise Illegal(f"{unit} cannot turn 180°. It turns left or right.", "3.3")
    pivot = pivot or unit.cell
    if not unit.block.holds(pivot):
        raise Illegal(
            f"{unit.label} pivots on one of its own cells, {span(unit.block)}, not on {name_of(pivot)}.", "3.3"
        )
    after = pivoted(unit, towards, pivot)
    check_room(state, after, f"{unit.label} cannot turn on {name_of(pivot)}")
    return after


def turns(state: State, unit: Unit) -> Iterator[tuple[Flank, Cell | None, Unit]]:
    """Each turn that a fleet can make, with its pivot and the fleet afterwards. Those on the spot come first."""
    if not unit.kind.is_fleet:
        return
    closed = closed_to(state, unit)
    for pivot in sorted(unit.block.cells, key=lambda cell: steps_between(cell, unit.cell)):
        for towards in (Flank.LEFT, Flank.RIGHT, Flank.BACK)[: 2 + unit.kind.turns_about]:
            after = pivoted(unit, towards, pivot)
            if after.body and not after.body & closed:
                yield towards, None if pivot == unit.cell else pivot, after


def flank_towards(unit: Unit, way: int) -> Flank:
    return FLANKS[(way - unit.facing) % 4]
