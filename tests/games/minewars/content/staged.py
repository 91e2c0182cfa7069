"""Positions for the pictures, put together without the rules."""

from msgspec.structs import replace

from bot.engine.contract import Outcome
from bot.games.minewars.content.island import CITY, DESTROYED, FOUNDATION, NO_ITEM, WALKABLE, WATER, flood, geography
from bot.games.minewars.state import NEUTRAL, Player, Settings, State


def before_play(chart, seats=2):
    island = chart.island
    settings = Settings(bans=2, rounds=60, resources=sum(geography(island).resources.values()))
    players = {seat: Player(1000) for seat in range(1, seats + 1)}
    return State(settings, island, island.kinds, NEUTRAL * len(island.kinds), chart.items, players)


def in_play(chart, seats=2, reach=4):
    """Each seat holds the safe land near the city of its number, and seat 1 can see one of everything."""
    state, land = before_play(chart, seats), geography(chart.island)
    kinds, owners, items = list(state.kinds), list(state.owners), list(state.items)
    for seat in state.players:
        safe = flood(land.around, [land.cities[seat]], lambda cell: kinds[cell] != WATER and items[cell] == NO_ITEM)
        for cell, steps in safe.items():
            if steps <= 1 or (steps <= reach and owners[cell] == NEUTRAL and kinds[cell] != CITY):
                owners[cell] = str(seat)
    walk = [cell for cell in flood(land.around, [land.cities[1]], lambda _: True) if kinds[cell] in WALKABLE]
    own, foreign = [cell for cell in walk if owners[cell] == "1"], [cell for cell in walk if owners[cell] != "1"]
    items[own[0]], items[own[-2]] = "m", "d"
    kinds[own[3]], kinds[own[-1]] = FOUNDATION, DESTROYED
    owners[foreign[4]] = "2"
    revealed = {foreign[2]: "m", foreign[3]: NO_ITEM}
    me = Player(1000, flags=tuple(foreign[:2]), revealed=revealed, lost={foreign[4]: 7}, last=own[-1])
    return replace(
        state,
        kinds="".join(kinds),
        owners="".join(owners),
        items="".join(items),
        players=state.players | {1: me},
        round=7,
        towers=(own[3],),
        protected=(own[-1], own[-3], foreign[4]),
        blasts={own[-1]: 7},
    )


def finished(state):
    return replace(state, outcome=Outcome((1,), tuple((seat,) for seat in state.players), "the last player"))
