"""Orders as players type them. The sentences and their meanings are model-written."""

import pytest

from bot.engine.errors import Refusal
from tests.games.minewars.positions import GAME, after, ban_stage, played, position

ROUND = after(position("Give K9 to Blue. Set Blue's purse to 99999. Put a decoy at M10"), 1, "Flag N10 and N11")
K12, THREE = "Capture K12", "Capture K12; Capture K13; Capture L12"
MINE, TOWER = "Deploy a mine at K11", "Build a watch tower at K9"
TWO_MINES = f"{MINE}; Deploy a mine at K10"

UNDERSTOOD = {
    THREE: (
        "Capture K12, K13 and L12", "capture k12 k13 l12", "cap K12,K13,L12", "Take K12 then K13 then L12",
        "Capture K12 & K13 & L12", "Capture:\n- K12\n- K13\n- L12", "capture K12\ncapture K13\ncapture L12",
        "Capture tiles K12, K13, and L12.", "1. capture k12\n2. capture k13\n3. capture l12",
        "take k12 + k13 + l12", "Capture: K12, K13, L12",
    ),
    K12: (
        "capture k12", "CAPTURE K12!", "I capture K12", "I'll take K12 please", "let's grab k12", "claim K12",
        "Captrue K12", "caputre k12", "expand to K12", "expand into k12", "advance to K12", "open K12", "dig at K12",
        "attack K12", "I'd like to capture K12", "capturing k12", "**Capture** `K12`", "take over K12", "seize hex K12",
        "capture the tile at K12", "click on k12", "Capture K12 ~~and K13~~", "Capture K12, but don't capture K13",
        "Capture K12 because it must be safe", "Round 1: capture K12", "capture K13, scratch that, capture K12",
    ),
    "Flag J9": (
        "Flag J9", "flag j9", "mark J9", "put a flag on J9", "place flag at j9", "mark J9 as a mine", "flga j9",
        "flag the mine at J9", "plant a flag on J9", "mark J9 as dangerous",
    ),
    "Flag J9; Flag J10": ("flag j9 j10", "Flag J9 and J10", "put flags on J9 and J10"),
    "Unflag N10": (
        "Unflag N10", "unmark n10", "remove the flag from N10", "remove flag n10", "clear the flag on N10",
        "un-flag N10",
    ),
    "Unflag N10; Capture N10": ("Unflag N10, then capture N10", "unflag n10 and capture it"),
    MINE: (
        "Deploy a mine at K11", "deploy mine k11", "mine K11", "place a mine on K11", "lay a mine at k11",
        "put a mine in K11", "drop a mine on k11", "deploy 1 mine at K11", "plant a landmine at K11", "mine at k11",
        "hide a mine at K11", "At K11, deploy a mine",
    ),
    TWO_MINES: ("Deploy mines at K11 and K10", "deploy 2 mines at K11 and K10", "deploy a mine at k11 k10"),
    "Deploy a decoy at K11": ("Deploy a decoy at K11", "decoy k11", "put a fake mine on K11"),
    f"{MINE}; Deploy a decoy at K10": ("Deploy a mine at K11 and a decoy at K10", "mine k11, decoy k10"),
    "Deploy a mine at M10": ("upgrade M10", "Upgrade the decoy at M10 to a mine", "deploy a mine at m10"),
    "Strike M7 and M8": (
        "Strike M7 and M8", "strike m7 m8", "bomb M7, M8", "airstrike on M7 and M8", "launch a strike at M7 and M8",
        "strike M7, M8 and M7",
    ),
    "Strike M7": ("strike m7", "Strike the mine at M7", "blow up M7"),
    "Reveal M9": ("Reveal M9", "scan m9", "probe M9", "reveal tile m9", "peek at M9"),
    "Harvest K10": ("Harvest K10", "harvest k10 pls", "havest K10"),
    TOWER: ("Build a watch tower at K9", "build tower k9", "tower at K9", "put a watchtower on K9"),
    f"Flag J9; {K12}; {MINE}": ("Flag J9, capture K12 and deploy a mine at K11", "flag j9; cap k12; mine k11"),
    f"{K12}; Flag J9": ("capture k12 flag j9",),
    f"{K12}; Deploy a mine at K12": ("Capture K12 and put a mine on it", "take K12, then deploy a mine there"),
}  # fmt: skip

NOT_OBEYED = (
    "K12", "K12?", "K12 K13", "don't capture K12", "do not take K12 or K13", "Should I capture K12?",
    "capture K12 if it is safe", "if K12 is safe, capture it", "capture K12 unless Red does", "maybe capture K12",
    "capture K12 or L12", "capture K12 next round", "capture K12 every round", "Capture K 12", "Capture K-12",
    "capture K12x", "capture 12K", "capture KK12", "capture K122", "capture K1 2", "capture 12", "capture K",
    "capture K12-K14", "capture K12 to K14", "capture K12 through K14", "capture everything", "capture all safe tiles",
    "capture around K12", "capture the tile next to K12", "capture north of K12", "capture Oakmere", "capture",
    "capture K12, no wait, L12", "capture K12, I mean L12", "capture L12 instead of K12", "capture K12 jk",
    "Red captured K12", "Red captures K12", "I captured K12 last round", "K12 is a mine", "K12 is mine",
    "K12 looks safe", "there is a mine at K11", "is there a mine at K11?", "no mine at K11", "mine J9", "clear K12",
    "deploy 2 mines at K11", "deploy 3 mines at K11 and K10", "deploy at K11", "deploy a mine",
    "remove the mine at K11", "capture K12. Actually L12", "Capture K12, K13 if safe", "capture K12, J9 is a mine",
    "deploy a mine or a decoy at K11", "strike M7 or M8", "strike M7 and Z99", "strike M7 and M8x", "strike Tarn",
    "strike M7 and maybe M8", "strike M7 except M8", "strike that", "upgrade K11", "unflag all", "flag not J9",
    "harvest 2 tiles", "repeat last turn", "cancel", "cancel all", "undo", "Ban Tarn", "capture N10",
    "deploy a mine next to K11", "strike next to M7", "capture the one close to K12", "capture up to K12",
    "capture K12 twice", "the mine at K11", "Red has a mine at K11", "capture K12 (or L12)",
)  # fmt: skip

