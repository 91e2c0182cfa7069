"""Compares /odds with quick battles that are really fought: python -m tests.games.war.sampled_odds [BATTLES]"""

import sys
from statistics import fmean, pstdev

from bot.engine.dice import Dice
from bot.games.war.odds import chances
from bot.games.war.orders import Move
from bot.games.war.rules.battles import fight_quickly, quick_volleys
from bot.games.war.rules.step import Step
from tests.games.war.wars import BLUE, RED, War


def comparisons(battles):
    """Each figure's name, exact value, sampled value and standard error. Red can be wiped out."""
    war = War("ask").army(BLUE, 2, {"Infantry": 300, "Tank": 4, "APC": 7})
    state = war.army(RED, 3, {"Infantry": 30, "Tank": 6}).play([Move(1, 3)]).state
    (battle,) = state.battles
    volleys = quick_volleys(state, battle, {})
    blue, red = (chances.prospect(volleys, party.seat, state.forces_of(battle, party)) for party in battle.parties)
    ends = []
    for number in range(battles):
        step = Step(state.copy(), Dice(str(number).encode()))
        fight_quickly(step, step.state.battles[0], {})
        ends.append((step.state.owners[3], {seat: step.state.nations[seat].dead for seat in (BLUE, RED)}))
    figures = {"Blue wins": (chances.victory(blue, red), [owner == BLUE for owner, _ in ends])}
    for seat, side in (BLUE, blue), (RED, red):
        for kind, mean in side.losses.items():
            figures[f"{state.name(seat)} loses {kind}"] = mean, [dead[seat].get(kind, 0) for _, dead in ends]
    return [(name, exact, fmean(seen), pstdev(seen) / battles**0.5) for name, (exact, seen) in figures.items()]


if __name__ == "__main__":
    rows = comparisons(int(sys.argv[1]) if sys.argv[1:] else 100_000)
    for name, exact, sampled, error in rows:
        print(f"{name}: {exact:.4f} exactly, {sampled:.4f} ± {error:.4f} sampled")
    sys.exit(any(abs(exact - sampled) > 4 * error + 1e-9 for _, exact, sampled, error in rows))
