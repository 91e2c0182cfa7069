"""Live phases and paces, at the table and through the services."""

import asyncio
import json
from datetime import timedelta

import msgspec
import pytest

from bot.cli.table import Table
from bot.engine.errors import Refusal
from bot.services.caller import GM, Caller
from tests.support.exports import of_kind, play, rehashed, verified
from tests.support.seated import ANN, BEN, HOST, told
from tests.support.small_games import Dig, TakePlot, install

START = "/new empires seats=2 seed=7\n/resolve\n"


@pytest.fixture(autouse=True)
def dig(monkeypatch):
    return install(monkeypatch, Dig())


@pytest.fixture
def table(warroom):
    return Table(warroom)


async def test_each_event_reaches_its_own_audience_once(table):
    await play(table, f"{START}1: take 4; take 5")
    reply = await table.answer("2: take 4; take 13; take 13")
    assert json.loads(reply.as_json())["accepted"] == ["Take 4", "Take 13"] and len(reply.refused) == 1
    assert "You dug up plot 4." in reply.text and "You lost" not in reply.text
    assert [post.text() for post in reply.posts] == ["Round 1\n\nMines\n- Plot 13 exploded."]
    assert "You lost" not in await play(table, "/show\n/show 2\n/why\n/why 2: plot")
    assert "Since you last looked\nPlots\n- You lost plot 4." in await play(table, "/show 1")
    assert "You lost" not in await play(table, "/show 1")
    assert "You lost plot 4." in await play(table, "/why Blue: Round 1 lost")
    await play(table, "2: take 5\n/resolve")
    assert "For your eyes only\n\nPlots\n- You lost plot 5." in await play(table, "/show 1")


async def test_of_two_who_take_one_plot_at_once_exactly_one_gets_it(table, warroom):
    await play(table, START)
    answers = await asyncio.gather(*(warroom.orders.send(1, Caller(seat=seat), "take 95") for seat in (1, 2)))
    assert [(answer.accepted, len(answer.refused)) for answer in answers] == [(["Take 95"], 0), ([], 1)]


async def test_there_is_no_draft_and_done_does_not_bind(table, warroom):
    await play(table, START)
    for text in ("every turn: take 13", "repeat last turn; done"):
        reply = await table.answer(f"1: {text}")
        assert "nothing to cancel or repeat" in reply.refused[0].reason and not reply.posts
    with pytest.raises(Refusal, match="no draft"):
        await warroom.orders.send(1, Caller(seat=1), "take 1", replace=True)
    assert (table.game.state.owners, table.game.awaited) == ({}, [1, 2])
    await play(table, "1: done\n1: take 2")
    assert (table.game.state.owners, table.game.awaited, table.game.sentences(1)) == ({2: 1}, [2], [])
    assert "Round 2" in await play(table, "2: take 3; done")


async def test_a_gm_acts_for_a_seat_whose_player_is_told_later(table):
    await play(table, f"{START}1: take 1")
    assert "You dug up plot 2." in await play(table, "/orders 1: take 2")
    assert "Given in this round: Take 1; Take 2." in await play(table, "/orders 1")
    assert "Night fell." in await play(table, "/dryrun") and table.game.phase.title == "Round 1"
    assert "Since you last looked\nPlots\n- You dug up plot 2." in await play(table, "/show 1")


async def test_undo_goes_to_the_start_of_a_round_and_the_whole_game_verifies(table, warroom):
    await play(table, f"{START}1: take 1\n/resolve\ngm: mine 7\n1: take 7\n2: take 1")
    assert "You lost" not in await play(table, "/undo\n/show 1")
    assert (table.game.phase.title, table.game.state.owners, table.game.state.mine) == ("Round 2", {1: 1}, 7)
    await play(table, "/undo")
    assert (table.game.phase.title, table.game.state.owners) == ("Round 1", {})
    running = verified(await warroom.exports.public_export(1))
    assert running.mismatch is None and running.unchecked

    win = f"1: take 13\n2: take 13; take {table.game.state.gold}"
    assert "You lost plot 13." in await play(table, f"{win}\n/show 1") and table.game.outcome.winners == (2,)
    await play(table, "/undo")
    assert (table.game.outcome, table.game.state.owners) == (None, {})
    await play(table, win)
    public = await warroom.exports.public_export(1)
    assert b"You " not in public and b"take 13" not in public
    for export in (public, await warroom.exports.complete_export(1, GM)):
        verdict = verified(export)
        assert (verdict.mismatch, verdict.unchecked) == (None, [])


