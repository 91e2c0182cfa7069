"""A plain island for tests that name their own tiles: land from B2 to S19, and nothing on it."""

from msgspec.structs import replace

from bot.boards.hexes import Field, Hex
from bot.engine import live
from bot.engine.dice import Dice
from bot.engine.options import Supplies, read_options
from bot.games.minewars.content.island import CITY, LAND, NO_ITEM, REGION_MARKS, WATER, Chart, City, Island
from bot.games.minewars.state import cell_of
from bot.games.registry import GAMES

GAME = GAMES["minewars"]
SITES = {"Oakmere": "L10", "Tarn": "E5", "Selby": "Q5", "Kelso": "E16", "Port Ellen": "Q16"}


def _island():
    field = Field(20, 20)
    cities = tuple(City(number, name, Hex.named(at)) for number, (name, at) in enumerate(SITES.items(), 1))
    kinds = regions = ""
    for place in field.hexes():
        gap, nearest = min((place.distance(city.place), city.number) for city in cities)
        inland = 0 < place.column < 19 and 0 < place.row < 19
        kinds += WATER if not inland else LAND if gap else CITY
        regions += REGION_MARKS[nearest * inland]
    return Island(field, kinds, regions, cities)


ISLAND = _island()


def ban_stage(seats=2):
    supplies = Supplies({("map", None): Chart(ISLAND, NO_ITEM * len(ISLAND.kinds))})
    return GAME.setup(read_options(GAME.options, ""), seats, Dice(b"plain"), supplies)


def position(edits="", seats=2):
    """Round 1, with Blue in Oakmere, Red in Tarn and Gold in Selby."""
    state, _ = GAME.resolve(ban_stage(seats), {}, Dice(b"plain", [1] * seats))
    return edited(state, edits) if edits else state


def edited(state, edits):
    state, receipt = GAME.edit(state, edits)
    assert receipt.accepted and not receipt.refused and not receipt.ignored, receipt
    assert GAME.faults(state) == []
    return state


def played(state, seat, text):
    result = live.play(GAME, state, seat, text)
    assert GAME.faults(result.state) == []
    return result


def after(state, seat, text):
    state, receipt, _ = played(state, seat, text)
    assert receipt.accepted and not receipt.refused, receipt
    return state


def closed(state):
    return GAME.resolve(state, {}, Dice(b"plain"))[0]


def cell(name):
    return cell_of(ISLAND, name)


def owner(state, name):
    return int(state.owners[cell(name)])


def with_player(state, seat, **changes):
    return replace(state, players=state.players | {seat: replace(state.players[seat], **changes)})
