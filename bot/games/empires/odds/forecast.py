"""A battle's exact chances, from fighting it once for every way in which its dice can fall."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import NamedTuple, TypeVar

import msgspec

from bot.engine.dice import Dice
from bot.games.empires.battles import Battle, Side
from bot.games.empires.pieces import Force
from bot.games.empires.squadrons import combat_value, forces
from bot.games.empires.state import State
from bot.games.empires.turn import Turn

T = TypeVar("T")


class Result(NamedTuple):
    won: bool
    """By the attackers."""
    losses: tuple[int, int]
    """In CV: the attackers', then the defenders'."""


class Forecast(NamedTuple):
    win: Fraction
    win_with_a_fleet: Fraction
    """4.2: only then does an attack on a construction go through."""
    losses: tuple[Fraction, Fraction]


class Matchup(NamedTuple):
    board: State
    region: str
    attackers: Side
    defenders: Side
    over_tda: bool = False

    def fight(self, dice: Dice) -> Result:
        """On a copy of the board that has only these fleets."""
        sides = [[replace(squadron) for squadron in side] for side in (self.attackers, self.defenders)]
        fleets = {self.region: forces([*self.attackers, *self.defenders])}
        state = msgspec.structs.replace(self.board, fleets=fleets, trails=[])
        won = Battle(Turn(self.board, state, {}, dice), self.region, 1, sides[0], sides[1], self.over_tda).fight()

        def loss(side: Side) -> int:
            left = (force for seat in forces(side) for force in state.forces_of(seat).values())
            return combat_value(side) - sum(left, Force()).combat_value

        return Result(won, (loss(self.attackers), loss(self.defenders)))

    def forecast(self) -> Forecast:
        results, whole = list(self._every_result()), combat_value(self.attackers)
        ours, theirs = (sum((chance * each.losses[side] for chance, each in results), Fraction()) for side in (0, 1))
        return Forecast(
            sum((chance for chance, each in results if each.won), Fraction()),
            sum((chance for chance, each in results if each.won and each.losses[0] < whole), Fraction()),
            (ours, theirs),
        )

    def _every_result(self) -> Iterator[tuple[Fraction, Result]]:
        """The rolls are counted through like the wheels of an odometer."""
        script: list[int] = []
        while True:
            dice = _Loaded(b"", script)
            result, rolls = self.fight(dice), dice.rolls
            yield Fraction(1, prod(roll.sides for roll in rolls)), result
            while rolls and rolls[-1].value == rolls[-1].sides:
                rolls.pop()
            if not rolls:
                return
            script = [*(roll.value for roll in rolls[:-1]), rolls[-1].value + 1]


class _Loaded(Dice):
    """Past its script it rolls ones. A pick only says where a loser retreats to, which changes no loss."""

    def _derive(self, label: str, sides: int) -> int:
        return 1

    def pick(self, label: str, among: Sequence[T]) -> T:
        return among[0]
