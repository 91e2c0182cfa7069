"""Orders that arrive together."""

import asyncio

import pytest
from sqlalchemy import event
from sqlalchemy.orm import Session

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.errors import Repeated
from models.sqlite import SqliteDatabase

RENT, MOVE = "Rent out Stain", "Move 1 regular fleet from North Delve to South Delve"


@pytest.fixture
async def games(warroom):
    return [(await warroom.lobby.start_at_once("empires", "seats=2", "1h")).id for _ in range(4)]


@pytest.fixture
def commits():
    event.listen(Session, "after_commit", note := (made := []).append)
    yield made
    event.remove(Session, "after_commit", note)


async def behind_a_writer(warroom, *requests):
    """Their tasks, which have all begun while the writer was busy."""
    async with warroom.store.database.writing():
        tasks = [asyncio.create_task(request) for request in requests]
        await asyncio.sleep(0.01)
    return tasks


def order(warroom, game, request, text=RENT, seat=1, **how):
    return warroom.orders.send(game, Caller(seat=seat, request=request), text, **how)


async def drafts(warroom, games):
    return [(await warroom.snapshot(game)).sentences(1) for game in games]


async def test_they_share_a_commit_and_each_has_its_own_answer(warroom, games, commits):
    tasks = await behind_a_writer(warroom, *(order(warroom, game, game, keep=True) for game in games))
    answers = await asyncio.gather(*tasks)
    assert [(answer.game.id, answer.accepted) for answer in answers] == [(game, [RENT]) for game in games]
    assert len(commits) == 1 or not isinstance(warroom.store.database, SqliteDatabase)
    assert await drafts(warroom, games) == [[RENT]] * 4
    assert (await warroom.orders.kept(games[2], Caller(seat=1), games[2])).accepted == [RENT]
    with pytest.raises(Repeated):
        await order(warroom, games[1], games[1], "cancel all")


@pytest.mark.parametrize(
    ("odd", "why"),
    [({"seat": 5}, "not playing"), ({"request": 99}, "done already"), ({"game": 77}, "no game 77")],
)
async def test_one_that_is_refused_takes_no_other_with_it(warroom, games, journal, odd, why):
    await order(warroom, games[0], 99, "cancel all")
    sent = [{"game": game, "request": game} | (odd if game == games[2] else {}) for game in games]
    tasks = await behind_a_writer(warroom, *(order(warroom, **each) for each in sent))
    *_, refusal, _ = await asyncio.gather(*tasks, return_exceptions=True)
    assert isinstance(refusal, Refusal) and why in refusal.reason
    assert await drafts(warroom, games) == [[RENT], [RENT], [], [RENT]]
    assert len(journal("orders")) == 3


async def test_a_players_messages_keep_their_order(warroom, games):
    first, second = games[:2]
    messages = [(first, RENT), (second, RENT), (first, "cancel all"), (second, MOVE), (first, MOVE)]
    sent = (order(warroom, game, request, text) for request, (game, text) in enumerate(messages, 1))
    await asyncio.gather(*await behind_a_writer(warroom, *sent))
    assert await drafts(warroom, games[:2]) == [[MOVE], [RENT, MOVE]]


async def test_a_deadline_does_not_overtake_them(warroom, games, clock, monkeypatch):
    if not isinstance(warroom.store.database, SqliteDatabase):
        pytest.skip("There each game has a queue of its own.")
    monkeypatch.setattr("bot.services.store.batches.MOST", 2)
    clock.advance(hours=1)
    sent = [order(warroom, game, game) for game in games]
    await asyncio.gather(*await behind_a_writer(warroom, *sent, warroom.ticker.tick()))
    assert [(await warroom.snapshot(game)).state.holdings["Stain"].rented for game in games] == [True] * 4


@pytest.mark.parametrize("moment", ["before_flush", "before_commit"])
async def test_the_others_are_stored_once_if_the_first_is_cancelled(warroom, games, journal, moment):
    loop, tasks = asyncio.get_running_loop(), await behind_a_writer(warroom, *(order(warroom, g, g) for g in games))
    event.listen(Session, moment, cancel := lambda *_: loop.call_soon_threadsafe(tasks[0].cancel))
    await asyncio.wait(tasks)
    event.remove(Session, moment, cancel)
    assert all(isinstance(task.exception(), Repeated | None) for task in tasks[1:])
    assert await drafts(warroom, games[1:]) == [[RENT]] * 3
    assert len(journal("orders")) == sum(map(len, await drafts(warroom, games)))
