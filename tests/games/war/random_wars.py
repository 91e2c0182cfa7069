"""Seeded random wars, checked after every phase: python -m tests.games.war.random_wars [WARS]

Orders are made up freely, many of them illegal, and the plans pick the legal ones. So this tries the checks too.
"""

import sys
from collections import Counter
from random import Random

import msgspec

from bot.engine.dice import Dice, practice_key
from bot.engine.errors import Illegal
from bot.engine.options import SHIPPED
from bot.games.war import edits, orders
from bot.games.war.orders import Plan
from bot.games.war.rules import ending, invariants, phases, resolve, setup
from bot.games.war.state import Stage, State, View


def some(rng, table, force, most=None):
    groups = table.groups(force)
    chosen = rng.sample(groups, min(len(groups), rng.randint(1, 4)))
    limit = {"infantry": 1000, "vehicles": 15, "aircraft": 4, "ships": 4}
    return table.troops(
        {kind.name: rng.randint(1, min(count, limit[kind.class_] * (most or 1))) for kind, count in chosen}
    )


def war_map_orders(rng, state, seat):
    table, reserve = state.table, state.nations[seat].reserve
    near = state.map.distances(area for area, owner in sorted(state.owners.items()) if state.hostile(seat, owner))
    for _ in range(15 if state.stage is Stage.DEPLOYMENT else 3):
        sites = state.areas_of(seat) if state.stage is Stage.DEPLOYMENT else state.allied_cities(seat)
        troops = some(rng, table, reserve, 6) if rng.random() < 0.7 else ()
        yield orders.Raise(rng.randint(1, 30), rng.choice(sites or [1]), troops)
    yield orders.LineUp()
    for one in state.armies(seat):
        army, around = one.number, state.neighbours(one.area)
        if one.building is not None and rng.random() < 0.9:
            continue
        if rng.random() < 0.1:
            yield orders.Leave(army, some(rng, table, one.force, 10))
        options = [
            orders.Supply(army),
            orders.Supply(army, some(rng, table, reserve)),
            orders.Build(army),
            orders.Hold(army),
            orders.Retreat(army, rng.choice(state.neighbours(rng.choice(around)))),
            orders.Move(army, rng.choice(around)),
            orders.Move(army, min(around, key=lambda area: near.get(area, 0) + rng.random())),
        ]
        yield from rng.choices(options, (3, 2, 2, 1, 2, 3, 8), k=2)


def unit_orders(rng, table, battle, unit):
    number, other = unit.number, rng.choice(battle.units)
    close = [one.number for one in battle.units if one.place.distance(unit.place) == 1] or [number]
    spot, part = rng.choice(list(unit.place.within(2))), some(rng, table, unit.force)
    kind, at = (table[rng.choice(table.troops(one.force))[0]].plural for one in (unit, other))
    options = [
        orders.MoveUnit(number, spot),
        orders.RetreatUnit(number, spot),
        orders.Attack(number, other.number),
        orders.Attack(number, other.number, kind, at, rng.choice((None, 2, 150))),
        orders.Split(number, part, rng.choice(unit.place.neighbours())),
        orders.Merge(number, rng.choice(close)),
        orders.Transfer(number, part, rng.choice(close)),
        orders.Advance(number),
        orders.Advance(number, to=other.place),
        *(order(number) for order in (orders.HoldFire, orders.Entrench, orders.HoldAndFire, orders.FallBack)),
        *(order(number) for order in (orders.LeaveField, orders.Surrender)),
    ]
    yield from (order(number, one) for one in close for order in (orders.Capture, orders.Free) if rng.random() < 0.7)
    yield from rng.sample(options, 2) if rng.random() < 0.5 else ()


