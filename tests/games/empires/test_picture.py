"""The star map, judged by its pixels."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from bot.drawing.geometry import Box, between
from bot.drawing.palette import SIDE_COLOURS, WHITE, on_space, rgb
from bot.drawing.regions.picture import RegionPicture
from bot.engine.contract import Outcome
from bot.games.empires.orders import Attack, BuildFleet, Construct, Move, Rent, Sell
from bot.games.empires.picture import cells_of, compose, draw, margins
from bot.games.empires.picture.labels import SHIPPED, write_label
from bot.games.empires.pieces import Construction, Fleet, Force
from bot.games.empires.state import Holding, Trail, View
from tests.support.boards import MAP, crammed, late_game, opening

GROUND = cells_of(MAP)
NUMBERS = {region.name: region.number for region in GROUND.map.regions}
CELLS = {name: GROUND.cells[number] for name, number in NUMBERS.items()}
PAGE, FRAME = (1600, 2000), Box.at(0, 0, GROUND.size)
BOARDS = {"opening": opening(), "two seats": opening((0, 3)), "late": late_game(1), "crammed": crammed()}


def seen(board):
    return View(board, 1, {})


def page(board, draft=(), focus=None):
    return Image.open(BytesIO(draw(seen(board), draft, focus).png)).convert("RGB")


def pixels(board, draft=()):
    """The map without its margins, so that the cells' own coordinates hold."""
    return page(board, draft).crop(FRAME.moved(3, 172))


def labelled(board, orders=lambda region: []):
    """A picture with only the labels on it, and the scale of each."""
    picture = RegionPicture(GROUND, {})
    return picture, [write_label(picture, at, seen(board), orders(name), SHIPPED) for name, at in NUMBERS.items()]


def spots(way):
    return GROUND.crossings[NUMBERS[way[0]], NUMBERS[way[1]]].spots


def changed(one, other, within=FRAME):
    box = ImageChops.difference(one.crop(within).convert("RGB"), other.crop(within).convert("RGB")).getbbox()
    return box and Box(*box).moved(within.left, within.top)


def inside(box, outer):
    return box is not None and Box.around([*box.corners, *outer.corners]) == outer


def every_order_in(region):
    builds = [*(BuildFleet(kind, region) for kind in Fleet), *(Construct(kind, region) for kind in Construction)]
    return [*builds, Attack("The Fleet", None, region), Rent(region, False)]


@pytest.fixture(scope="module")
def first_turn():
    return pixels(opening())


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_a_map_fits_discord(board):
    picture = draw(seen(board), [order for region in MAP.names for order in every_order_in(region)])
    assert Image.open(BytesIO(picture.png)).size == PAGE
    assert len(picture.png) <= 700_000
    assert len(picture.alt) == 1024


@pytest.mark.parametrize("board", [*BOARDS.values(), crammed(150), crammed(10**9)])
@pytest.mark.parametrize("orders", [lambda region: [], every_order_in])
def test_labels_lie_inside_their_cells_and_apart(board, orders):
    picture, scales = labelled(board, orders)
    assert all(scale.name >= 32 for scale in scales)
    for number, boxes in picture.labels.items():
        cell = GROUND.cells[number]
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
        for box in boxes:
            under = box.moved(*GROUND.page[:2]).moved(-cell.box.left, -cell.box.top)
            assert Image.fromarray(cell.cutout).crop(under).getextrema() == (255, 255), number


def test_names_are_full_size_at_the_start_and_fleets_keep_their_types_in_a_busy_game():
    assert {scale.name for scale in labelled(opening())[1]} == {40}
    scales = [scale for seed in range(10) for scale in labelled(late_game(seed))[1]]
    assert sum(scale.types > 0 for scale in scales) >= 0.99 * len(scales)


