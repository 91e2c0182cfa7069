"""Many games that are due at once."""

from random import Random

import pytest
from msgspec.structs import replace
from sqlalchemy import event, select
from sqlalchemy.orm import Session

from bot.engine.players import random_player
from bot.games.empires.game import SpaceEmpires
from bot.services.caller import GM, Caller
from models.tables import OutboxRow
from tests.support.exports import verified


@pytest.fixture
async def due(warroom, clock):
    """Five games whose time is up, each with an order. Only the third has three seats."""
    games = []
    for seats in (2, 2, 3, 2, 2):
        games.append((await warroom.lobby.start_at_once("empires", f"seats={seats}", "1h")).id)
        await warroom.orders.send(games[-1], Caller(seat=1), "Rent out Stain")
        await warroom.outbox.drain(games[-1])
    await warroom.ticker.tick()
    clock.advance(hours=1)
    return games


async def posted(warroom, games):
    return [[post.title for post in await warroom.outbox.drain(game)] for game in games]


async def test_they_share_commits_and_each_is_resolved_once(warroom, due, monkeypatch):
    monkeypatch.setattr("bot.services.clock.ticker.TOGETHER", 3)
    commits = []
    event.listen(Session, "after_commit", note := commits.append)
    await warroom.ticker.tick()
    event.remove(Session, "after_commit", note)
    assert len(commits) == 3  # The last is the note of the time.
    await warroom.ticker.tick()
    assert await posted(warroom, due) == [["Space Empires: Turn 2"]] * 5
    for game in due:
        assert (await warroom.snapshot(game)).state.holdings["Stain"].rented
        assert verified(await warroom.exports.complete_export(game, GM)).mismatch is None


async def test_one_that_fails_takes_no_other_with_it(warroom, due, monkeypatch, journal, caplog):
    resolve = SpaceEmpires.resolve
    monkeypatch.setattr(SpaceEmpires, "resolve", lambda *all: 1 / (3 - len(all[1].factions)) and resolve(*all))
    await warroom.ticker.tick()
    fine = [["Space Empires: Turn 2"]] * 2
    assert await posted(warroom, due) == [*fine, ["This turn could not be resolved"], *fine]
    assert len(journal("result")) == 4 and caplog.text.count("while resolving game") == 1


async def test_one_that_was_deleted_or_put_off_unheard_is_left_alone(warroom, due, open_warroom):
    other = await open_warroom()
    await other.admin.delete(due[0], GM)
    await other.time_controls.set_schedule(due[1], GM, "3h")
    await other.outbox.drain(due[1])
    await warroom.ticker.tick()
    assert await posted(warroom, due) == [[], [], *[["Space Empires: Turn 2"]] * 3]


@pytest.mark.parametrize(("wave", "resolved"), [(5, [5] * 5), (6, [3, 3, 3, 5, 5])])
async def test_a_waves_posts_wait_for_its_end(warroom, due, monkeypatch, journal, wave, resolved):
    monkeypatch.setattr("bot.services.clock.ticker.TOGETHER", 3)
    monkeypatch.setattr("bot.services.clock.ticker.WAVE", wave)
    woken = []
    warroom.store.on_post = lambda game: woken.append((game, len(journal("result"))))
    await warroom.ticker.tick()
    assert woken == list(zip(due, resolved, strict=True))


@pytest.mark.parametrize("kind", ["empires", "minewars", "war", "salt-and-iron"])
async def test_a_waves_post_is_the_same_as_any_other_whatever_has_happened_since(warroom, clock, monkeypatch, kind):
    async def first_post(wave):
        monkeypatch.setattr("bot.services.clock.ticker.WAVE", wave)
        game = await warroom.lobby.start_at_once(kind, "seed=3", "1h")
        for seat in game.phase.awaited:
            if sentences := random_player(game.rules, game.view(seat), Random(1)):
                await warroom.orders.send(game.id, Caller(seat=seat), "\n".join(sentences))
        await warroom.outbox.drain(game.id)
        clock.advance(days=2)
        await warroom.ticker.tick()
        async with warroom.store.database.reading() as session:
            stored = await session.scalars(select(OutboxRow.post))
            assert any(b'"bare":true' in post for post in stored) == (wave == 1)
        game = await warroom.snapshot(game.id)
        for seat in game.phase.awaited[:1]:
            if sentences := random_player(game.rules, game.view(seat), Random(2)):
                await warroom.orders.send(game.id, Caller(seat=seat), sentences[0])
        await warroom.overrides.end(game.id, GM, "draw")
        post = next(post for post in await warroom.outbox.drain(game.id) if post.kind == "turn")
        return replace(post, phase=None, deadline=None, footer="")

    usual = await first_post(wave=2)
    assert usual.statblocks and usual.summaries
    assert await first_post(wave=1) == usual


async def test_a_waves_post_is_stored_whole_before_it_is_sent(warroom, due, monkeypatch):
    monkeypatch.setattr("bot.services.clock.ticker.WAVE", 5)
    await warroom.ticker.tick()
    whole = await warroom.outbox.fill_in(await warroom.outbox.oldest(due[0]))
    assert whole.post.statblocks and await warroom.outbox.oldest(due[0]) == whole


async def test_a_waves_post_goes_out_even_if_its_statblocks_fail(warroom, due, monkeypatch, caplog):
    monkeypatch.setattr("bot.services.clock.ticker.WAVE", 5)
    await warroom.ticker.tick()
    monkeypatch.setattr(SpaceEmpires, "statblocks", lambda *_: 1 / 0)
    [post] = await warroom.outbox.drain(due[0])
    assert post.events and "Error id" in post.lines[-1] and f"writing a post of game {due[0]}" in caplog.text
