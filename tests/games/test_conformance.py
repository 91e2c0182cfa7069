import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import assets
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games import registry
from bot.games.registry import GAMES
from tests.games.conformance import VARIANTS, leaks, random_game

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
every_variant = pytest.mark.parametrize(
    ("game", "options"),
    [pytest.param(game, options, id=f"{key} {options}") for key, game in GAMES.items() for options in VARIANTS[key]],
)


@cache
def played(game, options):
    return list(random_game(game, options, seed=1))


def played_with_secrets(game):
    return played(game, VARIANTS[game.key][0])


@every_variant
def test_a_random_game_keeps_moving_until_it_ranks_every_seat(game, options):
    steps = played(game, options)
    assert all(step.after != step.state and step.events for step in steps)
    last = game.phase(steps[-1].after)
    assert last.outcome and not last.awaited
    assert sorted(seat for place in last.outcome.ranking for seat in place) == sorted(game.sides(steps[0].state))
    assert set(last.outcome.winners) <= set(last.outcome.ranking[0])


@every_variant
def test_invariants_hold_after_each_step_and_each_withdrawal(game, options):
    for number, step in enumerate(played(game, options)):
        assert game.faults(step.after) == []
        playing = game.phase(step.state).playing
        leaver = playing[number % len(playing)]
        state, events = game.withdraw(step.state, leaver)
        assert events and leaver not in game.phase(state).playing
        assert game.faults(state) == []
        if not game.phase(state).outcome:  # the drafts are stale now
            assert game.faults(game.resolve(state, step.drafts, Dice(step.dice_key))[0]) == []


@every_variant
def test_a_stored_phase_resolves_to_the_same_bytes_and_is_left_alone(game, options):
    for step in played(game, options):
        stored = game.encode_state(step.state)
        state = game.decode_state(stored, game.state_version)
        drafts = {seat: game.decode_orders(game.encode_orders(step.drafts[seat])) for seat in reversed(step.drafts)}
        assert (state, drafts) == (step.state, step.drafts)
        after, events = game.resolve(state, drafts, Dice(step.dice_key))
        assert (game.encode_state(after), events) == (game.encode_state(step.after), step.events)
        assert game.encode_state(state) == stored


@every_variant
def test_every_offered_choice_is_accepted_and_reads_back_as_itself(game, options):
    offered = 0
    for step in played(game, options)[::7]:
        for seat, draft in step.drafts.items():
            view = game.view(step.state, seat, step.drafts)
            for choice in game.choices(view, draft):
                receipt = game.read(view, draft, choice.sentence)
                assert receipt.accepted and not receipt.refused and not receipt.ignored, (choice, receipt)
                assert game.read(view, draft, "\n".join(map(game.sentence, receipt.accepted))).draft == receipt.draft
                offered += 1
    assert offered > 100


@every_variant
def test_a_draft_reads_back_from_its_canonical_sentences(game, options):
    for step in played(game, options):
        for seat, draft in step.drafts.items():
            receipt = game.read(game.view(step.state, seat, {}), [], "\n".join(map(game.sentence, draft)))
            assert receipt.draft == draft


@every_variant
def test_every_event_cites_a_rule_of_the_rulebook(game, options):
    rules = re.findall(r"^- ([0-9]+\.[0-9]+) ", assets.read_text(game.rulebook), re.MULTILINE)
    assert {event.rule for step in played(game, options) for event in step.events} <= set(rules)


@every_game
def test_random_play_reaches_the_dice(game):
    """Or the checks of stored phases and hash seeds would say nothing about them."""
    steps = played_with_secrets(game)
    assert any(game.resolve(step.state, step.drafts, Dice(b"another key"))[0] != step.after for step in steps)


@every_game
def test_the_example_edits_are_made_and_keep_the_invariants(game):
    before = played_with_secrets(game)[0].state
    for example in game.edit_examples:
        state, receipt = game.edit(before, example)
        assert receipt.accepted == [example]
        assert state != before and game.faults(state) == []


def keepers(steps):
    return [(step, seat) for step in steps for seat, draft in step.drafts.items() if draft]


@every_game
def test_a_hidden_fact_changes_nothing_that_another_seat_is_shown(game):
    secrets = keepers(played_with_secrets(game))
    for step, keeper in secrets[::17]:
        assert leaks(game, step, keeper) == set()
    assert leaks(game, *secrets[-1], picture=True) == set()


def test_a_leaky_game_is_caught():
    honest = GAMES["empires"]

    class Leaky(type(honest)):
        def view(self, state, seat, drafts):
            return super().view(state, seat, drafts)._replace(declared=drafts)

    found = set().union(*(leaks(Leaky(), step, keeper) for step, keeper in keepers(played_with_secrets(honest))[-12:]))
    assert {"view", "warnings"} <= found


def test_the_same_inputs_give_the_same_bytes_whatever_the_hash_seed():
    command, root = [sys.executable, "-m", "tests.games.conformance"], Path(__file__).parents[2]
    runs = [
        subprocess.Popen(command, cwd=root, env={**os.environ, "PYTHONHASHSEED": seed}, stdout=subprocess.PIPE)
        for seed in ("1", "2")
    ]
    outputs = {run.communicate()[0] for run in runs}
    assert [run.returncode for run in runs] == [0, 0]
    (output,) = outputs
    assert len(output.splitlines()) == len(GAMES)


@every_game
def test_a_game_is_found_by_its_key_or_title(game):
    assert registry.find(game.key) is registry.find(f" {game.title.upper()} ") is game
    with pytest.raises(Refusal, match=game.key):
        registry.find("chess")
