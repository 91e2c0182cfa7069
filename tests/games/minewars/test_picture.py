from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from bot.boards.hexes import Field
from bot.engine.errors import Refusal
from bot.engine.materials import Upload
from bot.games.minewars.content.generator import generate
from bot.games.minewars.content.handmade import ISLANDS
from bot.games.minewars.content.island import geography
from bot.games.minewars.picture import colours, draw, whole
from bot.games.minewars.picture.closeup import window_on
from bot.games.minewars.state import name_of
from bot.games.minewars.state.view import view_of
from tests.games.minewars.content.staged import before_play, finished, in_play

CHART = generate(3, 10, 5)
STATE = in_play(CHART, seats=3, reach=3)
VIEW = view_of(STATE, 1)
LAND = geography(CHART.island)
OWN = LAND.around[LAND.cities[1]][1]
NEUTRAL = next(
    cell for cell, owner in enumerate(VIEW.owners) if owner + VIEW.kinds[cell] == "0." and cell not in VIEW.me.flags
)


def name(cell):
    return name_of(CHART.island, cell)


def put(cells, cell, value):
    return cells[:cell] + value + cells[cell + 1 :]


def opened(picture):
    return Image.open(BytesIO(picture.png)).convert("RGB")


def me(**change):
    return {"me": replace(VIEW.me, **change)}


@pytest.mark.parametrize(
    ("cell", "change"),
    [
        (OWN, {"digits": put(VIEW.digits, OWN, bytes([VIEW.digits[OWN] + 1]))}),
        (OWN, {"stars": put(VIEW.stars, OWN, bytes([1 - VIEW.stars[OWN]]))}),
        (OWN, {"items": put(VIEW.items, OWN, "d")}),
        (OWN, {"towers": (*VIEW.towers, OWN)}),
        (OWN, {"protected": (*VIEW.protected, OWN)}),
        (NEUTRAL, {"kinds": put(VIEW.kinds, NEUTRAL, "x")}),
        (NEUTRAL, {"blasts": VIEW.blasts | {NEUTRAL: 7}}),
        (NEUTRAL, {"sight": put(VIEW.sight, NEUTRAL, b"\0")}),
        (NEUTRAL, {"owners": put(VIEW.owners, NEUTRAL, "2")}),
        (NEUTRAL, me(flags=(*VIEW.me.flags, NEUTRAL))),
        (NEUTRAL, me(revealed=VIEW.me.revealed | {NEUTRAL: "d"})),
        (NEUTRAL, me(lost=VIEW.me.lost | {NEUTRAL: 7})),
    ],
)
def test_each_fact_shows_on_its_own_tile_and_survives_a_phone(cell, change):
    changed = replace(VIEW, **change)
    grid, _ = whole._layout(CHART.island.field)
    x, y = grid.centre(LAND.places[cell])
    tile = (x - grid.half, y - grid.half, x + grid.half, y + grid.half)
    assert opened(draw(VIEW)).crop(tile) != opened(draw(changed)).crop(tile)

    crops = (opened(draw(view, name(cell))).crop((0, 0, 1000, 980)).resize((400, 392)) for view in (VIEW, changed))
    assert sum(ImageChops.difference(*crops).convert("L").histogram()[40:]) >= 25


def test_what_a_seat_may_not_know_changes_no_byte():
    far = next(
        cell
        for cell, kind in enumerate(STATE.kinds)
        if kind == "." and not any(VIEW.sight[near] for near in (cell, *LAND.around[cell]))
    )
    other = replace(
        STATE,
        owners=put(STATE.owners, far, "3" if STATE.owners[far] == "2" else "2"),
        items=put(STATE.items, far, "m" if STATE.items[far] == "d" else "d"),
        towers=(*STATE.towers, far),
    )
    for seat in (1, None):
        for focus in (None, name(far)):
            assert draw(view_of(other, seat), focus) == draw(view_of(STATE, seat), focus)
    assert draw(view_of(finished(other), None)) != draw(view_of(finished(STATE), None))


def test_a_picture_does_not_depend_on_what_was_drawn_before():
    first = draw(VIEW)
    draw(view_of(STATE, 2))
    assert draw(VIEW) == first
    whole._backdrop.cache_clear()
    assert draw(VIEW) == first


def test_the_public_map_has_no_owner_on_it_until_the_end():
    def blue(state):
        shades = dict(map(reversed, opened(draw(view_of(state, None))).getcolors()))
        colour = colours.ground(".", 0, 1, False)
        return shades.get((colour >> 16, colour >> 8 & 255, colour & 255), 0)

    assert blue(STATE) < 300 and blue(finished(STATE)) > 20_000


def test_alt_text_says_what_is_shown():
    ban = draw(view_of(replace(before_play(CHART), banned=(2,), ballot=2), 1)).alt
    assert ban.startswith("Ban 2 of 2: the map")
    assert f"1 Oakmere at {name(LAND.cities[1])} ({LAND.resources[1]} resources)" in ban
    assert f"Banned at {name(LAND.cities[2])}" in ban
    shown = next(cell for cell in range(len(VIEW.kinds)) if VIEW.digit(cell) not in ("", "0"))
    assert f"Blue’s map around {name(shown)}. Digits: {name(shown)} shows {VIEW.digit(shown)}" in (
        draw(VIEW, name(shown)).alt
    )
    assert draw(view_of(finished(STATE), 2)).alt.startswith("Blue wins")


def test_a_crop_holds_its_cells_with_their_neighbours_or_else_the_last_of_them():
    field = Field(40, 30)
    for focus, kept, wide in (([0], [0], 9), ([1199], [1199], 9), ([410, 418], [410, 418], 11), ([0, 615], [615], 9)):
        window = window_on(field, focus)
        cells = window.cells(field)
        assert (len(window.columns), [cell for cell in focus if cell in cells]) == (wide, kept)
        assert len(cells) == len(window.columns) * len(window.rows)
    assert {409, 419, 370, 458} <= set(window_on(field, [410, 418]).cells(field))


def test_a_crop_off_the_map_is_refused():
    with pytest.raises(Refusal, match="no cell “ZZ9”"):
        draw(VIEW, "ZZ9")


@pytest.mark.parametrize(
    "rows",
    [
        ["~~~~~~~~", "~......~", "~.C..C.~", "~......~"],
        ["~" * 100, "~" + "." * 99, "~" + ".C...." * 16 + "...", "~" + "." * 99],
        ["~~~~", *["~...", "~.C.", "~...", "~...", "~...", "~..."] * 16],
    ],
    ids=["tiny", "wide", "tall"],
)
def test_islands_of_odd_shapes_are_drawn_within_discords_limits(rows):
    chart = ISLANDS.read(Upload("island.txt", "\n".join(rows).encode()))
    state = replace(before_play(replace(chart, items="." * len(chart.island.kinds)), seats=6), round=1)
    for focus in (None, "A1", name_of(chart.island, len(state.kinds) - 1)):
        picture = draw(view_of(state, 1), focus)
        assert 0 < len(picture.alt) <= 1024 and max(opened(picture).size) < 2600


def test_the_palette_fits_a_png():
    assert len(set(colours.palette())) <= 256
