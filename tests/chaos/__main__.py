"""make chaos, or python -m tests.chaos --help"""

import asyncio
import secrets
import shutil
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from tests.chaos.run import chaos

_LONG_RUN = 200
"""So many kills must meet every game, with everything that can be pending in it."""


def main(
    kills: int = 1000,
    minutes: Annotated[float, typer.Option(help="Give up after this long.")] = 90,
    seed: Annotated[int | None, typer.Option(help="For the choices; the timing still varies.")] = None,
    sabotage: Annotated[str, typer.Option(help="never-look or assume-sent: the checks should then fail.")] = "",
):
    """Kill the real bot at random moments while games are played, then check that nothing is lost or doubled."""
    folder, seed = Path(tempfile.mkdtemp(prefix="warroom-chaos-")), secrets.randbelow(10**6) if seed is None else seed
    print(f"Seed {seed}, in {folder}", flush=True)

    def progress(run):
        if run.stops["kills"] % 50 == 0:
            print(f"{run.stops['kills']} of {kills} kills", flush=True)

    run = asyncio.run(chaos(folder, kills, seed, minutes * 60, sabotage, progress))
    problems = asyncio.run(run.problems()) + ["Time ran out before the last kill"] * (run.stops["kills"] < kills)
    problems += run.gaps() if kills >= _LONG_RUN else ()
    for title, rows in run.tables().items():
        print(f"\n{title:22}", *(f"{name:>8}" for name in rows["all"]))
        for game, row in rows.items():
            print(f"{game:22}", *(f"{count:8,}" for count in row.values()))
    print()
    for name, count in run.figures().items():
        print(f"{count:7,} {name}")
    if problems:
        print(*problems[:50], f"{len(problems)} problems. The database and the log are in {folder}.", sep="\n")
        raise typer.Exit(1)
    shutil.rmtree(folder)
    print("No problems.")


application = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
application.command()(main)
application()
