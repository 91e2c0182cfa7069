"""A game on a map that its GM brought. A close-up is drawn afresh, so that even the largest map can be read."""

import statistics
from collections import Counter
from collections.abc import Sequence

from bot.boards.painting import Painting
from bot.content.painted import drawing, gallery
from bot.drawing import shapes
from bot.drawing.arrows import Style, arrow
from bot.drawing.canvas import Canvas, encode
from bot.drawing.geometry import Box, step
from bot.drawing.palette import SIDE_COLOURS, SPACE, WHITE, on_space, rgb
from bot.drawing.sprites import words
from bot.games.empires.content.starmap import Pair
from bot.games.empires.orders import Move, Order
from bot.games.empires.picture import grounds, signs
from bot.games.empires.picture.chart import FRAME, PAGE
from bot.games.empires.picture.closeup import WINDOW, captioned
from bot.games.empires.picture.labels import stacked
from bot.games.empires.picture.margins import draw_margins
from bot.games.empires.picture.network import CARD, Network, Window, network_of
from bot.games.empires.state import State, View

_ROOMY = 150
"""How high a close-up makes a region, at least."""


def draw_brought(view: View, draft: Sequence[Order], focus: str | None) -> bytes:
    board = view.board
    painting = gallery.find(board.map.layout.painting)
    network = network_of(board.map, painting and (painting.width, painting.height))
    if focus:
        window = _around(network, focus, bool(painting))
        canvas = grounds.blank(WINDOW, Box.at(0, 0, WINDOW))
    else:
        left = (PAGE[0] - network.size[0]) // 2
        window = Window(Box.at(0, 0, network.size), Box.at(left, FRAME.top, network.size))
        frame = FRAME._replace(bottom=window.target.bottom)
        canvas = grounds.blank((PAGE[0], frame.bottom + PAGE[1] - FRAME.bottom), frame)
    if painting:
        grounds.draw_painting(canvas, board, painting, window, focus)
    if board.map.nodes or not painting:
        grounds.draw_lanes(canvas, board.map, network, window, borders=not painting)
    _draw_regions(canvas, view, draft, network, window, painting, focus)
    _draw_traffic(canvas, board, draft, network, window)
    if not focus:
        draw_margins(canvas, board, bool(draft), window.target.bottom)
    image = captioned(canvas.image, board, focus) if focus else canvas.image
    return drawing.encode(image) if painting else encode(image)


def _around(network: Network, region: str, painted: bool) -> Window:
    usual = min(network.heights[region], statistics.median(network.heights.values()))
    zoom = max(0.9, min(6, _ROOMY / max(1, usual)))
    if painted:  # never beyond the painting's edge
        zoom = max(zoom, WINDOW[0] / network.size[0], WINDOW[1] / network.size[1])
    source = Box.centred(network.points[region], (int(WINDOW[0] / zoom), int(WINDOW[1] / zoom)))
    if source.size[1] <= network.size[1]:
        source = source.moved_into(Box.at(0, 0, network.size))
    return Window(source, Box.at(0, 0, WINDOW))


def _draw_regions(
    canvas: Canvas,
    view: View,
    draft: Sequence[Order],
    network: Network,
    window: Window,
    painting: Painting | None,
    focus: str | None,
) -> None:
    for region, point in network.points.items():
        centre, height = window.at(point), network.heights[region] * window.zoom
        if not Box.centred(centre, (round(CARD * height) + 2, round(height) + 2)).overlaps(window.target):
            continue
        if painting:
            label = stacked(view, draft, region, (round(max(1.15 * height, 44)), round(max(height, 24))))
            box = Box.centred(centre, label.size).grown(6)
            box = box if focus else box.moved_into(window.target)
            if label.width:  # on a dark plate, since the painter may have used any colour
                shade = shapes.plate(*box.size, min(12, min(box.size) // 2)).point(lambda level: level * 0.8)
                canvas.image.paste(rgb(SPACE), box[:2], shade)
            canvas.put(label, box.grown(-6))
        else:
            card = grounds.card(view.board, region, height, region == focus)
            canvas.centre(card, centre)
            inset = min(16, card.height // 8)
            label = stacked(view, draft, region, (card.width - inset, card.height - inset))
            canvas.put(label, Box.centred(centre, label.size))


def _draw_traffic(canvas: Canvas, board: State, draft: Sequence[Order], network: Network, window: Window) -> None:
    planned: Counter[Pair] = Counter()
    for order in draft:
        if isinstance(order, Move):
            planned[order.origin, order.destination] += order.count
    arrows: dict[Pair, tuple[Style, int]] = {
        (trail.origin, trail.destination): (
            "dotted" if trail.retreat else "solid",
            on_space(SIDE_COLOURS[board.factions[trail.seat].colour]),
        )
        for trail in board.trails
    }
    arrows |= dict.fromkeys(planned, ("tagged", WHITE))
    usual = statistics.median(network.heights.values()) * window.zoom
    for node in board.map.nodes:
        canvas.centre(signs.jump_node(max(24, min(56, round(usual / 3)))), window.at(network.crossing(node)[0]))
    for way, (style, colour) in arrows.items():
        length = max(28, min(86, int(usual / 16) * 8)) + 16 * (way in planned)
        point, degrees = network.crossing(way)
        x, y = step(window.at(point), degrees + 90, length / 4 * (way[::-1] in arrows))
        sprite, _, tag = arrow(style, degrees, length, colour)
        canvas.centre(sprite, (x, y))
        if way in planned:
            size = length * (30 if planned[way] < 100 else 22) // 100
            canvas.centre(words(signs.short(planned[way]), size, SPACE), (x + tag[0], y + tag[1]))
