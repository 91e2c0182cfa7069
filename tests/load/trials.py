"""The trials by name, at any size. Each works on its own copy of a world that is built once."""

import os
import shutil
from itertools import count
from typing import NamedTuple

from tests.load import scenarios, world

NAMES = ("idle", "orders", "deadline", "workers", "games", "turns")


class Size(NamedTuple):
    games: int = 10_000
    few_games: int = 100
    originals: int = 49
    idle_seconds: int = 30
    order_rate: int = 100
    order_seconds: int = 60
    due: int = 1_000
    lead: int = 12
    filmed_turns: int = 80
    late_turn: int = 500
    laps: int = 120


TINY = Size(30, 5, 3, idle_seconds=1, order_rate=10, order_seconds=2, due=6, filmed_turns=2, late_turn=8, laps=6)


class Trials:
    def __init__(self, folder, size):
        self._folder, self._size = folder, size
        self._originals = None
        self._numbers = count()

    async def run(self, name):
        async for figure in getattr(self, f"_{name}")(self._size):
            yield figure
        for folder in self._folder.glob("world*"):
            shutil.rmtree(folder)

    async def world(self, games):
        if not self._originals:
            self._originals = await world.originals(self._folder / "originals.db", self._size.originals)
        return _on_disk(world.multiplied(self._originals, self._new_file(), games))

    def _new_file(self):
        (folder := self._folder / f"world{next(self._numbers)}").mkdir()
        return folder / "bot.db"

    async def _idle(self, size):
        async for figure in scenarios.idle(await self.world(size.games), size.idle_seconds):
            yield figure

    async def _orders(self, size):
        async for figure in scenarios.orders(await self.world(size.games), size.order_rate, size.order_seconds):
            yield figure

    async def _deadline(self, size):
        async for figure in scenarios.deadline(await self.world(size.games), size.due, size.lead):
            yield figure

    async def _workers(self, size):
        await world.play_on(built := await self.world(size.games), 1, size.filmed_turns)
        async for figure in scenarios.workers(built, size.originals):
            yield figure

    async def _games(self, size):
        few, many = [(await self.world(games), range(1, games + 1)) for games in (size.few_games, size.games)]
        name = f"An order with {size.games:,} games, against {size.few_games}"
        yield await scenarios.same_cost(name, few, many, size.laps)

    async def _turns(self, size):
        early, late = [(await world.played(self._new_file(), [turn]), [1]) for turn in (5, size.late_turn)]
        yield await scenarios.same_cost(f"An order at turn {size.late_turn}, against turn 5", early, late, size.laps)


def _on_disk(built):
    """Or the bot's first commits would wait for the whole file to be written."""
    with built.file.open("rb") as file:
        os.fsync(file.fileno())
    return built
