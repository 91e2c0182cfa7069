"""Votes, secrets and ratings, where a GM plays. tests/cogs/gm/test_powers.py tries every act."""

import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.errors import Late, Postponed
from tests.support.seated import ANN, BEN, CAT, HOST, STRANGER, agreed, asked, told

CASH = "Set The Empire's cash to 99"
MANAGER = replace(HOST, manager=True)


async def cash(warroom, game):
    return (await warroom.snapshot(game)).state.factions[1].cash


async def ratings(warroom):
    return {record.name: record.rating for ladder in (await warroom.standings.ladders(1)).values() for record in ladder}


@pytest.fixture
def minewars(warroom):
    async def start(gm):
        game = (await warroom.lobby.open(gm, 1, 5, "minewars", "bans=0 map=twin-lakes", "24h")).id
        for player in (ANN, BEN):
            await warroom.lobby.join(game, player)
        await warroom.lobby.start(game, gm)
        await warroom.outbox.drain(game)
        return game

    return start


async def test_half_is_no_majority_and_a_lost_vote_is_over(warroom, seated):
    game = await seated(gm=ANN)
    motion = await asked(warroom, game, warroom.overrides.edit(game, ANN, CASH))
    with pytest.raises(Refusal, match="still waits for Ben and Cat"):
        await warroom.overrides.edit(game, ANN, CASH)
    with pytest.raises(Refusal, match="other players"):
        await warroom.votes.confirm(game, ANN, motion)
    assert await warroom.votes.vote(game, BEN, motion, True) is None
    with pytest.raises(Refusal, match="counted already"):
        await warroom.votes.vote(game, BEN, motion, True)
    assert await warroom.votes.vote(game, CAT, motion, False) is False
    with pytest.raises(Late):
        await warroom.votes.vote(game, CAT, motion, True)
    assert await cash(warroom, game) == 25


async def test_a_vote_allows_one_act_once_and_lapses_with_the_turn(warroom, seated):
    game = await seated(2, gm=ANN)
    await agreed(warroom, game, warroom.overrides.edit(game, ANN, CASH), BEN)
    assert await cash(warroom, game) == 99
    motion = await asked(warroom, game, warroom.overrides.edit(game, ANN, CASH))
    await agreed(warroom, game, warroom.orders.send_for(game, ANN, "2", ""), BEN)
    await warroom.orders.send_for(game, ANN, "2", "")
    await asked(warroom, game, warroom.orders.send_for(game, ANN, "2", "done"))
    await warroom.ticker.resolve(game, MANAGER)
    with pytest.raises(Late):
        await warroom.votes.vote(game, BEN, motion, True)
    await asked(warroom, game, warroom.orders.send_for(game, ANN, "2", ""))


async def test_what_no_longer_fits_when_it_is_agreed_is_not_done(warroom, seated):
    game = await seated(2, gm=ANN)
    motion = await asked(warroom, game, warroom.computer_seats.stand_in(game, ANN, "2"))
    await warroom.computer_seats.stand_in(game, BEN)
    with pytest.raises(Refusal, match="nothing was done"):
        await warroom.votes.vote(game, BEN, motion, True)
    assert "Ann could not let a computer" in await told(warroom, game)


async def test_a_pace_waits_for_a_vote_too(warroom, minewars):
    game = await minewars(ANN)
    await agreed(warroom, game, warroom.time_controls.set_schedule(game, ANN, "ban_time=30s"), BEN)
    assert "changed a pace" in await told(warroom, game)


async def test_against_computers_alone_there_is_no_vote(warroom):
    game = (await warroom.lobby.open(ANN, 1, 5, "empires", "seats=2", "24h")).id
    await warroom.lobby.join(game, ANN)
    await warroom.lobby.start(game, ANN, 1)
    assert (await warroom.overrides.edit(game, ANN, CASH)).accepted
    await warroom.overrides.dry_run(game, ANN)


async def test_under_fog_a_players_edit_tells_them_nothing_before_the_vote(warroom, minewars):
    game = await minewars(ANN)
    motion = await asked(warroom, game, warroom.overrides.edit(game, ANN, "Remove the tower at S16"))
    with pytest.raises(Refusal, match="does not fit"):
        await warroom.votes.vote(game, BEN, motion, True)
    await agreed(warroom, game, warroom.overrides.edit(game, ANN, "Set Red's purse to 7"), BEN)
    assert (await warroom.snapshot(game)).state.players[2].purse == 7


