"""What every game must do. Run as a module, it prints a digest of a seeded game of each."""

import hashlib
from dataclasses import dataclass
from random import Random

import msgspec

from bot.engine.dice import Dice, practice_key
from bot.engine.events import addressed_to
from bot.engine.options import read_options
from bot.engine.players import random_player
from bot.games.registry import GAMES

VARIANTS = {"empires": ["start=printed turns=20", "seats=2 claims=fleet turns=25", "seats=3 orders=open turns=12"]}
"""For each game, options under which random play ends. The first has secrets."""
STIRRERS = {"empires": "Add 4 regular fleets for {side} in Yulai\nAdd 2 regular fleets for {side} in Stain"}
"""For each game, edits that are made for every side, so that random players meet within a short game."""
MOST_PHASES = 60


@dataclass
class Step:
    state: object
    drafts: dict
    after: object
    events: list
    dice_key: bytes


def random_game(game, options, seed):
    """Each phase of a game between random players."""
    chosen, rng = read_options(game.options, options), Random(seed)
    state = game.setup(chosen, chosen["seats"], Dice(practice_key(seed, 0)))
    for side in game.sides(state).values():
        state, edits = game.edit(state, STIRRERS[game.key].format(side=side.name))
        assert edits.accepted and not edits.refused
    for opening in range(1, MOST_PHASES + 1):
        drafts = {}
        for seat in game.phase(state).awaited:
            view = game.view(state, seat, drafts)
            receipt = game.read(view, [], "\n".join(random_player(game, view, rng)))
            assert not receipt.refused and not receipt.ignored, receipt
            drafts[seat] = receipt.draft
        key = practice_key(seed, opening)
        after, events = game.resolve(state, drafts, Dice(key))
        yield Step(state, drafts, after, events, key)
        state = after
        if game.phase(state).outcome:
            return


def shown_to(game, state, seat, drafts, probes=(), *, picture=False):
    """Everything that a seat, or the public, can get out of the game, by what it is."""
    view, draft = game.view(state, seat, drafts), drafts.get(seat, [])
    shown = {"view": repr(view), "statblocks": game.statblocks(view, {}), "places": game.places(view)}
    if seat is not None:
        shown["budget"] = game.budget(view, draft)
        shown["warnings"] = game.warnings(view, draft)
        shown["choices"] = game.choices(view, draft)
        shown["receipts"] = [game.read(view, draft, probe) for probe in probes]
    if picture:
        shown["picture"] = game.picture(view, draft)
    return shown


def leaks(game, step, keeper, *, picture=False):
    """The outputs for other seats that change when a hidden fact does: here, the keeper's sealed draft."""
    assert game.phase(step.state).secret and step.drafts[keeper]
    without = {seat: draft for seat, draft in step.drafts.items() if seat != keeper}
    probes = [*game.examples, *map(game.sentence, step.drafts[keeper])]
    found = set()
    for seat in (None, *without):
        one, other = (
            shown_to(game, step.state, seat, drafts, probes, picture=picture) for drafts in (step.drafts, without)
        )
        found |= {what for what in one if one[what] != other[what]}
    return found


def digest(game):
    summary = hashlib.sha256()
    for step in random_game(game, VARIANTS[game.key][0], seed=1):
        summary.update(game.encode_state(step.after) + msgspec.json.encode(addressed_to(None, step.events)))
        for seat, draft in step.drafts.items():
            view = game.view(step.state, seat, step.drafts)
            summary.update(
                game.encode_orders(draft) + msgspec.json.encode([game.warnings(view, draft), game.statblocks(view, {})])
            )
    summary.update(game.picture(game.view(step.after, None, {})).png)
    return summary.hexdigest()


if __name__ == "__main__":
    for each in GAMES.values():
        print(each.key, digest(each))
