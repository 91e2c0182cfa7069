"""A language made of plain data, with no Order classes, as a GM's own game would give it."""

from typing import NamedTuple

import pytest

from bot.engine.errors import Illegal
from bot.language.forms import Form, Language, Slot
from bot.language.reader import Reader
from bot.language.vocabulary import Noun

DATA = {
    "nouns": {
        "town": [{"name": "Ashby"}, {"name": "Brill"}, {"name": "Corfe Castle"}],
        "goods": [{"spellings": "cart|wagon", "plurals": "carts|wagons"}, {"spellings": "mule", "plurals": "mules"}],
    },
    "forms": [
        {
            "sentence": "Send {count goods} from {origin} to {destination}",
            "verbs": "drive|~haul",
            "slots": {"goods": "goods", "origin": "town", "destination": "town"},
        },
        {"sentence": "Tax {town}", "verbs": "levy", "slots": {"town": "town"}},
    ],
}
SEND = "Send 2 cart from Ashby to Brill"


def language_of(data):
    nouns = [
        Noun(kind, noun.get("name") or noun["spellings"].split("|")[0], **noun)
        for kind, some in data["nouns"].items()
        for noun in some
    ]
    forms = [
        Form(form["sentence"], form["verbs"], {name: Slot(kinds) for name, kinds in form["slots"].items()})
        for form in data["forms"]
    ]
    return Language(forms, nouns, countable="goods", places="town")


class Taxes(NamedTuple):
    """An account with one rule."""

    taxed: set

    def check(self, order):
        if order.get("town") in self.taxed:
            raise Illegal(f"{order.get('town')} has paid already.")

    def take(self, order):
        self.taxed.update({order.get("town")} - {None})

    def copy(self):
        return Taxes(set(self.taxed))


READER = Reader(language_of(DATA), Taxes(set()), "Tax Ashby")


def said(orders):
    return [*map(str, orders)]


def test_an_order_holds_its_values():
    [order] = READER.read([], "drive two wagons from ashby to corfe").accepted
    assert dict(order.values) == {"count": 2, "goods": "cart", "origin": "Ashby", "destination": "Corfe Castle"}


@pytest.mark.parametrize("text", [f"{SEND}\nTax Brill", "please drive 2 wagons to brill from ashby, then levy Brill"])
def test_an_exact_message(text):
    receipt = READER.read([], text)
    assert (said(receipt.draft), receipt.doubts, receipt.refused) == ([SEND, "Tax Brill"], [], [])


@pytest.mark.parametrize(
    "text",
    [
        "haul 2 carts from Ashby to Brill",
        "the harvest is in, so send 2 carts from Ashyb to Brill",
        "send 2 carts from Ashby to Corfe, sorry, Brill",
        "send 2 mules from Ashby to Brill, I mean carts",
    ],
)
def test_a_guess_or_a_correction_is_only_proposed(text):
    receipt = READER.read([], text)
    assert receipt.sentences == [SEND] and receipt.doubts


def test_a_draft_is_changed_in_other_words():
    draft = READER.read([], f"Tax Ashby. {SEND}").draft
    receipt = READER.read(draft, "actually send 5")
    assert said(receipt.draft) == ["Tax Ashby", "Send 5 cart from Ashby to Brill"] and receipt.doubts
    assert said(READER.read(draft, "cancel the tax").draft) == [SEND]


@pytest.mark.parametrize(
    ("text", "reason"), [("Tax Ashby", "Ashby has paid already."), ("Send a mule from Ashby", "Say which destination.")]
)
def test_a_refusal_gives_its_reason(text, reason):
    draft = READER.read([], "Tax Ashby").draft
    receipt = READER.read(draft, text)
    assert (receipt.draft, receipt.refused) == (draft, [(text, reason)])


def test_of_several_legal_meanings_none_is_picked():
    form = Form("Tax {town}", slots={"town": Slot("town", options=lambda *_: ["Ashby", "Brill"])})
    receipt = Reader(Language([form]), Taxes(set()), "Tax Ashby").read([], "tax")
    assert not receipt.accepted and "“Tax Ashby” or “Tax Brill”" in receipt.refused[0].reason
