"""The small games, with computer players that are quick, or faulty. Workers import this module."""

import time
from typing import Annotated

from msgspec.structs import replace

from bot.engine.orders import Edit
from bot.language.forms import Form, Slot
from bot.language.words import NUMBER
from tests.support.small_games import Dig, Heap, language_of


class Pile(Edit, frozen=True):
    stones: Annotated[int, Slot(NUMBER)]

    says = Form("Pile {stones}")

    def made(self, state):
        return replace(state, heap=self.stones)


class Taker(Heap):
    """Its order tells what heap it saw. At 13 it fails, at 14 it hangs, and at 15 it talks nonsense.

    At 16 it gives up, by taking 3.
    """

    def decide(self, view, rng):
        if view.heap == 13:
            raise ZeroDivisionError
        if view.heap == 14:
            time.sleep(600)
        return ["Dance"] if view.heap == 15 else [f"Take {1 + view.heap // 100}"]

    def concession(self, view):
        return ["Take 3"] if view.heap == 16 else []

    def edit_language(self, state):
        return language_of(Pile)

    def strength(self, view):
        return {1: 50, 2: view.heap}


class Digger(Dig):
    """It takes a plot at random in each message, until it has two for each round."""

    def view(self, state, seat, drafts):
        view = super().view(state, seat, drafts)
        view.owners = {plot: owner for plot, owner in view.owners.items() if owner == seat}
        return view

    def decide(self, view, rng):
        assert not view.gold, "It was shown the state"
        return [f"Take {rng.randrange(1000, 10**6)}"] if len(view.owners) < 2 * view.turn else []
