"""The one path search."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path

from bot.boards.paths import distances, parts, routes

DIAMOND = {"a": "bc", "b": "ad", "c": "ad", "d": "bce", "e": "d", "x": "y", "y": "x"}.__getitem__


@given(st.lists(st.lists(st.booleans(), min_size=7, max_size=7), min_size=7, max_size=7))
def test_ways_are_as_short_as_scipy_finds_them_and_come_nearest_first(joined):
    def neighbours(here):
        return [there for there in range(7) if joined[here][there]]

    found = distances([0], neighbours)
    assert found == {place: far for place, far in enumerate(shortest_path(np.array(joined))[0]) if far < 7}
    assert list(found.values()) == sorted(found.values())
    assert {place: len(way) - 1 for place, way in routes([0], neighbours).items()} == found


def test_a_tie_goes_to_the_earlier_start_and_then_the_earlier_neighbour():
    assert routes("a", DIAMOND)["e"] == tuple("abde")
    assert routes("cb", DIAMOND)["e"] == tuple("cde")


def test_a_way_keeps_to_its_limit_and_to_what_is_passable_though_its_start_is_not():
    assert distances("a", DIAMOND, most=0) == {"a": 0}
    assert list(distances("a", DIAMOND, most=2)) == list("abcd")
    assert routes("a", DIAMOND, lambda place: place not in "ab")["e"] == tuple("acde")


def test_parts_are_joined_only_through_the_places_given():
    assert parts("abcexy", DIAMOND) == [list("abc"), ["e"], list("xy")]
