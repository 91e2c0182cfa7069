"""The options of the two games, and their first state (1.1, 1.11, 2.1, 3.1)."""

from dataclasses import dataclass
from math import ceil

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.options import Content, Number, OneOf, Option, Options, Supplies
from bot.engine.prose import counted
from bot.games.squares.content.board import Board
from bot.games.squares.content.kinds import Roster
from bot.games.squares.content.maps import BOARDS, FIELDS, SECTORS
from bot.games.squares.content.rosters import FLEETS, UNITS
from bot.games.squares.state import NAMES, SEATS, Player, Settings, State

SIX_FLEETS = 6
MAP: Content[Board] = Content("map", "The board; left out, the bot flips for it", BOARDS)
FIRST = OneOf("first", "Who goes first", ("flip", "blue", "red"))
LIMIT = Number("units", "The most units in a squad", 1, 8, default=5)
BUDGET = Number("budget", "Points for a squad; left out, the roster's average cost for each place", 1, 9999)
TURNS = Number("turns", "The turns each, after which the game is drawn", 1, 500, default=100)


@dataclass(frozen=True)
class Variant:
    spaced: bool
    roster: Content[Roster]
    maps: tuple[str, ...]

    @property
    def options(self) -> tuple[Option, ...]:
        return (MAP, self.roster, FIRST, *(() if self.spaced else (LIMIT,)), BUDGET, TURNS)

    def _roster(self, options: Options, supplies: Supplies, seat: int | None = None) -> Roster:
        roster = supplies.chosen(self.roster, options, seat)
        assert roster
        return roster

    def _squad(self, options: Options, supplies: Supplies) -> tuple[int, int]:
        """The unit limit and the budget."""
        units = SIX_FLEETS if self.spaced else int(options["units"] or 0)
        kinds = self._roster(options, supplies).kinds
        return units, int(options["budget"] or ceil(units * sum(kind.cost for kind in kinds) / len(kinds)))

    def check(self, options: Options, supplies: Supplies) -> None:
        units, budget = self._squad(options, supplies)
        least = units if self.spaced else 1
        for seat in SEATS:
            if budget < (needed := least * self._roster(options, supplies, seat).cheapest):
                squad = counted(least, "fleet" if self.spaced else "unit")
                raise Refusal(
                    f"With budget={budget}, {NAMES[seat]} cannot afford {squad}. Set budget={needed} or more."
                )

    def first_state(self, options: Options, dice: Dice, supplies: Supplies) -> State:
        board, first = supplies.chosen(MAP, options), {"blue": 1, "red": 2}.get(str(options["first"]))
        flipped = tuple(name for name, agreed in (("map", board), ("first", first)) if not agreed)
        board = board or BOARDS.standard(dice.pick("map", self.maps))
        first = first or dice.pick("first", SEATS)
        roster = self._roster(options, supplies)
        blue, red = (
            Player(own if (own := self._roster(options, supplies, seat)) != roster else None) for seat in SEATS
        )
        settings = Settings(
            self.spaced, board, roster, *self._squad(options, supplies), int(options["turns"] or 0), first, flipped
        )
        return State(settings, (blue, red), active=first)


BASED = Variant(False, Content("roster", "The units to pick from", UNITS, "standard", by_seat=True), FIELDS)
SPACED = Variant(True, Content("roster", "The fleets to pick from", FLEETS, "standard", by_seat=True), SECTORS)
