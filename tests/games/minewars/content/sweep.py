"""Generates islands of every size and inspects each: `python -m tests.games.minewars.content.sweep [SEEDS]`."""

import statistics
import sys
import time
from itertools import cycle, islice

from rich.console import Console
from rich.progress import track

from bot.games.minewars.content.generator import generate
from bot.games.minewars.content.handmade import as_json
from bot.games.minewars.content.island import CITIES, RADII, default_size, most_cities
from tests.games.minewars.content.inspection import Inspection


def sizes(count):
    """Each radius with its fewest and most cities and two counts between; the rest, the defaults and small islands."""
    spread = [
        (radius, cities)
        for radius in RADII
        for most in [most_cities(radius)]
        for cities in (CITIES[0], most, *(CITIES[0] + (radius + shift) % (most - 1) for shift in (0, 7)))
    ]
    small = [(radius, cities) for radius in range(RADII[0], 17) for cities in range(CITIES[0], most_cities(radius) + 1)]
    usual = [default_size(seats) for seats in (2, 4, 6)] * 40
    crowded = [(radius, most_cities(radius)) for radius in range(RADII[0], 17)] * 5
    return list(islice(cycle(spread + (small + usual + crowded) * 4), count))


def main(count=1000):
    failures, ratios, seconds = 0, [], {}
    for seed, size in track(list(enumerate(sizes(count))), "Islands", console=Console(stderr=True)):
        start = time.process_time()
        chart = generate(seed, *size)
        seconds.setdefault(size[0], []).append(time.process_time() - start)
        inspection = Inspection(as_json(chart))
        ratios.append(inspection.ratio)
        if faults := inspection.faults(*size):
            failures += 1
            print(f"--seed {seed} --radius {size[0]} --cities {size[1]}: {', '.join(faults)}")
    print(f"{count} islands, {failures} with faults")
    print(f"Richest over poorest: median {statistics.median(ratios):.3f}, worst {max(ratios):.3f}")
    for radius in (radius for radius in (6, 10, 13, 15, 24, 48) if radius in seconds):
        laps = seconds[radius]
        print(f"Radius {radius}: median {statistics.median(laps):.3f} s, slowest {max(laps):.3f} s, n={len(laps)}")
    print(f"Slowest of all: {max(map(max, seconds.values())):.3f} s")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
