"""Hand-made islands as content, and how any island is described."""

from collections import Counter

from bot.engine.materials import Material, Upload
from bot.engine.pictures import Picture
from bot.engine.prose import counted
from bot.games.minewars.content.geography import geography
from bot.games.minewars.content.handmade import read_island, write_island
from bot.games.minewars.content.terrain import DECOY, ITEM_NAMES, KIND_NAMES, MINE, WATER, Chart
from bot.games.minewars.content.trade import FAIR


def describe(chart: Chart) -> list[str]:
    island, resources = chart.island, geography(chart.island).resources
    tiles = Counter(island.kinds.replace(WATER, ""))
    kinds = ", ".join(f"{tiles[kind]} {name}" for kind, name in KIND_NAMES.items() if tiles[kind])
    cities = (f"{city.number} {city.name} at {city.place.name} ({resources[city.number]})" for city in island.cities)
    ratio = max(resources.values()) / min(resources.values())
    uneven = f" Generated islands keep within {FAIR:.2f}: move a city or a cluster to even it out."
    items = f"{counted(chart.items.count(MINE), 'mine')} and {counted(chart.items.count(DECOY), 'decoy')}."
    return [
        f"{island.field.columns} by {island.field.rows} cells, with {tiles.total()} tiles: {kinds}.",
        f"Cities, with their regions' resources: {', '.join(cities)}.",
        f"The richest region has {ratio:.2f} times the resources of the poorest.{uneven * (ratio > FAIR)}",
        items if chart.items else "Mines and decoys are scattered anew for each game.",
    ]


def as_json(chart: Chart) -> dict[str, object]:
    """Every cell of the field, water too, in axial coordinates with A1 at (0, 0)."""
    land, kinds = geography(chart.island), chart.island.kinds
    return {
        "tiles": [
            {
                "q": q,
                "r": r,
                "kind": KIND_NAMES[kinds[cell]],
                "region": land.regions[cell] or None,
                "item": ITEM_NAMES.get(chart.items[cell : cell + 1]),
            }
            for cell, (q, r) in enumerate(land.places)
        ]
    }


def _preview(chart: Chart) -> Picture:
    """Without its items: a preview may be seen by those who will play on it."""
    from bot.games.minewars.picture.sheet import draw_chart

    return draw_chart(Chart(chart.island, ""), "A hand-made island")


ISLANDS = Material(
    key="island",
    title="MineWars island",
    type=Chart,
    shipped={"twin-lakes": "minewars/twin-lakes.txt"},
    read=read_island,
    describe=describe,
    preview=_preview,
    as_json=as_json,
    write=lambda chart: Upload("island.txt", write_island(chart).encode()),
    held=lambda chart: chart.island,
    secret=lambda chart: MINE in chart.items or DECOY in chart.items,
)
