"""Every ending on the list, in every game."""

import json
from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.games.registry import GAMES
from bot.services.caller import GM, Caller
from bot.services.play import vacancies
from bot.services.store.values import Ending
from tests.support.exports import of_kind, play, rehashed, verified

SMALL = {"minewars": "seed=1"}


async def abandon(table):
    """In a duel the first to resign loses, so there the seats are offered for missed turns."""
    warroom, game = table.warroom, table.game
    if game.rules.brisk:
        async with warroom.store.changing(game.id, Caller()) as change:
            for seat in game.seats:
                vacancies.offer(change, seat, "has missed 3 turns")
            change.conclude()
    else:
        await play(table, "/resign 1\n/resign 2")
    later = warroom.store.clock() + timedelta(hours=48)
    warroom.store.clock = lambda: later
    await warroom.ticker.tick()


WAYS = {
    Ending.BY_THE_RULES: ("seats=2", lambda table: play(table, "/remove 2")),
    Ending.DECLARED: ("seats=2", lambda table: play(table, "/end 2")),
    Ending.ONLY_COMPUTERS: ("computers=2", lambda table: play(table, "/resign 1")),
    Ending.AGREED: ("seats=2", lambda table: play(table, "/draw 1\n/draw 2")),
    Ending.ABANDONED: ("seats=2", abandon),
}


def cases():
    for ending in Ending:
        for kind, rules in GAMES.items():
            if ending is not Ending.ONLY_COMPUTERS or rules.seats.most > 2:
                yield pytest.param(ending, kind, marks=() if kind == "empires" else pytest.mark.slow)


@pytest.mark.parametrize(("ending", "kind"), list(cases()))
async def test_it_verifies_and_imports_and_so_does_its_undo(table, export, ending, kind):
    options, end = WAYS[ending]
    await play(table, f"/new {kind} {options} {SMALL.get(kind, '')}")
    await end(table)
    game = await table.warroom.snapshot(table.game.id)
    assert game.outcome == ending.outcome(game.rules, game.state, game.outcome.winners)
    for complete in (False, True):
        document = await export(complete)
        verdict = verified(document)
        assert (verdict.mismatch, verdict.unchecked) == (None, [])
        importing = table.warroom.exports.continue_at_once(json.dumps(document).encode())
        if ending is Ending.BY_THE_RULES:
            with pytest.raises(Refusal, match="over, so there is nothing to continue"):
                await importing
        else:
            assert (await importing).state == game.state
    await table.warroom.overrides.undo(game.id, GM)
    for complete in (False, True):
        assert verified(await export(complete)).mismatch is None


@pytest.mark.parametrize("forged", [{"what": "kept"}, {"seat": 1}])
async def test_a_game_that_still_had_a_player_was_not_abandoned(table, export, forged):
    await play(table, "/new empires seats=2")
    await abandon(table)
    document = await export()
    of_kind(document, "seat")[1].update(forged)
    assert "neither the GM nor the players ended it" in verified(rehashed(document)).mismatch


async def test_a_draw_needs_every_seat_that_is_not_on_offer(table, export):
    await play(table, "/new empires seats=3\n/draw 1\n/draw 2\n/resign 3")
    document = await export()
    assert document["current"]["outcome"] and verified(document).mismatch is None
    of_kind(document, "seat")[0]["what"] = "away"
    assert "neither the GM nor the players ended it" in verified(rehashed(document)).mismatch
