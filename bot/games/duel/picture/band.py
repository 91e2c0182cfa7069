"""Some rows of the board, with everything that is on them."""

from functools import lru_cache
from itertools import product
from math import dist

import numpy as np
from PIL import Image

from bot.boards.hexes import Hex
from bot.drawing import sprites
from bot.drawing.canvas import Canvas
from bot.drawing.geometry import Box
from bot.drawing.hexgrid import HexGrid
from bot.drawing.inks import colours_for
from bot.drawing.palette import GREY, ORANGE, SPACE, WHITE, ink_on, mix, rgb
from bot.drawing.pen import pen_near
from bot.drawing.sprites import Sprite, centre, chip, icon, words
from bot.drawing.type import SMALLEST
from bot.games.duel.picture import pieces
from bot.games.duel.picture.pieces import colour_of
from bot.games.duel.picture.scene import Scene
from bot.games.duel.rules.flight import bears_on
from bot.games.duel.state import SIDES, Ship

WIDTH, GUTTER, LABEL = 1600, 74, 40
GOLD = 0xF3CF09
EMPTY = mix(SPACE, GREY, 0.14)
_NAMED_FROM = 72
"""In narrower columns, a name in every hex would be clutter."""


def tint(seat: int) -> int:
    return mix(SPACE, colour_of(seat), 0.33)


def _face(across: int) -> Image.Image:
    return HexGrid(across).mask(1 - 5 / across)


def _empty(across: int, columns: int, first: int, rows: int) -> Canvas:
    """So many bare hexes. `first` is 1 if the first column is a lower one."""
    two, pitch = _two_rows(across, columns, first), 2 * HexGrid(across).half
    top, middle, foot = np.split(two.pixels, (pitch, 2 * pitch))
    return Canvas(np.concatenate([top, *[middle] * (rows - 1), foot]), two.palette)


