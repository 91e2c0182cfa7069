"""Deadlines, reminders, absence and outages."""

import asyncio
import random
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.games.empires.orders import Rent
from bot.games.registry import GAMES
from bot.services.errors import Late
from tests.support.seated import ANN, BEN, CAT, HOST, STRANGER, told


@pytest.fixture
def wait(warroom, clock):
    async def advance(game, **duration):
        clock.advance(**duration)
        await warroom.ticker.tick()
        return await warroom.snapshot(game)

    return advance


async def test_a_reminder_goes_once_to_the_awaited_who_have_not_muted_it(warroom, seated, wait):
    game = await seated()
    await warroom.orders.ready(game, ANN)
    assert not await warroom.time_controls.reminders(BEN.user, False)
    await wait(game, hours=17, minutes=59)
    assert await told(warroom, game) == ""
    await wait(game, minutes=1)
    await wait(game, minutes=1)
    assert [post.pings for post in await warroom.outbox.drain(game)] == [(3,)]


async def test_grace_is_given_once_and_only_for_a_seat_with_nothing(warroom, seated, wait):
    game = await seated()
    await warroom.time_controls.set_rules(game, HOST, grace="2h")
    await warroom.orders.send(game, ANN, "Rent out Stain")
    await warroom.orders.ready(game, BEN)
    assert (await wait(game, hours=24)).phase.title == "Turn 1"
    assert (await warroom.outbox.drain(game))[-1].pings == (3,)
    after = await wait(game, hours=2)
    assert after.state.holdings["Stain"].rented
    assert [seat.missed for seat in after.seats.values()] == [0, 0, 1]
    for player, order in ((ANN, "Unrent Stain"), (BEN, "done"), (CAT, "Rent out Curse")):
        await warroom.orders.send(game, player, order)
    assert (await wait(game, hours=24)).phase.title == "Turn 3"


async def miss_turns(warroom, game, wait, turns, playing=(ANN, BEN)):
    for _ in range(turns):
        for player in playing:
            await warroom.orders.ready(game, player)
        after = await wait(game, hours=24)
    return after


async def test_after_three_missed_turns_the_seat_is_offered_and_then_withdrawn(warroom, seated, wait):
    game = await seated()
    assert (await miss_turns(warroom, game, wait, 2)).offered == []
    after = await miss_turns(warroom, game, wait, 1)
    assert (after.offered, after.awaited, len(after.state.regions_of(3))) == ([3], [1, 2], 6)
    assert (await wait(game, hours=47)).phase.playing == (1, 2, 3)
    assert (await wait(game, hours=1)).phase.playing == (1, 2)
    with pytest.raises(Refusal, match="no longer on offer"):
        await warroom.seats.take(game, STRANGER, 3)


async def test_a_player_who_comes_back_keeps_the_seat(warroom, seated, wait):
    game = await seated()
    await miss_turns(warroom, game, wait, 3)
    after = (await warroom.orders.send(game, CAT, "Rent out Curse")).game
    assert (after.offered, after.seats[3].missed, after.awaited) == ([], 0, [1, 2, 3])


async def test_only_the_first_substitute_gets_a_resigned_seat(warroom, seated):
    game = await seated()
    await warroom.seats.resign(game, CAT)
    with pytest.raises(Refusal, match="has a seat"):
        await warroom.seats.take(game, ANN, 3)
    with pytest.raises(Refusal, match="every other seat"):
        await warroom.seats.claim_win(game, ANN)
    takers = (warroom.seats.take(game, caller, 3) for caller in (STRANGER, HOST))
    first, second = await asyncio.gather(*takers, return_exceptions=True)
    assert (first.seats[3].player, type(second)) == ("Stranger", Refusal)


async def test_in_a_game_of_two_the_opponent_may_claim_the_win_but_not_play_alone(warroom, seated, wait):
    game = await seated(2)
    await miss_turns(warroom, game, wait, 3, playing=[ANN])
    assert not (await warroom.orders.ready(game, ANN)).resolved
    with pytest.raises(Refusal):
        await warroom.seats.claim_win(game, BEN)
    assert (await warroom.seats.claim_win(game, ANN)).outcome.winners == (1,)