@pytest.mark.parametrize(
    ("kind", "forged", "found"),
    [
        ("move", {"orders": [TakePlot(12)], "sentences": ["Take 12"]}, "the events"),
        ("move", {"orders": [TakePlot(13)] * 2, "sentences": ["Take 13", "Take 13"]}, "the orders"),
        ("news", {"events": []}, "the move before it"),
    ],
)
async def test_a_forged_move_is_caught(table, warroom, kind, forged, found):
    await play(table, f"{START}1: take 13\n/end draw")
    document = json.loads(await warroom.exports.public_export(1))
    of_kind(document, kind)[0].update(msgspec.to_builtins(forged))
    assert found in verified(rehashed(document, fog=True)).mismatch


async def test_an_import_goes_on_in_mid_round(table, warroom):
    await play(table, f"{START}1: take 3")
    game = await warroom.exports.continue_at_once(await warroom.exports.complete_export(1, GM))
    assert (game.phase.title, game.state.owners) == ("Round 1", {3: 1})


async def test_nothing_public_depends_on_what_was_done_under_fog(warroom, seated, clock):
    games = [await seated(2, "seed=7") for _ in range(2)]
    seen = {game: [] for game in games}
    for game, texts in zip(games, (["take 1"], ["take 2", "take 3; take 4", "take 3"]), strict=True):
        await warroom.time_controls.set_rules(game, HOST, grace="1h")
        await warroom.ticker.resolve(game, HOST)
        for text in texts:
            await warroom.orders.send(game, ANN, text)
    await warroom.orders.send(games[1], BEN, "take 2")
    for hours in (0, 24, 1):
        clock.advance(hours=hours)
        await warroom.ticker.tick()
        for game in games:
            turns = [turn.name for turn in await warroom.history.turns(await warroom.snapshot(game))]
            seen[game].append((await told(warroom, game), await warroom.exports.public_export(game), turns))
    assert seen[games[0]] == seen[games[1]] and "Last call" in seen[games[0]][1][0]
    assert [(await warroom.snapshot(game)).seats[2].missed for game in games] == [1, 0]


@pytest.mark.parametrize(
    ("schedule", "options", "vote", "round_", "rest"),
    [
        ("24h", "", 86400, 86400, 10800),
        ("24h", "vote_time=15s rest_time=2d", 15, 86400, 172800),
        ("90s", "", 90, 90, 90),
        ("8m", "", 480, 480, 120),
        ("manual", "round_time=1m30s", None, 90, None),
    ],
)
async def test_a_phase_lasts_what_its_pace_says(warroom, clock, schedule, options, vote, round_, rest):
    game, lengths = await warroom.lobby.start_at_once("empires", options, schedule), []
    for _ in range(11):
        lengths.append(game.deadline and (game.deadline - clock.now).total_seconds())
        game = await warroom.ticker.resolve(game.id)
    assert (lengths[0], lengths[1], lengths[10]) == (vote, round_, rest)


async def test_a_phase_that_is_part_of_a_turn_is_never_missed_and_its_grace_is_short(warroom, clock):
    game = await warroom.lobby.start_at_once("empires", "rest_time=1m", "24h")
    await warroom.time_controls.set_rules(game.id, GM, grace="6h")
    for _ in range(10):
        await warroom.ticker.resolve(game.id)
    for _ in range(8):
        clock.advance(minutes=1)
        await warroom.ticker.tick()
    game = await warroom.snapshot(game.id)
    assert (game.phase.title, game.paused, game.seats[1].missed) == ("Round 14", None, 0)


async def test_a_gm_changes_a_pace(table, clock):
    await play(table, f"{START}/deadline 4h\n/deadline round_time = 2 minutes 5 seconds")
    assert table.game.options["round_time"] == "2m5s"
    clock.advance(seconds=5)
    await play(table, "/deadline 6h\n/deadline vote_time=1h")
    assert table.game.deadline == clock.now + timedelta(minutes=2)
    await play(table, "/deadline round_time=default")
    assert table.game.deadline == clock.now + timedelta(hours=6)
    for text, reason in (("round_time=3 months", "from 15s"), ("round_time=5s", "from 15s"), ("x=1m", "vote_time")):
        assert reason in (await table.answer(f"/deadline {text}")).refused[0].reason
