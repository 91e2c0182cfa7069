"""What a clause that lists troops could mean: raising, supplying, leaving, deploying and regrouping them."""

from itertools import count
from typing import Any

from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.reading.grammar import NUMBER, Clause, Filled
from bot.games.war import orders as o
from bot.games.war.content.kinds import Force
from bot.games.war.plans import FieldingPlan, Plan, TurnPlan
from bot.games.war.state import Stage
from bot.games.war.words import fighting, parts
from bot.games.war.words.movements import Meanings
from bot.games.war.words.nouns import AREAS, ARMY, EVERY, SOME


def _reserve(plan: Plan) -> Force:
    return plan.reserve if isinstance(plan, TurnPlan) else plan.nation.reserve


def _army(clause: Clause) -> Any:
    """The bot numbers the units, so the "unit 1" of a deployment is only the player's own label."""
    who = clause.slots.get("who")
    return who.value if who and who.kind == ARMY else None


def raise_or_deploy(clause: Clause, plan: Plan) -> Meanings:
    places = [clause.slots[name] for name in ("place", "area") if name in clause.slots]
    hexes, areas = ([said for said in places if parts.is_hex(said) == wanted] for wanted in (True, False))
    if len(hexes) > 1 or len(areas) > 1:
        raise Ambiguous("That names two places. Write one order for each.")
    area, who = next(iter(areas), None), _army(clause)
    if "how" in clause.slots:
        if hexes or clause.items or who not in (None, EVERY) or (area and not plan.battles):
            raise Ambiguous("“Deploy automatically” places all that you have not placed yourself. Give it by itself.")
        yield parts.deployed_automatically(area, plan)
    elif hexes or isinstance(plan, FieldingPlan):
        yield from _deploy(clause, plan, hexes, area)
    elif "who" in clause.slots and who is None:
        raise Illegal("Units are formed on a Battle Map. On the War Map, raise an army.", "2.8")
    elif isinstance(plan, TurnPlan) and area and area.kind == AREAS:
        if clause.items or who not in (None, SOME):
            raise Ambiguous("To name a contingent or its troops, raise each in an order of its own.")
        free = (number for number in count(1) if number not in plan.armies and number not in plan.raised)
        yield tuple(map(o.Raise, free, area.value))
    elif isinstance(plan, TurnPlan):
        number = plan.next_number() if who in (None, SOME) else parts.single(() if who == EVERY else who)
        clause.assumed |= who in (None, SOME) or area is None
        if not (sites := [parts.area_of(area)] if area else plan.sites()):
            raise Illegal("You have no empty allied city to raise a contingent in.", "2.8")
        yield from (o.Raise(number, site, parts.troops(clause.items, plan, plan.reserve)) for site in sites)
    else:
        yield o.LineUp()  # It is refused, with what this phase is for.


def _deploy(clause: Clause, plan: Plan, hexes: list[Filled], area: Filled | None) -> Meanings:
    if not hexes or not clause.items:
        raise Unreadable("Name the troops and the hex, as in “Deploy 500 Infantry at 0205”, or “Deploy automatically”.")
    for number in parts.battles(area, plan):
        battle = plan.battle(number)
        if (who := _army(clause)) not in (None, SOME, (battle.party(plan.seat).army,)):
            if area or len(plan.battles) == 1:
                raise Illegal(f"That contingent is not the one that fights in {number}.", "5.2")
            continue
        clause.assumed |= area is None and who is None and len(plan.battles) > 1
        left = plan.unplaced(battle) if isinstance(plan, FieldingPlan) else {}
        yield o.Deploy(number, parts.hex_of(hexes[0]), parts.troops(clause.items, plan, left))


def supply(clause: Clause, plan: Plan) -> Meanings:
    drawn = parts.troops(clause.items, plan, _reserve(plan))
    for some in parts.armies(clause, plan):
        if drawn and len(some) > 1:
            raise Ambiguous("Say what each contingent draws, in an order of its own.")
        yield tuple(o.Supply(army, drawn) for army in some)


def add(clause: Clause, plan: Plan) -> Meanings:
    if clause.items:
        yield from supply(clause, plan)


def leave(clause: Clause, plan: Plan) -> Meanings:
    if parts.is_about_units(clause, plan):
        if clause.value("field") not in (None, fighting.ON_MAP) or "field" not in clause.slots or clause.items:
            raise Unreadable("To take a unit out of the battle, say “Leave the field with” and the unit.")
        yield from (tuple(map(o.LeaveField, some)) for some in parts.units(clause, plan))
    elif clause.items and "field" not in clause.slots:
        for army in map(parts.single, parts.armies(clause, plan)):
            has = plan.force(army) if isinstance(plan, TurnPlan) and army in plan.armies else _reserve(plan)
            yield o.Leave(army, parts.troops(clause.items, plan, has))


def disband(clause: Clause, plan: Plan) -> Meanings:
    """2.7: a contingent that leaves all its troops in a city is disbanded."""
    if not isinstance(plan, TurnPlan):
        raise Illegal("A contingent is disbanded in a city, in a War Map turn.", "2.7")
    for some in parts.armies(clause, plan) if "who" in clause.slots else ():
        clause.assumed = True
        yield tuple(o.Leave(army, plan.table.troops(plan.force(plan.army(army).number))) for army in some)


def _force_of(unit: int, plan: Plan) -> Force:
    found = plan.board.find_unit(unit)
    return found[1].force if found else {}


def split(clause: Clause, plan: Plan) -> Meanings:
    for unit in map(parts.single, parts.units(clause, plan)):
        if clause.items and "to" in clause.slots:
            parted = parts.troops(clause.items, plan, _force_of(unit, plan))
            yield o.Split(unit, parted, parts.hex_of(clause.slots["to"]))


def _receiver(clause: Clause) -> int:
    said = clause.slots["into"]
    if said.value in (EVERY, SOME):
        raise Ambiguous("Name the unit that takes them, by its number.")
    return said.count or 0 if said.kind == NUMBER else parts.single(said.value)


def merge(clause: Clause, plan: Plan) -> Meanings:
    for some in parts.units(clause, plan):
        if "into" in clause.slots:
            yield tuple(o.Merge(unit, _receiver(clause)) for unit in some)
        elif len(some) > 1:
            yield from (tuple(o.Merge(unit, into) for unit in some if unit != into) for into in some)


def transfer(clause: Clause, plan: Plan) -> Meanings:
    if not parts.is_about_units(clause, plan):
        raise Illegal("Troops never pass directly between contingents. Leave them in a city, and supply there.", "2.7")
    for unit in map(parts.single, parts.units(clause, plan)):
        if clause.items and "into" in clause.slots:
            yield o.Transfer(unit, parts.troops(clause.items, plan, _force_of(unit, plan)), _receiver(clause))


def automatic(clause: Clause, plan: Plan) -> Meanings:
    """A lone "auto"."""
    if plan.board.stage is Stage.DEPLOYMENT or clause.value("how") == fighting.LINE_UP:
        yield parts.deployed_automatically(clause.slots.get("area"), plan)
    elif plan.board.stage is Stage.FIELDING and plan.given(o.Deploy):  # "…and auto the rest"
        clause.assumed = True
        yield parts.deployed_automatically(clause.slots.get("area"), plan)
    elif plan.board.stage is Stage.FIELDING:
        raise Ambiguous("Say “Deploy automatically”, or “Fight automatically” to leave the whole battle to the bot.")
    else:
        yield tuple(map(o.Auto, parts.battles(clause.slots.get("area"), plan)))
