import asyncio

import pytest

from bot.engine.errors import Refusal
from bot.services import limits
from bot.services.caller import Caller

HOST = Caller(1, "host")


async def test_a_rush_for_the_seats_fills_each_once(warroom):
    lobby = await warroom.lobby.open(HOST, 10, 20, "empires", "seats=4")
    joins = (warroom.lobby.join(lobby.id, Caller(user, f"user {user}")) for user in range(100, 110))
    results = await asyncio.gather(*joins, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 6
    await warroom.lobby.leave(lobby.id, Caller(101))
    game = await warroom.lobby.start(lobby.id, HOST)
    assert {number: seat.user for number, seat in game.seats.items()} == {1: 100, 2: 102, 3: 103}
    assert len(game.sides) == (await warroom.snapshot(lobby.id)).options["seats"] == 3


async def test_one_game_to_a_channel_and_a_limit_to_a_server(warroom, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_SERVER", 2)
    await asyncio.gather(*(warroom.lobby.open(HOST, 10, 20, "empires") for _ in range(3)), return_exceptions=True)
    await warroom.lobby.open(HOST, 10, 21, "empires")
    with pytest.raises(Refusal, match="2 games"):
        await warroom.lobby.open(HOST, 10, 22, "empires")
    await warroom.lobby.open(HOST, 11, 23, "empires")
    assert [game.channel for game in await warroom.directory.in_server(10)] == [20, 21]


@pytest.mark.parametrize("game_id", [0, 7, 10**30])
async def test_an_unknown_game(warroom, game_id):
    with pytest.raises(Refusal, match="There is no game"):
        await warroom.snapshot(game_id)
