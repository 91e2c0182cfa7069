"""Sections 2 and 4: the War Map, quick battles, and how a war ends."""

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.options import SHIPPED
from bot.engine.prose import listed
from bot.games.war.content.kinds import Domain
from bot.games.war.orders import (
    Armistice,
    Build,
    Fight,
    Hold,
    Leave,
    LineUp,
    Move,
    Raise,
    Retreat,
    Submit,
    Supply,
    Target,
)
from bot.games.war.report import advice
from bot.games.war.rules import ending, invariants, resolve, setup
from bot.games.war.state import Stage, View
from tests.games.war.wars import BLUE, BUNKERS, GREEN, RED, RESERVE, War, troops

ATTACKER_WINS, DEFENDER_WINS = [1, 3, 2], [1, 4, 6]
TRUCKS = {"Transport": 1}
"""Unarmed, so that a battle rolls its three dice and no others."""


@pytest.mark.parametrize("army", setup.ARMY.material.shipped)
@pytest.mark.parametrize("seats", [2, 6])
def test_silent_nations_get_a_line_up_and_keep_a_reserve(army, seats):
    state, _ = resolve.resolve(setup.first_state({"army": army}, seats, SHIPPED), {}, Dice(b""))
    assert invariants.faults(state) == []
    assert all(len(state.armies(seat)) >= 3 and state.nations[seat].reserve for seat in state.nations)


def test_alliances_are_formed_in_the_order_of_the_seats():
    state = setup.first_state({"alliances": 2}, 5, SHIPPED)
    assert [nation.alliance for nation in state.nations.values()] == [1, 1, 1, 2, 2]
    with pytest.raises(Refusal, match="2 nations cannot form 3 alliances"):
        setup.check_options({"alliances": 3, "seats": 2}, SHIPPED)


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        ([Raise(3, 5, troops(Fighter=11))], "Your reserve has 10 Fighters, not 11. (Rule 1.1)"),
        ([Raise(3, 5, troops(Tank=101))], "at most 100 vehicles, and this would make 101"),
        ([Raise(3, 5, troops(Cargo=1))], "has ships, which keep to sea and coast"),
        ([Raise(3, 5, troops(MG_Bunker=1))], "Defenses are built in place"),
        ([Raise(3, 2)], "You can use 5."),
        ([Raise(1, 5)], "The next is 3rd Army."),
        ([Raise(3, 5), Move(3, 6)], "acts from the next turn"),
        ([Move(1, 6)], "From 1 it can go to 2 or 5."),
        ([Move(2, 10)], "has 1,000 infantry, and its ships can carry none"),
        ([Move(1, 99)], "There is no area 99"),
        ([Move(1, 2), Build(1)], "one thing a turn"),
        ([Move(1, 5), Move(2, 5)], "An area holds one of your contingents"),
        ([Retreat(1, 3)], "never through or into an enemy"),
        ([Supply(2)], "only in a city: 1 or 5"),
        ([Supply(1)], "has no losses to replace"),
        ([Supply(1, troops(Infantry=9001))], "would make 10,001"),
        ([Leave(1, troops(Tank=1))], "1st Army has no Tanks"),
        ([Fight(1)], "That order is for another phase."),
    ],
)
def test_refusals_give_the_figure_or_the_rule(draft, reason):
    assert reason in War().army(BLUE, 1).army(BLUE, 9).refusal(*draft)


def test_a_sixteenth_contingent_is_refused():
    war = War()
    for _ in range(15):
        war.army(BLUE, 2)
    assert "at most 15 contingents" in war.refusal(Raise(16, 1))


def test_a_column_follows_its_head_and_stops_behind_it():
    war = War().army(BLUE, 2).army(BLUE, 1).army(BLUE, 5)
    assert war.play([Move(3, 1), Move(2, 2), Move(1, 6)]).areas(BLUE) == [6, 2, 1]
    assert war.state.owners[6] == BLUE
    assert war.play([Move(3, 2), Move(2, 6)]).areas(BLUE) == [6, 2, 1]
    assert sum(event.failure for event in war.events) == 2


