"""Section 1: the options, and the board as a game begins."""

import msgspec

from bot.engine.options import Number, OneOf, Options, seats_option
from bot.games.empires.pieces import Construction, Force
from bot.games.empires.state import Faction, Holding, Settings, State

SEATS = seats_option(2, 6)
OPTIONS = (
    OneOf("orders", "Whether orders stay secret until the turn resolves", ("sealed", "open")),
    OneOf("claims", "Whether a TDA can be built anywhere, or only where you have a fleet", ("anywhere", "fleet")),
    OneOf("start", "The Federation's first fleets: in its own gates, or as first printed", ("gates", "printed")),
    Number("turns", "End after this many turns, won on regions and then income", 1, 1000),
)

STARTING_CASH = 25  # 1.4
_AS_PRINTED = {"The Federation": ("Paragon", "Providence")}  # 1.5


def first_state(options: Options, seats: int) -> State:
    chosen = {name: value for name, value in options.items() if value is not None}
    state = State(msgspec.convert(chosen, Settings), turn=1, factions={}, holdings={}, fleets={})
    arms = state.map.arms
    printed = _AS_PRINTED if options.get("start") == "printed" else {}
    for seat in range(1, seats + 1):
        arm = arms[(seat - 1) * len(arms) // seats]  # 1.6
        state.factions[seat] = Faction(arm.faction, arm.colour, arm.home, STARTING_CASH, technetium=0)
        state.holdings.update({region: Holding(seat) for region in arm.regions})  # 1.4
        state.holdings[arm.home].works[Construction.TOWER] = 0
        for region in printed.get(arm.faction, arm.gates):
            state.set_force(seat, region, Force(regular=1))
    return state
