"""Forts: each side splits its troops among three forts in secret, and the strongest at each fort scores."""

from typing import Annotated, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from bot.drawing.palette import SIDE_COLOURS, SPACE, rgb
from bot.engine import orders
from bot.engine.contract import Game, Outcome, Phase, Picture, Side, Statblock
from bot.engine.errors import Illegal
from bot.engine.events import Event
from bot.engine.options import Number, seats_option
from bot.engine.orders import Ask, Subcommand
from bot.language.forms import Form, Language, Slot
from bot.language.vocabulary import Noun
from bot.language.words import NUMBER

FORTS = ("Ashford", "Brill", "Corfe")
SIDES = {1: "Blue", 2: "Red", 3: "Green"}
TROOPS = 10


class State(Struct, frozen=True):
    points: dict[int, int]
    playing: tuple[int, ...]
    last_turn: int
    turn: int = 1


class View(NamedTuple):
    state: State
    seat: int | None


class Plan(orders.Plan):
    left = TROOPS


class Send(orders.Order, frozen=True):
    """1.1"""

    troops: Annotated[int, Slot(NUMBER, options=lambda plan, _: orders.amounts(plan.left))]
    fort: Annotated[str, Slot("fort", options=lambda plan, _: FORTS)]

    says = Form("Send {troops} to {fort}", verbs="march|put", spare="troop|troops")
    subcommands = (Subcommand("send", "Send troops to a fort", (Ask("troops", "How many"), Ask("fort", "Where to"))),)

    def check(self, plan):
        if not 0 < self.troops <= plan.left:
            raise Illegal(f"You have {plan.left} left to send.", "1.1")

    def apply(self, plan):
        plan.left -= self.troops


LANGUAGE = Language(orders.forms([Send]), [Noun("fort", name, name=name) for name in FORTS])


def fight(fort, sent, dice):
    """1.2: the seats that score at one fort, and the report of it."""
    totals = {seat: troops + dice.roll(f"{fort} {SIDES[seat]}") for seat, troops in sent.items() if troops}
    winners = [seat for seat in totals if totals[seat] == max(totals.values())]
    text = f"{fort} goes to {' and '.join(SIDES[seat] for seat in winners) or 'nobody'}."
    sums = tuple(f"{SIDES[seat]}: {sent[seat]} sent, {total} with the die" for seat, total in totals.items())
    return winners, Event("Forts", text, "1.2", sums, dice=dice.untold())


class Forts(Game[State, View, Send]):
    key, title = "forts", "Forts"
    seats = seats_option(2, 3)
    own_options = (Number("turns", "How many turns are played", 1, 50, default=5),)
    rulebook, demo = "rulebooks/forts.md", "forts/demo.txt"
    examples = ("Send 4 to Brill",)
    state_type, order_type = State, Send

    def setup(self, options, seats, dice, supplies=None):
        playing = tuple(range(1, seats + 1))
        return State(dict.fromkeys(playing, 0), playing, options["turns"])

    def sides(self, state):
        return {seat: Side(SIDES[seat], SIDE_COLOURS[SIDES[seat]]) for seat in state.points}

    def phase(self, state):
        if state.turn <= state.last_turn and len(state.playing) > 1:
            return Phase(f"Turn {state.turn}", state.playing, state.playing, secret=True)
        ranking = self.ranking(state)
        winners = ranking[0] if len(ranking) > 1 else ()
        return Phase("The end", (), state.playing, True, Outcome(winners, ranking, "The fighting is over."))

    def ranking(self, state):
        scores = {seat: points if seat in state.playing else -1 for seat, points in state.points.items()}
        places = sorted(set(scores.values()), reverse=True)
        return tuple(tuple(seat for seat in scores if scores[seat] == place) for place in places)

    def view(self, state, seat, drafts):
        return View(state, seat)

    def plan(self, view):
        return Plan()

    def language(self, view):
        return LANGUAGE

    def resolve(self, state, orders, dice):
        points, events = dict(state.points), []
        for fort in FORTS:
            sent = {seat: sum(it.troops for it in orders.get(seat, ()) if it.fort == fort) for seat in state.playing}
            winners, event = fight(fort, sent, dice)
            for seat in winners:
                points[seat] += 1
            events.append(event)
        return replace(state, points=points, turn=state.turn + 1), events

    def withdraw(self, state, seat):
        playing = tuple(other for other in state.playing if other != seat)
        return replace(state, playing=playing), [Event("Sides", f"{SIDES[seat]} has withdrawn.", "1.3")]

    def statblocks(self, view, players):
        return [
            Statblock(seat, side.name, side.colour, (("Points", str(view.state.points[seat])),))
            for seat, side in self.sides(view.state).items()
        ]

    def picture(self, view, draft=(), focus=None):
        from PIL import Image  # here, so that start-up does not load Pillow

        from bot.drawing.saving import encode
        from bot.drawing.sprites import words

        image, lines = Image.new("RGB", (600, 300), rgb(SPACE)), []
        for seat, side in self.sides(view.state).items():
            lines.append(f"{side.name}: {view.state.points[seat]}")
            words(lines[-1], 64, side.colour).stamp(image, 40, 90 * seat - 60)
        return Picture(encode(image), f"The points. {', '.join(lines)}.")