@pytest.mark.parametrize(("die", "areas"), [(1, ([6], [13])), (2, ([2], [6]))])
def test_the_dice_pick_between_allies_who_want_one_area(die, areas):
    war = War(green=1).army(BLUE, 2).army(GREEN, 13).play([Move(1, 6)], green=[Move(1, 6)], dice=[die])
    assert (war.areas(BLUE), war.areas(GREEN)) == areas


def test_only_two_of_three_enemies_meet():
    war = War("ask", green=3).army(BLUE, 2).army(RED, 7).army(GREEN, 13)
    war.play([Move(1, 6)], [Move(1, 6)], [Move(1, 6)], dice=[3, 1, 2])
    assert (war.areas(RED), war.awaited, war.state.battles[0].attacker.seat) == ([7], (BLUE, GREEN), GREEN)
    assert "The War Map waits for the fighting in 6." in war.refusal(Move(1, 3), seat=RED)


@pytest.mark.parametrize(("die", "area", "attacker"), [(1, 2, RED), (2, 3, BLUE)])
def test_enemies_that_swap_areas_meet(die, area, attacker):
    (battle,) = War("ask").army(BLUE, 2).army(RED, 3).play([Move(1, 3)], [Move(1, 2)], dice=[die]).state.battles
    assert (battle.area, battle.attacker.seat) == (area, attacker)


def test_of_two_movers_the_stranger_attacks():
    war = War("ask").army(BLUE, 2).army(RED, 4).play([Move(1, 3)], [Move(1, 3)])
    assert war.state.battles[0].attacker.seat == BLUE


def test_the_attackers_area_is_kept_free_for_it():
    war = War().army(BLUE, 2, TRUCKS).army(BLUE, 1).army(RED, 3, TRUCKS)
    assert war.play([Move(1, 3), Move(2, 2)], dice=DEFENDER_WINS).areas(BLUE) == [2, 1]
    assert "kept free for Blue's 1st Army" in war.told


def test_land_units_cross_the_sea_on_cargo_and_ships_keep_to_the_coast():
    war = War().army(BLUE, 9, {"Infantry": 2000, "Tank": 40, "Cargo": 2})
    assert war.play([Move(1, 10)]).play([Move(1, 6)]).areas(BLUE) == [6]
    assert "2 is inland" in war.refusal(Move(1, 2))


def test_a_retreat_escapes_battle_but_not_missiles_and_disorganises():
    war = War().army(BLUE, 2).army(RED, 3, {"Infantry": 100, "ICBM": 1})
    war.play([Retreat(1, 5)], [Move(1, 2)], dice=[51])
    assert (war.areas(BLUE), war.force(BLUE), war.state.owners[2]) == ([5], {"Infantry": 900}, RED)
    assert (war.state.army(BLUE, 1).disorganised_until, war.state.army(RED, 1).missiles_ready) == (3, 4)
    assert "÷2 (disorganised)" in war.play([Move(1, 1)], [Move(1, 1)]).told


def test_six_turns_build_defenses_once_and_any_order_starts_the_count_again():
    war = War().army(BLUE, 2).play([Build(1)]).play().play([Hold(1)]).play([Build(1)])
    for _ in range(4):
        assert not war.play().state.defenses
    assert war.play().state.defenses[2].force == BUNKERS
    assert war.state.nations[BLUE].army_list["MG Bunker"] == 2
    assert "once an area" in war.refusal(Build(1))


def test_a_builder_does_not_fire_and_starts_again():
    war = War().army(BLUE, 2, building=5).army(RED, 3).play(red=[Move(1, 2)], dice=[1, *DEFENDER_WINS])
    assert (war.force(RED), war.state.army(BLUE, 1).building, war.state.defenses) == ({"Infantry": 1000}, 0, {})


def test_defenses_fight_alone_and_fall_with_the_area():
    war = War().army(BLUE, 2, {"Infantry": 9000}).fortify(RED, 3).play([Move(1, 3)])
    war.play(dice=[1, 11, 1, *ATTACKER_WINS])
    assert (war.force(BLUE), war.state.owners[3], war.state.nations[RED].dead) == ({"Infantry": 8995}, BLUE, BUNKERS)


