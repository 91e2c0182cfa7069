"""What stands on a tile: a digit or its owner's emblem, items, flags and badges."""

from functools import lru_cache

from bot.drawing.palette import mix
from bot.drawing.sprites import Sprite, row
from bot.games.minewars.content.terrain import CITY, WALKABLE
from bot.games.minewars.picture import art, colours
from bot.games.minewars.picture.ground import Ground
from bot.games.minewars.picture.scene import Mark, Tile

_STANDING = (Mark.MINE, Mark.DECOY, Mark.CLEAR, Mark.FLAG, Mark.TOWER)
_BADGES = {Mark.PROTECTED: 0.74, Mark.LOST: -0.74}
"""How far each is to the right of the tile's centre."""
SMALLEST_DIGIT = 22


def put_symbols(ground: Ground, cell: int, size: int, down: float = 0) -> None:
    tile, half = ground.scene.tile(cell), ground.grid.half
    if Mark.BLAST in tile.marks and tile.digit and size >= SMALLEST_DIGIT:  # aside, so that the digit can be read
        ground.put(art.mark(Mark.BLAST, round(half * 0.66)), cell, _BADGES[Mark.LOST], down=-0.05)
    elif Mark.BLAST in tile.marks:
        ground.put(art.mark(Mark.BLAST, round(half * (1.8 - 1.4 * down))), cell, down=down)
    if middle := _middle(tile, size):
        ground.put(middle, cell, down=down)
    elif tile.owner and tile.kind not in WALKABLE + CITY:
        ground.put(art.emblem(tile.owner, half // 2, colours.INK), cell, right=0.72, down=-0.05)
    for badge, right in _BADGES.items():
        if badge in tile.marks:
            ground.put(art.mark(badge, round(half * 0.56)), cell, right)


@lru_cache(maxsize=1024)
def _middle(tile: Tile, size: int) -> Sprite | None:
    standing = [mark for mark in _STANDING if mark in tile.marks]
    labelled = bool(tile.owner and tile.kind in WALKABLE)
    crowd = len(standing) + labelled
    if not crowd:
        return None
    parts = [art.mark(mark, round(size * (0.95, 0.68, 0.5, 0.4)[min(crowd, 4) - 1])) for mark in standing]
    if tile.digit and size >= SMALLEST_DIGIT:
        # A zero says least, so it steps back.
        ink = mix(colours.ground(tile.kind, 0, tile.owner, False), colours.INK, 0.45 if tile.digit == "0" else 1)
        parts.insert(0, art.digit(tile.digit, size if crowd == 1 else size * 4 // 5, ink))
    elif labelled:
        ink = mix(colours.side_colour(tile.owner), colours.INK, 0.5)
        parts.insert(0, art.emblem(tile.owner, round(size * (0.66 if crowd == 1 else 0.45)), ink))
    return row(parts, 1)
