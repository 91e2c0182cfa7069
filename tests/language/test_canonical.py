"""The short way of reading. That it agrees with the search is tested for every game, in test_conformance.py."""

import pytest

from bot.games.registry import GAMES
from bot.language.canonical import order_written
from bot.language.reader import MOST_ORDERS
from tests.support.boards import late_game

EMPIRES = GAMES["empires"]
VIEW = EMPIRES.view(EMPIRES.edit(late_game(0), "Set The Empire's cash to 300")[0], 1, {})
GIFT = "Give 1 cash to The Swarm"


def recognised(text, draft=()):
    return order_written(text, EMPIRES.language(VIEW), EMPIRES.plan(VIEW), draft)


def test_no_choice_of_the_menus_of_space_empires_needs_a_search():
    sentences = [choice.sentence for choice in EMPIRES.choices(VIEW, [])]
    assert len({sentence.split()[0] for sentence in sentences}) > 6
    assert [str(recognised(sentence)) for sentence in sentences] == sentences


@pytest.mark.parametrize(
    "text",
    [
        "",
        f"{GIFT}?",
        f"{GIFT} every turn",
        f"{GIFT}\nDone",
        f"Do not {GIFT}",
        f"Cancel {GIFT}",
        "Give 1 cash from The Swarm",
        "Give 0 cash to The Swarm",
        "Give 999999 cash to The Swarm",
    ],
)
def test_any_other_text_and_any_refusal_is_left_to_the_search(text):
    assert recognised(GIFT) and recognised(text) is None


def test_it_is_checked_against_the_draft():
    everything = recognised("Give 300 cash to The Swarm")
    assert everything and recognised(GIFT, [everything]) is None


def test_it_does_not_overfill_a_draft():
    draft = [recognised(GIFT)] * MOST_ORDERS
    assert EMPIRES.read(VIEW, draft[1:], GIFT).accepted
    assert "at most" in EMPIRES.read(VIEW, draft, GIFT).refused[0].reason
