"""`make load`: the real process under load. See docs/hosting/performance.md. Exits with 1 on a missed target."""

import argparse
import asyncio
import gc
import sys
from pathlib import Path

from tests.bench.figures import folder_on_disk, machine
from tests.load.trials import NAMES, TINY, Size, Trials


async def measure(folder, names, size):
    missed, trials = False, Trials(folder, size)
    for name in names:
        async for figure in trials.run(name):
            print(figure, flush=True)
            missed |= figure.missed
    return int(missed)


def main():
    parser = argparse.ArgumentParser("python -m tests.load", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}")
    parser.add_argument("--tiny", action="store_true", help="only try the harness, with 30 games")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in NAMES]:
        parser.error(f"There is no trial {unknown[0]}. They are {', '.join(NAMES)}.")
    if sys.platform != "linux":
        parser.error("It reads the bot's memory and processor time from Linux's /proc.")
    print(f"{machine()}\n", flush=True)
    gc.freeze()  # A pause of the stand-in's would count against the bot.
    with folder_on_disk() as folder:
        return asyncio.run(measure(Path(folder), arguments.names or NAMES, TINY if arguments.tiny else Size()))


if __name__ == "__main__":
    sys.exit(main())
