from bot.games.registry import GAMES
from tests.bench.squares import figures_of


def figures(directory):
    return figures_of(GAMES["turnbased"])
