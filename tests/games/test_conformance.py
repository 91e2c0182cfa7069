import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.events import Event, addressed_to
from bot.engine.headlines import Gravity, Headline
from bot.games import registry
from bot.games.registry import GAMES
from bot.services.warroom import Warroom
from tests.games.conformance import TRIALS, TRIED, first_state, fog_leaks, has, leaks, random_game, rulebook_of


def each(game, *more, slow=False):
    """One game's tests share a process, and so the games that were played for them."""
    marks = [pytest.mark.xdist_group(game.key), *[pytest.mark.slow] * slow]
    return pytest.param(game, *more, id=" ".join([game.key, *more]), marks=marks)


every_game = pytest.mark.parametrize("game", [each(game) for game in TRIED.values()])
every_variant = pytest.mark.parametrize(
    ("game", "options"),
    [each(TRIED[key], options, slow=at > 0) for key in TRIED for at, options in enumerate(TRIALS[key].variants)],
)


@cache
def played(game, options):
    return list(random_game(game, options, seed=1))


def played_with_secrets(game):
    return played(game, TRIALS[game.key].variants[0])


@every_variant
def test_a_random_game_keeps_moving_until_it_ranks_every_seat(game, options):
    steps = played(game, options)
    assert all(step.after != step.opened for step in steps) and any(step.events for step in steps)
    last = game.phase(steps[-1].after)
    assert last.outcome and not last.awaited
    assert sorted(seat for place in last.outcome.ranking for seat in place) == sorted(game.sides(steps[0].state))
    assert set(last.outcome.winners) <= set(last.outcome.ranking[0])


@every_variant
def test_invariants_hold_after_each_step_and_each_withdrawal(game, options):
    for number, step in enumerate(played(game, options)):
        assert game.faults(step.state) == game.faults(step.after) == []
        playing = game.phase(step.opened).playing
        leaver = playing[number % len(playing)]
        state, events = game.withdraw(step.opened, leaver)
        assert events and leaver not in game.phase(state).playing
        assert game.faults(state) == []
        if game.phase(state).outcome:
            continue
        assert game.faults(game.resolve(state, step.drafts, Dice(step.dice_key))[0]) == []  # with stale drafts
        if has(game, "reinstate"):
            back, events = game.reinstate(state, step.opened, leaver)
            assert events and leaver in game.phase(back).playing and game.faults(back) == []


@every_variant
def test_a_stored_phase_resolves_to_the_same_bytes_and_is_left_alone(game, options):
    for step in played(game, options):
        stored = game.encode_state(step.state)
        state = game.decode_state(stored, game.state_version)
        drafts = {seat: game.decode_orders(game.encode_orders(step.drafts[seat])) for seat in reversed(step.drafts)}
        assert (state, drafts) == (step.state, step.drafts)
        if game.phase(state).outcome:
            continue
        after, events = game.resolve(state, drafts, Dice(step.dice_key))
        assert (game.encode_state(after), events) == (game.encode_state(step.after), step.events)
        assert game.encode_state(state) == stored


def turns_in(game, step):
    """Each awaited seat with no draft, and with the one that it made."""
    for seat in game.phase(step.opened).awaited:
        yield seat, []
        if step.drafts.get(seat):
            yield seat, step.drafts[seat]


def try_choices(game, step):
    """Returns how many there were."""
    offered = 0
    for seat, draft in turns_in(game, step):
        view = game.view(step.opened, seat, step.drafts)
        for choice in game.choices(view, draft):
            receipt = game.read(view, draft, choice.sentence)
            assert receipt.accepted and not receipt.refused and not receipt.doubts, (choice, receipt)
            assert game.read(view, draft, "\n".join(map(game.sentence, receipt.accepted))).accepted == receipt.accepted
            searched = game.read(view, draft, f"{choice.sentence} ")  # With the space it is not canonical.
            assert searched == receipt
            offered += 1
    return offered


@every_variant
@pytest.mark.slow
def test_every_offered_choice_is_accepted_and_reads_back_as_itself(game, options):
    assert sum(try_choices(game, step) for step in played(game, options)[:: TRIALS[game.key].choices_every]) > 100


@every_variant
def test_a_draft_reads_back_from_its_canonical_sentences(game, options):
    for step in played(game, options):
        for seat, draft in step.drafts.items():
            receipt = game.read(game.view(step.state, seat, {}), [], "\n".join(map(game.sentence, draft)))
            assert receipt.draft == draft and not receipt.doubts


@every_variant
def test_every_event_cites_a_rule_of_the_rulebook(game, options):
    rules = re.findall(r"^- ([0-9]+\.[0-9]+) ", rulebook_of(game, played(game, options)[0].opened), re.MULTILINE)
    assert {event.rule for step in played(game, options) for event in (*step.live_events, *step.events)} <= set(rules)


