"""What a clause about going somewhere, or staying put, could mean on either kind of map."""

from collections.abc import Callable, Iterator

from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.reading.grammar import Clause
from bot.games.war import orders as o
from bot.games.war.plans import Plan
from bot.games.war.rules import logistics
from bot.games.war.words import parts
from bot.games.war.words.nouns import ENEMY

Meanings = Iterator[o.Order | tuple[o.Order, ...]]


def move(clause: Clause, plan: Plan) -> Meanings:
    if not (to := clause.slots.get("to")):
        return
    if parts.is_about_units(clause, plan):
        yield from (o.MoveUnit(parts.single(some), parts.hex_of(to)) for some in parts.units(clause, plan))
    else:
        yield from (o.Move(parts.single(some), parts.area_of(to)) for some in parts.armies(clause, plan))


def advance(clause: Clause, plan: Plan) -> Meanings:
    if not parts.is_about_units(clause, plan):
        yield from move(clause, plan)
        return
    to = clause.slots.get("to")
    goal = parts.hex_of(to) if to and to.kind != ENEMY else None
    yield from _for_any(clause, plan, lambda unit, area: o.Advance(unit, area, goal), one_battle=goal is not None)


def retreat(clause: Clause, plan: Plan) -> Meanings:
    to = clause.slots.get("to")
    if parts.is_about_units(clause, plan):
        if to is None:
            raise Ambiguous("Name the hex to retreat to. To leave the battle, say “Evacuate” and the unit.")
        yield from (o.RetreatUnit(parts.single(some), parts.hex_of(to)) for some in parts.units(clause, plan))
        return
    for army in map(parts.single, parts.armies(clause, plan)):
        contingent = plan.board.army(plan.seat, army)
        if to or contingent is None:
            yield o.Retreat(army, parts.area_of(to) if to else 0)
            continue
        if not (ways := logistics.retreats(plan.board, contingent, contingent.force)):
            raise Illegal(f"{contingent.name} has nowhere to retreat to.", "2.5")
        clause.assumed = True
        yield from (o.Retreat(army, area) for area in ways)


def hold(clause: Clause, plan: Plan) -> Meanings:
    if parts.is_about_units(clause, plan):
        yield from hold_and_fire(clause, plan)
    else:
        yield from (tuple(map(o.Hold, some)) for some in parts.armies(clause, plan))


def hold_and_fire(clause: Clause, plan: Plan) -> Meanings:
    yield from _for_any(clause, plan, o.HoldAndFire)


def build(clause: Clause, plan: Plan) -> Meanings:
    if parts.is_about_units(clause, plan):
        raise Illegal("Defenses are built on the War Map. Here a unit can dig in: say “Entrench” and the unit.", "5.3")
    yield from (tuple(map(o.Build, some)) for some in parts.armies(clause, plan))


def entrench(clause: Clause, plan: Plan) -> Meanings:
    if not parts.is_about_units(clause, plan):
        raise Illegal(
            "Units entrench on a Battle Map. For a contingent, say “Build defenses with” and its name.", "2.6"
        )
    yield from _for_any(clause, plan, o.Entrench)


def evacuate(clause: Clause, plan: Plan) -> Meanings:
    yield from _for_any(clause, plan, o.FallBack)


def surrender(clause: Clause, plan: Plan) -> Meanings:
    # A bare "Surrender!" is as likely meant for the enemy.
    if "who" not in clause.slots or not parts.is_about_units(clause, plan):
        raise Unreadable(f"Say which unit surrenders, or “all units”. To give up the war, say “{o.Submit()}”.")
    yield from _for_any(clause, plan, o.Surrender)


def _for_any(
    clause: Clause, plan: Plan, order: Callable[[int | None, int | None], o.Order], one_battle: bool = False
) -> Meanings:
    """For the units that are named, or else for all."""
    who, origin = parts.actor(clause), clause.slots.get("origin")
    if (who and not parts.means_all(who)) or (origin and parts.is_hex(origin)):
        yield from (tuple(order(unit, None) for unit in some) for some in parts.units(clause, plan))
        return
    if who is None:
        parts.check_guessable(plan)
    clause.assumed |= who is None
    each = tuple(order(None, area) for area in parts.battles(origin, plan))
    yield from each if one_battle else [each]
