"""Square geometry is the same however the board is turned or mirrored, and from both ends."""

from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.boards.squares import WAYS, Block, Way, bearing, first_wall, rotated, step, steps_between, walks

quick = settings(max_examples=60, deadline=None, derandomize=True)
cells = st.tuples(st.integers(-5, 5), st.integers(-5, 5))
walls = st.frozensets(cells, max_size=30)
blocks = st.builds(Block.spanning, cells, cells)
ways = st.sampled_from(WAYS)
SYMMETRIES = [(quarters, mirrored) for quarters in range(4) for mirrored in (False, True)]


def image(cell, quarters, mirrored):
    return rotated((-cell[0] if mirrored else cell[0], cell[1]), (0, 0), quarters)


def block_image(block, *symmetry):
    return block and Block.spanning(image(block[:2], *symmetry), image(block[2:], *symmetry))


def way_image(way, *symmetry):
    return bearing((0, 0), image(step((0, 0), way), *symmetry))


@quick
@given(blocks, ways, st.integers(0, 6), st.integers(0, 7))
def test_an_arc_is_the_same_under_every_rotation_and_mirroring(block, way, deep, wide):
    for symmetry in SYMMETRIES:
        there = block_image(block, *symmetry).arc(way_image(way, *symmetry), deep, wide)
        assert there == block_image(block.arc(way, deep, wide), *symmetry)


@pytest.mark.parametrize(
    ("width", "wide", "expected"),
    [(1, 3, (-1, -2, 1, -1)), (1, 4, (-1, -2, 1, -1)), (2, 3, (0, -2, 1, -1)), (3, 1, (1, -2, 1, -1)), (2, 1, None)],
)
def test_an_arc_is_centred_on_its_side_and_narrows_by_one_if_it_must(width, wide, expected):
    assert Block.behind((0, 0), Way.NORTH, width, 2).arc(Way.NORTH, 2, wide) == expected


@quick
@given(cells, cells, walls)
def test_a_line_of_fire_is_the_same_from_both_ends_and_under_every_symmetry(start, end, walls):
    clear = first_wall(start, end, walls) is None
    assert (first_wall(end, start, walls) is None) == clear
    for symmetry in SYMMETRIES:
        there = {image(wall, *symmetry) for wall in walls}
        assert (first_wall(image(start, *symmetry), image(end, *symmetry), there) is None) == clear


def test_one_wall_stops_a_line_exactly_if_the_line_enters_it():
    for end in Block(-3, -3, 3, 3).cells:
        points = [(Fraction(end[0] * at, 97), Fraction(end[1] * at, 97)) for at in range(98)]
        entered = {(round(x), round(y)) for x, y in points} - {(0, 0), end}
        assert {wall for wall in Block(-3, -3, 3, 3).cells if first_wall((0, 0), end, {wall})} == entered


def test_a_line_may_graze_one_corner_but_not_pass_between_two():
    assert first_wall((0, 0), (2, 2), {(1, 0)}) is None
    assert first_wall((0, 0), (2, 2), {(1, 0), (0, 1)}) is not None


@quick
@given(st.integers(0, 5), walls)
def test_walks_are_shortest_go_round_walls_and_are_the_same_under_every_symmetry(most, walls):
    paths = walks((0, 0), most, lambda cell: cell not in walls)
    for end, path in paths.items():
        assert (path[0], path[-1]) == ((0, 0), end) and len(path) <= most + 1 and walls.isdisjoint(path[1:])
        assert all(steps_between(*pair) == 1 for pair in pairwise(path))
    for symmetry in SYMMETRIES:
        there = {image(wall, *symmetry) for wall in walls}
        lengths = {end: len(path) for end, path in walks((0, 0), most, lambda it, there=there: it not in there).items()}
        assert lengths == {image(end, *symmetry): len(path) for end, path in paths.items()}


@quick
@given(cells, ways, st.integers(1, 4), st.integers(1, 4), cells, st.integers(0, 3))
def test_a_piece_that_is_turned_about_any_pivot_keeps_its_shape(head, facing, width, length, pivot, quarters):
    before = Block.behind(head, facing, width, length)
    after = Block.behind(rotated(head, pivot, quarters), facing.turned(quarters), width, length)
    assert sorted(after.cells) == sorted(rotated(cell, pivot, quarters) for cell in before.cells)
    assert (before.corner(facing), before.breadth(facing), len(before.cells)) == (head, width, width * length)


@quick
@given(blocks, blocks)
def test_a_gap_is_the_fewest_steps_between_two_blocks(one, other):
    assert one.gap(other) == other.gap(one) == min(steps_between(a, b) for a in one.cells for b in other.cells)