def test_supply_replaces_losses_as_far_as_the_reserve_goes_and_not_beside_an_enemy():
    war = War().army(BLUE, 1, {"Infantry": 10}, full={"Infantry": 500, "Fighter": 30}, starved=(Domain.AIR,))
    assert war.play([Supply(1)]).force(BLUE) == {"Infantry": 500, "Fighter": 10}
    assert not war.state.army(BLUE, 1).starved
    assert "Red's 1st Army is in 2, next to the city" in war.army(RED, 2).refusal(Supply(1))


def test_troops_left_in_one_city_are_drawn_in_another_from_the_next_turn():
    war, guns = War().army(BLUE, 1, {"Artillery": 9, "Tank": 1}).army(BLUE, 5), troops(Artillery=9)
    assert "has no Artillery" in war.refusal(Leave(1, guns), Supply(2, guns))
    assert war.play([Leave(1, guns), Move(1, 2)]).play([Supply(2, guns)]).force(BLUE, 2)["Artillery"] == 9


@pytest.mark.parametrize(
    ("supplies", "weak"),
    [({"Transport": 4}, True), ({"Transport": 5}, False), ({"Air Transport": 4}, False), ({"Tanker": 3}, True)],
)
def test_supply_units_spare_the_encircled(supplies, weak):
    war = War().army(BLUE, 7, {"Infantry": 1000} | supplies).army(RED, 3)
    assert ("÷2 (encircled)" in war.play(red=[Move(1, 7)]).told + war.play().told) == weak


def test_supply_units_lost_while_encircled_leave_the_penalty_behind():
    war = War().army(BLUE, 7, {"Infantry": 1000, "Transport": 5}).army(RED, 3).play(red=[Move(1, 7)])
    war.play(red=[Target(7, "Infantry", "Transports")], dice=[1, 1, 1, *DEFENDER_WINS])
    assert war.state.army(BLUE, 1).starved == (Domain.LAND,)


@pytest.mark.parametrize(("dice", "blue", "red"), [(ATTACKER_WINS, [3], [4]), (DEFENDER_WINS, [2], [3])])
def test_three_dice_decide_whatever_the_losses(dice, blue, red):
    war = War().army(BLUE, 2).army(RED, 3).play([Move(1, 3)], dice=[2, 1000, *dice])
    assert (war.force(BLUE), war.force(RED)) == ({"Infantry": 500}, {"Infantry": 999})
    assert (war.areas(BLUE), war.areas(RED), war.state.turn) == (blue, red, 2)


def test_a_loser_with_nowhere_to_go_surrenders_and_is_freed_when_its_guard_is_beaten():
    war = War().army(BLUE, 7, TRUCKS).army(RED, 3, TRUCKS).play(red=[Move(1, 7)], dice=ATTACKER_WINS)
    assert (war.areas(BLUE), war.state.imprisoned(BLUE)) == ([], TRUCKS)
    war.army(BLUE, 6, TRUCKS).play([Move(1, 7)], dice=ATTACKER_WINS)
    assert (war.state.imprisoned(BLUE), war.state.nations[BLUE].reserve) == ({}, RESERVE | TRUCKS)


def test_one_side_is_enough_to_ask_for_a_battle_map():
    war = War("ask").army(BLUE, 2).army(RED, 3).play([Move(1, 3)])
    assert war.play([Fight(3)], [Fight(3, on_map=True)]).state.stage is Stage.FIELDING


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        ([Target(3, "Tanks", "Fighters")], "Tanks cannot attack Fighters. Here they can attack Infantry or Tanks."),
        ([Target(3, "Infantry", "Tanks", 201)], "At most 200 infantry"),
        ([Target(3, "Tanks", "Tanks", 20), Target(3, "Tanks", "Infantry", 11)], "nobody fires twice"),
        ([Target(3, "Tanks", "Tanks"), Target(3, "Tanks", "Infantry")], "have a target already"),
        ([Fight(3, on_map=True)], "quick battles only"),
    ],
)
def test_targets_are_checked(draft, reason):
    force = {"Infantry": 900, "Tank": 30, "Fighter": 3}
    assert reason in War().army(BLUE, 2, force).army(RED, 3, force).play([Move(1, 3)]).refusal(*draft)


