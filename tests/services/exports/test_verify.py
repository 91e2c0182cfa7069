import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from bot.games.registry import GAMES
from tests.support.exports import BATTLE, of_kind, play, rehashed, verified


def run_verify(document):
    Path("game.json").write_text(json.dumps(document))
    result = CliRunner().invoke(app, ["verify", "game.json"], catch_exceptions=False)
    return result.exit_code, result.output


async def test_a_running_game_is_all_checked_and_its_hash_is_printed(table, export):
    said = await play(table, f"/new empires seats=3 seed=7\n{BATTLE}\n1: Rent out Stain")
    status, output = run_verify(await export())
    assert status == 0 and output.endswith("and replayed 1 phase.\nAll checked.\n")
    assert f"Turn 2  {said.rpartition('Journal hash: ')[2][:64]}\n" in output
    assert "Practice dice (seed 7)" in output


async def test_the_first_mismatch_is_named(table, export):
    await play(table, f"/new empires seats=3\n{BATTLE}")
    document = await export()
    roll = of_kind(document, "result")[0]["rolls"][0]
    true, roll[2] = roll[2], 7 - roll[2]
    document["current"]["state"]["turn"] = 5
    status, output = run_verify(rehashed(document))
    assert status == 1
    assert output.endswith(
        f"MISMATCH. Entry 5 (result, Turn 1): the roll “Khanid battle 1 advantage”: "
        f"the file has {7 - true}, but the key gives {true}.\n"
    )


async def test_scripted_dice_are_listed_if_they_were_rolled(table, export):
    await play(table, f"/new empires seats=3\n/dice 4\n/resolve\n/dice 6\n{BATTLE}")
    status, output = run_verify(await export())
    assert status == 3 and output.endswith("  - Scripted dice, which follow from no key: Turn 2.\n")


async def test_phases_under_other_rules_are_listed_and_the_rest_replayed(table, export, monkeypatch):
    await play(table, f"/new empires seats=3\n{BATTLE}\n/remove 3")
    old = GAMES["empires"].rules_version
    monkeypatch.setattr(GAMES["empires"], "rules_version", old + 1)
    await play(table, "/resolve\n/resolve\n/resolve")
    document = await export(complete=True)
    verdict = verified(document)
    assert (verdict.mismatch, verdict.tally.phases) == (None, 2)
    assert verdict.unchecked == [
        f"Played under version {old} of the rules, and this Warroom replays version {old + 1}: "
        "Set-up, Turn 1 and Turn 2.",
        "Played on from a state that other rules made, so not replayed: Turn 2.",
    ]
    roll = of_kind(document, "result")[0]["rolls"][0]
    roll[2] = 7 - roll[2]
    assert "but the key gives" in verified(rehashed(document)).mismatch


@pytest.mark.parametrize("ending", ["/draw 1\n/draw 2", "/resign 2\n/claim 1", "/resolve", "/end 1, 2"])
async def test_every_ending_verifies_and_so_does_its_undo(table, export, ending):
    await play(table, f"/new empires seats=2 turns=1\n1: Rent out Stain\n{ending}")
    assert table.game.outcome
    await play(table, "/undo\n/resolve")
    verdict = verified(await export(complete=True))
    assert (verdict.mismatch, verdict.unchecked) == (None, [])


async def test_a_draw_that_nobody_offered_is_a_mismatch(table, export):
    await play(table, "/new empires seats=2\n/draw 1\n/draw 2")
    document = await export()
    of_kind(document, "draw")[1]["offer"] = False
    assert "neither the GM nor the players ended it" in verified(rehashed(document)).mismatch


async def test_a_seat_that_is_added_back_has_lost_its_draft(table, export):
    await play(table, "/new empires seats=3\n3: Rent out Curse\n/remove 3\n/addback 3\n/resolve")
    assert verified(await export(complete=True)).mismatch is None


def test_a_file_that_cannot_be_read_exits_2(tmp_path):
    (tmp_path / "other.json").write_text("{}")
    for name, cause in (("missing.json", "No such file"), ("other.json", "not a Warroom export"), (".", "directory")):
        result = CliRunner().invoke(app, ["verify", str(tmp_path / name)], catch_exceptions=False)
        assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


async def test_the_table_overwrites_only_json_files(table):
    await play(table, "/new empires seats=2")
    assert "ends in .json" in (await table.answer("/export games.db")).text
    assert "Cannot write" in (await table.answer("/export nowhere/game.json")).text
    assert "Name the file" in (await table.answer("/import")).text
