"""The palettes that pictures are drawn and saved in. None depends on a position, so games share them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import product

import numpy as np

from bot.drawing.palette import FIRST_COLOURS, GREY, ORANGE, QUIET, SIDE_COLOURS, SPACE, WHITE, mix, on_space, rgb

Colours = tuple[int, ...]
Veil = tuple[int, float]
"""A colour, and how much of it is laid over what is there."""

_FEW = 64
_WEIGHED, _ROUNDS = 8000, 4
_FIRST = tuple(SIDE_COLOURS[name] for name in FIRST_COLOURS)


def colours_for(sides: Iterable[int]) -> Colours:
    """A palette for a picture of space in which the sides have these colours."""
    own = {*sides} - {GREY, WHITE, ORANGE, SPACE}
    return _space_colours() if own <= set(_FIRST) else _space_colours(tuple(sorted(own)))


@lru_cache(maxsize=16)
def _space_colours(sides: tuple[int, ...] = _FIRST) -> Colours:
    """The colours that we draw in, and the blends that tints and smooth edges make of them."""
    tints = (0.07, 0.14, 0.2, 0.225, 0.25, 0.275, 0.3, 0.33, 0.36, 0.39, 0.43, 0.5, 0.6, 0.72, 0.86, 1)
    colours = [mix(SPACE, WHITE, part / 12) for part in range(13)]
    colours += [mix(SPACE, ORANGE, part / 8) for part in range(1, 9)]
    colours += [mix(SPACE, GREY, part / 60) for part in range(1, 12)]
    if len(sides) > len(_FIRST):  # There is room for fewer blends of each, so the commonest come first.
        for part in (1, 0.25, 0.36, 0.3, 0.6, 0.2, 0.43, 0.14, 0.8, 0.5, 0.33, 0.275, 0.07):
            colours += [mix(SPACE, colour, part) for colour in (*sides, GREY)]
            colours += [mix(colour, WHITE, 0.3) for colour in (*sides, GREY) if part == 1]
        return tuple(dict.fromkeys(colours))[:256]
    for colour in (*sides, GREY):
        colours += [mix(SPACE, colour, part) for part in tints]
        colours += [mix(colour, WHITE, part) for part in (0.15, 0.3, 0.5, 0.75)]
        colours += [mix(mix(SPACE, colour, 0.2), WHITE, part / 7) for part in range(1, 7)]
        colours += [mix(SPACE, on_space(colour), part) for part in (0.5, 0.72, 0.86)]
    return tuple(colours)


def colours_over(
    ground: Mapping[int, float], sides: Sequence[int], layers: Sequence[Sequence[Veil]], others: Iterable[int] = ()
) -> Colours:
    """A palette for a ground that has colours of its own, each with its share of the picture. Those come first, if
    they are few.

    Each of the `layers` may lay one of its veils on any part. `others` are more colours that are painted in.
    """
    flat = defaultdict(float, ground)
    for layer in layers:
        for under, share in list(flat.items()):
            for veil in layer:
                flat[mix(under, *veil)] += share / len(layer)
    wanted = flat.copy()
    for under, share in flat.items():  # the smooth edges of what is drawn on it
        for ink, part in ((SPACE, 0.3), (SPACE, 0.6), (WHITE, 0.6)):
            wanted[mix(under, ink, part)] += share / 100
    for colour in (*sides, ORANGE, GREY):
        for ink, part in product((SPACE, WHITE), (0.2, 0.4, 0.6, 0.8)):
            wanted[mix(colour, ink, part)] += 0.0002
    for colour in others:
        wanted[colour] += 0.0005
    exact = [*(mix(SPACE, WHITE, part / 8) for part in range(9)), QUIET, GREY, ORANGE, *sides, *map(on_space, sides)]
    if len(ground) <= _FEW:
        return filled([*dict.fromkeys([*ground, *exact])], wanted)
    # A step between two dark colours shows more than one between two light ones.
    weights = {colour: share / (sum(rgb(colour)) + 100) ** 2 for colour, share in wanted.items()}
    weights = {it: weights[it] for it in nlargest(_WEIGHED, weights, key=weights.__getitem__)}
    return _centred(filled([*dict.fromkeys(exact)], weights), len({*exact}), weights)


def _centred(colours: Colours, fixed: int, wanted: Mapping[int, float]) -> Colours:
    """Each but the first few is moved to the middle of the wanted colours that it stands in for."""
    points, weights = np.array([*map(rgb, wanted)], np.float32), np.array([*wanted.values()])
    centres = np.array([*map(rgb, colours)], np.float32)
    parts = np.array_split(points, 32)  # All their distances at once would take 8 MB.
    for _ in range(_ROUNDS):
        gaps = (sum((part[:, at, None] - centres[:, at]) ** 2 for at in range(3)) for part in parts)
        nearest = np.concatenate([np.argmin(gap, 1) for gap in gaps])
        total, *sums = (np.bincount(nearest, weights * it, len(centres)) for it in (1, *points.T))
        moved = (total > 0) & (np.arange(len(centres)) >= fixed)
        centres[moved] = np.transpose(sums)[moved] / total[moved, None]
    return tuple(dict.fromkeys((centres.round().astype(int) @ (1 << 16, 1 << 8, 1)).tolist()))


def filled(first: Sequence[int], wanted: Mapping[int, float], most: int = 256, apart: int = 0) -> Colours:
    """Each time with the wanted colour whose lack would show most, but none within `apart` of another."""
    colours, candidates = list(first), list(wanted)
    channels, weights = np.array([*map(rgb, candidates)]).T.copy(), np.array([*wanted.values()]) ** 0.5
    errors = np.full(len(candidates), np.inf)
    for place in range(most):
        if place == len(colours):
            if not (lacks := errors * weights * (errors > apart**2)).any():
                break
            colours.append(candidates[int(lacks.argmax())])
        errors = np.minimum(errors, ((channels - np.array(rgb(colours[place]))[:, None]) ** 2).sum(0))
    return tuple(colours)
