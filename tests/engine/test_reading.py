"""The toolkit with a game that it has never seen, to show that it holds nothing of any one game."""

from copy import copy

import pytest

from bot.engine.errors import Illegal
from bot.engine.reading.grammar import NUMBER, Grammar, Shape, Slot
from bot.engine.reading.reader import Reader
from bot.engine.reading.scanner import scan
from bot.engine.reading.vocabulary import Noun, Vocabulary, literal, spellings
from bot.engine.reading.words import Role
from bot.language.normalise import normalise

CITIES = ("Oakmere", "Tarn", "Barn", "High Ford", "Low Ford")


class Barracks:
    tanks = 50

    def check(self, order):
        if int(order.split()[1]) > self.tanks:
            raise Illegal("Too few tanks.")

    def take(self, order):
        self.tanks -= int(order.split()[1])

    def copy(self):
        return copy(self)


def station(clause, plan):
    for city in [clause.value("where")] if "where" in clause.slots else CITIES:
        yield f"Station {clause.slots['what'].count or 1} tanks in {city}"


GRAMMAR = Grammar(
    [Noun("unit", "tank", "tank", "tanks"), *(Noun("city", city, city, name=city) for city in CITIES)],
    [
        Shape(
            "station",
            "station|post",
            (Slot("what", ("unit", NUMBER), core=True), Slot("where", ("city",), ("in", None), core=True)),
            station,
            "Station 2 tanks in Tarn",
        )
    ],
    countable=frozenset({"unit"}),
    place="city",
)


@pytest.mark.parametrize(
    ("text", "accepted", "refusals"),
    [
        ("Post twenty five tanks at Oakmeer, and 5 in hf", ["25 tanks in Oakmere", "5 tanks in High Ford"], 0),
        ("Tarn:\n- station a tank", ["1 tanks in Tarn"], 0),
        ("station 40 tanks in Barn and 40 in Tarn", ["40 tanks in Barn"], 1),
        ("station 2 tanks in Karn", [], 1),
        ("station 2 tanks in Ford", [], 1),
        ("station 2 tanks", [], 1),
        ("never station 2 tanks in Tarn", [], 0),
        ("station 2 tanks in Tarn when it rains", [], 1),
    ],
)
def test_another_game(text, accepted, refusals):
    receipt = Reader(GRAMMAR, Barracks).read([], text)
    assert receipt.accepted == [f"Station {order}" for order in accepted]
    assert len(receipt.refused) == refusals


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Rëd’s\u00a0“ｆｌｅｅｔ”", "Red's fleet"),
        ("a –> b ⇒ c >> d", "a → b → c → d"),
        ("1) __a__\r\n2️⃣ [color=red]b[/color]", "• a\n• b"),
        ("<@1> give <@2> a T.D.A. now", "give @someone a TDA now"),
        ("mo\u200bve 🚀 $5", "move 5$"),
    ],
)
def test_normalising(typed, plain):
    assert normalise(typed)[:2] == (plain, [])


@pytest.mark.parametrize("struck", ["~~b c~~", "[S]b c[/S]", "<del>b c</del>", "b\u0336 \u0336c\u0336", "~~b c"])
def test_struck_text_is_withdrawn(struck):
    assert normalise(f"a {struck}")[:2] == ("a", ["b c"])


def test_spellings():
    assert list(spellings("a|{b|c {d|}|} e")) == [("a",), ("b", "e"), ("c", "d", "e"), ("c", "e"), ("e",)]


@pytest.mark.parametrize(("text", "count"), [("Mark II*", 1), ("Mark II", 1), ("Mark II* Mark II*", 2)])
def test_a_star_in_a_name_is_no_correction(text, count):
    vocabulary = Vocabulary([Noun("kind", "mark", literal("Mark II*"))])
    vocabulary.finish()
    assert [word.role for word in scan(normalise(text).text, vocabulary)] == [Role.NOUN] * count
