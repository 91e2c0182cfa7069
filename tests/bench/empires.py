"""Space Empires' map. No board is drawn twice, so only what games share can be cached."""

from bot.games.empires.orders import Move
from bot.games.empires.pieces import Fleet
from tests.bench.figures import Figure, Stopwatch
from tests.bench.games import EMPIRES, played
from tests.support.boards import MAP, late_game


def figures(directory):
    states, cold = played(), Stopwatch()
    with cold.lap():
        EMPIRES.picture(EMPIRES.view(states[0], None, {}))
    yield Figure("Space Empires: draw the first map after a start", cold.laps[0], "ms")

    draft = [Move(3, Fleet.REGULAR, *border) for border in MAP.borders[:10]]
    sizes = []
    for name, boards, orders in (
        ("  a warm map, turns 2-21", states[1:21], []),
        ("  turns 61-80", states[60:], []),
        ("  a crowded board", map(late_game, range(20)), []),
        ("  a crowded board, with ten drafted moves", map(late_game, range(20, 40)), draft),
    ):
        stopwatch = Stopwatch()
        for board in boards:
            picture = stopwatch.draw(EMPIRES.picture, EMPIRES.view(board, 1, {}), orders)
            sizes.append(len(picture.png) / 1000)
        yield stopwatch.median(name, 100)
    yield Figure("  the largest of those maps", max(sizes), "KB", 700, f"smallest {min(sizes):.0f}")