@pytest.mark.parametrize("seed", range(4))
def test_no_lane_node_or_arrow_touches_a_label(seed):
    board = late_game(seed)
    ways = [(origin, goal) for origin in MAP.names for goal in MAP.neighbours(origin)]
    picture = compose(seen(board), [Move(12, Fleet.REGULAR, *way) for way in ways[seed::5]])
    alone = []
    for backdrop in ("black", "magenta", None):
        alone.append(bare := RegionPicture(GROUND, {}))
        bare.image = Image.new("RGB", PAGE, backdrop) if backdrop else bare.image
        for number in NUMBERS.values():
            write_label(bare, number, seen(board), [], SHIPPED)
    black, magenta, labels, whole = (it.image.convert("RGB") for it in (*alone, picture))
    solid = ImageChops.difference(black, magenta).getchannel("R").point([255] + [0] * 255)
    assert solid.getbbox() and not changed(Image.composite(whole, labels, solid), labels, Box.at(0, 0, PAGE))


def test_a_lane_or_node_bridges_every_pair_of_neighbours_and_no_other(first_turn):
    bridged, facing = set(), 0
    for pair in combinations(MAP.names, 2):
        try:
            ends = GROUND.shared(*map(NUMBERS.get, pair))
        except ValueError:
            continue
        facing += 1
        along = [first_turn.getpixel(tuple(map(round, between(*ends, part / 100)))) for part in range(10, 91)]
        if any(min(colour) > 170 for colour in along):
            bridged.add(frozenset(pair))
    assert bridged == {frozenset(pair) for pair in MAP.borders + MAP.nodes}
    assert facing > len(bridged) == 78


def test_each_region_is_outlined_in_its_owners_colour(first_turn):
    for arm in MAP.starts:
        for region in arm.regions:
            cell = CELLS[region]
            mask = Image.fromarray(cell.edge.unpacked())
            edge = Image.composite(first_turn.crop(cell.box), Image.new("RGB", cell.box.size), mask)
            assert sorted(edge.getcolors(10**5))[-2][1] == rgb(SIDE_COLOURS[arm.colour]), region


def _hold(**facts):
    return lambda board: board.holdings.update(Stain=Holding(**{"owner": 1, **facts}))


FEATURES = {
    "owner": _hold(owner=2),
    "unowned": lambda board: board.holdings.pop("Stain"),
    "tower": _hold(works={Construction.TOWER: 0}),
    "tower in progress": _hold(works={Construction.TOWER: 1}),
    "CSAA": _hold(works={Construction.CSAA: 0}),
    "CSAA nearly done": _hold(works={Construction.CSAA: 1}),
    "CSAA just begun": _hold(works={Construction.CSAA: 2}),
    "rent": _hold(rented=True),
    "breach": _hold(breached=True),
    "battle": lambda board: board.battles.append("Stain"),
    "regular": lambda board: board.set_force(1, "Stain", Force(regular=1)),
    "two regular": lambda board: board.set_force(1, "Stain", Force(regular=2)),
    "defense": lambda board: board.set_force(1, "Stain", Force(defense=1)),
    "capital": lambda board: board.set_force(1, "Stain", Force(capital=1)),
    "a rival's": lambda board: board.set_force(2, "Stain", Force(regular=1)),
}


@pytest.mark.slow
def test_every_feature_and_order_shows_in_its_own_region_and_looks_like_no_other(first_turn):
    images = {str(order): pixels(opening(), [order]) for order in [*every_order_in("Stain"), Rent("Stain", True)]}
    for name, add in FEATURES.items():
        add(board := opening())
        images[name] = pixels(board)
    stain = CELLS["Stain"].box.grown(24)  # its lanes make way for a wider label
    for name, image in images.items():
        assert inside(changed(first_turn, image), stain), name
    assert len({image.crop(stain).tobytes() for image in images.values()}) == len(images)


