"""Section 8: a GM's edits. Each keeps the state's invariants, and each one's `str` is its canonical sentence."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from bot.engine.errors import Illegal, Unreadable
from bot.engine.prose import listed
from bot.engine.reading.grammar import NUMBER, Clause, Grammar, Shape, Slot
from bot.engine.reading.reader import Reader
from bot.engine.reading.words import ALL
from bot.engine.receipts import Receipt
from bot.games.empires.content.starmap import StarMap
from bot.games.empires.grammar import CONSTRUCTION, COUNTABLE, FACTION, FLEET, GOODS, REGION, nouns
from bot.games.empires.meanings import CORE, EVERYTHING, PLAIN_FLEET, SHIPS
from bot.games.empires.pieces import CONSTRUCTIONS, Construction, Fleet, Force, Goods, fleets_text
from bot.games.empires.state import Holding, State

MOST_GOODS = 1_000_000
MOST_FLEETS = 9_999


def _seat(state: State, name: str) -> int:
    seat = state.seat_of(name)
    if seat is None or seat not in state.playing:
        raise Illegal(f"{name} is not in the game. The factions are {listed(map(state.name, state.playing))}.")
    return seat


@dataclass(frozen=True)
class SetGoods:
    faction: str
    goods: Goods
    amount: int

    def __str__(self) -> str:
        return f"Set {self.faction}'s {self.goods} to {self.amount}"

    def apply(self, state: State) -> None:
        if not 0 <= self.amount <= MOST_GOODS:
            raise Illegal(f"That makes {self.amount:,} {self.goods}. It must be from 0 to {MOST_GOODS:,}.")
        setattr(state.factions[_seat(state, self.faction)], self.goods, self.amount)


@dataclass(frozen=True)
class ChangeFleets:
    faction: str
    kind: Fleet
    region: str
    change: int

    def __str__(self) -> str:
        verb, link = ("Add", "for") if self.change > 0 else ("Remove", "of")
        return f"{verb} {fleets_text(abs(self.change), self.kind)} {link} {self.faction} in {self.region}"

    def apply(self, state: State) -> None:
        seat = _seat(state, self.faction)
        force = state.force(seat, self.region)
        if self.change == 0 or force[self.kind] + self.change < 0:
            raise Illegal(f"{self.faction} has {force} in {self.region}, so that cannot be done.")
        if force[self.kind] + self.change > MOST_FLEETS:
            raise Illegal(f"An edit can put at most {MOST_FLEETS:,} fleets of one type in a region.")
        state.set_force(seat, self.region, force + Force.of(self.change, self.kind))


@dataclass(frozen=True)
class ChangeConstruction:
    kind: Construction
    region: str
    add: bool

    def __str__(self) -> str:
        return f"{'Add a' if self.add else 'Remove the'} {CONSTRUCTIONS[self.kind].name} in {self.region}"

    def apply(self, state: State) -> None:
        holding, name = state.holdings.get(self.region), CONSTRUCTIONS[self.kind].name
        if holding is None:
            raise Illegal(f"{self.region} is unowned. To give it a TDA, say “Give {self.region} to” and a faction.")
        if holding.finished(self.kind) if self.add else not holding.has(self.kind):
            raise Illegal(f"{self.region} has {f'a {name} already' if self.add else f'no {name}'}.")
        if self.add:
            holding.works[self.kind] = 0
        elif self.kind is Construction.TDA:
            del state.holdings[self.region]  # nothing stands without its TDA
        else:
            del holding.works[self.kind]


@dataclass(frozen=True)
class GiveRegion:
    region: str
    faction: str

    def __str__(self) -> str:
        return f"Give {self.region} to {self.faction}"

    def apply(self, state: State) -> None:
        seat, old = _seat(state, self.faction), state.holdings.get(self.region)
        if old and old.owner == seat:
            raise Illegal(f"{self.region} belongs to {self.faction} already.")
        state.holdings[self.region] = Holding(seat, old.works if old else {})


Edit = SetGoods | ChangeFleets | ChangeConstruction | GiveRegion


class Desk:
    """The state as the edits so far have left it."""

    def __init__(self, state: State) -> None:
        self.state = state.copy()

    def check(self, edit: Edit) -> None:
        edit.apply(self.state.copy())

    def take(self, edit: Edit) -> None:
        edit.apply(self.state)

    def copy(self) -> Self:
        return type(self)(self.state)


def _need(clause: Clause, slot: str, what: str) -> str:
    value = clause.value(slot)
    if value is None:
        raise Unreadable(f"Say {what}.")
    return str(value)


def _region(clause: Clause, desk: Desk, slot: str = "where") -> str:
    region = _need(clause, slot, "which region")
    return desk.state.map.core if region == CORE else region


def _set(clause: Clause, desk: Desk) -> Iterator[Edit]:
    goods = Goods(_need(clause, "what", "cash or technetium"))
    amounts = [slot.count for slot in clause.slots.values() if slot.count is not None]
    if len(amounts) != 1 or amounts == [ALL]:
        raise Unreadable("Give one amount, as in “Set The Empire's cash to 100”.")
    yield SetGoods(_need(clause, "whom", "whose"), goods, amounts[0])


def _change(clause: Clause, desk: Desk) -> Iterator[Edit | tuple[Edit, ...]]:
    value = _need(clause, "what", "what: fleets, a construction, cash or technetium")
    what, sign, state = clause.slots["what"], -1 if clause.shape == "remove" else 1, desk.state
    if what.kind == GOODS:
        faction = _need(clause, "whom", "whose")
        held = getattr(state.factions[_seat(state, faction)], value)
        if what.count is None or (what.count == ALL and sign > 0):
            raise Unreadable(f"Say how much {value}.")
        yield SetGoods(faction, Goods(value), 0 if what.count == ALL else held + sign * what.count)
    elif what.kind == CONSTRUCTION:
        yield from _construction(clause, desk, sign > 0)
    else:
        yield from _fleets(clause, _region(clause, desk), sign, state)


def _construction(clause: Clause, desk: Desk, add: bool) -> Iterator[Edit]:
    if clause.value("what") == CORE:
        raise Illegal("The Yulai Core can be neither built nor destroyed.", "2.5")
    kind, region, whom = Construction(clause.value("what")), _region(clause, desk), clause.value("whom")
    owner = desk.state.owner(region)
    if clause.slots["what"].count not in (None, 1):
        raise Illegal("A region holds one construction of each kind.", "2.1")
    if whom and owner is None and add and kind is Construction.TDA:
        yield GiveRegion(region, whom)
    elif whom and owner and desk.state.name(owner) != whom:
        raise Illegal(f"{region} and what stands in it belong to {desk.state.name(owner)}.")
    else:
        yield ChangeConstruction(kind, region, add)


def _fleets(clause: Clause, region: str, sign: int, state: State) -> Iterator[tuple[ChangeFleets, ...]]:
    what, whom = clause.slots["what"], clause.value("whom")
    everything = what.count == ALL or what.value == EVERYTHING
    factions = [whom] if whom else [state.name(seat) for seat in state.present(region) if sign < 0]
    if not factions:
        raise Unreadable("Say whose fleets, as in “Add 3 regular fleets for The Empire in Venal”.")
    if (everything and sign > 0) or (what.count is None and what.plural and not everything):
        raise Unreadable("Say how many fleets.")
    vague = what.value in (PLAIN_FLEET, SHIPS, EVERYTHING)
    kind = Fleet.REGULAR if vague else Fleet(what.value)
    for faction in factions:
        counts = [(kind, 1 if what.count is None else what.count)]
        if everything:
            there = state.force(_seat(state, faction), region).counts()
            counts = [(found, count) for found, count in there if vague or found is kind] or [(kind, 0)]
        yield tuple(ChangeFleets(faction, found, region, sign * count) for found, count in counts)


def _move(clause: Clause, desk: Desk) -> Iterator[tuple[Edit, ...]]:
    _need(clause, "what", "which fleets")
    destination = _region(clause, desk, "to")
    for taken in _fleets(clause, _region(clause, desk), -1, desk.state):
        yield (*taken, *(ChangeFleets(edit.faction, edit.kind, destination, -edit.change) for edit in taken))


def _give(clause: Clause, desk: Desk) -> Iterator[Edit]:
    yield GiveRegion(_region(clause, desk), _need(clause, "whom", "to which faction"))


_THING = Slot("what", (FLEET, CONSTRUCTION, GOODS), core=True, lists=True)
_WHOSE = Slot("whom", (FACTION,), (None, "for", "to", "from"))
_SHAPES = (
    Shape(
        "set",
        "set|make|change",
        (_WHOSE, Slot("what", (GOODS,), (None, "to"), core=True), Slot("amount", (NUMBER,), ("to", "in", None))),
        _set,
        "Set The Empire's cash to 100",
    ),
    Shape(
        "give",
        "give|grant|hand|transfer",
        (Slot("where", (REGION,), core=True, lists=True), _WHOSE),
        _give,
        "Give Khanid to The Empire",
    ),
    Shape(
        "add",
        "add|give|grant|put|place|create|build|spawn",
        (_THING, _WHOSE, Slot("where", (REGION,), ("in", "to", "on", None))),
        _change,
        "Add 3 regular fleets for The Empire in Venal",
    ),
    Shape(
        "remove",
        "remove|delete|destroy|take {away|}|subtract|deduct",
        (_THING, _WHOSE, Slot("where", (REGION,), ("in", "from", None))),
        _change,
        "Remove 1 regular fleet of The Empire in Venal",
    ),
    Shape(
        "move",
        "move",
        (
            Slot("what", (FLEET,), core=True, lists=True),
            _WHOSE,
            Slot("where", (REGION,), ("from", "in", None)),
            Slot("to", (REGION,), ("to",), core=True),
        ),
        _move,
        "Move 1 regular fleet of The Empire from Venal to Stain",
    ),
)


@lru_cache(maxsize=16)
def _grammar(star_map: StarMap) -> Grammar:
    return Grammar(
        nouns(star_map.names, star_map.starts, star_map.core), _SHAPES, COUNTABLE, place=REGION, commands=False
    )


def edit(state: State, text: str) -> tuple[State, Receipt[str]]:
    read = Reader[Edit](_grammar(state.map), lambda: Desk(state), turn=state.turn).read([], text)
    desk = Desk(state)
    for change in read.accepted:
        desk.take(change)
    return desk.state, read.of_edits()
