"""The War Map with its owners and nothing on it, whether it is drawn from its points or was painted."""

from collections.abc import Mapping
from typing import NamedTuple

from PIL import Image

from bot.boards.painting import Painting
from bot.boards.terrain import Terrain
from bot.content.painted import drawing
from bot.drawing.geometry import Box, Pixel
from bot.drawing.palette import WHITE
from bot.drawing.sprites import Sprite, coloured
from bot.games.war.content.warmap import WarMap
from bot.games.war.picture import signs
from bot.games.war.picture.chart import BARRIER, draw_links, drawn_chart, label_scale
from bot.games.war.picture.counters import Scale
from bot.games.war.picture.page import entry, terrain_entry
from bot.games.war.picture.territory import tinted_land


class Land(NamedTuple):
    image: Image.Image
    """Fresh, to be drawn on."""
    middles: Mapping[int, Pixel]
    spacing: float
    legend: list[Sprite]

    @property
    def px(self) -> Scale:
        return Scale(label_scale(self.spacing))

    def place(self, number: int, label: Sprite) -> Box:
        return Box.centred(self.middles[number], label.size).moved_into(Box(0, 0, *self.image.size))


def land_of(map: WarMap, colours: Mapping[int, int], painting: Painting | None) -> Land:
    if painting:
        from bot.games.war.picture.painted import survey  # here, because it loads numpy

        middles, spacing, links = survey(map, painting)
        image = drawing.tinted(painting, colours)
        draw_links(image, middles, links)
        return Land(image, middles, spacing, _ways(bool(links), False))
    chart = drawn_chart(map)
    terrains = {area.terrain for area in map.areas}
    legend = [terrain_entry(terrain) for terrain in Terrain if terrain in terrains]
    image = tinted_land(map, colours)
    draw_links(image, chart.middles, chart.links)
    return Land(image, chart.middles, chart.spacing, legend + _ways(bool(chart.links), bool(chart.barriers)))


def light_up(land: Land, map: WarMap, painting: Painting | None, number: int) -> None:
    """A white outline around one area."""
    if painting:
        box = drawing.box_of(painting, number)
        mask = drawing.mask_of(painting, [number]).crop(box)
    else:
        box, mask, _ = drawn_chart(map).patches[number]
    coloured(drawing.outline(mask.point([0] * 128 + [255] * 128), 8), WHITE).stamp(land.image, box.left, box.top)


def _ways(links: bool, barriers: bool) -> list[Sprite]:
    dashes = Sprite(60, 8, parts=tuple((signs.plate(16, 12, WHITE, WHITE), left, -2) for left in (0, 22, 44)))
    barrier = signs.plate(60, 22, BARRIER, signs.QUIET)
    return [entry(dashes, "also neighbours")] * links + [entry(barrier, "no way across")] * barriers
