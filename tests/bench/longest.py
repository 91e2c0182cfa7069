"""The longest messages, in which every clause is as much work as we know how to make it."""

import gc

from bot.engine.materials import Upload
from bot.engine.options import Supplies
from bot.games.registry import GAMES
from bot.games.squares.content.rosters import UNITS
from bot.games.war.state import View
from bot.services.limits import MESSAGE_LENGTH
from tests.bench.figures import Figure, Stopwatch
from tests.games.squares.positions import BASED, SPACED, played, started
from tests.games.war.scenes import crowded
from tests.support.empires_orders import usual


def figures(directory):
    war = crowded()
    war.battles.clear()
    fleets = played(SPACED, started(SPACED, "map=belt"), "Quick start", "", "")
    for name, game, view, clauses in (
        ("Space Empires", GAMES["empires"], None, ("Move a fleet to Querious. ", "Give red 900 cash, sell 1 tech. ")),
        (
            "a crowded war",
            GAMES["war"],
            View(war, 1),
            ("Retreat 5th. ", "Retreat. ", "Move to 19. ", "20 Tanks\n"),
        ),
        ("Turn Spaced", SPACED, SPACED.view(fleets, 1, {}), ("All ships forward 1. ", "Move to H7. ", "T1 and ")),
        ("a roster of 200 kinds", BASED, _picking(), ("Pick 1 Kind ab, ", "1 Kind ab ", "Pick a kind. ")),
    ):
        view = view or game.view(usual(), 1, {})
        yield Figure(f"The longest message, in {name}", max(_slowest(game, view, it) for it in clauses), "ms", 100)


def _picking():
    names = [f"Kind {chr(97 + number // 26)}{chr(97 + number % 26)}" for number in range(200)]
    rows = "\n".join(["name,cost,health,attack,range,move", *(f"{name},12,6,4,1,6" for name in names)])
    supplies = Supplies({("roster", None): UNITS.read(Upload("roster.csv", rows.encode()))})
    return BASED.view(started(BASED, "", supplies), 1, {})


def _slowest(game, view, clause):
    """At the limit of characters, or just inside that of sentences."""
    medians = []
    for times in (MESSAGE_LENGTH, 250, 120):
        stopwatch = Stopwatch()
        for _ in range(3):
            gc.collect()
            with stopwatch.lap():
                game.read(view, [], (clause * times)[:MESSAGE_LENGTH])
        medians.append(sorted(stopwatch.laps)[1])
    return max(medians)
