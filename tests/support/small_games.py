"""Two very small games that between them use every part of the contract. Workers import this module."""

import os
from functools import cache
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.contract import Game, LiveGame, Outcome, Phase, Picture, Shortcut, Side, Statblock
from bot.engine.errors import Illegal, Refusal
from bot.engine.events import Event
from bot.engine.options import Number, Pace, seats_option
from bot.engine.orders import Edit, Order, Plan, forms
from bot.language.forms import Form, Language, Slot
from bot.language.words import NUMBER

NAMES = {1: "Blue", 2: "Red", 3: "Green"}


def install(monkeypatch, game):
    """It takes the place of Space Empires, whose cog and command choices the bot has already."""
    import cogs.games.empires  # noqa: F401  Its subcommands are made from the game when it is first imported.
    from bot.games.registry import GAMES

    game.key = "empires"
    monkeypatch.setitem(GAMES, game.key, game)
    return game


class State(Struct):
    playing: tuple[int, ...]
    turn: int = 0
    heap: int = 0
    owners: dict[int, int] = {}
    mine: int = 0
    gold: int = 0
    winner: int = 0


class Account(Plan):
    def __init__(self, view):
        self.view = view


class Take(Order, frozen=True):
    stones: Annotated[int, Slot(NUMBER)]

    says = Form("Take {stones}")

    @classmethod
    def offers(cls, plan):
        for count in range(1, plan.view.heap - total(plan.orders) + 1):
            yield ("Take", "Few" if count < 3 else "Many", str(count)), cls(count)


def total(orders):
    return sum(order.stones for order in orders)


class TakePlot(Order, frozen=True):
    plot: Annotated[int, Slot(NUMBER)]

    says = Form("Take {plot}")

    def check(self, plan):
        if self.plot in plan.view.owners:
            raise Illegal(f"Plot {self.plot} is taken.")

    @classmethod
    def offers(cls, plan):
        return [((("Even", "Odd")[plot % 2], str(plot)), cls(plot)) for plot in range(20)]


class Mine(Edit, frozen=True):
    plot: Annotated[int, Slot(NUMBER)]

    says = Form("Mine {plot}")

    def made(self, state):
        return replace(state, mine=self.plot)


@cache
def language_of(kind):
    return Language(forms([kind]))


class Small(Game):
    seats = seats_option(2, 3)
    rulebook, demo = "rulebooks/space-empires.md", ""
    examples, edit_examples = ("Take 1",), ("Mine 7",)
    state_type = State

    def sides(self, state):
        return {seat: Side(NAMES[seat], 0x5199FC) for seat in range(1, max(2, *state.playing) + 1)}

    def outcome(self, state):
        winner = state.winner or (state.playing[0] if len(state.playing) == 1 else 0)
        others = tuple(seat for seat in self.sides(state) if seat != winner)
        return Outcome((winner,), ((winner,), others), f"{NAMES[winner]} has won.") if winner else None

    def plan(self, view):
        return Account(view)

    def language(self, view):
        return language_of(self.order_type)

    def edit_language(self, state):
        return language_of(Mine)

    def budget(self, view, draft):
        return "plenty"

    def withdraw(self, state, seat):
        return replace(state, playing=tuple(other for other in state.playing if other != seat)), []

    def reinstate(self, state, earlier, seat):
        return replace(state, playing=tuple(sorted((*state.playing, seat)))), []

    def ranking(self, state):
        return (tuple(self.sides(state)),)

    def statblocks(self, view, players):
        held = (("Holds", str(sorted(view.owners))),)
        return [Statblock(seat, side.name, side.colour, held) for seat, side in self.sides(view).items()]

    def picture(self, view, draft=(), focus=None):
        return Picture(repr(view).encode(), f"Picture of {focus or 'everything'}")

    def strength(self, view):
        return dict.fromkeys(self.sides(view), 1)

    def decide(self, view, rng):
        return [choice.sentence for choice in self.choices(view, [])[:1]]


