import pytest

from bot.games.registry import GAMES
from tests.games.war.stages import scene

WAR = GAMES["war"]


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("move blue's 3rd army to 15", "Move Blue's 3rd Army to 15"),
        ("Put the 3rd Army of Blue in area 15", "Move Blue's 3rd Army to 15"),
        ("set blue's 3rd army's tanks to 0", "Set the Tanks of Blue's 3rd Army to 0"),
        ("Set Blue's 3rd Army to 2k infantry and 5 tanks", "Set Blue's 3rd Army to 2,000 Infantry and 5 Tanks"),
        ("Add 5 tanks to Blue's 3rd Army", "Set the Tanks of Blue's 3rd Army to 45"),
        ("Remove 5 tanks from Blue's 3rd Army", "Set the Tanks of Blue's 3rd Army to 35"),
        ("set the tanks of red's reserve to 3", "Set the Tanks of Red's reserve to 3"),
        ("give 15 to red", "Give area 15 to Red"),
        ("set the owner of 15 to Red", "Give area 15 to Red"),
        ("make 9 neutral", "Make area 9 unowned"),
    ],
)
def test_an_edit_reads_back_as_itself(text, made):
    state, receipt = WAR.edit(scene("turn"), text)
    assert (receipt.accepted, receipt.refused) == ([made], [])
    assert state != scene("turn") and WAR.edit(scene("turn"), made)[0] == state


def test_setting_a_whole_contingent_drops_what_is_not_listed_and_changes_the_list():
    before = scene("turn")
    state, _ = WAR.edit(before, "Set Blue's 3rd Army to 500 Infantry")
    assert state.army(1, 3).force == {"Infantry": 500}
    assert state.nations[1].army_list["Tank"] == before.nations[1].army_list["Tank"] - 40


def test_ending_a_battle():
    state, receipt = WAR.edit(scene("engagement"), "end the battle for Blue")
    assert receipt.accepted == ["End the battle in 15 with Blue winning"]
    assert not state.battles and state.owners[15] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Move 3rd Army to 15", "Name a nation"),
        ("Move Green's 1st Army to 15", "Blue or Red"),
        ("Move Blue's 2nd Army to 15", "Blue has no 2nd Army"),
        ("Remove 41 tanks from Blue's 3rd Army", "has 40 Tanks"),
        ("Add 61 tanks to Blue's 3rd Army", "at most 100 vehicles"),
        ("Give 999 to Red", "no area 999"),
        ("End the battle in 15", "Name the winner"),
    ],
)
def test_a_refused_edit_changes_nothing(text, cause):
    state, receipt = WAR.edit(scene("turn"), text)
    assert state == scene("turn") and cause in receipt.refused[0].reason


@pytest.mark.parametrize(("typed", "place"), [("the 3rd", "Area 14"), ("aldren", "Area 14"), ("tanks", "Tank")])
def test_a_picture_finds_a_place_as_an_order_would(typed, place):
    view = WAR.view(scene("turn"), 1, {})
    assert WAR.picture(view, focus=typed) == WAR.picture(view, focus=place)
