import asyncio
from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.drawing.film import NARROW, WIDTH, Frame, frame_size
from bot.drawing.saving import saving_within
from bot.engine.errors import Refusal
from bot.games.registry import GAMES
from bot.services.caller import GM, Caller
from bot.services.delivery.outbox import ReplayOutbox
from bot.services.history import replays
from bot.services.workers import pool
from bot.services.workers.replays import DrawnPhase, encode
from tests.support.seated import ANN, BEN, HOST


@pytest.fixture
def filmed(monkeypatch):
    """Runs the workers' jobs here, and keeps the shots of the latest replay."""
    shots = []

    async def run(job, *arguments):
        if job is encode:
            shots[:] = (SimpleNamespace(**it.frame._asdict(), png=it.frame.file.read_bytes()) for it in arguments[1])
        return job(*arguments)

    monkeypatch.setattr(pool, "run", run)
    return shots


def frame_of(game, view):
    with saving_within(frame_size(WIDTH)):
        return game.rules.picture(view).png


@pytest.mark.parametrize("key", GAMES)
async def test_every_game_has_a_replay_and_a_chart(warroom, filmed, key):
    game = await warroom.lobby.start_at_once(key, "seats=2 seed=7")
    replay = await warroom.replays.asked_for(game, Caller(seat=1))
    assert Image.open(BytesIO(replay.gif)).format == "GIF" and game.phase.title in replay.alt
    charted = [side.name in replay.chart.alt for side in game.sides.values()]
    assert charted == [True, key != "own"]  # There the fog hides a rival's score.
    assert game.rules.title in replay.alt
    assert game.rules.measure and game.rules.measure.lower() in replay.chart.alt
    frame, whole = (Image.open(BytesIO(png)).convert("RGB") for png in (filmed[0].png, (await game.picture(1)).png))
    assert abs(frame.height - whole.height * frame.width / whole.width) < 1
    whole = whole.resize(frame.size, Image.Resampling.BOX)
    assert max(ImageStat.Stat(ImageChops.difference(frame, whole)).mean) < 4


async def test_undone_turns_are_left_out_and_long_games_thinned(warroom, game, filmed, monkeypatch):
    monkeypatch.setattr(replays, "MOST_FRAMES", 3)
    for _ in range(5):
        await warroom.ticker.resolve(game)
    await warroom.overrides.undo(game, GM)
    replay = await warroom.replays.asked_for(await warroom.snapshot(game), GM)
    assert [(shot.number, shot.title) for shot in filmed] == [(1, "Turn 1"), (3, "Turn 3"), (5, "Turn 5")]
    assert (replay.frames, replay.phases) == (3, 5) and not filmed[0].file.parent.exists()


async def test_only_the_frames_that_fit_are_drawn_but_every_phase_is_charted():
    pictured = {}

    async def draw(numbers, width):
        assert pictured.keys().isdisjoint(numbers)
        pictured.update(dict.fromkeys(numbers if width else (), width))
        return [DrawnPhase(it, "", Frame(None, "", it, width, width) if width else None, {}) for it in numbers]

    async def of_one_size(screen, steps):
        shown[:] = (step.frame.number for step in steps)
        return [bytes(replays.MOST_BYTES // 41)] * len(steps)

    shown = []
    _, frames, drawn = await replays.shoot(500, draw, of_one_size)
    assert (len(drawn), frames, len(shown), shown[0], shown[-1]) == (80, 40, 40, 1, 500) and shown == sorted(shown)
    assert {number for number, width in pictured.items() if width == NARROW} < {*shown} and len(pictured) <= 48


async def test_under_fog_each_sees_their_own_until_the_end_reveals_all(warroom, filmed):
    game = await warroom.lobby.start_at_once("minewars", "seats=2 seed=7 bans=1")
    first_round = game = await warroom.ticker.resolve(game.id)
    seen = {}
    for seat in (1, 2, None):
        await warroom.replays.asked_for(game, Caller(seat=seat))
        seen[seat] = filmed[1].png
        assert seen[seat] == frame_of(game, game.view(seat))
    game = await warroom.overrides.end(game.id, GM, "draw")
    await warroom.replays.asked_for(game, Caller(seat=1))
    assert filmed[1].png == frame_of(game, game.rules.hindsight(first_round.state))
    assert len({*seen.values(), filmed[1].png}) == 4


async def test_the_cooldown_and_the_queue(warroom, seated, clock, monkeypatch):
    gate, busy = asyncio.Event(), []

    async def run(job, *arguments):
        busy.append(job)
        await gate.wait()
        return job(*arguments)

    monkeypatch.setattr(pool, "run", run)
    game = await warroom.snapshot(await seated())
    waiting = [asyncio.create_task(warroom.replays.asked_for(game, Caller(user))) for user in (ANN.user, 1, 2, 3)]
    await warroom.orders.send(game.id, BEN, "Sell 1 technetium")
    with pytest.raises(Refusal, match="busy drawing"):
        await warroom.replays.asked_for(game, BEN)
    assert len(busy) <= 1
    gate.set()
    await asyncio.gather(*waiting)
    clock.advance(seconds=20)
    with pytest.raises(Refusal, match="again in 10 seconds"):
        await warroom.replays.asked_for(game, ANN)
    clock.advance(seconds=10)
    await warroom.replays.asked_for(game, ANN)


async def test_the_closing_replay_waits_for_the_ending_and_goes_with_an_undo(warroom, seated):
    game, lane = await seated(), ReplayOutbox(warroom.store)
    await warroom.overrides.end(game, HOST, "Ann")
    assert await lane.oldest(game) is None
    await warroom.outbox.drain(game)
    letter = await lane.oldest(game)
    await warroom.overrides.undo(game, HOST)
    assert not await lane.note_attempt(letter, 0)
    assert await warroom.replays.closing(game, letter.post.phase) is None
