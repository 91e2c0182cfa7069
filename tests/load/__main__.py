"""`make load`: the real process under load. See docs/hosting/performance.md. Exits with 1 on a missed target."""

import argparse
import asyncio
import gc
import signal
import sys
from contextlib import nullcontext
from pathlib import Path

from tests.bench.figures import folder_on_disk, machine
from tests.load.databases import described
from tests.load.trials import NAMES, TINY, USUAL, Size, Trials
from tests.support.databases import Cluster

_SIZES = {
    "games": "how many games there are",
    "large": "the same in the trial `large`",
    "rate": "orders a second",
    "seconds": "for how long orders are sent, or the bot is left idle",
    "due": "how many games share the deadline",
}


async def measure(trials, names):
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, asyncio.current_task().cancel)  # To tidy up.
    missed = False
    for name in names:
        async for figure in trials.run(name):
            print(figure, flush=True)
            missed |= figure.missed
    return int(missed)


def counts(text):
    if min(numbers := [int(number) for number in text.split(",")]) < 1:
        raise ValueError
    return numbers


def main():
    parser = argparse.ArgumentParser("python -m tests.load", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}; or else all but large")
    parser.add_argument("--tiny", action="store_true", help="only try the harness, with 30 games")
    parser.add_argument("--postgres", action="store_true", help="on a throwaway PostgreSQL, in /var/tmp")
    parser.add_argument("--processes", type=counts, default=[1], help="1,2 runs with one bot and again with two")
    for name, meaning in _SIZES.items():
        parser.add_argument(f"--{name}", type=int, metavar="N", help=f"{meaning} ({getattr(Size(), name):,})")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in NAMES]:
        parser.error(f"There is no trial {unknown[0]}. They are {', '.join(NAMES)}.")
    if sys.platform != "linux":
        parser.error("It reads the bot's memory and processor time from Linux's /proc.")
    if arguments.processes != [1] and not arguments.postgres:
        parser.error("Several processes need --postgres.")
    chosen = {name: value for name in _SIZES if (value := getattr(arguments, name))}
    size, names = (TINY if arguments.tiny else Size())._replace(**chosen), arguments.names or USUAL
    if "orders" in names and size.rate * size.seconds > size.games * 6:
        parser.error("Each seat sends one order at most, so --games must be at least a sixth of --rate × --seconds.")
    if "deadline" in names and size.due >= size.games:
        parser.error("--due must be less than --games, since the other games' players go on playing.")
    # A pause of the stand-in's would count against the bot.
    gc.freeze()
    gc.set_threshold(50_000)
    with folder_on_disk() as folder, Cluster(durable=True) if arguments.postgres else nullcontext() as cluster:
        print(machine(), described(cluster) if cluster else "", end="\n\n", flush=True)
        return asyncio.run(measure(Trials(Path(folder), size, cluster, arguments.processes), names))


if __name__ == "__main__":
    sys.exit(main())
