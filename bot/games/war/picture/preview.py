"""What was understood of an uploaded War Map."""

from bot.boards.terrain import Terrain
from bot.content.painted.drawing import draw_borders, encode
from bot.drawing.palette import SIDE_COLOURS
from bot.engine.pictures import Picture
from bot.engine.prose import counted
from bot.games.war.content.theatre import Theatre
from bot.games.war.picture import counters, page, signs
from bot.games.war.picture.chart import borders_of
from bot.games.war.picture.land import land_of
from bot.games.war.picture.overview import caption_of


def preview(content: Theatre) -> Picture:
    """With the maker's first start. On a painting, every border and terrain that was guessed is spelt out."""
    map, painting = content.map, content.painting
    start = content.given.starts[0] if content.given.starts else ()
    owners = {number: nation for nation, areas in zip(SIDE_COLOURS, start, strict=False) for number in areas}
    land = land_of(map, {number: SIDE_COLOURS[nation] for number, nation in owners.items()}, painting)
    if painting:
        draw_borders(land.image, painting, [(land.middles[a], land.middles[b]) for a, b in borders_of(map)])
    for area in map.areas:
        tag = counters.tag(area.number, owners.get(area.number), area.terrain is Terrain.CITY, (), land.px)
        caption = area.terrain.value if painting else area.name
        label = signs.column([tag, *(caption_of(caption, area.terrain, land) if caption else [])], 0)
        label.stamp(land.image, *land.place(area.number, label)[:2])
    width, areas = land.image.width, counted(len(map.areas), "area")
    title = page.heading(areas, f"as {len(start)} nations start" if start else "WAR MAP", width)
    image = page.framed(land.image, [title], page.flowed(land.legend, width))
    return Picture(encode(image), f"The War Map, with its {areas} numbered.")
