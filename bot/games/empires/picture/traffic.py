"""What lies between regions: lanes, jump nodes, last turn's moves and the moves of a draft."""

from collections import Counter
from collections.abc import Sequence

from bot.drawing.arrows import Style, arrow
from bot.drawing.canvas import Canvas
from bot.drawing.geometry import Box
from bot.drawing.palette import SIDE_COLOURS, SPACE, WHITE, on_space
from bot.drawing.sprites import words
from bot.games.empires.content.starmap import Pair
from bot.games.empires.orders import Move, Order
from bot.games.empires.picture import signs
from bot.games.empires.picture.chart import Chart, Crossing
from bot.games.empires.state import State

_NODE = 56
_LANE_ROOM = [Box(-24, -15, 24, 15)]  # wider than a lane, or beside a name it would read as a hyphen
_DRAFT_LENGTHS = (132, 116, 100, 86, 72, 56, 40, 28)
_TRAIL_LENGTHS = (86, 72, 56, 40, 28)


def draw_traffic(canvas: Canvas, chart: Chart, board: State, draft: Sequence[Order]) -> None:
    planned: Counter[Pair] = Counter()
    for order in draft:
        if isinstance(order, Move):
            planned[order.origin, order.destination] += order.count
    made = list(dict.fromkeys(((each.origin, each.destination), each.seat, each.retreat) for each in board.trails))
    users = Counter(frozenset(way) for way in (*planned, *(way for way, _, _ in made)))
    for node in board.map.nodes:
        crossing = chart.crossings[node]
        # Arrows start from the other end of the gap, and cover the sign only if they must.
        canvas.centre(signs.jump_node(_NODE), max(crossing.spots) if users[frozenset(node)] else crossing.middle)
    for way, count in planned.items():
        _draw_arrow(canvas, chart.crossings[way], "tagged", WHITE, users[frozenset(way)], count)
    for way, seat, retreat in made:
        colour = on_space(SIDE_COLOURS[board.factions[seat].colour])
        _draw_arrow(canvas, chart.crossings[way], "dotted" if retreat else "solid", colour, users[frozenset(way)])

    for border in board.map.borders:
        crossing = chart.crossings[border]
        spot = canvas.find_room(_LANE_ROOM, crossing.spots)
        if spot or not users[frozenset(border)]:  # where arrows fill the gap, they are its lane
            canvas.centre(signs.lane(crossing.degrees % 180), spot or crossing.middle)


def _draw_arrow(canvas: Canvas, crossing: Crossing, style: Style, colour: int, sharing: int, count: int = 0) -> None:
    """As long as there is room for. Where there is none, the report has to tell of last turn's move."""
    lengths = _DRAFT_LENGTHS if count else _TRAIL_LENGTHS
    spots = sorted(crossing.spots) if sharing > 1 or crossing.jump else crossing.spots
    for length in lengths[min(sharing - 1, 3) :]:  # arrows that share a gap start shorter
        sprite, footprint, tag = arrow(style, crossing.degrees, length, colour)
        if spot := canvas.find_room(footprint, spots, slide=crossing.degrees):
            break
    if spot is None and not count:
        return
    x, y = spot or crossing.middle  # a drafted move is never left out
    canvas.centre(sprite, (x, y))
    canvas.taken += [box.moved(x, y) for box in footprint]
    if count:
        size = length * (30 if count < 100 else 22) // 100
        canvas.centre(words(signs.short(count), size, SPACE), (x + tag[0], y + tag[1]))
