"""Who wins when both take Quick start: python -m tests.games.squares.balance GAME

Left to itself the computer plays almost the same opening every time, so in every second game its first three turns are
mostly chance.
"""

import sys
from collections import Counter
from random import Random
from unittest.mock import patch

from bot.games.registry import GAMES
from bot.games.squares import computer
from bot.games.squares.rules.resolve import resolve
from tests.games.squares.positions import played, started

SEEDS = range(1000, 1080)


def winners(game, board, seed):
    """Seat 1 goes first."""
    state, rng = played(game, started(game, f"map={board}"), "Quick start"), Random(seed)
    while not state.outcome:
        with patch.object(computer, "_WHIM", 6.0 if seed % 2 and state.turn <= 3 else computer._WHIM):
            orders = computer.decide(game.view(state, state.active, {}), rng)
        state, _ = resolve(state, {state.active: orders})
    return state.outcome.winners


if __name__ == "__main__":
    game = GAMES[sys.argv[1]]
    for board in game.variant.maps:
        wins = Counter(winners(game, board, seed) for seed in SEEDS)
        print(f"{board}: first {wins[1,]}, second {wins[2,]}, drawn {wins[()]}", flush=True)
