"""What the parts of a clause stand for: who acts, where, and with which troops."""

from collections.abc import Iterable, Sequence

from bot.boards.hexes import Hex
from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.prose import listed
from bot.engine.reading.grammar import NUMBER, Clause, Filled
from bot.engine.reading.words import ALL, IT
from bot.games.war import orders as o
from bot.games.war.content.kinds import Force, Troops, plus
from bot.games.war.plans import Plan, TurnPlan
from bot.games.war.state import Stage, army_name
from bot.games.war.words.nouns import AREA, ARMY, EVERY, HEX, KIND, SOME, UNIT

_LEAST_HEX = 101


def area_of(said: Filled) -> int:
    number = said.value if said.kind == AREA else said.count
    if said.kind not in (AREA, NUMBER) or number is None or number == ALL:
        raise Unreadable("Name an area of the War Map by its number. Hexes are only on a Battle Map.")
    return int(number)


def hex_of(said: Filled) -> Hex:
    if said.kind == HEX:
        return Hex(*said.value)
    if said.kind == NUMBER and (said.count or 0) >= _LEAST_HEX and (place := Hex.named(f"{said.count:04}")):
        return place
    raise Unreadable("Name a hex by its four digits, such as 0507.")


def is_hex(said: Filled) -> bool:
    return said.kind == HEX or (said.kind == NUMBER and (said.count or 0) > 1000)


def sides(clause: Clause) -> tuple[list[Filled], list[Filled]]:
    """Who acts, and on whom: what stands before the verb or in a "with", and all the rest."""
    actors: list[Filled] = []
    others: list[Filled] = []
    acting = False
    for said in sorted(clause.slots.values(), key=lambda said: said.start):
        acting = said.marker == "with" or (acting and said.marker is None)
        (actors if acting or (said.leads and said.marker is None) else others).append(said)
    return actors, others


def actor(clause: Clause) -> Filled | None:
    """The one who is named, here or earlier in the sentence: "Move unit 2 to 0507 and attack unit 14"."""
    named = [clause.slots["who"]] if "who" in clause.slots else sides(clause)[0]
    if found := [said for said in named if said.kind != IT and (said.kind != KIND or "who" in clause.slots)]:
        return found[0]
    return actor(clause.earlier) if clause.earlier and "origin" not in clause.slots else None


def means_all(who: Filled | None) -> bool:
    return who is not None and (who.value == EVERY or (who.kind == NUMBER and who.count == ALL))


def is_about_units(clause: Clause, plan: Plan) -> bool:
    who = actor(clause)
    return who.kind == UNIT if who and who.kind in (ARMY, UNIT) else plan.board.stage is Stage.ROUND


def check_guessable(plan: Plan) -> None:
    """Who acts is guessed only if the message names nobody, or "Unit 3. Entrench" would go for all units."""
    if plan.singled_out:
        example = "unit 2" if plan.board.stage is Stage.ROUND else "1st Army"
        raise Ambiguous(f"Say whom this is for, in the same sentence: “{example}”, say, or “everyone else”.")


def armies(clause: Clause, plan: Plan) -> list[tuple[int, ...]]:
    """Each set of contingents that the clause could be about."""
    who, own = actor(clause), {one.number: one.area for one in plan.board.armies(plan.seat)}
    if who and who.kind in (KIND, UNIT, HEX):
        raise Illegal("On the War Map a whole contingent acts, and it goes by its name, such as 1st Army.", "2.3")
    if who is None and "origin" not in clause.slots:
        check_guessable(plan)
    found: list[tuple[int, ...]]
    if who is None or who.value == SOME:
        found = [(number,) for number in own]
    elif means_all(who):
        # As on a Battle Map, "all" leaves out those that have an order of their own.
        idle = tuple(one.number for one in plan.idle()) if isinstance(plan, TurnPlan) else ()
        found, clause.assumed = [idle or tuple(own)] if own else [], True
    elif who.kind == NUMBER:  # "Move 3 to 15" names 3rd Army, or the one in area 3.
        found = [(number,) for number, area in own.items() if who.count in (number, area)]
    else:
        found = [who.value]
    if origin := clause.slots.get("origin"):
        area = area_of(origin)
        found = [some for some in found if all(own.get(number, area) == area for number in some)]
    if not found:
        yours = listed(f"{army_name(number)} in {area}" for number, area in own.items()) or "no contingent"
        raise Illegal(f"That is none of your contingents. You have {yours}.")
    clause.assumed |= who is None or who.kind != ARMY or who.value == SOME
    return found


def units(clause: Clause, plan: Plan) -> list[tuple[int, ...]]:
    """Each set of units that the clause could be about."""
    who = actor(clause)
    own = [unit for battle in plan.battles for unit in battle.fighting(plan.seat)]
    if origin := clause.slots.get("origin"):
        there = [unit for unit in own if unit.place == hex_of(origin)] if is_hex(origin) else None
        own = plan.battle(area_of(origin)).fighting(plan.seat) if there is None else there
    elif who is None:
        check_guessable(plan)
    if who and who.kind == ARMY:
        raise Illegal("On a Battle Map the units act, and each goes by its number, such as unit 2.", "5.3")
    if who and who.kind == KIND:
        own = [unit for unit in own if who.value in unit.force]
        if who.count not in (None, ALL) or len(own) != 1:
            raise Ambiguous("A whole unit acts. Name it by its number, such as unit 2.")
    if who and is_hex(who):
        own = [unit for unit in own if unit.place == hex_of(who)]
    found: list[tuple[int, ...]]
    if who is None or who.kind == KIND or is_hex(who) or who.value == SOME:
        found, clause.assumed = [(unit.number,) for unit in own], True
    elif means_all(who):
        found = [tuple(unit.number for unit in own)] if own else []
    else:
        found = [who.value if who.kind == UNIT else (who.count or 0,)]
        found = [some for some in found if not origin or set(some) <= {unit.number for unit in own}]
    if not found:
        raise Illegal(f"You have no such unit {'there' if plan.battles else 'on a Battle Map'}.", "5.1")
    return found


def battles(said: Filled | None, plan: Plan) -> list[int]:
    """The area that is named, or else every one in which the nation gives orders."""
    if said:
        return [area_of(said)]
    if not plan.battles:
        raise Illegal("You have no battle to give orders in.", "4.1")
    return [battle.area for battle in plan.battles]


def deployed_automatically(area: Filled | None, plan: Plan) -> tuple[o.Order, ...]:
    return tuple(map(o.DeployRest, battles(area, plan))) if plan.battles else (o.LineUp(),)


def single(numbers: Sequence[int]) -> int:
    if len(numbers) != 1:
        raise Illegal("That order is for one at a time, since no two can end in one place.")
    return numbers[0]


def troops(items: Iterable[Filled], plan: Plan, source: Force) -> Troops:
    """`source` is where they come from, which says how many "all the Tanks" are."""
    force: Force = {}
    for said in items:
        kind = plan.table[said.value]
        if kind.name in force:
            raise Ambiguous(f"{kind.plural} are listed twice. Give one number for them.")
        plural = said.plural or kind.name == kind.plural
        if said.count == ALL or (said.count is None and plural and said.article in ("the", "my")):
            if not (count := source.get(kind.name, 0)):
                raise Illegal(f"There are no {kind.plural} to take.", "1.1")
        elif said.count is None and plural and said.article != "a":
            raise Ambiguous(f"Say how many {kind.plural}, or “all”.")
        elif (count := 1 if said.count is None else said.count) < 1:
            raise Illegal(f"Name at least one of the {kind.plural}, or leave them out.")
        force = plus(force, {kind.name: count})
    return plan.table.troops(force)
