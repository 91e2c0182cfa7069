import pytest

from tests.games.squares.positions import BASED, SPACED, edited, position


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("give red a wasp on a1", "Add a Wasp for Red at A1 facing north"),
        ("Add a Blue Zenith at A8 facing east", "the edge of the board"),
        ("Add a Viper for Blue at E6", "the wall at E6"),
        ("give V2 2 hp. Damage T1 by 3", "Set V2's health to 9; Set T1's health to 11"),
        ("Move T1 2 east", "Move T1 to J4"),
        ("Add a Viper at A1", "Say whose"),
        ("put T1 on B9 facing north", "Move T1 to B9 facing north"),
        ("Move T1 to H12", "blocked by V2"),
        ("Move the Viper to A1", "Say which"),
        ("Move Red's Viper to A1", "Move V2 to A1"),
        ("Turn T1 left", "Turn T1 to face east"),
        ("Turn H12 around", "Turn V2 to face south"),
        ("Set T1 hp to 0", "Set T1's health to 0"),
        ("Set the health of V2 to 10", "at most 9"),
        ("Set Red's count to 1", "does not hold"),
        ("Set Blue's count to 4", "from 0 to 3"),
        ("Remove V1 and T1", "Remove V1; Remove T1"),
        ("Remove T7", "no fleet T7"),
        ("Don't remove T1", ""),
    ],
)
def test_a_gm_edit(text, expected):
    state = position(SPACED, "Trireme H4, Viper H8", "Viper H12")
    after, receipt = SPACED.edit(state, text)
    assert "; ".join(receipt.accepted) == expected or (after == state and expected in receipt.refused[0].reason), (
        receipt
    )
    assert SPACED.faults(after) == []
    assert SPACED.edit(state, "\n".join(receipt.accepted))[0] == after


def test_a_gm_can_clear_one_side_and_refill_it():
    state = position(BASED, "Tank D2, Scout E2", "Tank H8, Archer A16")
    state = edited(BASED, state, "Remove all units of Red. Add a Zealot for Red at A9")
    assert [unit.label for unit in state.units] == ["T1", "S1", "Z1"] and state.outcome is None


def test_a_count_drops_with_a_note_when_an_edit_clears_the_point():
    state = edited(BASED, position(BASED, "Tank H8", "Tank A1"), "Set Blue's count to 2")
    state, receipt = BASED.edit(state, "Move T1 to H4")
    assert state.player(1).count == 0
    assert receipt.notes == ["Blue has no unit on the point, so Blue's count drops to 0."]
