"""A position of Space Empires, and short ways to give orders in it."""

import tomllib
from functools import cache
from pathlib import Path

from bot.engine.dice import Dice
from bot.engine.options import read_options
from bot.games.registry import GAMES

GAME = GAMES["empires"]
CASES = tomllib.loads((Path(__file__).parents[1] / "language/cases/empires.toml").read_text(encoding="utf-8"))


def edited(state, text):
    state, receipt = GAME.edit(state, text)
    assert not receipt.refused
    assert not receipt.ignored
    return state


@cache
def usual():
    new, *edits = CASES["setup"].strip().splitlines()
    options = read_options(GAME.options, new.removeprefix("/new empires"))
    return edited(GAME.setup(options, options["seats"], Dice(b"")), "\n".join(line[4:] for line in edits))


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
