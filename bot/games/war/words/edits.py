"""A GM's edits, as sentences. What each one does is in rulings.py."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from bot.engine.errors import Illegal, Unreadable
from bot.engine.prose import listed
from bot.engine.reading.grammar import NUMBER, Clause, Grammar, Shape, Slot
from bot.engine.reading.reader import Reader
from bot.engine.reading.vocabulary import Noun
from bot.engine.reading.words import ALL
from bot.engine.receipts import Receipt
from bot.games.war import rulings
from bot.games.war.content.kinds import Force, UnitTable
from bot.games.war.content.warmap import WarMap
from bot.games.war.state import State, army_name
from bot.games.war.words.nouns import AREA, ARMY, KIND, NATION, PATTERNS, nouns
from bot.games.war.words.parts import area_of

_RESERVE, _UNOWNED = "reserve", "unowned"


@dataclass(frozen=True)
class Edit:
    sentence: str
    apply: Callable[[State], None] = field(compare=False)

    def __str__(self) -> str:
        return self.sentence


@dataclass
class Desk:
    """The war as the edits so far have left it."""

    state: State

    def check(self, edit: Edit) -> None:
        edit.apply(self.state.copy())

    def take(self, edit: Edit) -> None:
        self.state = self.state.copy()
        edit.apply(self.state)

    def copy(self) -> Self:
        return type(self)(self.state)

    def seat(self, clause: Clause) -> int:
        seats = {self.state.name(seat): seat for seat in self.state.playing}
        if clause.value("nation") not in seats:
            raise Illegal(f"Name a nation that is in the war: {listed(seats, 'or')}.")
        return seats[clause.value("nation")]

    def holder(self, clause: Clause) -> tuple[int, int | None, str, Force]:
        """The seat, the contingent's number or None for the reserve, what it is called, and what it has."""
        seat, named = self.seat(clause), clause.slots.get("holder")
        nation = self.state.name(seat)
        if named and named.kind == _RESERVE:
            return seat, None, f"{nation}'s reserve", self.state.nations[seat].reserve
        if named is None or isinstance(named.value, str) or len(named.value) > 1:
            raise Unreadable(f"Name one contingent, such as {nation}'s 1st Army, or {nation}'s reserve.")
        if not (contingent := self.state.army(seat, named.value[0])):
            has = listed(one.name for one in self.state.armies(seat)) or "no contingent"
            raise Illegal(f"{nation} has no {army_name(named.value[0])}. It has {has}.")
        return seat, contingent.number, self.state.title(contingent), contingent.force


def _move(clause: Clause, desk: Desk) -> Iterator[Edit]:
    seat, army, name, _ = desk.holder(clause)
    if army is not None and "area" in clause.slots:
        area = area_of(clause.slots["area"])
        yield Edit(f"Move {name} to {area}", lambda state: rulings.move(state, seat, army, area))


def _strength(desk: Desk, clause: Clause, counts: Force, sentence: str) -> Edit:
    seat, army, *_ = desk.holder(clause)
    if army is None:
        return Edit(sentence, lambda state: rulings.set_reserve(state, seat, counts))
    return Edit(sentence, lambda state: rulings.set_strength(state, seat, army, counts))


def _one_kind(desk: Desk, clause: Clause, kind: str, count: int) -> Edit:
    sentence = f"Set the {desk.state.table[kind].plural} of {desk.holder(clause)[2]} to {count:,}"
    return _strength(desk, clause, {kind: count}, sentence)


def _set_kind(clause: Clause, desk: Desk) -> Iterator[Edit]:
    kind, count = clause.slots.get("kind"), clause.slots.get("count")
    if kind and kind.count is None and count and count.count not in (None, ALL):
        yield _one_kind(desk, clause, kind.value, count.count or 0)


def _set_all(clause: Clause, desk: Desk) -> Iterator[Edit]:
    """Whatever is not listed is gone."""
    _, _, name, has = desk.holder(clause)
    force = {item.value: item.count or 0 for item in clause.items if item.count not in (None, ALL)}
    if force and len(force) == len(clause.items):
        text = desk.state.table.text(force)
        yield _strength(desk, clause, dict.fromkeys(has, 0) | force, f"Set {name} to {text}")


