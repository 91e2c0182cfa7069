from random import Random

import pytest

from bot.engine.dice import Dice, practice_key
from bot.engine.players import PLAYERS, sit
from bot.games.empires.pieces import Force
from tests.games.empires.sampled_odds import EMPIRES, board


def decided(state, seat=1):
    return EMPIRES.decide(EMPIRES.view(state, seat, {}), Random(1))


def played(state, kinds, seed=1):
    players, rng = {seat: PLAYERS[kind] for seat, kind in enumerate(kinds, 1)}, Random(seed)
    while not state.outcome and state.turn < 100:
        sitting = sit(EMPIRES, state, players, rng)
        assert not sitting.misread
        state, _ = EMPIRES.resolve(state, sitting.drafts, Dice(practice_key(seed, state.turn)))
    return state


@pytest.mark.parametrize("options", ["", "claims=fleet"])
@pytest.mark.parametrize("kinds", [("smart", "random"), ("random", "smart")])
def test_it_conquers_a_random_player(kinds, options):
    outcome = played(board(options=f"seats=2 {options}"), kinds).outcome
    assert outcome.winners == (kinds.index("smart") + 1,)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.slow
def test_a_game_among_smart_players_has_a_winner(seats):
    assert played(board(options=f"seats={seats}"), ["smart"] * seats).outcome.winners


def test_it_opens_by_renting_out_and_claiming_the_core():
    orders = decided(board(options="seats=2"))
    assert {"Build a TDA in Yulai", "Rent out Stain"} <= set(orders) and "Rent out Paradis" not in orders


def test_it_sees_a_siege_through_and_claims_the_home():
    state, told = board("Add 2 capital ship fleets for The Empire in Feyth. Set The Empire's cash to 0"), []
    for turn in range(4):
        orders = decided(state)
        told += [order for order in orders if order.endswith("in Feyth")]
        draft = EMPIRES.read(EMPIRES.view(state, 1, {}), [], "\n".join(orders)).draft
        state, _ = EMPIRES.resolve(state, {1: draft}, Dice(practice_key(1, turn)))
    attack = "Launch an attack against The Fleet's {} in Feyth"
    assert told == [*map(attack.format, ("Mining Tower", "TDA", "TDA")), "Build a TDA in Feyth"]


def test_it_defends_its_home_and_does_not_attack_what_it_cannot_beat():
    raid = "Add 3 regular fleets for The Fleet in Paradis. Add 4 regular fleets for The Empire in Querious"
    assert "Launch an attack against The Fleet's fleets in Paradis" in decided(board(raid))
    orders = decided(board("Add 30 regular fleets for The Fleet in Querious"))
    assert "Build 1 defense fleet in Paradis" in orders and not any("Querious" in it for it in orders if "attack" in it)


@pytest.mark.parametrize(("edit", "marches"), [("", False), (". Add a Mining Tower in Yulai", True)])
def test_in_a_crowd_it_goes_to_war_for_the_core_only_while_that_pays(edit, marches):
    state = board(f"Add 12 regular fleets for The Empire in Khanid. Give Yulai to The Swarm{edit}")
    state.turn = 20
    state.set_force(state.seat_of("The Swarm"), "Yulai", Force(7))
    assert any(order.endswith("from Khanid to Yulai") for order in decided(state)) == marches


def test_in_a_crowd_it_holds_a_free_region_until_it_is_claimed():
    state = board("Add 3 regular fleets for The Empire in Derelik")
    orders = decided(state)
    assert sum(int(order.split()[1]) for order in orders if " from Derelik" in order) < 3


def test_fleets_that_take_one_road_are_one_order():
    state = board("Add 30 regular fleets for The Empire in Paradis")
    roads = [order.split(" from ")[1] for order in decided(state) if order.startswith("Move")]
    assert len(roads) == len(set(roads)) > 1
