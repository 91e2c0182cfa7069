import pytest

from bot.games.empires.pieces import Construction, Force
from tests.support.empires_orders import GAME, edited, reasons, usual


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("set red cash 40", ["Set The Fleet's cash to 40"]),
        ("Set The Empire's technetium to 0", ["Set The Empire's technetium to 0"]),
        (
            "set green's cash to 1,000 and tech to 2",
            ["Set The Coalition's cash to 1000", "Set The Coalition's technetium to 2"],
        ),
        ("give gold 10 cash", ["Set The Alliance's cash to 35"]),
        ("take 5 cash from gold", ["Set The Alliance's cash to 20"]),
        ("add 2 caps for red in Venal", ["Add 2 capital ship fleets for The Fleet in Venal"]),
        ("remove the fleet in Venal", ["Remove 1 regular fleet of The Coalition in Venal"]),
        ("Remove 1 regular fleet of The Fleet in Paragon", ["Remove 1 regular fleet of The Fleet in Paragon"]),
        ("remove all fleets in Insmother", ["Remove 1 capital ship fleet of The Alliance in Insmother"]),
        ("add a tower in Stain and Catch", ["Add a Mining Tower in Stain", "Add a Mining Tower in Catch"]),
        ("Add a TDA for The Swarm in Yulai", ["Give Yulai to The Swarm"]),
        ("give Khanid and Aridia to blue", ["Give Khanid to The Empire", "Give Aridia to The Empire"]),
        (
            "move green's fleet from Venal to Yulai",
            ["Remove 1 regular fleet of The Coalition in Venal", "Add 1 regular fleet for The Coalition in Yulai"],
        ),
    ],
)
def test_an_edit_means_its_canonical_sentences(text, means):
    state, receipt = GAME.edit(usual(), text)
    assert (receipt.accepted, receipt.refused) == (means, [])
    assert state == edited(usual(), "\n".join(means)) != usual()
    assert GAME.faults(state) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Set The Empire's cash to -5", "whole number"),
        ("Set The Empire's cash to 99999999", "1,000,000"),
        ("Set cash to 5", "whose"),
        ("take 30 cash from gold", "from 0 to"),
        ("Remove 2 regular fleets of The Coalition in Venal", "has 1 regular fleet"),
        ("Add 3 regular fleets in Venal", "whose fleets"),
        ("Add 10000 regular fleets for red in Venal", "9,999"),
        ("Add a Mining Tower in Khanid", "unowned"),
        ("Add a Mining Tower in Paradis", "already"),
        ("Add a tower for red in Stain", "belong to The Empire"),
        ("Remove the CSAA in Feyth", "no CSAA"),
        ("Remove the core in Yulai", "2.5"),
        ("Give Stain to The Empire", "already"),
        ("Give Delve to red", "North Delve"),
    ],
)
def test_a_refused_edit_changes_nothing(text, reason):
    state, receipt = GAME.edit(usual(), text)
    assert reason in reasons(receipt)
    assert state == usual()


def test_edits_change_a_copy():
    before = usual().copy()
    after = edited(
        usual(), "Remove the TDA in Feyth. Give Dekelein to The Empire. Add 2 defense fleets for red in Yulai"
    )
    assert usual() == before
    assert "Feyth" not in after.holdings
    assert (after.owner("Dekelein"), after.holdings["Dekelein"].works) == (1, {Construction.TOWER: 0})
    assert after.force(2, "Yulai") == Force(defense=2)
