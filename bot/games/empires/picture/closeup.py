"""A crop around one region, with everything in that region listed beneath it."""

from PIL import Image

from bot.drawing import type
from bot.drawing.geometry import Box
from bot.drawing.palette import GREY, SPACE, WHITE, mix, rgb
from bot.drawing.sprites import Sprite, coloured, row, words
from bot.games.empires.picture import signs
from bot.games.empires.picture.chart import FRAME, Chart
from bot.games.empires.picture.describe import headline, region_facts, ways_out
from bot.games.empires.picture.margins import QUIET
from bot.games.empires.state import State

WINDOW = (960, 840)
_MARGIN = 28
_GAP = 12
_ROOM = WINDOW[0] - 2 * _MARGIN


def window(chart: Chart, region: str) -> Box:
    return Box.centred(chart.cells[region].centre, WINDOW).moved_into(FRAME.grown(16))


def closeup(page: Image.Image, chart: Chart, board: State, region: str) -> Image.Image:
    return captioned(page.crop(window(chart, region)), board, region)


def captioned(crop: Image.Image, board: State, region: str) -> Image.Image:
    lines = _caption(board, region)
    width, top = WINDOW
    image = Image.new("RGB", (width, top + 2 * _MARGIN + sum(line.height + _GAP for line in lines) - _GAP), rgb(SPACE))
    image.paste(crop)
    image.paste(rgb(mix(SPACE, GREY, 0.6)), (0, top, width, top + 4))
    top += _MARGIN
    for line in lines:
        line.stamp(image, _MARGIN, top)
        top += line.height + _GAP
    return image


def _caption(board: State, region: str) -> list[Sprite]:
    name = coloured(type.fitted(region, 56, _ROOM * 2 // 3), WHITE)
    turn = coloured(type.fitted(headline(board), 36, _ROOM - name.width - _MARGIN), GREY)
    lines = [row([name, turn], _ROOM - name.width - turn.width)]
    lines += [coloured(line, WHITE) for line in type.wrapped(region_facts(board, region), 34, _ROOM, bold=False)]
    for seat in board.present(region):
        force = board.force(seat, region)
        owner = words(f"{board.name(seat)}, CV {force.combat_value:,}", 34, WHITE, bold=False)
        lines.append(row([signs.fleets(board.factions[seat].colour, force, 36), owner], 14))
    return lines + [coloured(line, QUIET) for line in type.wrapped(ways_out(board, region), 34, _ROOM, bold=False)]