@pytest.mark.parametrize("erased", [False, True])
async def test_whoever_has_seen_secrets_takes_no_seat(warroom, seated, erased):
    game, spy = await seated(), replace(STRANGER, manager=True)
    await warroom.exports.complete_export(game, spy)
    if erased:
        await warroom.erasure.erase(spy.user)
    await warroom.seats.resign(game, CAT)
    for taking in (warroom.seats.take(game, spy), warroom.seats.replace(game, HOST, "2", spy.user, spy.name)):
        with pytest.raises(Refusal, match="has seen this game's secrets"):
            await taking
    assert (await warroom.seats.take(game, HOST)).seat_of(HOST) == 3


async def test_erasing_oneself_gains_no_power_and_no_other_seat(warroom, seated):
    game, ann = await seated(), replace(ANN, manager=True)
    await warroom.erasure.erase(ann.user)
    with pytest.raises(Postponed):
        await warroom.exports.complete_export(game, ann)
    await warroom.seats.resign(game, CAT)
    with pytest.raises(Refusal, match="cannot take a seat"):
        await warroom.seats.take(game, ann, 3)


@pytest.mark.parametrize("dodge", ["stand-in", "erase", "delete first", "delete after"])
async def test_a_loser_cannot_void_the_loss(warroom, seated, dodge):
    ann = replace(ANN, manager=True)
    game = await seated(2, gm=ann)
    if dodge == "stand-in":
        await warroom.computer_seats.stand_in(game, ann)
    if dodge == "delete first":
        await asked(warroom, game, warroom.admin.delete(game, ann))
    await (warroom.erasure.erase(ann.user) if dodge == "erase" else warroom.seats.resign(game, ann))
    await warroom.seats.claim_win(game, BEN)
    if dodge == "delete after":
        await asked(warroom, game, warroom.admin.delete(game, ann))
    assert await ratings(warroom) == {"Ben": 1553} | ({} if dodge == "erase" else {"Ann": 1447})


async def test_a_game_with_a_trusted_gm_is_unrated(warroom, seated):
    game = await seated(2, "trusted_gm=on")
    await warroom.overrides.end(game, HOST, "1")
    assert "Unrated: it was made with trusted_gm=on" in await told(warroom, game)


async def test_a_game_that_goes_on_after_its_fog_has_lifted_is_unrated(warroom, minewars):
    game = await minewars(HOST)
    await warroom.overrides.end(game, HOST, "1")
    assert "Rated" in await told(warroom, game)
    await warroom.overrides.undo(game, HOST)
    await warroom.overrides.end(game, HOST, "2")
    assert "Unrated: it went on after its fog had lifted" in await told(warroom, game)


async def test_a_player_who_is_removed_from_a_lobby_stays_out_until_the_gm_says(warroom):
    game = (await warroom.lobby.open(HOST, 1, 5, "empires")).id
    await warroom.lobby.join(game, ANN)
    await warroom.seats.remove(game, HOST, "Ann")
    with pytest.raises(Refusal, match="removed you"):
        await warroom.lobby.join(game, ANN)
    with pytest.raises(Refusal, match="Only this game's GM"):
        await warroom.seats.add_back(game, Caller(ANN.user), "", ANN.user, ANN.name)
    await warroom.seats.add_back(game, HOST, "", ANN.user, ANN.name)
    assert (await warroom.lobby.join(game, ANN)).seat_of(ANN) == 1


@pytest.mark.parametrize("joins", ["first", "afterwards", "never"])
async def test_a_player_who_has_changed_the_terms_of_a_lobby_needs_a_vote_to_start_it(warroom, joins):
    game = (await warroom.lobby.open(ANN, 1, 5, "empires")).id
    for player in (BEN, CAT, ANN)[: 2 + (joins == "first")]:
        await warroom.lobby.join(game, player)
    await warroom.time_controls.set_schedule(game, ANN, "1m")
    if joins == "afterwards":
        await warroom.lobby.join(game, ANN)
    if joins != "never":
        await agreed(warroom, game, warroom.lobby.start(game, ANN), BEN, CAT)
        await warroom.admin.move(game, ANN, 6)
        await agreed(warroom, game, warroom.lobby.start(game, ANN), BEN, CAT)
    assert (await warroom.lobby.start(game, ANN)).phase.title == "Turn 1"


async def test_a_playing_gm_cannot_pause_or_extend_for_ever(warroom, seated, clock):
    game = await seated(2, gm=ANN)
    await warroom.time_controls.extend(game, ANN, "14 days")
    await asked(warroom, game, warroom.time_controls.extend(game, ANN, "1h"))
    await warroom.time_controls.pause(game, ANN)
    assert [button.label for button in (await warroom.outbox.drain(game))[-1].buttons] == ["Resume"]
    clock.advance(days=14)
    with pytest.raises(Refusal, match="only a GM"):
        await warroom.time_controls.resume_overdue(game, BEN)
    clock.advance(days=2)
    assert not (await warroom.time_controls.resume_overdue(game, BEN)).paused
    await agreed(warroom, game, warroom.time_controls.pause(game, ANN), BEN)
    assert (await warroom.snapshot(game)).paused


