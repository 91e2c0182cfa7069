"""Generating MineWars' islands, and drawing them."""

from bot.games.minewars.content.generator import generate
from bot.games.minewars.picture import draw
from bot.games.minewars.state import name_of
from bot.games.minewars.state.view import view_of
from tests.bench.figures import Figure, Stopwatch
from tests.games.minewars.content.staged import finished, in_play


def figures(directory):
    yield from _generating()
    yield from _drawing()


def _generating():
    for radius, cities, seeds, target in (
        (10, 5, 30, 300),
        (13, 8, 20, 300),
        (15, 10, 20, 300),
        (24, 16, 8, None),
        (34, 16, 6, None),
        (48, 16, 6, 2000),
    ):
        stopwatch, tiles = Stopwatch(), 0
        for seed in range(seeds):
            with stopwatch.lap():
                kinds = generate(seed, radius, cities).island.kinds
            tiles += len(kinds) - kinds.count("~")
        figure = stopwatch.median(f"Generate an island: radius {radius}, {cities} cities", target)
        yield figure._replace(note=f"{figure.note}, {1000 * figure.value * seeds / tiles:.0f} µs a tile")


def _drawing():
    for radius, cities, seats, reaches in (
        (10, 5, 2, range(2, 8)),
        (15, 10, 6, range(2, 8)),
        (48, 16, 6, range(9, 15)),
    ):
        chart = generate(1, radius, cities)
        states = [in_play(chart, seats, reach) for reach in reaches]
        cold = Stopwatch()
        with cold.lap():
            draw(view_of(states[0], 1))
        yield Figure(f"Draw a new island's first map, radius {radius}", cold.laps[0], "ms")
        own = [view_of(state, seat) for state in states for seat in (1, 2)]
        for name, target, pictures in (
            ("a player's map", 150, [(view, None) for view in own]),
            ("the whole board at the end", 150, [(view_of(finished(state), None), None) for state in states]),
            ("a close-up", 60, [(view, name_of(chart.island, view.owners.index(str(view.seat)))) for view in own]),
        ):
            draw(*pictures[0])
            stopwatch = Stopwatch()
            for view, focus in pictures[1:]:
                stopwatch.draw(draw, view, focus)
            yield stopwatch.median(f"  {name}, warm", target)
