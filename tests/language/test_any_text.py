"""Whatever is typed, and however it is dressed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.dice import Dice
from tests.support.empires_orders import CASES, GAME, said, send, usual

SENTENCES = [case["say"] for case in CASES["case"]]
PLAIN = [
    it["say"].rstrip(".") for it in CASES["case"] if it.get("kind") == "plain" and it.get("exact") and "seat" not in it
]
WORDS = sorted({word for sentence in SENTENCES for word in sentence.split(" ")} | {"cancel", "last", "undo", ":"})


@pytest.mark.parametrize(
    "frame",
    ["**{}**", "1. {}", "> {}", "- {}!", "||{}||", "[b]{}[/b]", "Orders:\n• {}", "Please {}, thanks", "  {} 🚀\r\n"],
)
def test_dress_changes_no_plain_order(frame):
    assert len(PLAIN) > 5
    for order in PLAIN:
        assert send(frame.format(order)).accepted == send(order.upper()).accepted == send(order).accepted


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(SENTENCES) | st.sampled_from(WORDS) | st.text(max_size=8), max_size=8), st.data())
def test_any_text_leaves_a_draft_that_reads_back_and_resolves(pieces, data):
    text = "".join(piece + data.draw(st.sampled_from([" ", ", ", " and ", "\n", ": "])) for piece in pieces)
    draft = send("sell 1 tech, move 1 fleet from Paradis to Querious", text).draft
    assert send("\n".join(said(draft))).draft == draft
    state, _ = GAME.resolve(usual(), {1: draft}, Dice(b"key"))
    assert GAME.faults(state) == []