@every_game
def test_random_play_reaches_the_dice(game):
    """Or the checks of stored phases and hash seeds would say nothing about them."""
    trial, steps = TRIALS[game.key], played_with_secrets(game)
    if trial.rolls_in_play:
        keys = [bytes([number]) for number in range(4)]
        steps = [step for step in steps if not game.phase(step.state).outcome]
        assert any(game.resolve(step.state, step.drafts, Dice(key))[0] != step.after for key in keys for step in steps)
    else:
        assert any(first_state(game, trial.variants[0], seed) != steps[0].opened for seed in range(2, 9))


@pytest.mark.parametrize("game", [each(it) for it in TRIED.values() if has(it, "edit_language") or has(it, "edit")])
def test_the_example_edits_are_made_and_keep_the_invariants(game):
    assert game.edit_examples
    before = played_with_secrets(game)[TRIALS[game.key].edited_phase].opened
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


@pytest.mark.parametrize("game", [each(game) for game in TRIED.values() if game.fog])
def test_what_the_fog_hides_changes_nothing_that_a_seat_is_shown(game):
    states = [step.state for step in played_with_secrets(game) if not game.phase(step.state).outcome]
    for state in states[::3]:
        for seat in (None, *game.sides(state)):
            assert fog_leaks(game, state, seat) == set()
    assert fog_leaks(game, states[-1], None, picture=True) == fog_leaks(game, states[-1], 1, picture=True) == set()


@every_variant
def test_every_reader_has_headlines_in_sentences_and_something_happens_to_each_side(game, options):
    told = set()
    for number, step in enumerate(played(game, options)):
        readers = (None, *game.sides(step.opened))
        reader = readers[number % len(readers)]
        before, after = (game.view(state, reader, {}) for state in (step.opened, step.after))
        headlines = game.headlines(before, after, addressed_to(reader, [*step.live_events, *step.events]))
        for text in (*map(str, headlines), *game.threats(after)):
            assert re.fullmatch(r"\w(\S| (?! ))*[^ .]\.", text) and "()" not in text, text
        told |= {headline.seat for headline in headlines}
    assert told == set(game.sides(step.opened))


@every_game
async def test_a_recap_is_made_of_its_readers_views_and_events_alone(game, database_url, monkeypatch):
    """Here the game has secret events, and its headlines blurt out all that they are given."""
    resolve, given = game.resolve, []

    def with_secrets(*arguments):
        state, events = resolve(*arguments)
        return state, [*events, *(Event("Spies", f"Secret {it}", "", audience=(it,), failure=True) for it in (1, 2))]

    def blurt(before, after, events):
        given.append((before, after))
        return [Headline(seat, Gravity.LOSS, event.text) for event in events for seat in (1, 2)]

    monkeypatch.setitem(GAMES, game.key, game)
    # On its class, since a game from a file is played by a copy of it.
    monkeypatch.setattr(type(game), "resolve", staticmethod(with_secrets))
    monkeypatch.setattr(type(game), "headlines", staticmethod(blurt))
    async with await Warroom.open(database_url) as warroom:
        first = await warroom.lobby.start_at_once(game.key, f"{TRIALS[game.key].variants[0]} seed=1")
        second = await warroom.ticker.resolve(first.id)
        public = repr([post for post in await warroom.outbox.drain(first.id) if post.private_to is None])
        assert "Secret" not in public and "order failed" not in public
        for reader in (None, 1, 2):
            recap = await warroom.recaps.latest(second, reader)
            shown = repr([recap.summaries(), recap.failures(1), recap.failures(2)])
            assert set(re.findall(r"Secret \d", shown)) == ({f"Secret {reader}"} if reader else set())
    assert given == [(first.view(reader), second.view(reader)) for reader in (None, None, 1, 2)]


def test_a_leaky_game_is_caught():
    honest = GAMES["empires"]

    class Leaky(type(honest)):
        def view(self, state, seat, drafts):
            return super().view(state, seat, drafts)._replace(declared=drafts)

    found = set().union(*(leaks(Leaky(), step, keeper) for step, keeper in keepers(played_with_secrets(honest))[-12:]))
    assert {"view", "warnings"} <= found


@every_game
@pytest.mark.slow
def test_the_same_inputs_give_the_same_bytes_whatever_the_hash_seed(game):
    command, root = [sys.executable, "-m", "tests.games.conformance", game.key], Path(__file__).parents[2]
    runs = [
        subprocess.Popen(command, cwd=root, env={**os.environ, "PYTHONHASHSEED": seed}, stdout=subprocess.PIPE)
        for seed in ("1", "2")
    ]
    outputs = {run.communicate()[0] for run in runs}
    assert [run.returncode for run in runs] == [0, 0]
    (output,) = outputs
    assert re.fullmatch(rb"[0-9a-f]{64}\s+", output)


@pytest.mark.parametrize("game", [each(game) for game in GAMES.values()])
def test_a_game_is_found_by_its_key_or_title(game):
    assert registry.find(game.key) is registry.find(f" {game.title.upper()} ") is game
    with pytest.raises(Refusal, match=game.key):
        registry.find("chess")
