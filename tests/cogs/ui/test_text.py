import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.contract import Picture
from cogs.ui.messages import Message, card, packed
from cogs.ui.text import clipped, escape, length, pieces
from tests.support.discord_server import check_message


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("The Fleet's TDA (+5, 1.5)", "The Fleet's TDA (+5, 1.5)"),
        ("# big\n> quote", r"\# big > quote"),
        ("Two  spaces. ", "Two spaces."),
        ("Join discord.gg", "Join discord\u200b.gg"),
        ("A line\n", "A line"),
        ("+10 (+5 base)", "+10 (+5 base)"),
        ("-# small", r"\-# small"),
        ("1. first", r"1\. first"),
        ("a\\*b_`c`", r"a\\\*b\_\`c\`"),
        ("<t:1> @here", "<\u200bt:1> @\u200bhere"),
        ("[a](http://b)", "\\[a\\](http:\u200b//b)"),
        ("\u202e# evil\u2069\u2067", r"\# evil"),
        ("Zoë Иванова", "Zoë Иванова"),
        ("שלום", "\u2066שלום\u2069"),
        ("\u2069سلام\u202b", "\u2066سلام\u2069"),
        ("eve\u200f", "\u2066eve\u200f\u2069"),
    ],
)
def test_escape(text, shown):
    assert escape(text) == shown


def test_a_label_cannot_be_turned_round():
    assert clipped("Review \u202eeve's", 80) == "Review eve's"


async def test_a_name_cannot_turn_round_the_lines_that_it_is_in(server):
    eve, red = server.person("eve\u202e"), server.person("red")
    offer = await eve.slash("game new", opponent=red.actor, game="duel")
    assert "eve challenges you to Hex Duel" in offer.text
    await red.press(offer.message, "Accept")
    await eve.slash("gm announce", text="Hello")
    shown = offer.text + (await red.slash("game status")).text + red.sees()
    assert "(eve)" in shown and "\u202e" not in shown


@given(st.lists(st.text("ab *\\😀", max_size=90), max_size=8))
def test_pieces_fit_lose_nothing_and_keep_escapes_whole(lines):
    escaped = [escape(line) for line in lines]
    texts = pieces(escaped, 20)
    assert all(0 < length(text) <= 20 for text in texts)
    assert "".join(texts).replace("\n", "") == "".join(escaped)
    assert not any(line.replace("\\\\", "").endswith("\\") for text in texts for line in text.split("\n"))


@given(st.lists(st.tuples(st.integers(1, 400), st.integers(0, 9000), st.integers(0, 3000)), min_size=1, max_size=14))
def test_cards_of_any_size_pack_within_the_limits(sizes):
    embeds = [embed for title, body, foot in sizes for embed in card("t" * title, ["b" * body], footer="f" * foot)]
    messages = packed(embeds)
    for message in messages:
        check_message({"embeds": [embed.to_dict() for embed in message.embeds]})
    assert [embed for message in messages for embed in message.embeds] == embeds


def test_a_picture_that_has_been_sent_is_freed_at_once():
    [file] = Message(picture=Picture(b"pixels", "A map")).to_send()["files"]
    file.close()
    file.close()
    assert file.fp.closed
