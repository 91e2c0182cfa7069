"""Computer players. Each sees only its seat's view, and its orders are read like anyone's."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from bot.engine.contract import AnyGame, Choice

Player = Callable[[AnyGame, Any, Random], list[str]]

_MOST_ORDERS = 8


def random_player(game: AnyGame, view: Any, rng: Random) -> list[str]:
    """A few of the offered choices, each picked as if by tapping through the menus at random."""
    sentences: list[str] = []
    draft: list[Any] = []
    for _ in range(rng.randint(0, _MOST_ORDERS)):
        choices = game.choices(view, draft)
        if not choices:
            break
        sentences.append(_tap_through(choices, rng).sentence)
        draft = game.read(view, draft, sentences[-1]).draft
    return sentences


def _tap_through(choices: Sequence[Choice], rng: Random) -> Choice:
    depth = 0
    while len(choices) > 1:
        entry = rng.choice(list(dict.fromkeys(choice.path[depth] for choice in choices)))
        choices = [choice for choice in choices if choice.path[depth] == entry]
        depth += 1
    return choices[0]


PLAYERS: dict[str, Player] = {"random": random_player}
