import re
from pathlib import Path

import assets
from bot.games.registry import GAMES
from bot.games.war.orders import Move
from bot.games.war.report import statblocks
from tests.games.war.wars import BLUE, RED, TABLE, War

GAME = GAMES["war"]
RULEBOOK = assets.read_text(GAME.rulebook)


def test_it_credits_the_author_and_names_every_kind_and_option():
    assert "Republic of Anatea" in RULEBOOK
    assert all(kind.name in RULEBOOK for kind in TABLE.kinds)
    assert re.findall(r"^- `(\w+)`: ", RULEBOOK, re.MULTILINE) == [option.name for option in GAME.options]


def test_every_rule_that_the_code_cites_is_in_it():
    code = "".join(path.read_text(encoding="utf-8") for path in Path(statblocks.__file__).parents[1].rglob("*.py"))
    cited = set(re.findall(r'"([1-9]\.[0-9]+)"', code))
    assert len(cited) > 20 and cited <= set(re.findall(r"^- ([0-9.]+) ", RULEBOOK, re.MULTILINE))


def test_the_statblock_has_each_contingents_state_and_the_ledger():
    war = War().army(BLUE, 7, {"Tank": 30}, full={"Tank": 40}, building=2).army(RED, 3, {"Transport": 1})
    lines = dict(GAME.statblocks(war.view(), {BLUE: "Ada"})[0].lines)
    assert lines["1st Army in 7"] == (
        "30 Tanks (encircled: land forces at half strength; building, 2 of 6 turns; 75% of full strength)"
    )
    lines = dict(GAME.statblocks(war.play(red=[Move(1, 7)], dice=[1, 1, 1]).view(), {})[0].lines)
    assert [lines[label] for label in ("In the field", "Taken prisoner", "Dead")] == ["none", "30 Tanks", "none"]
    assert ("230 Tanks" in lines["Army list"], "200 Tanks" in lines["Reserve"]) == (True, True)


def test_a_contingent_in_battle_shows_its_enemy_every_kind():
    force = dict.fromkeys(("Infantry", "APC", "Tank", "SAM", "Fighter"), 9)
    war = War("ask").army(BLUE, 2).army(RED, 3, force)
    assert dict(GAME.statblocks(war.view(), {})[1].lines)["1st Army in 3"] == "9 infantry, 27 vehicles and 9 aircraft"
    assert "9 SAMs" in dict(GAME.statblocks(war.play([Move(1, 3)]).view(), {})[1].lines)["1st Army in 3"]