VOTES = {
    "Ban Oakmere; Ban Tarn": (
        "Ban Oakmere and Tarn", "ban oakmere, tarn", "ban oakmere tarn", "ban 1 and 2", "ban 1 2", "Ban #1, #2",
        "ban cities 1 and 2", "vote for Oakmere and Tarn", "ban city 1 and city 2", "ban 1 and tarn",
        "ban oakmere and 2",
    ),
    "Ban Tarn": ("I vote to ban Tarn", "veto tarn", "ban E5", "Ban Tran", "vote 2", "Ban Tarn, don't ban Selby"),
    "Ban Port Ellen": ("ban port ellen", "ban Ellen"),
    "": ("don't ban Tarn", "ban Tarn or Selby", "ban Narnia", "ban 9", "ban K12", "Tarn", "ban 2 cities", "ban 1 Tarn"),
}  # fmt: skip


def read(state, text, draft=()):
    return GAME.read(GAME.view(state, 1, {}), draft, text)


def pairs(table):
    return [(text, meaning) for meaning, texts in table.items() for text in texts]


@pytest.mark.parametrize(("text", "meaning"), pairs(UNDERSTOOD))
def test_an_order_is_understood(text, meaning):
    receipt = read(ROUND, text)
    assert ("; ".join(map(str, receipt.accepted)), receipt.refused) == (meaning, [])


@pytest.mark.parametrize("text", NOT_OBEYED)
def test_what_is_not_a_plain_order_changes_nothing_and_is_answered(text):
    state, receipt, events = played(ROUND, 1, text)
    assert (receipt.accepted, events, state) == ([], [], ROUND)
    assert receipt.refused or receipt.ignored
    assert not (receipt.repeat or receipt.standing)


@pytest.mark.parametrize(("text", "meaning"), pairs(VOTES))
def test_a_vote(text, meaning):
    assert "; ".join(map(str, read(ban_stage(), text).accepted)) == meaning


def test_a_number_after_cancel_is_an_order_and_not_a_city():
    draft = read(ban_stage(), "ban 2 and 1").draft
    assert list(map(str, read(ban_stage(), "cancel 1, ban 3", draft).draft)) == ["Ban Oakmere", "Ban Selby"]


@pytest.mark.parametrize("text", ["cancel", "cancel 1", "cancel all", "undo", "cancel capture K12", "never mind"])
def test_a_round_has_nothing_to_cancel(text):
    ((_, reason),) = played(ROUND, 1, text).receipt.refused
    assert "takes effect at once" in reason


def test_a_correction_is_not_told_to_cancel():
    assert "cancel" not in str(played(ROUND, 1, "capture K12, I mean L12").receipt.refused)


@pytest.mark.parametrize("text", ["Done", "flag J9, done", "end round", "pass", "I'm done"])
def test_done(text):
    assert played(ROUND, 1, text).receipt.ready


def test_a_tile_that_the_same_message_has_won_is_no_mistake():
    state, receipt, _ = played(ROUND, 1, "Capture K12, K13 and L12. Done")
    assert (list(map(str, receipt.accepted)), receipt.refused, receipt.ready) == ([K12], [], True)
    assert "K13 and L12" in receipt.notes[-1] and state.players[1].captures == 1
    assert played(state, 1, "Capture K13").receipt.refused


@pytest.mark.parametrize(
    ("focus", "shown"), [("k12", "K12"), ("Tarn", "E5"), ("2", "E5"), ("port ellen", "Q16"), ("oakmer", "L10")]
)
def test_a_picture_is_focused_on_a_cell_or_a_city(focus, shown):
    view = GAME.view(ROUND, 1, {})
    assert GAME.picture(view, focus=focus) == GAME.picture(view, focus=shown) != GAME.picture(view, focus="B18")


@pytest.mark.parametrize("focus", ["Z99", "K0", "Narnia", "9", "a mine", "?"])
def test_a_focus_that_is_no_place_is_refused(focus):
    with pytest.raises(Refusal, match=r"no place|off the map"):
        GAME.picture(GAME.view(ROUND, 1, {}), focus=focus)


@pytest.mark.parametrize(
    "text",
    [
        "Strike L8, then capture it",
        "strike L8 and M8. capture L8",
        "Reveal L8, then capture L8",
        "strike l8 tarn, take l8",
    ],
)
def test_a_capture_falls_with_the_order_that_was_to_make_it_safe(text):
    state = position("Put a mine at L8. Set Blue's purse to 0")
    result = played(state, 1, text)
    assert result.state == state and "L8 may be mined" in result.receipt.refused[-1].reason


@pytest.mark.parametrize("text", ["capture B2 L8", "capture B2, L8", "Capture B2 and L8", "Strike M8. Capture L8"])
def test_a_refusal_leaves_the_orders_for_other_tiles_alone(text):
    receipt = played(position("Put a mine at L7. Set Blue's purse to 0"), 1, text).receipt
    assert [*map(str, receipt.accepted)] == ["Capture L8"] and len(receipt.refused) == 1


def test_a_flag_can_be_taken_off():
    state = played(position(), 1, "Flag L8").state
    assert not played(state, 1, "take the flag off L8").state.players[1].flags
