from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.drawing.cells import Cells
from bot.drawing.geometry import Box, nearer

FRAME = Box(0, 0, 900, 300)
CELLS = Cells({"west": (150, 150), "middle": (450, 150), "east": (750, 150)}, FRAME, lambda one, other: 20)
SLANTED = Cells({"high": (100, 80), "low": (260, 230)}, Box(0, 0, 360, 320), lambda one, other: 20)


def test_cells_share_the_frame_and_leave_the_gap():
    assert [round(cell.centre[0]) for cell in CELLS.values()] == [145, 450, 755]
    assert CELLS["middle"].box.size == pytest.approx((280, 300), abs=4)


def test_clipping_keeps_the_near_side():
    assert Box.around(nearer(FRAME.corners, (100, 0), (300, 0), margin=10)) == Box(0, 0, 190, 300)


def test_the_shared_stretch_runs_down_the_gap():
    (x1, y1), (x2, y2) = CELLS.shared("west", "middle")
    assert (x1, x2) == pytest.approx((300, 300))
    assert (y1, y2) == pytest.approx((11, 289), abs=11)


def test_cells_that_do_not_touch_are_named():
    with pytest.raises(ValueError, match="west and east are not side by side"):
        CELLS.shared("west", "east")


def test_rows_are_centred_when_there_is_room_and_refused_when_there_is_none():
    assert CELLS["middle"].fit([(100, 40)], 4)[0] == pytest.approx(Box(400, 130, 500, 170), abs=1)
    assert CELLS["middle"].fit([(281, 40)], 4) is None
    assert CELLS["middle"].fit([(100, 150), (100, 150)], 4) is None


@given(
    st.sampled_from(list(SLANTED.values())),
    st.lists(st.tuples(st.integers(1, 240), st.integers(1, 60)), min_size=1, max_size=4),
)
def test_fitted_rows_lie_inside_the_cell_in_order(cell, rows):
    boxes = cell.fit(rows, 4) or []
    assert [box.size for box in boxes] in ([], rows)
    assert all(upper.bottom + 4 == lower.top for upper, lower in pairwise(boxes))
    for box in boxes:
        assert cell.cutout.crop(box.moved(-cell.box.left, -cell.box.top)).getextrema() == (255, 255)