def test_moves_retreats_and_drafted_moves_are_different_arrows_across_their_border(first_turn):
    ways = [("Stain", "Khanid"), ("Khanid", "Stain")]
    images = [(pixels(opening(), [Move(n, Fleet.REGULAR, *way)]), WHITE) for way in ways for n in (1, 2)]
    for way in ways:
        for retreat in (False, True):
            board = opening()
            board.trails = [Trail(2, *way, Force(1), retreat)]
            images.append((pixels(board), on_space(SIDE_COLOURS["Red"])))
    border = Box.around(spots(ways[0]), margin=70)
    for image, colour in images:
        assert inside(changed(first_turn, image), border)
        before, after = ({c: n for n, c in each.crop(border).getcolors()} for each in (first_turn, image))
        assert after[rgb(colour)] > before.get(rgb(colour), 0) + 300
    assert len({image.crop(border).tobytes() for image, _ in images}) == len(images)


@pytest.mark.parametrize("board", [late_game(2), crammed()])
def test_every_drafted_move_is_drawn_even_when_all_borders_are_in_use(board):
    draft = [Move(1, Fleet.REGULAR, *way) for way in MAP.borders + MAP.nodes]
    before, after = pixels(board), pixels(board, draft)
    for way in MAP.borders + MAP.nodes:
        gap = Box.around(spots(way), margin=12)
        assert changed(before, after, gap), way


@pytest.mark.parametrize(
    ("winners", "title"),
    [((), "The game is drawn"), ((2,), "The Fleet wins"), ((3, 6), "The Coalition and The Federation win")],
)
def test_the_title_gives_the_result(winners, title):
    board = opening()
    board.outcome = Outcome(winners, (), "")
    assert inside(changed(page(opening()), page(board), Box.at(0, 0, PAGE)), Box(0, 0, 1200, 92))
    assert draw(seen(board)).alt.startswith(f"Space Empires map. {title}.")


def test_the_standings_follow_the_regions_and_mark_who_is_out():
    more, out = opening(), opening()
    more.holdings["Yulai"] = Holding(1)
    out.factions[6].out = 1
    standings = Box(0, 92, PAGE[0], 172)
    assert changed(page(opening()), page(more), standings).right < PAGE[0] / 6
    assert changed(page(opening()), page(out), standings)
    assert "The Empire (Blue): 7 regions, 2 fleets." in draw(seen(more)).alt
    assert "The Federation is out." in draw(seen(out)).alt


def test_the_margins_keep_off_the_map():
    picture = compose(seen(crammed()))
    before = picture.image.copy()
    picture.png(margins.heading(crammed(), True), margins.legend())
    assert changed(before, picture.image, Box.at(0, 0, PAGE)) and not changed(
        before, picture.image, FRAME.moved(3, 172)
    )


def test_a_crop_holds_its_whole_region():
    assert all(inside(cell.box, compose(seen(opening()), [], name).window.source) for name, cell in CELLS.items())


def test_a_crop_is_that_part_of_the_map_with_every_fleet_listed(first_turn):
    crop, box = page(opening(), focus="Paragon"), compose(seen(opening()), [], "Paragon").window.source
    highlight = changed(first_turn.crop(box), crop, Box.at(0, 0, box.size)).moved(box.left, box.top)
    assert inside(highlight, CELLS["Paragon"].box)
    assert page(crammed(), focus="Paragon").height > crop.height + 5 * 40
    assert draw(seen(opening()), [Sell(1)], "Paragon").alt == (
        "Space Empires map around Paragon. Turn 1. Held by The Fleet. TDA. Borders Esoteria and Feyth. "
        "Jump node to Venal. The Fleet has 1 regular fleet here. Your draft has 1 order: Sell 1 technetium."
    )


def test_other_seats_orders_are_never_drawn():
    assert draw(View(opening(), 1, {2: every_order_in("Feyth")})) == draw(View(opening(), None, {}))


@pytest.mark.slow
def test_the_same_board_gives_the_same_bytes_from_any_thread_cold_or_warm():
    views = [seen(late_game(seed)) for seed in (20, 21)] * 3
    cells_of.cache_clear()
    with ThreadPoolExecutor(len(views)) as pool:
        together = list(pool.map(draw, views))
    assert together == [draw(seen(view.board.copy())) for view in views]
    assert together[0] != together[1]
