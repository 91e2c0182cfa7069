"""The options, and the board as a duel begins."""

import msgspec

from bot.boards.hexes import Hex
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.options import Number, OneOf, Options
from bot.games.duel.state import CALL_SIGNS, SIDES, Settings, State

OPTIONS = (
    Number("width", "Columns of the board", 5, 26, 20),
    Number("length", "Rows of the board", 6, 60, 40),
    Number("deploy", "How many rows from your own edge you may deploy in", 1, 10, 3),
    Number("rotations", "By how many sides a ship may rotate in a turn", 0, 3, 1),
    Number("speed", "How many hexes a ship may move in a turn", 1, 10, 4),
    OneOf("drift", "Whether a ship must move its whole speed or not at all", ("off", "on")),
    Number("shots", "How many shots a ship has in a turn", 1, 5, 1),
    Number("range", "How many hexes a shot reaches", 1, 30, 10),
    Number("arc", "The width of the forward arc, in degrees", 1, 360, 60),
    Number("hit", "The least roll of a d6 that hits", 1, 6, 4),
    Number("damage", "The damage of a hit", 1, 20, 1),
    Number("hull", "The damage that destroys a ship", 1, 20, 1),
    Number("ships", "Ships a side", 1, len(CALL_SIGNS[1]), 1),
    Number("asteroids", "Asteroids, which block moves and shots", 0, 100, 0),
)


def check(options: Options) -> None:
    settings = msgspec.convert(options, Settings)
    if (least := 2 * settings.deploy + 2) > settings.length:
        raise Refusal(
            f"With deploy={settings.deploy} the two sides' rows would leave no room between them. "
            f"Use length={least} or more, or deploy={(settings.length - 2) // 2} or less."
        )
    if int(options["asteroids"] or 0) > (most := len(_open_space(settings)) // 4):
        raise Refusal(f"Asteroids may fill a quarter of the open space, which on this board is asteroids={most}.")


def first_state(options: Options, dice: Dice) -> State:
    settings = msgspec.convert(options, Settings)
    first = dice.pick("coin", list(SIDES))  # 1.1
    return State(settings, _scatter(settings, int(options["asteroids"] or 0), dice), first)


def _open_space(settings: Settings) -> list[Hex]:
    rows = range(settings.deploy, settings.length - settings.deploy)
    return [place for place in settings.field.hexes() if place.row in rows and place not in settings.centre]


def _scatter(settings: Settings, count: int, dice: Dice) -> tuple[Hex, ...]:
    """In pairs, opposite each other across the centre, so that neither side has the better cover."""
    free = _open_space(settings)
    placed: list[Hex] = []
    while len(placed) < count:
        place = dice.pick(f"asteroid {len(placed) + 1}", free)
        for each in (place, Hex.at(settings.width - 1 - place.column, settings.length - 1 - place.row)):
            if each in free and len(placed) < count:
                free.remove(each)
                placed.append(each)
    return tuple(sorted(placed))
