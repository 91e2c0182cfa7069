"""Above and below the map: the title, the standings and the legend."""

from collections.abc import Sequence
from functools import cache

from bot.drawing import type
from bot.drawing.arrows import arrow
from bot.drawing.canvas import Canvas
from bot.drawing.palette import GREY, SIDE_COLOURS, SPACE, WHITE, ink_on, mix
from bot.drawing.shapes import EMBLEMS
from bot.drawing.sprites import Sprite, chip, coloured, icon, row, words
from bot.games.empires.picture import signs
from bot.games.empires.picture.chart import FRAME
from bot.games.empires.picture.describe import headline
from bot.games.empires.pieces import Construction, Fleet
from bot.games.empires.state import State

QUIET = mix(GREY, WHITE, 0.5)
_KEY = 32
_WIDTH = FRAME.size[0]


def draw_margins(canvas: Canvas, board: State, preview: bool, bottom: int = FRAME.bottom) -> None:
    aside = _draft_key() if preview else words("S P A C E   E M P I R E S", 40, GREY)
    title = coloured(type.fitted(headline(board), 72, _WIDTH - aside.width - 40), WHITE)
    _spread(canvas, [title, aside], 56)
    seats = sorted(board.factions)
    spare = (_WIDTH - row([_standing(board, seat, 0) for seat in seats], 10).width) // len(seats)
    canvas.centre(row([_standing(board, seat, spare) for seat in seats], 10), (FRAME.left + _WIDTH / 2, 138))
    for line, entries in enumerate(_legend()):
        _spread(canvas, entries, bottom + 44 + 54 * line)


def _spread(canvas: Canvas, sprites: Sequence[Sprite], middle: int) -> None:
    line = row(sprites, (_WIDTH - 8 - sum(sprite.width for sprite in sprites)) // (len(sprites) - 1))
    canvas.centre(line, (FRAME.left + _WIDTH / 2, middle))


def _standing(board: State, seat: int, spare: int) -> Sprite:
    faction = board.factions[seat]
    playing = faction.out is None
    colour = SIDE_COLOURS[faction.colour] if playing else mix(SPACE, SIDE_COLOURS[faction.colour], 0.2)
    ink = ink_on(colour) if playing else GREY
    emblem = icon(EMBLEMS[faction.colour], 34, ink)
    score = words(str(len(board.regions_of(seat))), 42, ink) if playing else words("out", _KEY, ink, bold=False)
    if playing and spare > 130:  # with few factions there is room to say what the number counts
        unit = words("region" if len(board.regions_of(seat)) == 1 else "regions", _KEY, ink, bold=False)
        score, spare = row([score, unit], 8), spare - 8 - unit.width
    longest = _WIDTH // len(board.factions) - 85
    name = coloured(type.fitted(faction.name.removeprefix("The "), 36, longest), ink)
    return chip(row([emblem, Sprite(8, 0), name, Sprite(spare, 0), score, Sprite(2, 0)], 0), 60, colour)


def _entry(sign: Sprite, meaning: str) -> Sprite:
    return row([sign, words(meaning, _KEY, QUIET, bold=False)], 8)


@cache
def _legend() -> list[list[Sprite]]:
    return [
        [
            _entry(icon(signs.FLEET[Fleet.REGULAR], _KEY, WHITE), "Regular"),
            _entry(icon(signs.FLEET[Fleet.DEFENSE], _KEY, WHITE), "Defense"),
            _entry(icon(signs.FLEET[Fleet.CAPITAL], _KEY, WHITE), "Capital"),
            _entry(signs.works(Construction.TOWER, 0, _KEY), "Tower"),
            _entry(signs.works(Construction.CSAA, 0, _KEY), "CSAA"),
            _entry(signs.works(Construction.CSAA, 2, _KEY), "Turns to go"),
            _entry(icon(signs.HOME, _KEY, WHITE), "Home"),
            _entry(icon(signs.CORE, 42, WHITE), "Yulai Core"),
        ],
        [
            _entry(signs.lane(0), "Border"),
            _entry(signs.jump_node(42), "Jump node"),
            _entry(arrow("solid", 0, 56, QUIET).sprite, "Moved"),
            _entry(arrow("dotted", 0, 56, QUIET).sprite, "Retreated"),
            _entry(signs.battle(_KEY), "Battle"),
            _entry(signs.breach(_KEY), "TDA breached"),
            _entry(signs.coin(_KEY), "Rented"),
        ],
    ]


def _draft_key() -> Sprite:
    return row(
        [
            words("Your orders:", 40, WHITE),
            _entry(arrow("tagged", 0, 64, WHITE).sprite, "Move"),
            _entry(signs.drafted(words("+", 36, SPACE), 36), "Build or claim"),
            _entry(signs.drafted(icon(signs.TARGET, 34, SPACE), 36), "Attack"),
            _entry(signs.drafted(signs.coin(30, SPACE), 36), "Rent"),
        ],
        26,
    )
