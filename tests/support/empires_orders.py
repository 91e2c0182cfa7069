"""The position of the order cases, and short ways to give orders in it."""

import tomllib
from functools import cache
from pathlib import Path

from bot.engine.dice import Dice
from bot.engine.options import read_options
from bot.games.registry import GAMES

GAME = GAMES["empires"]
CASE_FILES = sorted((Path(__file__).parents[1] / "cases" / "orders").glob("empires-*.toml"))


@cache
def cases(file):
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def position(setup):
    new, *edits = setup.strip().splitlines()
    options = read_options(GAME.options, new.removeprefix("/new empires"))
    return edited(GAME.setup(options, options["seats"], Dice(b"")), "\n".join(line[4:] for line in edits))


def edited(state, text):
    state, receipt = GAME.edit(state, text)
    assert not receipt.refused
    assert not receipt.ignored
    return state


def usual():
    return position(cases(CASE_FILES[0])["setup"])


def send(*messages, state=None, seat="The Empire"):
    """The receipt of the last of several messages."""
    state = state or usual()
    draft = []
    for message in messages:
        receipt = GAME.read(GAME.view(state, state.seat_of(seat), {}), draft, message)
        draft = receipt.draft
    return receipt


def said(orders):
    return [str(order) for order in orders]


def reasons(receipt):
    return " ".join(refused.reason for refused in receipt.refused)
