"""Positions, made as a GM would make them."""

from bot.engine.dice import Dice
from bot.engine.options import SHIPPED, read_options
from bot.games.registry import GAMES

BASED, SPACED = GAMES["turnbased"], GAMES["turnspaced"]


def started(game, options="", supplies=SHIPPED):
    return game.setup(read_options(game.options, f"first=blue {options}"), 2, Dice(b""), supplies)


def read(game, state, text, seat=None, draft=()):
    return game.read(game.view(state, seat or state.awaited[0], {}), draft, text)


def played(game, state, *messages):
    """Each message is that of every awaited seat in one phase, or a dict of them."""
    for message in messages:
        texts = message if isinstance(message, dict) else dict.fromkeys(state.awaited, message)
        receipts = {seat: read(game, state, text, seat) for seat, text in texts.items()}
        assert not any(receipt.refused or receipt.ignored for receipt in receipts.values()), receipts
        state, _ = game.resolve(state, {seat: receipt.draft for seat, receipt in receipts.items()}, Dice(b""))
        assert game.faults(state) == []
    return state


def edited(game, state, text):
    state, receipt = game.edit(state, text)
    assert receipt.accepted and not receipt.refused and not receipt.ignored, receipt
    return state


def position(game, blue, red, options=None):
    """Blue to play turn 2. A unit is given as “Tank C2”, or “Viper C2 east”."""
    options = options or ("map=crossroads" if game is BASED else "map=belt")
    lines = ["Remove all units"]
    for side, units, facing in (("Blue", blue, "south"), ("Red", red, "north")):
        for unit in units.split(", "):
            kind, cell, *way = unit.split()
            lines.append(f"Add a {kind} for {side} at {cell} facing {way[0] if way else facing}")
    return edited(game, played(game, started(game, options), "Quick start", "", ""), "\n".join(lines))
