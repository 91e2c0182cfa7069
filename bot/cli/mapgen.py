"""`warroom mapgen`: MineWars islands, for inspection."""

import json
import sys
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from bot.engine.errors import Refusal
from bot.games.minewars.content.generator import generate
from bot.games.minewars.content.handmade import as_json, describe, write_island
from bot.games.minewars.content.island import Chart, check_size, usual_cities
from bot.services.operations.saving import save

_MOST_ON_A_SHEET = 100


def write_maps(seeds: range, radius: int, cities: int | None, image: Path | None, in_json: bool) -> None:
    """Each map is printed as soon as it is made. Whatever can be refused is refused before the first."""
    cities = usual_cities(radius) if cities is None else cities
    check_size(radius, cities)
    if image:
        _check_image(image, seeds)
    charts = {}
    console = Console(stderr=True, soft_wrap=True)
    # On a terminal the maps are printed above the bar. Anywhere else, they must stay on stdout.
    with Progress(console=console, redirect_stdout=sys.stdout.isatty()) as progress:
        for seed in progress.track(seeds, description="Islands"):
            chart, title = generate(seed, radius, cities), f"Seed {seed}"
            if image:
                charts[title] = chart
            if in_json or not image:
                print(json.dumps(as_json(chart)) if in_json else _as_text(chart, title), flush=True)
    if image:
        _save(image, charts)
        console.print(f"Wrote {image}", markup=False, highlight=False)


def _as_text(chart: Chart, title: str) -> str:
    return "".join(f"// {line}\n" for line in (title, *describe(chart))) + write_island(chart)


def _check_image(image: Path, seeds: range) -> None:
    if image.suffix.lower() != ".png":
        raise Refusal(f"The picture is a PNG, so its name must end in .png, and {image} does not.")
    if not image.parent.is_dir():
        raise Refusal(f"I cannot write {image}: there is no directory {image.parent}.")
    if seeds.stop - seeds.start > _MOST_ON_A_SHEET:
        raise Refusal(f"A sheet holds up to {_MOST_ON_A_SHEET} islands. Lower --count, or leave out --image.")


def _save(image: Path, charts: dict[str, Chart]) -> None:
    from bot.games.minewars.picture.whole import draw_chart, draw_sheet

    (title, first), *others = charts.items()
    islands = {caption: chart.island for caption, chart in charts.items()}
    picture = draw_sheet(islands) if others else draw_chart(first, title)
    try:
        save(image, picture.png)
    except OSError as error:
        raise Refusal(f"I cannot write {image}: {error.strerror}.") from None
