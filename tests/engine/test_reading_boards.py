"""The toolkit on a board: cells, orders that apply in the order given, and lists that make one order."""

from copy import copy

import pytest

from bot.engine.errors import Illegal
from bot.engine.numbers import whole_number
from bot.engine.reading.grammar import NUMBER, Grammar, Shape, Slot
from bot.engine.reading.reader import Reader
from bot.engine.reading.vocabulary import Noun, Pattern
from bot.engine.reading.words import Role, Sense
from bot.language.normalise import normalise


class Yard:
    def check(self, order):
        if "P9" in order:
            raise Illegal("P9 is a wall.")

    def take(self, order):
        pass

    def copy(self):
        return copy(self)


def piece(clause):
    return clause.value("piece") or (piece(clause.earlier) if clause.earlier else "T1")


def move(clause, plan):
    yield f"Move {piece(clause)} to {clause.value('cell')}"


def turn(clause, plan):
    around = f" around {clause.value('pivot')}" if "pivot" in clause.slots else ""
    yield f"Turn {piece(clause)} {clause.value('way')}{around}"


def fire(clause, plan):
    yield f"Fire with {piece(clause)}"


def muster(clause, plan):
    troops = " and ".join(f"{item.count} {item.value}" for item in clause.items)
    yield f"Raise {clause.value('piece')} in {clause.slots['area'].count} with {troops}"


def same_piece(later, earlier, plan):
    ours, theirs = ({value for kind, value in names if kind == "piece"} for names in (later, earlier))
    return not ours or not theirs or bool(ours & theirs)


PIECE = Slot("piece", ("piece",), (None, "with"), leads=True)
GRAMMAR = Grammar(
    [
        *(Noun("way", way, way) for way in ("left", "right")),
        *(Noun("troops", f"{kind}s", kind, f"{kind}s") for kind in ("tank", "gun")),
    ],
    [
        Shape("move", "move", (PIECE, Slot("cell", ("cell",), ("to",), core=True)), move, "Move T1 to D5"),
        Shape(
            "turn",
            "turn",
            (PIECE, Slot("way", ("way",), core=True), Slot("pivot", ("cell",), ("around",))),
            turn,
            "Turn T1 left",
        ),
        Shape("fire", "fire", (PIECE,), fire, "Fire", bare=True),
        Shape(
            "raise",
            "raise",
            (
                Slot("piece", ("piece",), core=True),
                Slot("area", (NUMBER,), ("in",)),
                Slot("troops", ("troops",), ("with", None), core=True, gathers=True, lists=True),
            ),
            muster,
            "Raise T1 in 14 with 5 tanks",
        ),
    ],
    countable=frozenset({"troops"}),
    place="cell",
    patterns=[
        Pattern(r"[a-p][0-9]{1,2}", lambda text: [Sense("cell", text.upper())]),
        Pattern(r"t[0-9]", lambda text: [Sense("piece", text.upper())] if text != "t0" else []),
    ],
    forget="turns",
    words=[(Role.MARKER, "around", "around|about")],
    large_numbers=True,
    strict=True,
    relies=same_piece,
)


def read(text, draft=()):
    return Reader(GRAMMAR, Yard, turn=3).read(draft, text)


@pytest.mark.parametrize(
    ("text", "accepted", "refusals"),
    [
        ("move t2 to d5, turn right about D5 and fire", "Move T2 to D5; Turn T2 right around D5; Fire with T2", 0),
        ("Fire: T1, T2, T3", "Fire with T1; Fire with T2; Fire with T3", 0),
        ("T2: move to D5 and fire", "Move T2 to D5; Fire with T2", 0),
        ("T2, fire", "Fire with T2", 0),
        ("T2: move T3 to D5", "Move T3 to D5", 1),
        ("turn sharpish please mate, fire", "", 2),
        ("move fire", "", 2),
        ("T1, T2 and T3 turn left", "Turn T1 left; Turn T2 left; Turn T3 left", 0),
        ("T1 and T2 do not turn left", "", 0),
        ("Move T1 next to D5", "", 1),
        ("T2 turns left", "Turn T2 left", 0),
        ("Turn 3: fire", "Fire with T1", 0),
        ("Take that, you pirate! Fire.", "Fire with T1", 0),
        ("Move T1 to D5, and don't fire", "Move T1 to D5", 0),
        ("Move T1 to D 5", "", 1),
        ("Move T1 to D5x", "", 1),
        ("Move T0 to D5", "", 1),
        ("Move T1 to P9. Fire with T1. Fire with T2", "Fire with T2", 2),
        ("swivel left, then fire", "", 2),
        ("Move T1 to D5, 2 tanks behind", "", 1),
        ("Raise T1 in 14 with 10k tanks, 2 500 guns", "Raise T1 in 14 with 10000 tanks and 2500 guns", 0),
        ("Raise T1 with 1.5k tanks and 2.000 guns in 14", "Raise T1 in 14 with 1500 tanks and 2000 guns", 0),
        ("raise t1 in 4 with 5 tanks 6 guns", "Raise T1 in 4 with 5 tanks and 6 guns", 0),
        (
            "Raise T1 in 4 with 5 tanks and 1 gun, and T2 in 5 with 6 guns",
            "Raise T1 in 4 with 5 tanks and 1 guns; Raise T2 in 5 with 6 guns",
            0,
        ),
        ("Raise T1 in 4 with 5 tanks, 6 wizards", "", 1),
        ("Raise T1 in 4 with 5 tanks and 6 wizards and 2 guns", "", 1),
        ("Raise T1 in 4 with 5 tanks and maybe 2 guns", "", 1),
    ],
)
def test_a_message(text, accepted, refusals):
    receipt = read(text)
    assert ("; ".join(receipt.accepted), len(receipt.refused)) == (accepted, refusals), receipt


def test_a_cancel_takes_with_it_what_relied_on_the_order():
    receipt = read("cancel 1", ["Turn T1 left", "Fire with T2", "Fire with T1"])
    assert (receipt.draft, receipt.cancelled) == (["Fire with T2"], ["Turn T1 left", "Fire with T1"])


def test_a_turn_does_not_end_past_words_that_were_not_understood():
    assert read("Fire, end turn").ready and read("move t1 to d5 fire done").ready
    assert read("Fire, swivel left, end turn").ready is None


@pytest.mark.parametrize(
    "text", ["10000", "10,000", "10.000", "10 000", "10\u00a0000", "10'000", "10k", "10 K", "10.0k"]
)
def test_ten_thousand(text):
    assert whole_number(text) == 10_000


@pytest.mark.parametrize("text", ["", "1.5", "10,00", "1,000.000", "1,500k", "-3", "0,500", "k", "٣", "9" * 5000])
def test_what_is_no_whole_number(text):
    assert whole_number(text) is None


@pytest.mark.parametrize(("text", "plain"), [("#12 moves north", "#12 moves north"), ("#12 Move T1", "• Move T1")])
def test_a_number_that_is_an_orders_subject_is_no_list_mark(text, plain):
    assert normalise(text).text == plain
