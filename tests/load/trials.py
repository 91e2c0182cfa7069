"""The trials by name, at any size. Each has its own world, made from games that are played once."""

from itertools import count
from typing import NamedTuple

from tests.load import scenarios, world
from tests.load.databases import Postgres, Sqlite

USUAL = ("idle", "orders", "deadline", "workers", "games", "turns")
NAMES = (*USUAL, "large")


class Size(NamedTuple):
    games: int = 10_000
    few_games: int = 100
    large: int = 100_000
    originals: int = 49
    rate: int = 200
    seconds: int = 30
    due: int = 1_000
    lead: int = 12
    filmed_turns: int = 80
    late_turn: int = 500
    laps: int = 120


TINY = Size(30, 5, 60, 3, rate=10, seconds=2, due=6, filmed_turns=2, late_turn=8, laps=6)


class Trials:
    def __init__(self, folder, size, cluster=None, processes=(1,)):
        """The first three trials, and `large`, are run once for each number of `processes`."""
        self._folder, self._size, self._cluster, self._processes = folder, size, cluster, processes
        self._originals = None
        self._databases = []
        self._numbers = count()

    async def run(self, name):
        async for figure in getattr(self, f"_{name}")(self._size):
            yield figure
        while self._databases:
            await self._databases.pop().drop()

    async def world(self, games):
        if not self._originals:
            self._originals = await world.originals(Sqlite(self._folder), self._size.originals)
        return await world.multiplied(self._originals, self._new_database(), games)

    def _new_database(self):
        (folder := self._folder / f"world{next(self._numbers)}").mkdir()
        self._databases.append(Postgres(folder, self._cluster) if self._cluster else Sqlite(folder))
        return self._databases[-1]

    async def _for_each_fleet(self, scenario, games, *arguments, **options):
        built = None
        for processes in self._processes:
            if not built or scenario is not scenarios.idle:  # Idling leaves a world as it was.
                built = await self.world(games)
            async for figure in scenario(built, *arguments, processes=processes, **options):
                heading = processes > 1 and not figure.name.startswith(" ")
                yield figure._replace(name=f"{figure.name}, {processes} bots") if heading else figure

    def _idle(self, size):
        return self._for_each_fleet(scenarios.idle, size.games, size.seconds)

    def _large(self, size):
        return self._for_each_fleet(scenarios.idle, size.large, size.seconds, targets=False)

    def _orders(self, size):
        return self._for_each_fleet(scenarios.orders, size.games, size.rate, size.seconds)

    def _deadline(self, size):
        lead = max(size.lead, size.games // 4000)  # More servers take longer to start.
        return self._for_each_fleet(scenarios.deadline, size.games, size.due, lead)

    async def _workers(self, size):
        await world.play_on(built := await self.world(size.games), 1, size.filmed_turns)
        async for figure in scenarios.workers(built, size.originals):
            yield figure

    async def _games(self, size):
        few, many = [(await self.world(games), range(1, games + 1)) for games in (size.few_games, size.games)]
        name = f"An order with {size.games:,} games, against {size.few_games}"
        yield await scenarios.same_cost(name, few, many, size.laps)

    async def _turns(self, size):
        early, late = [(await world.played(self._new_database(), [turn]), [1]) for turn in (5, size.late_turn)]
        yield await scenarios.same_cost(f"An order at turn {size.late_turn}, against turn 5", early, late, size.laps)
