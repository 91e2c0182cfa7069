"""A GM's sentences, and the edits that they stand for."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Self

from bot.engine.errors import Unreadable
from bot.engine.reading.grammar import NUMBER, Clause, Grammar, Shape, Slot
from bot.engine.reading.reader import Reader
from bot.engine.reading.vocabulary import Noun
from bot.engine.reading.words import ALL
from bot.engine.receipts import Receipt
from bot.games.minewars import edits, grammar
from bot.games.minewars.content.island import CITY, KIND_NAMES, LAND, NO_ITEM, WALKABLE, City
from bot.games.minewars.edits import ClearItems, Edit, LiftStun, SetItem, SetKind, SetOwner, SetPurse
from bot.games.minewars.grammar import THING, TILE, TOWN
from bot.games.minewars.rules.board import NOBODY
from bot.games.minewars.state import COLOURS, State, cell_of

_SEAT, _KIND, _PURSE, _STUN = "seat", "kind", "purse", "stun"
_NOUNS = (
    *grammar.THINGS,
    *(Noun(_SEAT, seat, f"{name}|{{seat|player}} {seat}") for seat, name in COLOURS.items()),
    *(
        Noun(_KIND, kind, f"{name} {{land|}}" if kind in WALKABLE and kind != LAND else name)
        for kind, name in KIND_NAMES.items()
        if kind != CITY
    ),
    Noun(_SEAT, NOBODY, "nobody|neutral|no one"),
    Noun(THING, NO_ITEM, "item|empty", "items"),
    Noun(_PURSE, None, "purse|coins|money|cash"),
    Noun(_STUN, None, "stun"),
)


class Desk:
    """The state as the edits so far have left it."""

    def __init__(self, state: State) -> None:
        self.state = state

    def check(self, edit: Edit) -> None:
        edit.apply(self.state)

    def take(self, edit: Edit) -> None:
        self.state = edit.apply(self.state)

    def copy(self) -> Self:
        return type(self)(self.state)


def _need(clause: Clause, slot: str, what: str) -> Any:
    if clause.value(slot) is None:
        raise Unreadable(f"Say {what}.")
    return clause.value(slot)


def _player(clause: Clause) -> int:
    if not (seat := clause.value("whose")):
        raise Unreadable("Say whose, as in “Set Blue's purse to 1000” or “Lift Blue's stun”.")
    return int(seat)


def _set(clause: Clause, desk: Desk) -> Iterator[Edit]:
    place, value = _need(clause, "tile", "which tile"), _need(clause, "what", "what it becomes, or whose")
    what = clause.slots["what"]
    if "old" in clause.slots and what.kind != THING:
        raise Unreadable("An item can become only a mine, a decoy, a watch tower or empty.")
    if what.kind == _SEAT:
        yield SetOwner(place, value)
    elif clause.slots["tile"].kind == TOWN:
        raise Unreadable(f"{place} is a city, and only its owner can be changed.")
    elif what.kind == _KIND:
        yield SetKind(place, value)
    elif what.count not in (None, 1, clause.spread[1] if clause.spread else 1):
        raise Unreadable("A tile holds one thing. Name one tile for each.")
    elif value == NO_ITEM and clause.shape == "put":
        raise Unreadable("Say which: a mine, a decoy or a watch tower.")
    else:
        yield SetItem(place, edits.TOWER if value == grammar.TOWER else value)


def _clear(clause: Clause, desk: Desk) -> Iterator[Edit]:
    what = clause.slots.get("what")
    if what and (what.value, what.count) == (NO_ITEM, ALL) and "tile" not in clause.slots:
        yield ClearItems()
        return
    tile, state = _need(clause, "tile", "which tile, or “all items”"), desk.state
    if what and what.value != NO_ITEM and (cell := cell_of(state.island, tile)) is not None:
        there = grammar.TOWER if cell in state.towers else state.items[cell]
        if there != what.value:
            raise Unreadable(f"That is not what {tile} holds. To empty it anyway, say “Clear {tile}”.")
    yield SetItem(tile, NO_ITEM)


def _purse(clause: Clause, desk: Desk) -> Iterator[Edit]:
    amounts = [slot.count for slot in clause.slots.values() if slot.count is not None]
    if len(amounts) != 1 or amounts == [ALL] or "purse" not in clause.slots:
        raise Unreadable("Give one amount, as in “Set Blue's purse to 1000”.")
    yield SetPurse(_player(clause), amounts[0])


def _lift(clause: Clause, desk: Desk) -> Iterator[Edit]:
    yield LiftStun(_player(clause))


_PLACE = Slot("tile", (TILE, TOWN), (None, "in", "on"), core=True, lists=True)
_WHOSE = Slot("whose", (_SEAT,), (None, "for", "from", "on"))
_SHAPES = (
    Shape(
        "set",
        "set|make|change|turn",
        (_PLACE, Slot("what", (_KIND, _SEAT, THING), ("to", None), core=True), Slot("old", (THING,))),
        _set,
        "Set K12 to fertile",
        spare="kind|terrain|owner",
    ),
    Shape(
        "purse",
        "set|make|change",
        (_WHOSE, Slot("purse", (_PURSE,), (None, "to"), core=True), Slot("amount", (NUMBER,), ("to", None))),
        _purse,
        "Set Blue's purse to 1000",
    ),
    Shape("give", "give|hand", (_PLACE, Slot("what", (_SEAT,), ("to", None), core=True)), _set, "Give K12 to Blue"),
    Shape("put", "put|place|add|hide", (Slot("what", (THING,), core=True), _PLACE), _set, "Put a mine at K12"),
    Shape(
        "clear",
        "clear|remove|delete",
        (Slot("tile", (TILE,), (None, "in", "on", "from"), core=True, lists=True), Slot("what", (THING,))),
        _clear,
        "Clear K12",
    ),
    Shape("lift", "lift|clear|remove|end", (_WHOSE, Slot("stun", (_STUN,), core=True)), _lift, "Lift Blue's stun"),
    Shape("wake", "unstun|wake {up|}", (Slot("whose", (_SEAT,), core=True, lists=True),), _lift, "Lift Blue's stun"),
)


@lru_cache(maxsize=8)
def _grammar(cities: tuple[City, ...]) -> Grammar:
    return Grammar(
        [*_NOUNS, *grammar.city_nouns(cities)],
        _SHAPES,
        frozenset({THING, _PURSE}),
        place=TILE,
        labels=grammar.LABELS,
        commands=False,
        forget="nobody|right|more",  # "Right of K12" and "100 more" are not K12 and 100.
        patterns=[grammar.TILES, grammar.numbered(cities)],
        large_numbers=True,
        strict=True,
    )


def edit(state: State, text: str) -> tuple[State, Receipt[str]]:
    desk = Desk(state)
    read = Reader[Edit](_grammar(state.island.cities), lambda: desk).read([], text)
    return desk.state, read.of_edits()
