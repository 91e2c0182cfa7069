"""MineWars: a capture from the message to its crop, and what each order costs on the largest island."""

import asyncio
from itertools import count
from random import Random

from bot.engine.dice import Dice, practice_key
from bot.engine.options import read_options
from bot.engine.players import sit, smart_player
from bot.games.minewars.frontier import frontier
from bot.games.minewars.island.terrain import MINE
from bot.games.minewars.state import name_of
from bot.games.registry import GAMES
from bot.services.caller import Caller
from bot.services.warroom import Warroom
from tests.bench.figures import Figure, Stopwatch

GAME = GAMES["minewars"]


def figures(directory):
    for name, options in (("MineWars: a capture, stored, with its crop", "seats=2"), ("  at radius 48", "radius=48")):
        yield asyncio.run(_captures(directory, f"{options} bans=0 seed=1")).median(name, 150)
    yield from _deciding()


async def _captures(directory, options, times=48):
    """Seat 1 takes safe tiles, and its panel gets the menus and the picture."""
    stopwatch, requests = Stopwatch(), count(len(options) * 1000)
    async with await Warroom.open(f"sqlite:///{directory}/minewars.db") as warroom:
        game = await warroom.lobby.start_at_once("minewars", options)
        while len(stopwatch.laps) < times and not game.outcome:
            state, view = game.state, game.view(1)
            safe = [cell for cell in frontier(view) if state.items[cell] != MINE and cell not in state.protected]
            if view.me.captures == 6 or not safe:
                for seat in game.awaited:
                    await warroom.orders.send(game.id, Caller(seat=seat), "done")
            else:
                text = f"Capture {name_of(state.island, safe[0])}"
                with stopwatch.lap():
                    answer = await warroom.orders.send(game.id, Caller(seat=1, request=next(requests)), text)
                    answer.game.choices(1)
                    await answer.game.picture(1, GAME.focus_on_orders(answer.game.view(1), answer.orders))
                assert answer.accepted == [text]
            game = await warroom.store.snapshot(game.id)
    return stopwatch


def _deciding():
    stopwatch, rng = Stopwatch(), Random(1)

    def timed(*arguments):
        with stopwatch.lap():
            return smart_player(*arguments)

    state = GAME.setup(read_options(GAME.options, "radius=48 cities=16 bans=0"), 6, Dice(practice_key(1, 0)))
    for _ in range(8):
        state, _ = GAME.resolve(sit(GAME, state, dict.fromkeys(state.players, timed), rng).state, {}, Dice(b""))
    yield Figure("MineWars: the slowest decision, at radius 48", max(stopwatch.laps), "ms", 1000)
