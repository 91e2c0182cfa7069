"""The GM's powers."""

import asyncio
from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.services.caller import GM, Caller
from bot.services.errors import Late
from tests.support.seated import ANN, BEN, CAT, HOST, STRANGER, told

RENT = "Rent out Stain"


async def undo(warroom, game, count=1, caller=HOST):
    await warroom.overrides.undo(game, caller, count)


async def test_undo_restores_the_board_and_the_drafts_with_a_new_key(warroom, seated, journal):
    game = await seated()
    await warroom.overrides.edit(game, HOST, "Set The Empire's cash to 60")
    await warroom.orders.send(game, ANN, f"{RENT}; done")
    before = await warroom.snapshot(game)
    for _ in range(3):
        await warroom.ticker.resolve(game, HOST)
    await undo(warroom, game)
    assert (await warroom.snapshot(game)).phase.title == "Turn 3"
    await undo(warroom, game, 2)
    after = await warroom.snapshot(game)
    assert (after.state, after.sentences(1), after.awaited) == (before.state, [RENT], [1, 2, 3])
    assert len({entry["commitment"] for entry in journal("opening")}) == 6
    assert len(journal("result")) == 3
    with pytest.raises(Late):
        await warroom.orders.ready(game, replace(ANN, phase=before.phase_id))
    with pytest.raises(Refusal, match="No turn has resolved"):
        await undo(warroom, game)


