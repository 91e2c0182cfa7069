"""Unit tables (1.3): one row for each kind."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from bot.content import values
from bot.content.columns import Column
from bot.content.names import Names, folded
from bot.content.problems import Problems
from bot.content.tables import Row, read_table, write_table
from bot.engine.errors import Refusal
from bot.engine.materials import Material, Upload
from bot.engine.prose import counted, listed, quoted
from bot.games.war.content.battlefields import OPEN
from bot.games.war.content.terrain import Terrain
from bot.games.war.content.words import TERRAIN, kind_names
from bot.games.war.kinds import UNIT_LIMITS, Ability, Class, Domain, Kind, Ratio, UnitTable

_LAND = tuple(terrain for terrain in Terrain if terrain is not Terrain.SEA)
_DOMAIN = Names("force", {domain.value: domain for domain in Domain})


def _ratio(text: str) -> Ratio | None:
    plain = re.sub(r"(?<=[0-9])[.,]00?$", "", text)  # A spreadsheet may write 10 as 10.0.
    if plain == "0":
        return None
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3})(?: ?[/:] ?([1-9][0-9]{0,3}))?", plain)):
        raise Refusal(f"{quoted(text)} is no ratio. Write 10 for ten shots each, or 1/20 for one shot by twenty.")
    return Ratio(int(found[1]), int(found[2] or 1))


def _supplies(text: str) -> tuple[int, Domain | None]:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,3}) ?([a-zA-Z]+)", text)):
        raise Refusal(f"Write how many are needed and the forces that they supply, as in 5 land, not {quoted(text)}.")
    return int(found[1]), _DOMAIN(found[2])


def _kind_name(text: str) -> str:
    name = values.name(30)(text)
    if not name[0].isalpha() or re.search(r"[,;/|]", name):
        raise Refusal(f"Players could not give orders to {quoted(name)}. Start with a letter, and use none of , ; / |")
    return name


KIND = Column("kind", _kind_name, ("name", "unit"), unique=True)
PLURAL = Column("plural", _kind_name, default="")
CLASS = Column("class", Names("class", {each.value: each for each in Class}), ("type",))
WORTH = Column("worth", values.whole(1, 100_000), ("strength", "value"))
MOVE = Column("move", values.whole(0, 30), ("movement", "speed"))
RANGE = Column("range", values.whole(0, 30), ("attack range",), default=0)
RATIOS = [Column(f"vs {target}", _ratio, (f"against {target}",), default=None) for target in Class]
CANNOT_ATTACK, DOUBLE, HALF = (
    Column[tuple[str, ...]](name, values.several(str), aliases, default=())
    for name, aliases in (("cannot attack", ()), ("double against", ("double",)), ("half against", ("half",)))
)
COVER, EXPOSED, CANNOT_ENTER = (
    Column[tuple[Terrain, ...]](name, values.several(TERRAIN), default=())
    for name in ("cover", "exposed", "cannot enter")
)
ABILITIES = Column[tuple[Ability, ...]](
    "abilities", values.several(Names("ability", {each.value: each for each in Ability})), default=()
)
EVERY = Column("every", values.whole(1, 20), default=1)
CARRIES_INFANTRY = Column("carries infantry", values.whole(0, 10_000), default=0)
CARRIES_VEHICLES = Column("carries vehicles", values.whole(0, 100), default=0)
SUPPLIES = Column[tuple[int, Domain | None]]("supplies", _supplies, default=(0, None))
BUILT = Column("built", values.whole(0, 1000), default=0)
LOOKALIKES = Column("look-alikes", values.name(200), ("real-world look-alikes",), default="")

_COLUMNS: list[Column[Any]] = [KIND, PLURAL, CLASS, WORTH, MOVE, RANGE, *RATIOS, CANNOT_ATTACK, DOUBLE, HALF, COVER]
_COLUMNS += [EXPOSED, CANNOT_ENTER, ABILITIES, EVERY, CARRIES_INFANTRY, CARRIES_VEHICLES, SUPPLIES, BUILT, LOOKALIKES]


def read_units(upload: Upload) -> UnitTable:
    problems = Problems()
    rows = read_table(upload, _COLUMNS, problems, noun="kinds")
    # A kind whose row is unsound is still a kind: other rows that name it have done nothing wrong.
    named = read_table(upload, (KIND, PLURAL), Problems(), noun="kinds") if problems.count else rows
    names = kind_names((row[KIND], row[PLURAL] or row[KIND]) for row in named)
    kinds, spelt = [], dict[str, str]()
    for row in rows:
        kinds.append(kind := _kind(row, names, problems))
        for column, fault in _faults(kind):
            problems.add(fault, row.where(column))
        for column, spelling in ((KIND, kind.name), (PLURAL, kind.plural)):
            if (other := spelt.setdefault(folded(spelling), kind.name)) != kind.name:
                problems.add(f"{quoted(spelling)} already means {quoted(other)}.", row.where(column))
    if not problems.count and not any(kind.armed and not kind.fixed for kind in kinds):
        problems.add("No kind can both move and attack, so no war could be fought.")
    problems.check()
    return UnitTable(tuple(kinds))


def _kind(row: Row, names: Names[str], problems: Problems) -> Kind:
    def kinds_in(column: Column[tuple[str, ...]]) -> tuple[str, ...]:
        found = []
        for name in row[column]:
            with problems.at(row.where(column)):
                found.append(names(name))
        return tuple(dict.fromkeys(found))

    infantry, vehicles, aircraft, ships = (row[column] for column in RATIOS)
    kind = Kind(
        name=row[KIND],
        plural=row[PLURAL] or row[KIND],
        class_=row[CLASS],
        worth=row[WORTH],
        move=row[MOVE],
        range=row[RANGE],
        ratios=(infantry, vehicles, aircraft, ships),
        cannot_attack=kinds_in(CANNOT_ATTACK),
        double=kinds_in(DOUBLE),
        half=kinds_in(HALF),
        cover=row[COVER],
        exposed=row[EXPOSED],
        cannot_enter=row[CANNOT_ENTER],
        abilities=row[ABILITIES],
        every=row[EVERY],
        carries_infantry=row[CARRIES_INFANTRY],
        carries_vehicles=row[CARRIES_VEHICLES],
        supplies=row[SUPPLIES][1],
        supply_count=row[SUPPLIES][0],
        built=row[BUILT],
        lookalikes=row[LOOKALIKES],
    )
    # That tanks do not float goes without saying.
    barred = {Domain.LAND: (Terrain.SEA,), Domain.AIR: (), Domain.SEA: _LAND}[kind.domain]
    return msgspec.structs.replace(kind, cannot_enter=tuple(dict.fromkeys((*kind.cannot_enter, *barred))))


def _faults(kind: Kind) -> Iterator[tuple[Column[Any], str]]:
    """What would keep a kind from being played by the rules."""
    own = list(Class).index(kind.class_)
    if kind.ratios[own] not in (None, Ratio(1)):
        yield RATIOS[own], "Like against like, each firer is one shot (rule 3.2). Write 1, or nothing."
    if not kind.range and (kind.armed or Ability.RADAR in kind.abilities):
        yield RANGE, "A kind that attacks, or has radar, needs a range of at least 1."
    if both := [name for name in kind.double if name in kind.half]:
        yield HALF, f"It does double against {listed(map(quoted, both))} too."
    if twice := [terrain for terrain in kind.cover if terrain in kind.exposed]:
        yield EXPOSED, f"It has cover in {listed(twice)} too."
    if kind.domain is not Domain.LAND and (kind.cover or kind.exposed):
        yield COVER if kind.cover else EXPOSED, "Terrain covers and exposes land units only (rule 3.3)."
    needed = {Domain.LAND: OPEN, Domain.AIR: tuple(Terrain), Domain.SEA: (Terrain.SEA,)}[kind.domain]
    if barred := [terrain for terrain in needed if terrain in kind.cannot_enter]:
        yield CANNOT_ENTER, f"It must be able to enter {listed(barred)}, to have room on every Battle Map (rule 2.4)."
    if (Ability.CARRY in kind.abilities) != bool(kind.carries_infantry or kind.carries_vehicles):
        yield ABILITIES, "The ability carry needs a figure under carries infantry or vehicles, and the other way round."
    if kind.fixed and kind.domain is not Domain.LAND:
        yield MOVE, "A move of 0 makes it a defense, and only infantry and vehicles can be those (rule 2.6)."
    if kind.built and not kind.fixed:
        yield BUILT, "Only a defense is built, and a defense has a move of 0 (rule 2.6)."
    if kind.built > UNIT_LIMITS[kind.class_]:
        yield BUILT, f"A unit holds at most {UNIT_LIMITS[kind.class_]:,} {kind.class_}."


def _describe(table: UnitTable) -> list[str]:
    lines = [f"{counted(len(table.kinds), 'kind')} of unit."]
    for domain in Domain:
        if names := [kind.name for kind in table.kinds if kind.domain is domain]:
            lines.append(f"{domain.title()}: {listed(names, most=15)}.")
    built = [kind.counted(kind.built) for kind in table.kinds if kind.built]
    return [*lines, f"Building defenses yields {listed(built, most=6) or 'nothing'}."]


def _write(table: UnitTable) -> Upload:
    """The cells are in the order of _COLUMNS."""
    rows = [
        [
            *(kind.name, kind.plural, kind.class_, kind.worth, kind.move, kind.range),
            *(str(ratio or "") for ratio in kind.ratios),
            *map("; ".join, (kind.cannot_attack, kind.double, kind.half, kind.cover, kind.exposed, kind.cannot_enter)),
            *("; ".join(kind.abilities), kind.every, kind.carries_infantry, kind.carries_vehicles),
            *(f"{kind.supply_count} {kind.supplies}" if kind.supplies else "", kind.built, kind.lookalikes),
        ]
        for kind in table.kinds
    ]
    return Upload("units.csv", write_table([column.name for column in _COLUMNS], rows))


UNITS = Material("units", "unit table", UnitTable, {"standard": "war/units.csv"}, read_units, _describe, write=_write)
