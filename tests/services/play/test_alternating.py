"""Phases that await one seat."""

import pytest

from bot.cli.table import Table
from bot.engine.errors import Refusal
from bot.services.caller import GM
from bot.services.store.values import Pause
from tests.support.exports import play, verified
from tests.support.seated import ANN, BEN
from tests.support.small_games import Heap, install


@pytest.fixture(autouse=True)
def heap(monkeypatch):
    install(monkeypatch, Heap())


@pytest.fixture
async def table(warroom):
    table = Table(warroom)
    await play(table, "/new empires seats=2 heap=500")
    return table


async def test_a_seat_that_is_not_awaited_is_told_whose_turn_it_is(table):
    for entry in ("2: take 1", "2: done", "/orders 2: take 1"):
        assert "it is Blue's turn" in (await table.answer(entry)).refused[0].reason
    assert "Red has no orders to give: it is Blue's turn." in await play(table, "/show 2")
    assert "1. Take 2\nThat leaves 498." in await play(table, "1: take 2")


async def test_an_offer_of_a_draw_lasts_through_the_opponents_turn(table, warroom):
    assert "Blue offers a draw: /game draw" in await play(table, "/draw 1\n1: done")
    await play(table, "2: done\n/draw 2")
    assert table.game.outcome is None, "Red let the first offer lapse"
    await play(table, "1: done\n/draw 1")
    assert table.game.outcome is None, "Blue played on, which declined Red's"
    await play(table, "2: done\n/draw 1\n1: done\n/draw 2")
    assert table.game.outcome.winners == ()
    assert verified(await warroom.exports.complete_export(1, GM)).mismatch is None


async def test_resigning_a_duel_loses_it_at_once_even_out_of_turn(table):
    await play(table, "/resign 2")
    assert table.game.outcome.winners == (1,)


async def test_details_are_left_out_of_reports_and_why_pages_through_them(table):
    assert "Stone" not in await play(table, "1: take 300; done\n/history")
    first, last = await play(table, "/why stone"), await play(table, "/why Turn 1 stone page 8")
    assert "Stone 40 is" in first and "Stone 41 is" not in first and "“page 2”" in first
    assert last.count("is gone") == 20 and "Stone 300 is" in last
    assert "8 pages" in (await table.answer("/why page 9")).refused[0].reason


async def test_only_the_awaited_seat_is_reminded_and_misses_turns(warroom, seated, clock):
    game = await seated(2)
    for _ in range(3):
        await warroom.orders.ready(game, ANN)
        await warroom.outbox.drain(game)
        for hours in (18, 6):
            clock.advance(hours=hours)
            await warroom.ticker.tick()
        assert (await warroom.outbox.drain(game))[0].pings == (2,)
    now = await warroom.snapshot(game)
    assert (now.offered, now.seats[1].missed, now.paused) == ([2], 0, None)
    with pytest.raises(Refusal, match="not your turn"):
        await warroom.orders.send(game, BEN, "take 1")
    assert (await warroom.snapshot(game)).offered == [], "Turning up out of turn keeps the seat"


async def test_either_player_resumes_an_idle_game(warroom, seated, clock):
    game = await seated(2, schedule="1m")
    for _ in range(3):
        clock.advance(minutes=1)
        await warroom.ticker.tick()
    idle = await warroom.snapshot(game)
    assert (idle.paused, idle.awaited) == (Pause.IDLE, [1])
    with pytest.raises(Refusal, match="not your turn"):
        await warroom.orders.ready(game, BEN)
    assert (await warroom.snapshot(game)).paused is None
