"""The smart player. It sends fleets where they can win, spends on what pays back soonest, and rents out the rest."""

from random import Random

from bot.games.empires.player.campaign import wage_war
from bot.games.empires.player.council import Council
from bot.games.empires.player.economy import run_economy
from bot.games.empires.state import View


def decide(view: View, rng: Random) -> list[str]:
    council = Council(view, rng)
    if council.rivals:
        wage_war(council)
        run_economy(council)
    return [str(order) for order in council.plan.orders]
