"""The replay of 500 phases, for which a smart game is played over and over."""

import asyncio
import time
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageSequence

from bot.games.registry import GAMES
from bot.services.history.replays import shoot
from bot.services.workers import replays
from tests.bench.figures import Figure
from tests.bench.games import history

PHASES, PLAYED = 500, 30


def figures(directory):
    for game in GAMES.values():
        yield from _replay(game, Path(directory))


def _replay(game, reel):
    states = list(history(game, "seats=2", 2, PLAYED))
    stored = [(game.phase(it).title, None, game.encode_state(it), game.state_version) for it in states]

    async def draw(numbers, width):
        stills = [replays.PhaseToDraw(number, *stored[(number - 1) % len(stored)]) for number in numbers]
        return replays.draw_phases(type(game), stills, width, None, True, [], reel)

    async def encode(screen, steps):
        return replays.encode(screen, steps)

    game.picture(game.hindsight(states[0]))  # A game that is replayed has been drawn before.
    start = time.process_time()
    gif, frames, drawn = asyncio.run(shoot(PHASES, draw, encode))
    replays.draw_chart(type(game), drawn, game.sides(states[0]), game.title)
    seconds = time.process_time() - start
    yield Figure(
        f"{game.title}: a replay of {PHASES} phases",
        len(gif) / 2**20,
        "MiB",
        5,
        f"{frames} frames",
    )
    floor = _encoding(gif)
    yield Figure("  drawing it", seconds / floor, "×", 6, f"{seconds:.1f} s against {floor:.2f}")


def _encoding(gif):
    """Of the same frames, with their colours already chosen."""
    seconds = 0
    for frame in ImageSequence.Iterator(Image.open(BytesIO(gif))):
        indexed, start = frame.convert("RGB").quantize(255, Image.Quantize.FASTOCTREE), time.process_time()
        indexed.info.clear()
        indexed.save(BytesIO(), "GIF")
        seconds += time.process_time() - start
    return seconds
