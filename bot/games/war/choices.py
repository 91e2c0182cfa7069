"""The legal next orders, for menus. Submitting is not among them, and an armistice only once it has been offered."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.boards.hexes import Hex
from bot.engine.contract import Choice
from bot.games.war import orders as o
from bot.games.war.content.battlemap import BattleMap
from bot.games.war.content.kinds import UNIT_LIMITS, Class, Force
from bot.games.war.plans import EngagementPlan, FieldingPlan, Plan, RoundPlan, TurnPlan, plan_for
from bot.games.war.plans.fielding import edge, forward
from bot.games.war.rules import forces, logistics
from bot.games.war.rules.battle_map import paths
from bot.games.war.state import Battle, Contingent, State, Unit, View

Offers = Iterator[tuple[tuple[str, ...], o.Order]]


def choices(view: View, draft: Sequence[o.Order]) -> list[Choice]:
    return [Choice(path, str(order)) for path, order in offers(view, draft)]


def offers(view: View, draft: Sequence[o.Order]) -> Offers:
    plan = plan_for(view, draft)
    if not plan.may_act:
        return
    yield from _legal(plan, (((f"Take command in {it.area}",), o.Command(it.area)) for it in plan.automatic))
    match plan:
        case TurnPlan():
            yield from _legal(plan, _turn(plan))
        case EngagementPlan():
            yield from _legal(plan, _engagement(plan))
        case FieldingPlan():
            yield from _legal(plan, _fielding(plan))
        case RoundPlan():
            yield from _round(plan)
    yield from _legal(plan, _diplomacy(plan))


def _legal(plan: Plan, wishes: Offers) -> Offers:
    return ((path, order) for path, order in wishes if plan.allows(order))


def _diplomacy(plan: Plan) -> Offers:
    if any(plan.board.nations[seat].offers_armistice for seat in plan.board.playing):
        yield ("Accept the armistice",), o.Armistice()
        yield ("Take back your offer of an armistice",), o.Armistice(offered=False)


def area_label(board: State, area: int) -> str:
    owner = board.owners.get(area)
    facts = [board.terrain(area), f"{board.name(owner)}'s" if owner else "unowned"]
    return f"{board.map.area(area).label}: {', '.join([*facts, *map(board.title, board.standing_in(area))])}"


def _turn(plan: TurnPlan) -> Offers:
    if plan.deploying:
        yield ("Deploy automatically",), o.LineUp()
    for contingent in plan.idle():
        name = f"{contingent.name} in {plan.board.map.area(contingent.area).label}"
        yield from (((name, *path), order) for path, order in _army(plan, contingent))
    for area in plan.sites():
        yield ("Raise a full contingent", f"In {area_label(plan.board, area)}"), o.Raise(plan.next_number(), area)


def _army(plan: TurnPlan, contingent: Contingent) -> Offers:
    board, army, force = plan.board, contingent.number, plan.force(contingent.number)
    for area in logistics.moves(board, contingent.area, force):
        yield (f"Move to {area_label(board, area)}",), o.Move(army, area)
    yield ("Supply: replace its losses",), o.Supply(army)
    yield (("Build defenses",), o.Build(army)) if contingent.building is None else (("Stop building",), o.Hold(army))
    for area in logistics.retreats(board, contingent, force):
        yield ("Retreat", f"To {area_label(board, area)}"), o.Retreat(army, area)
    if logistics.in_allied_city(board, plan.seat, contingent.area):
        for kind, count in plan.table.groups(force):
            yield (
                ("Leave troops in the city", kind.counted(count)),
                o.Leave(army, plan.table.troops({kind.name: count})),
            )


def _within(plan: Plan, battle: Battle) -> tuple[str, ...]:
    """A level for the battle, only if there are several."""
    return (f"Battle in {plan.board.map.area(battle.area).label}",) if len(plan.battles) > 1 else ()


def _engagement(plan: EngagementPlan) -> Offers:
    board, groups = plan.board, plan.table.groups
    for battle in plan.battles:
        above, area = _within(plan, battle), battle.area
        if board.settings.battles == "ask":
            yield (*above, "Fight a quick battle"), o.Fight(area)
            yield (*above, "Fight on a Battle Map"), o.Fight(area, on_map=True)
        theirs = groups(board.forces_of(battle, battle.foe(plan.seat)))
        aimed = {order.kind for order in plan.targets(area)}
        for kind, count in groups(board.forces_of(battle, battle.party(plan.seat))):
            for target, many in theirs if kind.plural not in aimed else ():
                if kind.ratio(target):
                    path = (*above, "Name targets", kind.counted(count), f"At {target.counted(many)}")
                    yield path, o.Target(area, kind.plural, target.plural)


def _fielding(plan: FieldingPlan) -> Offers:
    table = plan.table
    for battle in plan.battles:
        above, left = _within(plan, battle), plan.unplaced(battle)
        yield (*above, "Deploy automatically"), o.DeployRest(battle.area)
        yield (*above, "Fight automatically"), o.Auto(battle.area)
        mobile = forces.mobile(table, left)
        units: list[Force] = [forces.share(table, forces.of_class(table, mobile, each), UNIT_LIMITS) for each in Class]
        units += [{kind.name: 1} for kind, _ in table.groups(left) if kind.fixed]
        for force in filter(None, units):
            name, troops = f"Place {table.text(force, most=3)}", table.troops(force)
            for place in dict.fromkeys([*edge(battle, plan.seat), *forward(plan.board, battle, plan.seat)]):
                yield (*above, name, _hex_label(battle, place)), o.Deploy(battle.area, place, troops)


def _hex_label(battle: Battle, place: Hex) -> str:
    return f"{place.number}: {battle.field.ground[place]}"


def unit_label(board: State, unit: Unit) -> str:
    return f"Unit {unit.number} on {unit.place.number}: {board.table.text(unit.force, most=2)}"


def _round(plan: RoundPlan) -> Offers:
    for battle in plan.battles:
        above = _within(plan, battle)
        yield from _legal(plan, (((*above, *path), order) for path, order in _for_all(battle)))
        for unit in battle.fighting(plan.seat):
            name = (*above, unit_label(plan.board, unit))
            own = (*_legal(plan, _fire(plan, battle, unit)), *_actions(plan, battle, unit))
            yield from (((*name, *path), order) for path, order in own)


def _for_all(battle: Battle) -> Offers:
    yield ("All units", "Advance on the enemy"), o.Advance(None, battle.area)
    yield ("All units", "Hold and fire"), o.HoldAndFire(None, battle.area)
    yield ("All units", "Entrench"), o.Entrench(None, battle.area)
    yield ("All units", "Evacuate the field"), o.FallBack(None, battle.area)
    yield ("Fight automatically",), o.Auto(battle.area)


def _fire(plan: RoundPlan, battle: Battle, unit: Unit) -> Offers:
    here = plan.firing_place(unit)
    for enemy in sorted(battle.fighting(battle.foe(plan.seat).seat), key=lambda enemy: here.distance(enemy.place)):
        yield ("Attack", unit_label(plan.board, enemy)), o.Attack(unit.number, enemy.number)
    yield ("Hold fire",), o.HoldFire(unit.number)


def _actions(plan: RoundPlan, battle: Battle, unit: Unit) -> Offers:
    if unit.number in plan.actions or forces.is_fixed(plan.table, unit.force):
        return
    yield from _ways(plan, battle, unit)
    yield from _legal(plan, _other_actions(plan, battle, unit))


@lru_cache(maxsize=8)
def _gaps(field: BattleMap, enemies: tuple[Hex, ...]) -> dict[Hex, int]:
    """From each hex to the nearest enemy."""
    return {place: min(map(place.distance, enemies)) for place in field.ground}


def _ways(plan: RoundPlan, battle: Battle, unit: Unit) -> Offers:
    """There are too many to check one by one, so the plan is asked about the first of each sort."""
    enemies = tuple(enemy.place for enemy in battle.fighting(battle.foe(plan.seat).seat)) or (unit.place,)
    gaps = _gaps(battle.field, enemies)
    goals = [order.to for order in plan.actions.values() if isinstance(order, o.MoveUnit | o.RetreatUnit | o.Split)]
    taken = {*goals, *(other.place for other in battle.units)}
    for title, order, retreating in (("Move", o.MoveUnit, False), ("Retreat", o.RetreatUnit, True)):
        reach = paths.routes(plan.table, battle, unit, paths.allowance(plan.table, battle, unit, retreating))
        places = [place for place in reach if place not in taken and (not retreating or gaps[place] > gaps[unit.place])]
        places.sort(key=lambda place: (-gaps[place] if retreating else gaps[place], place.number))
        if places and plan.allows(order(unit.number, places[0])):
            yield from (((title, _hex_label(battle, place)), order(unit.number, place)) for place in places)


def _other_actions(plan: RoundPlan, battle: Battle, unit: Unit) -> Offers:
    number = unit.number
    yield ("Advance on the enemy",), o.Advance(number)
    yield ("Hold and fire",), o.HoldAndFire(number)
    yield ("Entrench",), o.Entrench(number)
    half = {name: count // 2 for name, count in unit.force.items() if count > 1}
    for place in unit.place.neighbours():
        if other := battle.unit_at(place):
            yield (f"Take unit {other.number} prisoner",), o.Capture(number, other.number)
            yield (f"Free unit {other.number}",), o.Free(number, other.number)
            yield ("Regroup", f"Merge into {unit_label(plan.board, other)}"), o.Merge(number, other.number)
        elif half and place in battle.field.ground:
            split = o.Split(number, plan.table.troops(half), place)
            yield ("Regroup", f"Split off half to {_hex_label(battle, place)}"), split
    yield ("Give up", "Leave the field now"), o.LeaveField(number)
    yield ("Give up", "Evacuate: make for an edge, and leave"), o.FallBack(number)
    yield ("Give up", "Surrender"), o.Surrender(number)