def battle_orders(rng, state, seat, battle):
    table, area = state.table, battle.area
    ours, theirs = (state.forces_of(battle, party) for party in (battle.party(seat), battle.foe(seat)))
    if rng.random() < 0.12:
        yield orders.Auto(area)
    if state.stage is Stage.ENGAGEMENT:
        yield orders.Fight(area, rng.random() < 0.1)
        for _ in range(4):
            kind, at = (rng.choice(table.groups(force))[0].plural for force in (ours, theirs))
            yield orders.Target(area, kind, at, rng.choice((None, 3, 150)))
    elif state.stage is Stage.FIELDING:
        for _ in range(rng.choice((0, 10, 60))):
            yield orders.Deploy(area, rng.choice(list(battle.field.ground)), some(rng, table, ours))
        yield from [orders.DeployRest(area)] * rng.randint(0, 1)
    else:
        if rng.random() < 0.2:
            kinds = (orders.Advance, orders.Entrench, orders.HoldAndFire, orders.FallBack, orders.Surrender)
            yield rng.choices(kinds, (8, 2, 2, 2, 1))[0](None, area)
        for unit in battle.fighting(seat):
            yield from unit_orders(rng, table, battle, unit)


def draft(rng, state, seat):
    plan = Plan(View(state, seat))
    tried = [one for battle in plan.battles for one in battle_orders(rng, state, seat, battle)]
    tried += [] if state.battles else war_map_orders(rng, state, seat)
    tried += rng.choices(([], [orders.Armistice(rng.random() < 0.4)], [orders.Submit()]), (400, 10, 1))[0]
    for order in tried:
        if plan.allows(order):
            plan.take(order)
    return list(plan.orders)


def meddle(rng, state):
    """What a GM does between phases."""
    seat = rng.choice(state.playing)
    if rng.random() < 0.2:
        gone, _ = ending.withdraw(state, seat)
        assert not invariants.faults(gone), invariants.faults(gone)
        return gone if gone.outcome or rng.random() < 0.5 else ending.reinstate(gone, state, seat)[0]
    army, area = rng.choice([1, *(one.number for one in state.armies(seat))]), rng.choice(state.map.areas).number
    battle, nation = rng.choice(state.battles) if state.battles else None, state.name(seat)
    winner = state.name(rng.choice(battle.parties).seat) if battle else nation
    choices = [
        edits.Place(nation, army, area),
        edits.SetKind(
            nation, army, *rng.choice((("Infantry", 0), ("Infantry", 500), ("Infantry", 9000), ("Tanks", 0)))
        ),
        edits.SetTroops(nation, army, (("Infantry", rng.choice((0, 500))), ("Tanks", rng.choice((0, 30))))),
        edits.SetOwner(battle.area if battle else area, rng.choice((None, nation))),
        edits.EndBattle(battle.area if battle else area, winner),
    ]
    try:
        return rng.choice(choices).made(state)
    except Illegal:
        return state


def fight(seed, turns=14):
    """Returns how often each rule was told of, and each kind of order given."""
    rng, seen = Random(seed), Counter()
    seats = rng.randint(2, 6)
    options = {
        "turns": turns,
        "alliances": rng.randint(2, seats),
        "battles": rng.choice(("ask", "ask", "quick", "map")),
    }
    options["army"] = rng.choice(list(setup.ARMY.material.shipped))
    state, opening = setup.first_state(options, seats, SHIPPED), 0
    while state.outcome is None:
        opening += 1
        drafts = {seat: draft(rng, state, seat) for seat in phases.awaited(state)}
        stored = msgspec.json.encode(state)
        after, events = resolve.resolve(state, drafts, Dice(practice_key(seed, opening)))
        assert msgspec.json.encode(state) == stored, f"War {seed}: resolving changed the state that it was given."
        state = meddle(rng, after) if after.outcome is None and rng.random() < 0.06 else after
        for one in (after, state):
            assert not invariants.faults(one), f"War {seed}, phase {opening}: {invariants.faults(one)}"
        seen.update(f"rule {event.rule}" for event in events)
        seen.update(type(order).__name__ for given in drafts.values() for order in given)
        seen["phases"] += 1
    assert msgspec.json.decode(msgspec.json.encode(state), type=State) == state
    return seen


if __name__ == "__main__":
    wars, total = int(sys.argv[1]) if sys.argv[1:] else 200, Counter()
    for number in range(wars):
        total += fight(number)
    print(f"{wars} wars: the ledger balanced and no limit was passed, after each of {total.pop('phases'):,} phases.")
    print(", ".join(f"{name} × {count:,}" for name, count in sorted(total.items())))
