"""MineWars: a capture from the message to its close-up, on the usual island and the largest."""

import asyncio
from itertools import count

from bot.games.minewars.content.island import MINE
from bot.games.minewars.state import name_of
from bot.games.minewars.state.frontier import frontier
from bot.games.registry import GAMES
from bot.services.caller import Caller
from bot.services.warroom import Warroom
from bot.services.workers import drawing
from tests.bench.figures import Stopwatch, bare_commits, encoder

GAME = GAMES["minewars"]


def figures(directory):
    for name, options in (
        ("MineWars: a capture, stored, with its close-up", "seats=2"),
        ("  at radius 48", "radius=48"),
    ):
        with drawing.own_process(), bare_commits(directory) as commit:
            yield asyncio.run(_captures(directory, f"{options} bans=0 seed=1", commit)).median(name, 150)


async def _captures(directory, options, commit, times=48):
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
                    focus = GAME.focus_on_orders(answer.game.view(1), answer.orders)
                    picture = await answer.game.picture(1, focus)
                encode = encoder(picture)
                with stopwatch.floor():
                    commit(text)
                    encode()
                assert answer.accepted == [text]
            game = await warroom.store.snapshot(game.id)
    return stopwatch