def test_a_long_report_leaves_its_rolls_to_why():
    def volleys(force):
        war = War().army(BLUE, 2, force).army(RED, 3, force).play([Move(1, 3)]).play()
        return {event.detail for event in war.events if event.rule == "3.1"}

    assert volleys({"Infantry": 900, "Tank": 30}) == {False}
    assert volleys(dict.fromkeys(("Infantry", "Partisan", "APC", "Tank", "Artillery", "Fighter", "Bomber"), 20)) == {
        True
    }


def test_an_offer_of_armistice_stands_until_all_agree_or_it_is_revoked():
    war = War().play([Armistice()]).play([Armistice(False)], [Armistice()]).play()
    assert war.state.outcome is None
    assert war.play([Armistice()]).state.outcome.ranking == ((BLUE, RED),)


def test_a_war_ends_by_submission_the_last_city_annihilation_or_time():
    assert War(green=1).play(red=[Submit()]).state.outcome.winners == (BLUE, GREEN)
    war = War().army(BLUE, 7).play([Move(1, 8)]).play([Move(1, 4)])
    assert (war.state.outcome.winners, war.state.areas_of(RED)) == ((BLUE,), [])
    war = War()
    war.state.nations[BLUE].reserve, war.state.nations[BLUE].dead = {}, RESERVE
    assert war.play().state.outcome.winners == (RED,)
    assert War(turns=1).army(BLUE, 6).army(RED, 3, {"Tank": 99}).play([Move(1, 13)]).state.outcome.winners == (BLUE,)
    assert War(turns=1).army(RED, 3).play().state.outcome.winners == (RED,)
    assert War(turns=1).play().state.outcome.winners == ()


def test_withdrawing_loses_its_battles_and_reinstating_gives_back_what_is_free():
    war = War("ask", green=3).army(BLUE, 2).army(RED, 3).army(RED, 8).fortify(RED, 8).play([Move(1, 3)])
    gone, _ = ending.withdraw(war.state, RED)
    assert (gone.owners[3], gone.areas_of(RED), gone.stage, gone.turn) == (BLUE, [], Stage.TURN, 2)
    back, _ = ending.reinstate(gone, war.state, RED)
    assert (back.areas_of(RED), [one.area for one in back.armies(RED)], list(back.defenses)) == ([4, 8, 12], [8], [8])
    assert invariants.faults(gone) == invariants.faults(back) == []


def test_an_order_that_has_become_illegal_is_reported():
    _, events = resolve.resolve(War().state, {BLUE: [Move(1, 2)]}, Dice(b""))
    assert [event.text for event in events if event.failure] == [
        "“Move 1st Army to 2” failed. You have no 1st Army. You have no contingent."
    ]


def test_the_ledger_and_the_limits_are_really_checked():
    war = War().army(BLUE, 1, {"Tank": 101})
    war.state.nations[RED].dead = {"Tank": 1}
    assert len(invariants.faults(war.state)) == 2


def test_a_draft_says_where_the_line_up_will_stand():
    state = setup.first_state({}, 2, SHIPPED)
    (remark,) = advice.remarks(View(state, BLUE), [LineUp()])
    deployed, _ = resolve.resolve(state, {}, Dice(b""))
    assert remark == f"The line-up adds {listed(f'{one.name} in {one.area}' for one in deployed.armies(BLUE))}."


def test_many_moves_are_summed_up_but_a_city_taken_keeps_its_line():
    war, moves = War(), {7: 8, 6: 7, 2: 3, 1: 2, 5: 1, 9: 5, 13: 6}
    for area in moves:
        war.army(BLUE, area)
    war.play([Move(army, area) for army, area in enumerate(moves.values(), 1)])
    assert [event.text for event in war.events if not event.detail] == [
        "Moves: 4th Army to 2, 3rd Army to 3 (taken), 5th Army to 1, 2nd Army to 7, 6th Army to 5 and 7th Army to 6.",
        "1st Army moves from 7 to 8 and takes the city from Red.",
    ]
    assert sum(event.detail for event in war.events) == 6
