"""Boards for tests, set up as a GM would."""

from msgspec.structs import replace

from bot.engine.dice import Dice
from bot.engine.options import read_options
from bot.games.registry import GAMES

DUEL = GAMES["duel"]
FACE_OFF = "Place Blue at K5 facing south. Place Red at K14 facing north"
SQUADRONS = """Place Alpha at K5. Place Bravo at M5. Place Romeo at K14. Place Sierra at M17"""


def opening(options=""):
    """Blue is to deploy."""
    return DUEL.setup(read_options(DUEL.options, options), 2, Dice(b"", [1]))


def position(edits=FACE_OFF, options="", **more):
    """Blue is to move."""
    state, receipt = DUEL.edit(replace(opening(options), played=3, **more), edits)
    assert not receipt.refused and not receipt.ignored, receipt
    return state


def view_of(state):
    return DUEL.view(state, state.mover, {})


def read(state, text, draft=()):
    return DUEL.read(view_of(state), draft, text)
