"""The star map."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import UNSET

from bot.boards.regions import Region
from bot.content.painted import gallery
from bot.drawing.geometry import Box
from bot.drawing.palette import SIDE_COLOURS, SPACE, WHITE, ink_on, on_space
from bot.drawing.regions import ground_of
from bot.drawing.regions.cells import Cells, Tiles
from bot.drawing.regions.painted import painted_of
from bot.drawing.regions.picture import UNOWNED, Ground, Look, Move, RegionPicture
from bot.drawing.sprites import Sprite, chip, column, words
from bot.engine.pictures import Picture
from bot.engine.prose import counted
from bot.games.empires import orders
from bot.games.empires.content import ring
from bot.games.empires.content.factions import USUAL
from bot.games.empires.content.reading import load
from bot.games.empires.content.starmap import Galaxy, StarMap
from bot.games.empires.picture import labels, margins, signs
from bot.games.empires.picture.changes import Change, changes_of, in_words
from bot.games.empires.picture.describe import alt_text
from bot.games.empires.state import Settings, State, View, opening

CLOSE_UP = (960, 840)
_CELLS = (1594, 1704)
_PAGE = Box.at(-3, -172, (margins.WIDTH, 2000))


def draw(view: View, draft: Sequence[orders.Order] = (), focus: str | None = None) -> Picture:
    """The map, with a draft marked on it, and close up around `focus`, which is a region's exact name."""
    board, is_preview = view.board, bool(draft or view.later)
    changes = {} if is_preview or focus else changes_of(view)
    picture = compose(view, draft, focus, changes)
    if focus:
        png = picture.png([], margins.caption(board, focus, CLOSE_UP[0]), CLOSE_UP[0])
    else:
        png = picture.png(margins.heading(board, is_preview, bool(changes)), margins.legend(), margins.WIDTH)
    return Picture(png, alt_text(board, draft, focus, [] if is_preview else in_words(board, changes)))


def compose(
    view: View, draft: Sequence[orders.Order] = (), focus: str | None = None, changes: Mapping[str, Change] = {}
) -> RegionPicture:
    board, ground = view.board, _ground(view.board)
    numbers = {region.name: region.number for region in ground.map.regions}
    looks = {numbers[region]: _look(board, region) for region in board.holdings}
    if board.map.core and board.map.core not in board.holdings and not ground.pale:
        looks[numbers[board.map.core]] = Look(UNOWNED, glowing=True)
    for region, change in changes.items():
        if change.lost_by or change.taken_by:
            looks[numbers[region]] = looks.get(numbers[region], Look(UNOWNED))._replace(changed=True)
    picture = RegionPicture(
        ground, looks, numbers[focus] if focus else None, CLOSE_UP, sides=[it.colour for it in board.sides]
    )
    played = {numbers[region] for region in board.map.names}
    for number in filter(played.__contains__, picture.rooms):
        scales = labels.SHIPPED if isinstance(ground, Cells) and not isinstance(ground, Tiles) else labels.BROUGHT
        labels.write_label(picture, number, view, draft, scales, changes.get(ground.map[number].name))
    later = [it for it in view.later if isinstance(it, orders.Move)]
    ahead = [Move(numbers[it.origin], numbers[it.destination], dotted=True) for it in later]
    picture.draw_moves([*_moves(board, draft, numbers), *ahead])
    return picture


def _ground(board: State) -> Ground:
    if board.layout is UNSET:
        return cells_of(board.map, len(board.factions) <= USUAL)
    return ground_of(Galaxy(board.layout, gallery.find(board.layout.painting)).regions)


@lru_cache(maxsize=2)  # about 10 MB each
def cells_of(shipped: StarMap, one_row_of_standings: bool = True) -> Cells:
    map = Galaxy(shipped.layout).regions
    if len(shipped.starts) <= USUAL:
        return Cells(map, _CELLS, _PAGE if one_row_of_standings else None)
    boxes = ring.tiles(load("standard"), len(shipped.starts))
    return Tiles(map, {region.number: boxes[region.name] for region in map.regions})


def _look(board: State, region: str) -> Look:
    holding = board.holdings[region]
    home = any(faction.home == region for faction in board.factions.values())
    colour = SIDE_COLOURS[board.factions[holding.owner].colour]
    return Look(colour, home, alarm=holding.breached, striped=holding.rented, glowing=region == board.map.core)


def _moves(board: State, draft: Sequence[orders.Order], numbers: dict[str, int]) -> list[Move]:
    moves = []
    for trail in board.trails:
        colour = on_space(SIDE_COLOURS[board.factions[trail.seat].colour])
        moves.append(Move(numbers[trail.origin], numbers[trail.destination], colour, dotted=trail.retreat))
    planned: Counter[tuple[int, int]] = Counter()
    for order in draft:
        if isinstance(order, orders.Move):
            planned[numbers[order.origin], numbers[order.destination]] += order.count
    return moves + [Move(*way, text=signs.short(count)) for way, count in planned.items()]


def preview(galaxy: Galaxy) -> Picture:
    """What a GM is shown before playing on it: the first turn, or a painting with the numbers that its sheet uses."""
    layout = galaxy.layout
    if galaxy.painting is None:
        return draw(View(opening(layout, len(layout.starts), Settings()), None, {}))
    colours = {region: SIDE_COLOURS[start.colour] for start in layout.starts for region in start.regions}
    picture = RegionPicture(ground := painted_of(galaxy.regions), {}, sides=colours.values())
    ground.draw_borders(picture.image)
    for region in sorted(ground.map.regions, key=lambda region: -region.room):
        label = _numbered(region, colours.get(region.name, SPACE))
        label.stamp(picture.image, *picture.place(region.number, label)[:2])
    alt = f"Your map with its {counted(len(layout.names), 'area')} numbered, and a line between each two that touch."
    return Picture(picture.png([], []), alt)


def _numbered(region: Region, colour: int) -> Sprite:
    """With its name, if it has one of its own and there is room."""
    size = max(26, min(64, region.room * 3 // 4))
    number = chip(words(str(region.number), size, ink_on(colour)), size + 6, colour)
    small = max(22, size * 2 // 3)
    name = chip(words(region.name, small, SPACE, bold=False), small + 4, WHITE)
    named = region.name != f"Sector {region.number}" and region.room >= max(30, name.width / 2.4)
    return column([number, name], 0) if named else number
