"""Two very small games that between them use every part of the contract. Workers import this module."""

import os
import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.contract import Choice, Game, LiveGame, Outcome, Phase, Picture, Shortcut, Side, Statblock
from bot.engine.errors import Refusal
from bot.engine.events import Event
from bot.engine.options import Number, Pace, seats_option
from bot.engine.receipts import Receipt, Refused

NAMES = {1: "Blue", 2: "Red", 3: "Green"}


def install(monkeypatch, game):
    """It takes the place of Space Empires, whose cog and command choices the bot has already."""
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


class Small(Game):
    seats = seats_option(2, 3)
    rulebook, demo = "rulebooks/space-empires.md", ""
    examples = edit_examples = ("Take 1",)
    state_type, order_type = State, int
    state_version = rules_version = 1

    def sides(self, state):
        return {seat: Side(NAMES[seat], 0x5199FC) for seat in range(1, max(2, *state.playing) + 1)}

    def outcome(self, state):
        winner = state.winner or (state.playing[0] if len(state.playing) == 1 else 0)
        others = tuple(seat for seat in self.sides(state) if seat != winner)
        return Outcome((winner,), ((winner,), others), f"{NAMES[winner]} has won.") if winner else None

    def read(self, view, draft, text):
        return self.read_each(Receipt(list(draft)), text, lambda number: None)

    def read_each(self, receipt, text, judge):
        for clause in re.split(r"\s*[;\n]\s*", text.lower().strip()):
            if clause == "done":
                receipt.ready = True
            elif clause == "repeat last turn":
                receipt.repeat = True
            elif not (order := re.fullmatch(r"(every turn: )?take (\d+)", clause)):
                receipt.ignored.append(clause)
            elif reason := judge(int(order[2])):
                receipt.refused.append(Refused(clause, reason))
            else:
                receipt.accepted.append(int(order[2]))
                receipt.standing += [clause] if order[1] else []
        receipt.draft += receipt.accepted
        return receipt

    def sentence(self, order):
        return f"Take {order}"

    def budget(self, view, draft):
        return "plenty"

    def warnings(self, view, draft):
        return []

    def edit(self, state, text):
        return replace(state, mine=int(text)), Receipt([], [text])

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

    def places(self, view):
        return []

    def strength(self, view):
        return dict.fromkeys(self.sides(view), 1)

    def decide(self, view, rng):
        return [choice.sentence for choice in self.choices(view, [])[:1]]

    def faults(self, state):
        return []


class Heap(Small):
    """The seats take turns to take from a heap, and whoever empties it wins."""

    title, brisk = "Heap", True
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
        return [f"That leaves {view.heap - sum(draft)}."]

    def choices(self, view, draft):
        counts = range(1, view.heap - sum(draft) + 1)
        return [Choice(("Take", "Few" if count < 3 else "Many", str(count)), f"Take {count}") for count in counts]

    def focus_on_orders(self, view, orders):
        return f"the {orders[-1]} taken"

    def focus_on_menu(self, view, draft, path):
        return path[1] if len(path) > 1 else None

    def resolve(self, state, orders, dice):
        [mover] = self.phase(state).awaited
        taken = sum(orders.get(mover, ()))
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

    title, fog = "Dig", True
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

    def choices(self, view, draft):
        return [Choice((("Even", "Odd")[plot % 2], str(plot)), f"Take {plot}") for plot in range(20)]

    def focus_on_orders(self, view, orders):
        return f"plot {orders[-1]}"

    def read_live(self, view, text, act):
        def judge(plot):
            nonlocal view
            if plot in view.owners:
                return f"Plot {plot} is taken."
            view = act(plot)
            return None

        return self.read_each(Receipt([]), text, judge)

    def apply(self, state, seat, order):
        events = [Event("Plots", f"You dug up plot {order}.", "", audience=(seat,))]
        if loser := state.owners.get(order):
            events.append(Event("Plots", f"You lost plot {order}.", "", audience=(loser,)))
        if order == state.mine:
            events.append(Event("Mines", f"Plot {order} exploded.", ""))
        return replace(state, owners={**state.owners, order: seat}, winner=seat * (order == state.gold)), events

    def resolve(self, state, orders, dice):
        return replace(state, turn=state.turn + 1), [Event("Time", "Night fell.", "")]


class SlowDig(Dig):
    slow_setup = True
    made_in = None

    def setup(self, options, seats, dice, supplies=None):
        SlowDig.made_in = os.getpid()
        return super().setup(options, seats, dice)
