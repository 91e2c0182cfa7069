"""What a GM is shown of a map before playing on it."""

from bot.boards.painting import Painting
from bot.content.painted.drawing import Label, numbered
from bot.drawing.palette import SIDE_COLOURS, SPACE
from bot.engine.pictures import Picture
from bot.games.empires.content.starmap import Layout
from bot.games.empires.picture import draw
from bot.games.empires.setup import opening
from bot.games.empires.state import View


def preview(layout: Layout, painting: Painting | None, numbers: list[int]) -> Picture:
    """The first turn; or a painting with the numbers that its sheet uses."""
    if painting is None:
        return draw(View(opening(layout, len(layout.starts), {}), None, {}))
    colours = {region: SIDE_COLOURS[start.colour] for start in layout.starts for region in start.regions}
    labels = [
        Label(point, room, str(number), "" if name == f"Sector {number}" else name, colours.get(name, SPACE))
        for number, name, point, room in zip(numbers, layout.names, layout.points, layout.rooms, strict=True)
    ]
    ways = [(layout.points[one], layout.points[other]) for one, other in layout.borders + layout.nodes]
    return numbered(painting, labels, ways)