class Heap(Small):
    """The seats take turns to take from a heap, and whoever empties it wins."""

    title, brisk, order_type = "Heap", True, Take
    own_options = (Number("heap", "Its size", 1, 1000, 10),)

    def check_options(self, options, supplies=None):
        if options["heap"] < options["seats"]:
            raise Refusal(f"A heap of {options['heap']} is too small for {options['seats']}.")

    def setup(self, options, seats, dice, supplies=None):
        return State(tuple(range(1, seats + 1)), heap=options["heap"])

    def phase(self, state):
        mover, shortcuts = state.playing[state.turn % len(state.playing)], (Shortcut("Just one", "take 1; done"),)
        title, outcome = f"Turn {state.turn + 1}", self.outcome(state)
        return Phase(title, (mover,), state.playing, True, outcome, finish="End turn", shortcuts=shortcuts)

    def view(self, state, seat, drafts):
        return state

    def remarks(self, view, draft):
        return [f"That leaves {view.heap - total(draft)}."]

    def focus_on_orders(self, view, orders):
        return f"the {orders[-1].stones} taken"

    def focus_on_menu(self, view, draft, path):
        return path[1] if len(path) > 1 else None

    def resolve(self, state, orders, dice):
        [mover] = self.phase(state).awaited
        taken = total(orders.get(mover, ()))
        events = [Event("Stones", f"Stone {stone} is gone.", "", detail=True) for stone in range(1, taken + 1)]
        after = replace(state, turn=state.turn + 1, heap=state.heap - taken, winner=mover * (taken >= state.heap))
        return after, [*events, Event("Heap", f"{NAMES[mover]} took {taken}.", "")]


VOTE_TIME = Pace("vote_time", "How long the vote lasts")
ROUND_TIME = Pace("round_time", "How long a round lasts")
REST_TIME = Pace("rest_time", "How long the rest after round 9 lasts", share=1 / 8)


class Dig(Small, LiveGame):
    """After a vote, seats take plots in live rounds, under fog. Plot 13 is a mine; whoever takes the gold wins.

    Taking a rival's plot is told to that rival alone. Plots from 90 up can be taken only once.
    """

    title, fog, order_type = "Dig", True, TakePlot
    own_options = (VOTE_TIME, ROUND_TIME, REST_TIME)

    def setup(self, options, seats, dice, supplies=None):
        return State(tuple(range(1, seats + 1)), mine=13, gold=50 + dice.roll("gold", 20))

    def phase(self, state):
        seats, outcome = state.playing, self.outcome(state)
        if state.turn == 0:
            return Phase("Vote", seats, seats, True, outcome, optional=True, pace=VOTE_TIME)
        pace = REST_TIME if state.turn > 9 else ROUND_TIME
        return Phase(f"Round {state.turn}", seats, seats, True, outcome, live=True, pace=pace, finish="Done")

    def view(self, state, seat, drafts):
        known = {plot: owner for plot, owner in state.owners.items() if owner == seat or (seat and plot >= 90)}
        return State(state.playing, state.turn, owners=known)

    def focus_on_orders(self, view, orders):
        return f"plot {orders[-1].plot}"

    def apply(self, state, seat, order):
        plot = order.plot
        events = [Event("Plots", f"You dug up plot {plot}.", "", audience=(seat,))]
        if loser := state.owners.get(plot):
            events.append(Event("Plots", f"You lost plot {plot}.", "", audience=(loser,)))
        if plot == state.mine:
            events.append(Event("Mines", f"Plot {plot} exploded.", ""))
        return replace(state, owners={**state.owners, plot: seat}, winner=seat * (plot == state.gold)), events

    def resolve(self, state, orders, dice):
        return replace(state, turn=state.turn + 1), [Event("Time", "Night fell.", "")]


class SlowDig(Dig):
    slow_setup = True
    made_in = None

    def setup(self, options, seats, dice, supplies=None):
        SlowDig.made_in = os.getpid()
        return super().setup(options, seats, dice)
