"""Every order that a clause of a turn could mean. The reader keeps the one that is legal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.boards.squares import Cell, Way, bearing, step, steps_between
from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.prose import listed
from bot.engine.reading.grammar import NUMBER, Clause, Filled
from bot.engine.reading.words import ALL
from bot.games.squares import fire, movement
from bot.games.squares.board import FAR, cells_in, name_of
from bot.games.squares.content.kinds import Flank
from bot.games.squares.formations import formation, moved_together
from bot.games.squares.naming import actors, called, cell_in, is_own, matches, said, turn_in, words_for
from bot.games.squares.orders import Action, Attack, FormationAttack, FormationMove, FormationTurn, Move, Turn
from bot.games.squares.plan import Account, Plan
from bot.games.squares.state import NAMES, Unit, rival
from bot.games.squares.turn import Play
from bot.games.squares.words import CELL, COMPASS, LABEL, POINT, RELATIVE, SAME, SIDE, STEP, Clock

_IMPLIED = {"advance": "front", "retreat": "back"}


def _together(clause: Clause) -> bool:
    """ "Move T1's formation forward 2 and attack H8" goes on speaking of the formation."""
    if "formation" in clause.slots:
        if clause.slots["formation"].marker == "in" and clause.earlier and clause.earlier.shape == clause.shape:
            raise Ambiguous("Name a formation by one of its members, in an order of its own: “T1's formation”.")
        return True
    if "without" in clause.slots:
        raise Unreadable("Only members of a formation can sit out, as in: Move T1's formation forward 2 without V1")
    unnamed = all(it.kind == SAME for it in said(clause, "unit", "subject", "with"))
    return unnamed and clause.earlier is not None and _together(clause.earlier)


def _leaders(clause: Clause, play: Play, names: Sequence[Filled]) -> list[Unit]:
    """Two members of one formation stand for the same order, so only the first of them is kept."""
    units = actors(clause, play, names)
    if not _together(clause):
        return units
    leaders: list[Unit] = []
    for unit in units:
        if not any(member in leaders for member in formation(play.state, unit)):
            leaders.append(unit)
    return sorted(leaders, key=lambda unit: len(formation(play.state, unit)) == 1)


def _sitting_out(clause: Clause, play: Play, leader: Unit) -> tuple[str, ...]:
    members = formation(play.state, leader)
    return tuple(dict.fromkeys(called(name, members, "The formation") for name in clause.value("without") or ()))


def _way(unit: Unit, direction: object) -> Way:
    if direction in COMPASS:
        return COMPASS[str(direction)]
    if isinstance(direction, Clock):
        raise Unreadable("That is a way to turn, not to move. For example: Move T1 forward 3")
    way = unit.facing.turned(RELATIVE[str(direction)])
    if direction in ("left", "right") and not unit.kind.is_fleet and unit.facing is not Way.NORTH:
        seen = Way.WEST if direction == "left" else Way.EAST
        raise Ambiguous(f"{unit.label}'s {direction} is {way.word}, and the picture's is {seen.word}. Say which.")
    return way


def _free_the_distance(clause: Clause) -> None:
    """In "the Scout advances 2", the reader takes the 2 for a count of Scouts."""
    unit = clause.slots.get("unit")
    if unit and (unit.count or 0) > 0 and not unit.plural and clause.shape in _IMPLIED and len(clause.slots) == 1:
        clause.slots.update(unit=replace(unit, count=None), distance=Filled(NUMBER, None, unit.count))


def move(clause: Clause, plan: Plan[Account]) -> Iterator[Action]:
    _free_the_distance(clause)
    play, goals = turn_in(plan), [it for it in (*said(clause, "to"), *clause.items[1:]) if it.kind != STEP]
    if len(goals) > 1 or (goals and len(clause.items) > 1):
        raise Ambiguous("A unit moves once a turn, so name only the cell where it ends.")
    goal = goals[0] if goals else None
    units = _leaders(clause, play, said(clause, "unit", "from", "at"))
    if goal and goal.kind == CELL:
        units.sort(key=lambda unit: steps_between(unit.cell, goal.value))
    for unit in units:
        for end in _ends(clause, play, unit, goal):
            if not _together(clause):
                yield Move(unit.label, end)
            elif (way := bearing(unit.cell, end)) is None:
                raise Illegal(
                    f"A formation moves straight, and {name_of(end)} is not in line with {unit.placed}.", "3.2"
                )
            else:
                heading, distance = movement.flank_towards(unit, way), steps_between(unit.cell, end)
                yield FormationMove(unit.label, heading, distance, _sitting_out(clause, play, unit))


def _ends(clause: Clause, play: Play, unit: Unit, goal: Filled | None) -> list[Cell]:
    """Where the words could take a unit. Whatever else they say of the way must agree."""
    legs = [item.value for item in (*clause.items, *said(clause, "steps")) if item.kind == STEP]
    direction = clause.value("direction") or (None if legs or goal else _IMPLIED.get(clause.shape))
    if "distance" in clause.slots:
        if legs or not direction:
            raise Unreadable("Give each distance with its direction. For example: Move T1 forward 3")
        legs, direction = [(direction, clause.slots["distance"].count)], None
    if len(legs) == 1 and legs[0][1] == ALL:
        legs, clause.assumed = [(legs[0][0], _furthest(clause, play, unit, _way(unit, legs[0][0])))], True
    if legs:
        end = _walked(unit, legs)
        if direction or (goal and end not in _goals(play, unit, goal)):
            raise Ambiguous("The steps lead to one place, and the rest of the order says otherwise. Give only one.")
        return [end]
    if goal is None:
        raise Unreadable(f"Say where to, or how far. For example: Move {unit.label} forward 2")
    clause.assumed |= goal.kind == POINT
    ends = [
        end for end in _goals(play, unit, goal) if not direction or bearing(unit.cell, end) is _way(unit, direction)
    ]
    if not ends:
        raise Ambiguous(f"That is not straight {_way(unit, direction).word} of {unit.placed}. Give only the cell.")
    return ends


def _furthest(clause: Clause, play: Play, unit: Unit, way: Way) -> int:
    """At least 1, so that a unit with no room is told what is in its way."""
    members = formation(play.state, unit) if _together(clause) else [unit]
    idle = (*play.moved, *_sitting_out(clause, play, unit))
    starts = {it.label: it for it in members if it.label not in idle}
    moved = moved_together(play.state, list(starts.values()), way, FAR)
    return max((steps_between(starts[it.label].cell, it.cell) for it in moved), default=1)


def _goals(play: Play, unit: Unit, goal: Filled) -> list[Cell]:
    if goal.kind == CELL:
        return [goal.value]
    return sorted(cells_in(play.state.settings.board.ground.point), key=lambda cell: steps_between(cell, unit.cell))


def _walked(unit: Unit, legs: Sequence[tuple[str, int]]) -> Cell:
    end = unit.cell
    for direction, distance in legs:
        if distance < 1:
            raise Unreadable("A distance is a whole number of cells, from 1 up.")
        end = step(end, _way(unit, direction), distance)
    if len(legs) > 1 and (unit.kind.is_fleet or sum(distance for _, distance in legs) > unit.kind.sides[0].move):
        if unit.kind.is_fleet:
            raise Illegal("A fleet moves straight, out of one side.", "3.2")
        raise Illegal(f"That is too far: {unit.label} moves {unit.kind.sides[0].move}.", "2.2")
    return end


def turn(clause: Clause, plan: Plan[Account]) -> Iterator[Action]:
    play, direction, pivot = turn_in(plan), clause.value("direction"), cell_in(clause, "pivot")
    for unit in _leaders(clause, play, said(clause, "unit", "at")):
        if not unit.kind.is_fleet:
            yield Turn(unit.label, Flank.LEFT)  # which is refused, with the rule
        elif (towards := _towards(unit, direction)) and _together(clause):
            if pivot:
                raise Illegal("The members of a formation each turn on the spot, so name no pivot.", "3.8")
            yield FormationTurn(unit.label, towards, _sitting_out(clause, play, unit))
        elif pivot:
            yield Turn(unit.label, towards, None if pivot == unit.cell else pivot)
        else:
            pivots = [cell for flank, cell, _ in movement.turns(play.state, unit) if flank is towards] or [None]
            clause.assumed |= None not in pivots
            yield from (Turn(unit.label, towards, cell) for cell in ([None] if None in pivots else pivots))


def _towards(unit: Unit, direction: object) -> Flank:
    if isinstance(direction, Clock):
        return direction.value
    if direction is None or direction == "front":
        raise Unreadable(f"Say which way. For example: Turn {unit.label} left")
    if not (towards := movement.flank_towards(unit, _way(unit, direction))):
        raise Illegal(f"{unit.label} faces {unit.facing.word} already.")
    return towards


def attack(clause: Clause, plan: Plan[Account]) -> Iterator[Action]:
    """In "fire T1 at H8" and "attack the Tank at H8", only the board tells which name is whose."""
    play, names = turn_in(plan), said(clause, "named", "at", "also")
    given = said(clause, "subject", "with")
    if clause.value("whose") == play.state.active:
        raise Illegal(f"You are {play.name}. Name a target of {NAMES[rival(play.state.active)]}'s.")
    own = [it for it in names if is_own(play, it)]
    if len(own) == len(names) > 0 and not (own[0].marker is None and (given or clause.shape == "fire")):
        play.enemy(_name(own[0]))
    aims = [it for it in names if it not in own]
    if not (given or own) and len(aims) > 1 and not _targets(play, aims):
        own, aims = aims[:1], aims[1:]  # "fire the Archer at H8"
    if not (targets := _targets(play, aims)):
        exact = [it for it in aims if it.kind in (CELL, LABEL)]
        found = [play.enemy(_name(it)).placed for it in exact]
        wanted = " ".join(words_for(it) for it in aims if it.value) or "such target"
        there = f" There is {listed(found)}." if found else ""
        raise Illegal(f"{NAMES[rival(play.state.active)]} has no {wanted}.{there}")
    if any(it.marker is None for it in own) and any(it.kind == LABEL for it in given):
        play.enemy(_name(own[0]))
    _check_whose_side(clause, [*given, *own], aims)
    pairs = [(unit, target) for unit in _leaders(clause, play, [*given, *own]) for target in targets]
    named = next((_name(it) for it in aims if it.kind in (CELL, LABEL)), None)
    clause.assumed |= named is None
    missed = []
    for unit, target in sorted(pairs, key=lambda pair: pair[0].block.gap(pair[1].block)):
        guns, way = clause.value("guns"), _line_of_fire(clause, unit, aims)
        if way is not None and unit.kind.is_fleet:
            guns = movement.flank_towards(unit, way)
        elif way is not None and not fire.fields_of_fire(play.state.settings.board.ground, unit)[way] & target.body:
            missed.append(f"{unit.placed} has no such target in range to the {way.word}.")
            continue
        if _together(clause):
            yield FormationAttack(unit.label, named or target.label, guns, _sitting_out(clause, play, unit))
        else:
            yield Attack(unit.label, named or target.label, guns)
    if len(missed) == len(pairs) > 0:
        raise Illegal(missed[0], "2.2")


def _line_of_fire(clause: Clause, unit: Unit, aims: Sequence[Filled]) -> Way | None:
    """The way in "T1 fires left". In "attack the left Viper" and "fire back", it is no line of fire."""
    if (way := clause.slots.get("way")) is None:
        return None
    if way.value == "back" or "guns" in clause.slots or any(it.marker is None for it in aims):
        raise Ambiguous("I cannot tell what the direction is for. Name the target by its label or its cell.")
    return _way(unit, way.value)


def _check_whose_side(clause: Clause, own: Sequence[Filled], aims: Sequence[Filled]) -> None:
    """ "T1's left side" fires, but "the Rampart's left side" is where the player hopes to hit."""
    side = clause.slots.get("guns")
    if side is None or side.marker or side.leads:
        return
    owner = max((it for it in (*own, *aims) if it.start < side.start), key=lambda it: it.start, default=None)
    if owner in aims or (side.kind == SIDE and (owner is None or owner.leads)):
        raise Illegal(
            "The side that is hit is the one that faces your fire, so leave it out. "
            f"To choose which side fires, say “with its {side.value.word} guns”.",
            "3.6",
        )


def _name(it: Filled) -> str:
    return name_of(it.value) if it.kind == CELL else str(it.value)


def _targets(play: Play, aims: Sequence[Filled]) -> list[Unit]:
    enemies = play.state.units_of(rival(play.state.active))
    if any(it.kind == SAME for it in aims):
        if not play.shots:
            raise Ambiguous("I cannot tell which target you mean. Name its cell or its label.")
        enemies = [play.enemy(play.shots[-1].target.label)]
    mine = any(it.article == "my" for it in aims)
    return [
        it for it in enemies if not mine and all(aim.kind == SAME or matches(it, aim.kind, aim.value) for aim in aims)
    ]