async def test_a_silent_seat_does_the_default_and_an_optional_phase_is_never_missed(warroom, seated, wait, monkeypatch):
    rules = GAMES["empires"]
    phase = rules.phase
    monkeypatch.setattr(rules, "phase", lambda state: phase(state)._replace(optional=True))
    monkeypatch.setattr(rules, "default_orders", lambda view: [Rent(view.board.factions[view.seat].home, True)])
    game = await seated()
    await warroom.orders.send(game, ANN, "Rent out Stain")
    after = await wait(game, hours=24)
    assert sorted(region for region, held in after.state.holdings.items() if held.rented) == [
        "Dekelein",
        "Insmother",
        "Stain",
    ]
    after = await miss_turns(warroom, game, wait, 4, playing=())
    assert (after.paused, [seat.missed for seat in after.seats.values()]) == (None, [0, 0, 0])


async def test_a_game_that_nobody_plays_pauses_until_somebody_does(warroom, seated, wait, clock):
    game = await seated()
    await warroom.orders.send(game, ANN, "every turn: give green 1 cash")
    after = await miss_turns(warroom, game, wait, 9, playing=())
    assert (after.phase.title, after.paused, after.offered, warroom.store.due) == ("Turn 4", "idle", [], {})
    after = (await warroom.orders.ready(game, BEN)).game
    assert (after.paused, after.deadline) == (None, clock() + timedelta(hours=24))


async def test_a_paused_game_takes_orders_and_resolves_only_when_resumed(warroom, seated, wait):
    game = await seated(2)
    await warroom.time_controls.pause(game, HOST)
    await warroom.orders.send(game, ANN, "Rent out Stain; done")
    await warroom.orders.ready(game, BEN)
    assert (await wait(game, days=30)).phase.title == "Turn 1"
    assert (await warroom.time_controls.resume(game, HOST)).state.holdings["Stain"].rented


async def test_early_resolution_can_be_turned_off(warroom, seated, wait):
    game = await seated(2)
    await warroom.time_controls.set_rules(game, HOST, early=False)
    for player in (ANN, BEN):
        assert not (await warroom.orders.ready(game, player)).resolved
    assert (await wait(game, hours=23)).phase.title == "Turn 1"
    assert (await wait(game, hours=1)).phase.title == "Turn 2"


async def test_resolving_early_leaves_the_next_turn_at_least_half_its_length(warroom, seated, clock):
    game = await seated(2, schedule="daily 20:00 UTC")
    first = (await warroom.snapshot(game)).deadline
    clock.advance(hours=7)
    assert (await warroom.ticker.resolve(game, HOST)).deadline == first
    clock.advance(hours=2)
    assert (await warroom.ticker.resolve(game, HOST)).deadline == first + timedelta(days=1)


async def test_extensions_are_bounded(warroom, seated, clock):
    game = await seated()
    await warroom.time_controls.set_rules(game, HOST, away="3 days")
    await warroom.time_controls.away(game, ANN, "2 days")
    with pytest.raises(Refusal, match="24 hours away time left"):
        await warroom.time_controls.away(game, ANN, "25h")
    await warroom.time_controls.away(game, BEN, "3 days")
    with pytest.raises(Refusal, match="at most 60 days"):
        await warroom.time_controls.extend(game, HOST, "55 days")
    assert (await warroom.time_controls.extend(game, HOST, "54 days")).deadline == clock() + timedelta(days=60)


async def test_after_an_outage_a_game_resolves_once_and_after_a_grace(warroom, open_warroom, seated, clock):
    game = await seated()
    await warroom.seats.resign(game, CAT)
    clock.advance(days=10)
    restarted = await open_warroom()
    await restarted.ticker.back_from_outage()
    for hours, title, playing in ((0, "Turn 1", 3), (11, "Turn 1", 3), (1, "Turn 2", 2), (1, "Turn 2", 2)):
        clock.advance(hours=hours)
        await restarted.ticker.tick()
        after = await restarted.snapshot(game)
        assert (after.phase.title, len(after.phase.playing)) == (title, playing)