async def test_a_double_click_undoes_once(warroom, seated):
    game = await seated()
    for _ in range(3):
        await warroom.ticker.resolve(game, HOST)
    asking = (warroom.overrides.undo(game, replace(HOST, can_be_asked=True)) for _ in range(2))
    first, second = await asyncio.gather(*asking, return_exceptions=True)
    clicks = (warroom.votes.confirm(game, HOST, question.motion) for question in (first, first, second))
    results = await asyncio.gather(*clicks, return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["Late", "Late", "NoneType"]
    assert (await warroom.snapshot(game)).phase.title == "Turn 3"


@pytest.mark.parametrize("ending", ["end", "remove", "draw", "turns"])
async def test_every_kind_of_ending_can_be_undone(warroom, seated, ending):
    game = await seated(2, "turns=1")
    await warroom.orders.send(game, ANN, RENT)
    before = await warroom.snapshot(game)
    match ending:
        case "end":
            assert (await warroom.overrides.end(game, HOST, "The Swarm wins")).outcome.winners == (2,)
        case "remove":
            await warroom.seats.remove(game, HOST, "Ben")
        case "draw":
            await warroom.orders.offer_draw(game, ANN)
            await warroom.orders.offer_draw(game, BEN)
        case "turns":
            await warroom.ticker.resolve(game, HOST)
    assert (await warroom.snapshot(game)).outcome
    await undo(warroom, game)
    after = await warroom.snapshot(game)
    assert (after.outcome, after.state, after.sentences(1), after.awaited) == (None, before.state, [RENT], [1, 2])
    assert warroom.store.due[game] <= after.deadline


async def test_an_ending_is_not_undone_into_a_channel_that_has_a_new_game(warroom, seated):
    game = await seated()
    await warroom.overrides.end(game, HOST, "draw")
    await warroom.lobby.open(HOST, HOST.server, (await warroom.snapshot(game)).channel, "empires")
    with pytest.raises(Refusal, match="already has a lobby"):
        await undo(warroom, game)


async def test_a_dry_run_stores_only_the_look_and_does_not_use_the_real_dice(warroom, seated, journal):
    game = await seated()
    await warroom.overrides.edit(game, HOST, "Add 3 regular fleets for The Empire in Venal")
    await warroom.orders.send(game, ANN, "Attack The Coalition's fleets in Venal")
    before = await warroom.snapshot(game)
    await told(warroom, game)
    reports = {(await warroom.overrides.dry_run(game, HOST, "a check")).post.text() for _ in range(8)}
    assert len(reports) > 1 and all("Battle in Venal" in report for report in reports)
    after = await warroom.snapshot(game)
    assert (after.phase_id, after.state, after.drafts, journal("result")) == (
        before.phase_id,
        before.state,
        before.drafts,
        [],
    )
    public = await told(warroom, game)
    assert public.count("Host looked at a dry run of Turn 1\nReason: a check") == 8 and "Venal" not in public


@pytest.mark.parametrize(("options", "allowed"), [("", False), ("trusted_gm=on", True)])
async def test_a_gm_who_plays_sees_secrets_only_if_trusted(warroom, seated, options, allowed):
    game = await seated(3, options, gm=ANN)
    await warroom.orders.send(game, BEN, "Rent out Tribute")
    assert (await warroom.orders.send_for(game, ANN, "Ann", "")).seat == 1
    for look in (
        lambda: warroom.overrides.dry_run(game, ANN),
        lambda: warroom.orders.send_for(game, ANN, "Ben", ""),
        lambda: warroom.orders.send_for(game, ANN, "Ben", "cancel 1"),
    ):
        if allowed:
            await look()
        else:
            with pytest.raises(Refusal, match="to agree"):
                await look()
    assert bool((await warroom.snapshot(game)).sentences(2)) != allowed


async def test_under_open_orders_a_gm_who_plays_may_look_but_not_order_for_a_rival(warroom, seated):
    game = await seated(2, "orders=open", gm=ANN)
    assert (await warroom.orders.send_for(game, ANN, "light blue", "")).seat == 2
    with pytest.raises(Refusal, match="to agree"):
        await warroom.orders.send_for(game, ANN, "Ben", "give blue 25 cash")


async def test_nobody_steps_out_of_a_seat_to_see_a_secret(warroom, seated):
    game = await seated(gm=ANN)
    await warroom.seats.resign(game, CAT)
    for user in (8, 9):
        await warroom.seats.replace(game, replace(HOST, manager=True), "1", user, "Friend")
    with pytest.raises(Refusal, match="has played The Empire"):
        await warroom.seats.take(game, ANN, 3)
    await warroom.seats.remove(game, replace(HOST, manager=True), "1")
    with pytest.raises(Refusal, match="needs Ben to agree"):
        await warroom.orders.send_for(game, ANN, "Ben", "")


async def test_a_player_who_is_out_can_stand_in_but_not_win(warroom, seated):
    game = await seated()
    await warroom.seats.remove(game, HOST, "Ben")
    with pytest.raises(Refusal, match="cannot win"):
        await warroom.overrides.end(game, HOST, "1, 2, and 3")
    await warroom.seats.resign(game, ANN)
    assert (await warroom.seats.take(game, BEN)).seat_of(BEN) == 1
    assert (await warroom.seats.add_back(game, HOST, "2")).offered == [2]


async def test_a_gms_orders_for_a_seat_are_announced_without_their_words(warroom, seated):
    game = await seated()
    await warroom.orders.send_for(game, HOST, "empire", RENT, "asked by phone")
    assert (await warroom.snapshot(game)).sentences(1) == [RENT]
    public = await told(warroom, game)
    assert "Host changed the orders of The Empire\nReason: asked by phone" in public and "Stain" not in public


async def test_a_replaced_player_loses_the_seat_and_the_substitute_has_its_draft(warroom, seated):
    game = await seated()
    await warroom.orders.send(game, ANN, f"{RENT}; done")
    with pytest.raises(Refusal, match="has a seat"):
        await warroom.seats.replace(game, HOST, "1", BEN.user, "Ben")
    await warroom.seats.replace(game, HOST, f"<@{ANN.user}>", STRANGER.user, "Sub")
    with pytest.raises(Refusal, match="not playing"):
        await warroom.orders.send(game, ANN, "cancel all")
    answer = await warroom.orders.send(game, STRANGER, "Rent out Querious")
    assert (answer.game.sentences(1)[0], answer.game.awaited) == (RENT, [1, 2, 3])


async def test_a_side_that_is_added_back_has_what_nobody_took(warroom, seated):
    game = await seated()
    before = (await warroom.snapshot(game)).state
    with pytest.raises(Refusal, match="still in the game"):
        await warroom.seats.add_back(game, HOST, "Ben")
    await warroom.seats.remove(game, HOST, "Ben")
    await warroom.orders.send(game, ANN, "Build a TDA in Tenal")
    await warroom.ticker.resolve(game, HOST)
    await warroom.orders.send(game, CAT, "Build a TDA in Branch")
    after = await warroom.seats.add_back(game, HOST, "Ben")
    assert after.state.regions_of(2) == [region for region in before.regions_of(2) if region != "Tenal"]
    assert after.state.forces_of(2) == before.forces_of(2)
    assert (after.awaited, after.sentences(3), after.rules.faults(after.state)) == ([1, 2, 3], [], [])


async def test_adding_back_follows_the_live_history(warroom, seated):
    game = await seated()
    await warroom.seats.remove(game, HOST, "Cat")
    await warroom.ticker.resolve(game, HOST)
    await warroom.seats.add_back(game, HOST, "Cat")
    await undo(warroom, game)
    assert len((await warroom.seats.add_back(game, HOST, "Cat")).state.regions_of(3)) == 6

    regions = ", ".join((await warroom.snapshot(game)).state.regions_of(3))
    await warroom.overrides.edit(game, HOST, f"Give {regions} to blue. Remove the fleet in Geminate and Scalding Pass")
    assert (await warroom.ticker.resolve(game, HOST)).phase.playing == (1, 2)
    with pytest.raises(Refusal, match="beaten"):
        await warroom.seats.add_back(game, HOST, "Cat")


async def test_who_counts_as_a_gm(warroom, seated):
    game = await seated()
    with_role, elsewhere = replace(STRANGER, roles=(77,)), replace(STRANGER, manager=True, server=2, roles=(77,))

    async def gms():
        snapshot = await warroom.snapshot(game)
        return [snapshot.has_gm(caller) for caller in (HOST, ANN, with_role, elsewhere, Caller())]

    assert await gms() == [True, False, False, False, False]
    with pytest.raises(Refusal, match="Manage Server"):
        await warroom.admin.set_gm_role(HOST, 77, "Referees")
    await warroom.admin.set_gm_role(replace(HOST, manager=True), 77, "Referees")
    await warroom.admin.set_co_gm(game, with_role, ANN.user, "Ann")
    assert await gms() == [True, True, True, False, False]
    assert "made Referees the server's GM role" in await told(warroom, game)
    await warroom.admin.set_gm_role(replace(HOST, manager=True), None, "")
    await warroom.admin.set_co_gm(game, HOST, ANN.user, "Ann", wanted=False)
    assert await gms() == [True, False, False, False, False]


async def test_deleting_a_game_leaves_nothing_of_it_and_all_of_another(warroom, seated, journal):
    doomed, other = await seated(), await seated()
    await warroom.orders.send(doomed, ANN, RENT)
    await warroom.admin.delete(doomed, HOST)
    assert (len(journal("start")), journal("orders"), list(warroom.store.due)) == (1, [], [other])
    with pytest.raises(Refusal, match="no game"):
        await warroom.snapshot(doomed)


OVERRIDES = {
    "resolve": lambda w, game, why: w.ticker.resolve(game, HOST, reason=why),
    "edit": lambda w, game, why: w.overrides.edit(game, HOST, "Give Yulai to green", why),
    "end": lambda w, game, why: w.overrides.end(game, HOST, "Ann and Cat", why),
    "look": lambda w, game, why: w.orders.send_for(game, HOST, "1", "", why),
    "replace": lambda w, game, why: w.seats.replace(game, HOST, "1", 9, "Sub", why),
    "remove": lambda w, game, why: w.seats.remove(game, HOST, "1", why),
    "schedule": lambda w, game, why: w.time_controls.set_schedule(game, HOST, "2h", why),
    "clock": lambda w, game, why: w.time_controls.set_rules(game, HOST, grace="2h", reason=why),
    "pause": lambda w, game, why: w.time_controls.pause(game, HOST, why),
    "extend": lambda w, game, why: w.time_controls.extend(game, HOST, "2h", why),
    "co-gm": lambda w, game, why: w.admin.set_co_gm(game, HOST, 9, "Sub", reason=why),
    "move": lambda w, game, why: w.admin.move(game, HOST, 999, why),
}


@pytest.mark.parametrize("name", OVERRIDES)
async def test_an_override_is_journalled_and_announced_with_its_reason(warroom, seated, journal, name):
    game = await seated()
    with pytest.raises(Refusal, match="at most 500"):
        await OVERRIDES[name](warroom, game, "x" * 501)
    assert await told(warroom, game) == ""
    await OVERRIDES[name](warroom, game, "as agreed")
    [entry] = journal("edit" if name == "edit" else "override")
    assert (entry.get("what", "edit"), entry["by"], entry["reason"]) == (name, "Host", "as agreed")
    public = await told(warroom, game)
    assert "Host" in public and "Reason: as agreed" in public


async def test_under_fog_no_post_gives_away_an_edit_a_key_or_the_seed(warroom, monkeypatch, journal):
    from bot.games.registry import GAMES

    monkeypatch.setattr(GAMES["empires"], "fog", True)
    game = (await warroom.lobby.start_at_once("empires", "seats=2 seed=31337")).id
    await warroom.overrides.edit(game, GM, "Set The Swarm's technetium to 3")
    await warroom.ticker.resolve(game)
    await undo(warroom, game, caller=GM)
    public = await told(warroom, game)
    assert "edited the game" in public and "Practice dice" in public
    assert not [
        secret for secret in ("technetium to", "31337", journal("result")[0]["key"], "dice key") if secret in public
    ]
