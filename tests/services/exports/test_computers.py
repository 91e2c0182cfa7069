"""Games with computers, played at the table, leave exports that check out."""

import pytest

from tests.support.exports import of_kind, play, verified

SCRIPTS = {
    "deserted": "/new empires computers=2\n1: done\n/undo\ngm: Give Aridia to green\n1: done\n/resign 1",
    "stand-in": "/new empires seats=2\n/computer 1\n2: done\n/computer 1: off\n/away 1: computer\n/suggest 2\n1: done",
    "drawn": "/new empires computers=1\n/odds 2 fleets against 1 fleet\n/draw 1",
    "live": "/new minewars computers=2 bans=0 rounds=1 seed=1\n/resolve",
}


@pytest.mark.parametrize("name", SCRIPTS)
async def test_the_export_checks_out_and_names_the_computer(table, export, name):
    assert "omputer" in await play(table, SCRIPTS[name])
    assert bool(table.game.outcome) == (name != "stand-in")
    document = await export(complete=True)
    verdict = verified(document)
    assert not verdict.mismatch and not verdict.tally.unchecked
    assert "Computer 1" in str(of_kind(document, "start")) or "stand-in" in str(of_kind(document, "seat"))