@lru_cache(maxsize=16)  # up to 0.6 MB each
def _two_rows(across: int, columns: int, first: int) -> Canvas:
    half = HexGrid(across).half
    grid = HexGrid(across, (WIDTH - (columns - 1) * across) // 2 - first * across, half)
    image = Canvas.new((WIDTH, 5 * half), SPACE, colours_for(()))
    for column, row in product(range(first, first + columns), range(2)):
        grid.paint(image, Hex.at(column, row), rgb(EMPTY), _face(across))
    return image


class Band:
    def __init__(self, scene: Scene, rows: range, across: int) -> None:
        self.scene, self.rows, self.across = scene, rows, across
        columns, half = scene.columns, HexGrid(across).half
        left = (WIDTH - (len(columns) - 1) * across) // 2 - columns[0] * across
        self.grid = HexGrid(across, left, half - 2 * half * rows[0])
        self.image = _empty(across, len(columns), columns[0] % 2, len(rows))
        self.cells = [Hex.at(column, row) for row in rows for column in columns]
        self.taken: list[Box] = []

    def draw(self) -> Canvas:
        scene, board, size = self.scene, self.scene.board, self.across
        self._hexes()
        self._row_numbers()
        for place in board.asteroids:
            self._put(pieces.asteroid(size, (place.q + 3 * place.r) % 5), place)
        for trail in board.trails:
            self._line(trail.origin, trail.end, mix(colour_of(trail.seat), WHITE, 0.15), size // 14, dotted=True)
        for old, new in scene.drafted:
            self._line(old.at, new.at, WHITE, size // 14)
            self._put(pieces.ship(old.seat, old.facing, size, faded=True), old.at)
        for origin, end in scene.planned:
            self._line(origin, end, WHITE, size // 14, dotted=True)
        for shot in board.shots:
            self._line(shot.origin, shot.target, ORANGE, size // 20, dotted=shot.result == "miss")
            if shot.result != "miss":
                self._put(pieces.wreck(size * 3 // 2), shot.target)
        for origin, target in scene.aims:
            self._line(origin, target, GOLD, size // 18)
        self._reach()
        for ship in board.ships:
            self._put(pieces.ship(ship.seat, ship.facing, size * 5 // 4), ship.at)
        for place in (*scene.prey, *(target for _, target in scene.aims)):
            self._put(icon(pieces.RETICLE, size * 8 // 5, GOLD), place)
        self.taken += [Box.centred(self.grid.centre(ship.at), (size, size)) for ship in board.ships]
        for ship in board.ships:
            self._label(ship)
        return self.image

    def _shows(self, place: Hex) -> bool:
        return place.row in self.rows and place.column in self.scene.columns

    def _put(self, sprite: Sprite, place: Hex) -> None:
        if self._shows(place):
            centre(self.image, sprite, self.grid.centre(place))

    def _hexes(self) -> None:
        board, mask = self.scene.board, _face(self.across)
        zone = board.settings.home_rows(board.mover) if board.deploying and not board.outcome else []
        filled = {*board.asteroids, *(ship.at for ship in board.ships), *self.scene.reach}
        middle, size = board.settings.centre, max(SMALLEST, self.across * 3 // 8)
        arcs = {seat: {place for ship in board.fleet(seat) for place in self._arc(ship)} for seat in SIDES}
        for place in self.cells:
            seats = [seat for seat, arc in arcs.items() if place in arc]
            ink = mix(tint(1), tint(2), 0.5) if len(seats) > 1 else tint(seats[0]) if seats else EMPTY
            if place.row in zone:
                ink = mix(SPACE, colour_of(board.mover), 0.5 if seats else 0.25)
            if ink != EMPTY:
                self.grid.paint(self.image, place, rgb(ink), mask)
            if place in middle:
                self._put(icon(pieces.CENTRE, self.across * 3 // 4, mix(SPACE, WHITE, 0.75)), place)
            elif place not in filled and (self.across >= _NAMED_FROM or place.row in zone):
                centre(self.image, words(place.name, size, mix(ink, WHITE, 0.78), bold=False), self.grid.centre(place))

    def _arc(self, ship: Ship) -> set[Hex]:
        board, (q, r), reach = self.scene.board, ship.at, self.scene.board.range
        near = (
            it for it in self.cells if abs(it.q - q) <= reach >= abs(it.r - r) and abs(it.q + it.r - q - r) <= reach
        )
        return {place for place in near if bears_on(board, ship, place)}

    def _row_numbers(self) -> None:
        """Each is level with the hex beside it, since every other column is lower."""
        columns, out = self.scene.columns, self.across * 2 // 3 + GUTTER // 2 - 4
        for row in self.rows:
            for column, aside in ((columns[0], -out), (columns[-1], out)):
                x, y = self.grid.centre(Hex.at(column, row))
                centre(self.image, words(str(row + 1), LABEL, WHITE), (x + aside, y))

    def _line(self, origin: Hex, end: Hex, colour: int, width: int, dotted: bool = False) -> None:
        start, finish = self.grid.centre(origin), self.grid.centre(end)
        if not dotted:
            with pen_near(self.image, (start, finish), width) as pen:
                pen.line((start, finish), colour, width)
            return
        dots = max(1, round(dist(start, finish) / (4 * width)))
        for dot in range(dots):
            x, y = (one + (other - one) * dot / dots for one, other in zip(start, finish, strict=True))
            centre(self.image, icon(pieces.DOT, 2 * width * (1 if dot else 2), colour), (x, y))

    def _reach(self) -> None:
        for place, exposed in self.scene.reach.items():
            if self._shows(place):
                self._put(pieces.stop(self.across * 5 // 4, exposed), place)
                size = max(SMALLEST, self.across * 2 // 5)
                self._put(words(place.name, size, ORANGE if exposed else WHITE), place)
                self.taken.append(Box.centred(self.grid.centre(place), (self.across, self.across * 3 // 4)))

    def _label(self, ship: Ship) -> None:
        """Astern if there is room, where it hides the least."""
        if not self._shows(ship.at):
            return
        settings, colour = self.scene.board.settings, colour_of(ship.seat)
        hull = f" {settings.hull - ship.damage}/{settings.hull}" if settings.hull > 1 else ""
        text = words(f"{ship.name if settings.ships > 1 else ship.at.name}{hull}", LABEL + 4, ink_on(colour))
        label = chip(sprites.row([pieces.emblem(ship.seat, 34, ink_on(colour)), text], 8), 56, colour)
        (x, y), near = self.grid.centre(ship.at), self.across * 2 // 3
        astern = -1 if ship.facing in (2, 3, 4) else 1
        wide, high = near + label.width // 2, near + label.height // 2
        spots = [(0, astern), (1, 0), (-1, 0), (1, astern), (-1, astern), (0, -astern), (0, 2 * astern)]
        boxes = [Box.centred((x + right * wide, y + down * high), label.size) for right, down in spots]
        inside = [box for box in boxes if box.top >= 0 and box.bottom <= self.image.height]
        inside = [box for box in inside if box.left >= GUTTER and box.right <= WIDTH - GUTTER] or boxes
        box = min(inside, key=lambda box: sum(box.overlaps(other) for other in self.taken))
        label.stamp(self.image, box.left, box.top)
        self.taken.append(box)
