from dataclasses import replace

import pytest
from openskill.models import PlackettLuce

from bot.services.caller import Caller
from tests.support.seated import ANN, BEN, CAT, HOST, STRANGER, agreed, told


@pytest.fixture
def play(warroom, seated):
    async def play_(result, seats=2, **more):
        game = await seated(seats, **more)
        await warroom.overrides.end(game, more.get("gm", HOST), result)
        return game

    return play_


async def ratings(warroom):
    return {record.name: record.rating for record in (await warroom.standings.ladders(1)).get("empires", [])}


def expected(*games):
    """Straight from openskill. Each game maps its players to their places."""
    model, skills = PlackettLuce(), {}
    for places in games:
        rated = model.rate([[skills.get(name, model.rating())] for name in places], ranks=list(places.values()))
        skills |= {name: skill for name, [skill] in zip(places, rated, strict=True)}
    return {name: round(1000 + 20 * skill.mu) for name, skill in skills.items()}


async def undo(warroom, game, gm=HOST):
    await warroom.overrides.undo(game, gm)


async def test_wins_draws_and_alliances_are_rated_in_order_and_by_server(warroom, play):
    assert "Rated: Ann 1553 (+53), Ben 1447 (-53)." in await told(warroom, await play("Ann"))
    await play("draw")
    await play("Ben and Cat", 3)
    await play("Ben", gm=replace(HOST, server=2))
    assert await ratings(warroom) == expected(
        {"Ann": 1, "Ben": 2}, {"Ann": 1, "Ben": 1}, {"Ben": 1, "Cat": 1, "Ann": 3}
    )
    ann = next(record for record in (await warroom.standings.ladders(1))["empires"] if record.name == "Ann")
    assert (ann.won, ann.drew, ann.lost, ann.provisional) == (1, 1, 1, True)


@pytest.mark.parametrize("how", ["undo", "delete"])
async def test_a_result_is_taken_back_from_under_later_games(warroom, play, how):
    await play("Ben")
    game = await play("Ann")
    await play("Ben and Cat", 3)
    await play("Ann")
    if how == "undo":
        await undo(warroom, game)
        assert "rating changes are taken back" in await told(warroom, game)
    else:
        await warroom.admin.delete(game, HOST)
    others = {"Ben": 1, "Ann": 2}, {"Ben": 1, "Cat": 1, "Ann": 3}, {"Ann": 1, "Ben": 2}
    assert await ratings(warroom) == expected(*others)
    if how == "undo":
        await warroom.overrides.end(game, HOST, "Ben")
        assert await ratings(warroom) == expected(*others, {"Ben": 1, "Ann": 2})


async def test_whoever_leaves_comes_last_and_a_substitute_risks_nothing(warroom, seated):
    game = await seated()
    await warroom.seats.resign(game, ANN)
    await warroom.seats.take(game, STRANGER)
    await warroom.overrides.end(game, HOST, "Stranger and Ben")
    assert await ratings(warroom) == expected({"Ben": 1, "Cat": 2, "Ann": 3}) | {"Stranger": None}
    post = await told(warroom, game)
    assert "Ann left before the end" in post and "Stranger stood in" in post


@pytest.mark.parametrize("gm", [ANN, HOST])
@pytest.mark.parametrize(("deed", "why"), [("edit", "edited it"), ("undo", "undid"), ("end", "decided it")])
async def test_only_a_gm_who_played_makes_a_game_unrated(warroom, seated, gm, deed, why):
    game, neutral = await seated(2, gm=gm), replace(HOST, manager=True)
    await warroom.ticker.resolve(game, neutral)
    deeds = {
        "edit": lambda: warroom.overrides.edit(game, gm, "Set The Empire's cash to 100"),
        "undo": lambda: warroom.overrides.undo(game, gm),
        "end": lambda: warroom.overrides.end(game, gm, "Ann"),
    }
    await (agreed(warroom, game, deeds[deed](), BEN) if gm is ANN else deeds[deed]())
    if deed != "end":
        await warroom.overrides.end(game, neutral, "Ann")
    assert (f"Unrated: a GM who played in it {why}" in await told(warroom, game)) == (gm is ANN)
    assert (await ratings(warroom))["Ann"] == (None if gm is ANN else 1553)


@pytest.mark.parametrize(
    ("deed", "side", "verdict"),
    [
        ("replace", "Ben", "Unrated: a GM who played in it gave a rival's seat away"),
        ("orders", "Ben", "Unrated: a GM who played in it gave a rival's orders"),
        ("replace", "Ann", "Rated"),
        ("orders", "Ann", "Rated"),
        ("fill", "2", "Rated"),
    ],
)
async def test_a_playing_gm_gains_no_rating_by_meddling_with_a_rivals_seat(warroom, seated, deed, side, verdict):
    game = await seated(2, gm=ANN)
    if deed == "fill":
        await warroom.seats.resign(game, BEN)
        await warroom.seats.replace(game, ANN, side, STRANGER.user, STRANGER.name)
    elif deed == "replace":
        await agreed(warroom, game, warroom.seats.replace(game, ANN, side, STRANGER.user, STRANGER.name), BEN)
    else:
        if side == "Ben":
            await agreed(warroom, game, warroom.orders.send_for(game, ANN, side, "done"), BEN)
        await warroom.orders.send_for(game, ANN, side, "done")
    await warroom.overrides.end(game, replace(HOST, manager=True), "1")
    assert verdict in await told(warroom, game)


@pytest.mark.parametrize(("flag", "why"), [("", "seeded"), ("imported", "imported"), ("unrated", "computer")])
async def test_practice_games_are_listed_but_unrated(warroom, seated, flag, why):
    game = await seated(2, "" if flag else "seed=0")
    if flag:
        async with warroom.store.changing(game, Caller()) as change:
            setattr(change.game, flag, flag == "imported" or "a computer played in it")
    await warroom.overrides.end(game, HOST, "Ann")
    [result], _ = await warroom.standings.results(1)
    assert why in result.unrated and f"Unrated: {result.unrated}." in await told(warroom, game)
    assert await ratings(warroom) == {"Ann": None, "Ben": None}


async def test_deadlines_made_and_missed(warroom, seated, clock):
    game, users = await seated(), [ANN.user, BEN.user, CAT.user]

    async def tally():
        return list((await warroom.standings.deadlines(1, users)).values())

    await warroom.orders.ready(game, ANN)
    await warroom.ticker.resolve(game, HOST)  # Cut short: nobody has missed it.
    await warroom.orders.ready(game, ANN)
    await warroom.orders.send(game, BEN, "Sell 1 technetium")
    clock.advance(hours=25)
    await warroom.ticker.tick()
    assert await tally() == [(2, 2), (1, 1), (0, 1)]
    await undo(warroom, game)
    assert await tally() == [(1, 1), (0, 0), (0, 0)]
    untimed = await seated(schedule="manual")
    await warroom.orders.ready(untimed, ANN)
    await warroom.ticker.resolve(untimed, HOST)
    assert await tally() == [(1, 1), (0, 0), (0, 0)]