async def test_a_vacant_seat_gives_a_playing_gm_no_secret(warroom, minewars):
    game = await minewars(ANN)
    await warroom.seats.resign(game, BEN)
    for act in (warroom.exports.complete_export(game, ANN), warroom.overrides.edit(game, ANN, "Clear K12")):
        with pytest.raises(Refusal, match="no other player is left"):
            await act


async def test_a_loss_to_someone_who_is_erased_cannot_be_deleted_or_undone(warroom, seated):
    game = await seated(2, gm=ANN)
    await warroom.seats.resign(game, ANN)
    await warroom.seats.claim_win(game, BEN)
    await warroom.erasure.erase(BEN.user)
    for act in (warroom.admin.delete(game, ANN), warroom.overrides.undo(game, ANN)):
        with pytest.raises(Refusal, match="left to agree"):
            await act
    assert await ratings(warroom) == {"Ann": 1447}


async def test_the_voters_are_told_what_agreeing_costs(warroom, minewars):
    game = await minewars(ANN)
    with pytest.raises(Postponed):
        await warroom.overrides.end(game, ANN, "draw")
    assert "lifts the fog" in (post := await told(warroom, game)) and "no longer be rated" in post


async def agree_and_crash(warroom, game, motion):
    with pytest.MonkeyPatch.context() as crash, pytest.raises(ZeroDivisionError):
        crash.setattr(warroom.votes, "_carry_out", lambda *_: 1 / 0)
        await warroom.votes.vote(game, BEN, motion, True)


async def test_what_was_agreed_just_before_a_crash_is_done_once_at_the_next_start(warroom, seated):
    game = await seated(2, gm=ANN)
    await agreed(warroom, game, warroom.orders.send_for(game, ANN, "2", ""), BEN)  # This one waits for the GM.
    await asked(warroom, game, warroom.overrides.edit(game, ANN, "Set The Empire's cash to 1"))
    motion = await asked(warroom, game, warroom.overrides.edit(game, ANN, CASH))
    await agree_and_crash(warroom, game, motion)
    assert await cash(warroom, game) == 25
    for _ in range(2):
        await warroom.votes.resume()
    assert await cash(warroom, game) == 99
    assert [post.title for post in await warroom.outbox.drain(game)][1:] == ["Ann edited the game"]
    await warroom.orders.send_for(game, ANN, "2", "")


async def test_if_its_turn_resolved_before_the_crash_the_table_is_told_once_that_it_was_not_done(warroom, seated):
    game = await seated(2, gm=ANN)
    await agree_and_crash(warroom, game, await asked(warroom, game, warroom.overrides.edit(game, ANN, CASH)))
    await warroom.ticker.resolve(game, MANAGER)
    await warroom.outbox.drain(game)
    for _ in range(2):
        await warroom.votes.resume()
    assert [post.title for post in await warroom.outbox.drain(game)] == ["Ann could not edit the game"]
    assert await cash(warroom, game) != 99


async def test_what_needed_a_new_vote_is_not_taken_up_again_at_the_next_start(warroom, seated):
    game = await seated(2, gm=ANN)
    motion = await asked(warroom, game, warroom.overrides.edit(game, ANN, CASH))
    await warroom.overrides.edit(game, MANAGER, "Rename The Empire to The Realm")
    with pytest.raises(Refusal, match="needs a new vote"):
        await warroom.votes.vote(game, BEN, motion, True)
    await warroom.overrides.edit(game, MANAGER, "Rename The Realm to The Empire")
    await warroom.outbox.drain(game)
    await warroom.votes.resume()
    assert await warroom.outbox.drain(game) == [] and await cash(warroom, game) == 25


async def test_a_crash_just_after_the_act_does_not_have_it_done_again(warroom, seated):
    game = await seated(2, gm=ANN)
    motion = await asked(warroom, game, warroom.time_controls.extend(game, ANN, "20 days"))
    before = (await warroom.snapshot(game)).deadline
    with pytest.MonkeyPatch.context() as crash, pytest.raises(ZeroDivisionError):
        crash.setattr("bot.services.gm.powers.require", lambda *_: asyncio.sleep(0))  # It needs no vote any more.
        crash.setattr(warroom.votes, "_settle", lambda *_: 1 / 0)
        await warroom.votes.vote(game, BEN, motion, True)
    await warroom.votes.resume()
    assert (await warroom.snapshot(game)).deadline == before + timedelta(days=20)