def _change(clause: Clause, desk: Desk) -> Iterator[Edit]:
    _, _, name, has = desk.holder(clause)
    if not (said := clause.slots.get("kind")):
        return
    kind, there, adding = desk.state.table[said.value], has.get(said.value, 0), clause.shape == "add"
    count = there if said.count == ALL and not adding else 1 if said.article == "a" else said.count
    if count is None or count == ALL:
        raise Unreadable(f"Say how many {kind.plural}.")
    if count > there and not adding:
        raise Illegal(f"{name} has {kind.counted(there)}, not {count:,}.")
    yield _one_kind(desk, clause, kind.name, there + count if adding else there - count)


def _give(clause: Clause, desk: Desk) -> Iterator[Edit]:
    if "area" in clause.slots:
        area, seat = area_of(clause.slots["area"]), None if clause.value("nation") == _UNOWNED else desk.seat(clause)
        sentence = f"Give area {area} to {desk.state.name(seat)}" if seat else f"Make area {area} unowned"
        yield Edit(sentence, lambda state: rulings.set_owner(state, area, seat))


def _end_battle(clause: Clause, desk: Desk) -> Iterator[Edit]:
    if "nation" not in clause.slots:
        raise Unreadable("Name the winner, as in “End the battle in 15 with Blue winning”.")
    seat, said = desk.seat(clause), clause.slots.get("area")
    if not (areas := [area_of(said)] if said else [battle.area for battle in desk.state.battles_of(seat)]):
        raise Illegal(f"{desk.state.name(seat)} is in no battle.")
    for area in areas:

        def end(state: State, area: int = area) -> None:
            rulings.end_battle(state, area, seat)

        yield Edit(f"End the battle in {area} with {desk.state.name(seat)} winning", end)


_ANYWHERE = (None, "to", "in", "from", "for")
_WHOSE = (Slot("nation", (NATION,), _ANYWHERE, core=True), Slot("holder", (ARMY, _RESERVE), _ANYWHERE, core=True))
_COUNTED = Slot("kind", (KIND,), core=True, lists=True)
_SHAPES = (
    Shape(
        "move",
        "move|put|place",
        (*_WHOSE, Slot("area", (AREA, NUMBER), ("to", "in"), core=True)),
        _move,
        "Move Blue's 1st Army to 15",
    ),
    Shape(
        "set kind",
        "set",
        (*_WHOSE, Slot("kind", (KIND,), core=True), Slot("count", (NUMBER,), ("to",), core=True)),
        _set_kind,
        "Set the Tanks of Blue's 1st Army to 20",
    ),
    Shape(
        "set all",
        "set",
        (*_WHOSE, Slot("troops", (KIND,), ("to", None), core=True, lists=True, gathers=True)),
        _set_all,
        "Set Blue's 1st Army to 500 Infantry and 20 Tanks",
        spare="strength",
    ),
    Shape("add", "add|give", (*_WHOSE, _COUNTED), _change, "Add 20 Tanks to Blue's reserve"),
    Shape("remove", "remove|take {away|}", (*_WHOSE, _COUNTED), _change, "Remove 20 Tanks from Blue's 1st Army"),
    Shape(
        "give",
        "give|set|make",
        (Slot("area", (AREA, NUMBER), core=True), Slot("nation", (NATION,), ("to", None), core=True)),
        _give,
        "Give area 15 to Blue",
        spare="{the|} owner",
    ),
    Shape(
        "end",
        "end {the|} battle",
        (Slot("area", (AREA, NUMBER), ("in",), core=True), Slot("nation", (NATION,), ("with", "for"), core=True)),
        _end_battle,
        "End the battle in 15 with Blue winning",
        spare="winning|as {the|} winner",
    ),
)


@lru_cache(maxsize=8)
def _grammar(table: UnitTable, war_map: WarMap) -> Grammar:
    own = [Noun(_RESERVE, None, "reserve|reserves"), Noun(NATION, _UNOWNED, "unowned|neutral")]
    return Grammar(
        [*own, *nouns(table, war_map)],
        _SHAPES,
        frozenset({KIND}),
        AREA,
        commands=False,
        patterns=PATTERNS,
        large_numbers=True,
        strict=True,
    )


def edit(state: State, text: str) -> tuple[State, Receipt[str]]:
    desk = Desk(state)
    read = Reader[Edit](_grammar(state.table, state.map), lambda: desk, turn=state.turn).read([], text)
    return desk.state, read.of_edits()
