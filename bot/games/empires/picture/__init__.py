"""The star map."""

from collections.abc import Sequence

from msgspec import UNSET

from bot.drawing.canvas import Canvas, encode
from bot.drawing.cells import Cell
from bot.drawing.palette import ORANGE, SIDE_COLOURS, WHITE
from bot.drawing.sprites import coloured
from bot.engine.contract import Picture
from bot.games.empires.orders import Order
from bot.games.empires.picture.brought import draw_brought
from bot.games.empires.picture.chart import chart_of
from bot.games.empires.picture.closeup import closeup
from bot.games.empires.picture.describe import alt_text
from bot.games.empires.picture.grounds import UNOWNED
from bot.games.empires.picture.labels import label
from bot.games.empires.picture.margins import draw_margins
from bot.games.empires.picture.traffic import draw_traffic
from bot.games.empires.state import State, View


def draw(view: View, draft: Sequence[Order] = (), focus: str | None = None) -> Picture:
    """The map, with a draft marked on it, and cropped around `focus`, which is a region's exact name."""
    board = view.board
    if board.layout is not UNSET:
        return Picture(draw_brought(view, draft, focus), alt_text(board, draft, focus))
    image = compose(view, draft, focus).image
    if focus:
        image = closeup(image, chart_of(board.settings.map), board, focus)
    return Picture(encode(image), alt_text(board, draft, focus))


def compose(view: View, draft: Sequence[Order] = (), focus: str | None = None) -> Canvas:
    board = view.board
    chart = chart_of(board.settings.map)
    canvas = Canvas(chart.stars)
    for region, cell in chart.cells.items():
        _draw_territory(canvas, board, region, cell, focused=region == focus)
        for sprite, box in label(view, draft, region, cell).rows:
            canvas.put(sprite, box)
    draw_traffic(canvas, chart, board, draft)  # after the labels, so that arrows can keep clear of them
    draw_margins(canvas, board, preview=bool(draft))
    return canvas


def _draw_territory(canvas: Canvas, board: State, region: str, cell: Cell, focused: bool) -> None:
    holding = board.holdings.get(region)
    colour = SIDE_COLOURS[board.factions[holding.owner].colour] if holding else UNOWNED
    breached = holding is not None and holding.breached
    masks = [cell.tint] if breached else [cell.tint, cell.edge]
    if region == board.map.core:
        masks.append(cell.halo)
    if not breached and any(faction.home == region for faction in board.factions.values()):
        masks.append(cell.inner_edge)
    if holding and holding.rented:
        masks.append(cell.stripes)
    canvas.light(masks, cell.cutout, cell.box, colour)
    if breached or focused:
        edge = coloured(cell.broken_edge if breached else cell.edge, WHITE if focused else ORANGE)
        edge.stamp(canvas.image, cell.box.left, cell.box.top)
