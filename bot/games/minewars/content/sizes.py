"""How large an island is, and how many cities it can hold."""

from bot.engine.errors import Refusal

RADII = range(6, 49)
CITIES = range(2, 17)
_TILES_A_CITY = 42
"""Of the whole hexagon, sea included. With fewer, cities cannot stand apart and regions cannot be made even."""


def default_size(seats: int) -> tuple[int, int]:
    """2.6: the radius and the number of cities."""
    return (10, 5) if seats <= 2 else (13, 8) if seats <= 4 else (15, 10)


def usual_cities(radius: int) -> int:
    """As many as 2.6 puts on an island of about this size."""
    return min(most_cities(radius), 5 if radius < 13 else 8 if radius < 15 else 10)


def most_cities(radius: int) -> int:
    return min(CITIES[-1], (3 * radius * (radius + 1) + 1) // _TILES_A_CITY)


def check_size(radius: int, cities: int) -> None:
    """Refuses an island that cannot be made, and says what would fit."""
    if radius not in RADII:
        raise Refusal(f"An island's radius is from {RADII[0]} to {RADII[-1]}, not {radius}.")
    if cities not in CITIES:
        raise Refusal(f"An island has from {CITIES[0]} to {CITIES[-1]} cities, not {cities}.")
    if cities > most_cities(radius):
        needed = next(larger for larger in RADII if most_cities(larger) >= cities)
        raise Refusal(
            f"{cities} cities do not fit on an island of radius {radius}. "
            f"It holds up to {most_cities(radius)}, and {cities} need a radius of {needed} or more."
        )
