from fractions import Fraction
from math import atan2, degrees

from hypothesis import given
from hypothesis import strategies as st

from bot.boards.hexes import Facing, Field, Hex, crosses, first_in_the_way, in_arc

ORIGIN = Hex(0, 0)
hexes = st.builds(Hex, st.integers(-30, 30), st.integers(-30, 30))
near = st.builds(Hex, st.integers(-4, 4), st.integers(-4, 4))
arcs = st.sampled_from([60, 120, 180, 240, 300, 360]) | st.integers(1, 360)
SYMMETRIES = [(turns, mirror) for turns in range(6) for mirror in (False, True)]


def moved(place, turns, mirror):
    """Mirrored east to west, then turned clockwise about A1."""
    q, r = (-place.q, place.q + place.r) if mirror else place
    for _ in range(turns):
        q, r = -r, q + r
    return Hex(q, r)


@given(hexes, near | hexes, st.sampled_from(Facing), arcs)
def test_arcs_and_ranges_are_the_same_under_every_rotation_and_mirroring(origin, offset, facing, arc):
    target = Hex(origin.q + offset.q, origin.r + offset.r)
    for turns, mirror in SYMMETRIES:
        one, other = moved(origin, turns, mirror), moved(target, turns, mirror)
        turned = Facing.NORTH.turned((-facing if mirror else facing) + turns)
        assert one.step(turned) == moved(origin.step(facing), turns, mirror)
        assert one.distance(other) == origin.distance(target)
        assert in_arc(one, turned, arc, other) == in_arc(origin, facing, arc, target)


def test_every_arc_agrees_with_a_protractor():
    for target in set(ORIGIN.within(9)) - {ORIGIN}:
        x, y = target.centre
        off = round(abs(degrees(atan2(x, -y))), 9)
        assert [arc for arc in range(1, 361) if in_arc(ORIGIN, Facing.NORTH, arc, target) != (2 * off <= arc)] == []


@given(near, near, st.lists(near, max_size=6))
def test_line_of_sight_is_the_same_from_both_ends_and_under_every_symmetry(one, other, obstacles):
    clear = first_in_the_way(one, other, obstacles) is None
    for symmetry in SYMMETRIES:
        start, end, *between = (moved(place, *symmetry) for place in (other, one, *obstacles))
        assert (first_in_the_way(start, end, between) is None) == clear


def test_a_line_crosses_the_hexes_to_which_some_point_of_it_is_strictly_nearest():
    for target in (place for place in ORIGIN.within(5) if place.q >= 0 and place.r >= 0):
        entered = set()
        for step in range(121):
            q, r = Fraction(target.q * step, 120), Fraction(target.r * step, 120)
            around = Hex(round(q), round(r)).within(1)
            (best, place), (second, _), *_ = sorted(
                ((q - at.q) ** 2 + (q - at.q) * (r - at.r) + (r - at.r) ** 2, at) for at in around
            )
            entered |= {place} if best < second else set()
        assert {place for place in ORIGIN.within(7) if crosses(ORIGIN, target, place)} == entered


def test_a_line_along_an_edge_passes_between_two_obstacles_and_the_nearest_one_is_named():
    assert first_in_the_way(ORIGIN, Hex(1, 1), [Hex(1, 0), Hex(0, 1)]) is None
    assert first_in_the_way(ORIGIN, Hex(0, 5), [Hex(0, 5), Hex(0, 4), Hex(0, 2), ORIGIN]) == Hex(0, 2)


def test_names_read_back_and_the_second_column_is_lower():
    field = Field(30, 12)
    for number, place in enumerate(field.hexes()):
        assert Hex.named(place.name) == Hex.named(place.number) == place and field.place_of(place) == number
    assert [place.name for place in Hex.named("B2").neighbours()] == ["B1", "C2", "C3", "B3", "A3", "A2"]
