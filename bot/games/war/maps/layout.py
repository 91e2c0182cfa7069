"""Points for a map that gives only its borders."""

import numpy as np

from bot.games.war.maps.warmap import WarMap

_STEP = 160
_ROUNDS = 200


def laid_out(map: WarMap) -> list[tuple[int, int]]:
    """A point for each area of a connected map, such that areas lie as far apart as they are moves apart."""
    reach = [map.distances([area.number]) for area in map.areas]
    moves = np.array([[steps[area.number] for area in map.areas] for steps in reach], dtype=float)
    # Classical scaling finds the rough shape. Its axes have no sign of their own, so area 1 is put in the north-west.
    squares = moves**2
    values, vectors = np.linalg.eigh(squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares)
    points = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]) / 2)
    points *= np.where(points[0] > 0, -1, 1)
    points += np.random.default_rng(0).normal(0, 0.05, points.shape)  # parts areas that have the same neighbours
    weights = 1 / np.maximum(squares, 1)
    np.fill_diagonal(weights, 0)
    for _ in range(_ROUNDS):  # stress majorisation then evens out the near distances
        apart = np.maximum(np.hypot(*(axis[:, None] - axis for axis in points.T)), 1e-6)
        push = weights * moves / apart
        aim = (weights @ points + push.sum(1)[:, None] * points - push @ points) / weights.sum(1)[:, None]
        points += 0.8 * (aim - points)
    placed: dict[tuple[int, int], None] = {}
    for x, y in (points - points.min(0) + 0.5) * _STEP:
        point = round(x), round(y)
        while point in placed:
            point = point[0] + _STEP // 4, point[1]
        placed[point] = None
    return list(placed)