@pytest.mark.parametrize("seed", range(12))
async def test_a_race_gives_one_resolution_and_no_order_slips_into_the_next_turn(warroom, seated, clock, journal, seed):
    game = await seated(2)
    phase = (await warroom.snapshot(game)).phase_id
    await warroom.orders.ready(game, BEN)
    clock.advance(hours=24)
    sent = clock()
    clock.advance(milliseconds=50)
    ann, host = (replace(who, **({"phase": phase} if seed % 2 else {"sent_at": sent})) for who in (ANN, HOST))
    regions = ("Stain", "Querious", "North Delve", "South Delve")
    racers = {region: warroom.orders.send(game, ann, f"Rent out {region}") for region in regions}
    racers |= {
        "ready": warroom.orders.ready(game, ann),
        "gm": warroom.ticker.resolve(game, host),
        "clock": warroom.ticker.tick(),
    }
    names = random.Random(seed).sample(list(racers), len(racers))
    results = dict(zip(names, await asyncio.gather(*map(racers.get, names), return_exceptions=True), strict=True))
    after = await warroom.snapshot(game)
    assert (len(journal("result")), after.phase.title, after.sentences(1), after.awaited) == (1, "Turn 2", [], [1, 2])
    for region in regions:
        assert isinstance(results[region], Late) != after.state.holdings[region].rented


async def test_an_outage_that_ends_just_before_the_deadline_gives_time_and_a_restart_does_not(
    warroom, open_warroom, seated, wait, clock
):
    game = await seated()
    deadline = (await wait(game, hours=23, minutes=57)).deadline
    other = await seated()
    clock.advance(minutes=1)
    await (await open_warroom()).ticker.back_from_outage()
    assert (await warroom.snapshot(game)).deadline == deadline
    clock.advance(hours=23, minutes=58)
    await (await open_warroom()).ticker.back_from_outage()
    assert (await warroom.snapshot(other)).deadline == clock() + timedelta(hours=12)


async def test_an_undo_takes_back_a_missed_turn_and_renews_an_offer(warroom, seated, wait):
    game = await seated()

    async def undo():
        await warroom.overrides.undo(game, HOST)
        return await wait(game, minutes=1)

    await miss_turns(warroom, game, wait, 3)
    assert (await undo()).awaited == [1, 2, 3]
    await warroom.seats.resign(game, CAT)
    await warroom.overrides.end(game, HOST, "draw")
    await wait(game, days=5)
    assert (await undo()).offered == [3]


async def test_away_time_keeps_a_seat_and_outlasts_a_pause(warroom, seated, wait):
    game = await seated()
    await miss_turns(warroom, game, wait, 3)
    away = await warroom.time_controls.away(game, CAT, "48h")
    await warroom.time_controls.pause(game, HOST)
    assert (away.offered, (await warroom.time_controls.resume(game, HOST)).deadline) == ([], away.deadline)


async def test_nobody_wins_by_resigning_last(warroom, seated, wait):
    game = await seated(2, schedule="manual")
    for player in (ANN, BEN):
        await warroom.seats.resign(game, player)
    assert (await wait(game, days=2)).outcome.winners == ()


async def test_an_open_attack_gives_whoever_moved_there_the_chance_to_answer(warroom, seated):
    game = await seated(2, "orders=open")
    await warroom.overrides.edit(game, HOST, "Add 1 fleet for The Swarm in Stain. Add 1 fleet for The Empire in Khanid")
    await warroom.orders.send(game, BEN, "move 1 fleet from Stain to Khanid, done")
    answer = await warroom.orders.send(game, ANN, "attack the Swarm's fleets in Khanid, done")
    assert (answer.resolved, answer.game.awaited) == (False, [2])
