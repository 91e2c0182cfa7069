"""`warroom simulate`: computer players, straight on a game's rules, with no database."""

import hashlib
import json
from dataclasses import asdict, dataclass
from random import Random
from typing import Self

from rich.console import Console
from rich.progress import track

from bot.engine.contract import AnyGame, Outcome
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.options import Options, read_options
from bot.engine.players import PLAYERS, sit
from bot.engine.prose import counted, listed, quoted
from bot.games import registry


@dataclass
class Totals:
    games: int
    finished: int
    unfinished: int
    draws: int
    refused_orders: int
    wins: dict[str, int]
    wins_by_seat: list[int]

    def as_json(self) -> str:
        return json.dumps(asdict(self))

    def as_text(self) -> str:
        hint = "\nFor more to finish, raise --max-phases, or set an option that shortens the game."
        by_kind = ", ".join(f"{kind} {wins}" for kind, wins in self.wins.items())
        by_seat = ", ".join(f"{wins} for seat {seat}" for seat, wins in enumerate(self.wins_by_seat, 1))
        return (
            f"{counted(self.games, 'game')}: {self.finished} finished ({counted(self.draws, 'draw')}), "
            f"{self.unfinished} unfinished\nWins by player: {by_kind}\nWins by seat: {by_seat}\n"
            f"Refused orders: {self.refused_orders}{hint if self.unfinished else ''}"
        )


@dataclass(frozen=True)
class Series:
    rules: AnyGame
    options: Options
    kinds: list[str]
    seed: int
    most_phases: int

    @classmethod
    def read(cls, game: str, options: str, players: str, seed: int, most_phases: int) -> Self:
        rules = registry.find(game)
        chosen = read_options(rules.options, options)
        if chosen["seed"] is not None:
            raise Refusal(f"Give a simulation its seed as --seed {chosen['seed']}.")
        rules.check_options(chosen)
        kinds = [kind.strip().lower() for kind in players.split(",")]
        for kind in kinds:
            if kind not in PLAYERS:
                raise Refusal(f"There is no computer player {quoted(kind)}. Use {listed(PLAYERS, 'or')}.")
        return cls(rules, chosen, kinds, seed, most_phases)

    @property
    def seats(self) -> int:
        return int(self.options["seats"] or 0)

    def play(self, games: int) -> Totals:
        totals = Totals(games, 0, games, 0, 0, dict.fromkeys(self.kinds, 0), [0] * self.seats)
        for number in track(range(games), self.rules.title, console=Console(stderr=True)):
            # The kinds move up a seat each game, so that none keeps a better one.
            seating = {seat: self.kinds[(seat - 1 + number) % len(self.kinds)] for seat in range(1, self.seats + 1)}
            outcome, refused = self._play_one(number, seating)
            totals.refused_orders += refused
            if outcome:
                totals.finished += 1
                totals.unfinished -= 1
                totals.draws += not outcome.winners
                for kind in dict.fromkeys(seating[seat] for seat in outcome.winners):
                    totals.wins[kind] += 1
                for seat in outcome.winners:
                    totals.wins_by_seat[seat - 1] += 1
        return totals

    def _play_one(self, number: int, seating: dict[int, str]) -> tuple[Outcome | None, int]:
        """The outcome, if there was one in time, and how many orders were refused."""
        rules, rng, refused = self.rules, Random(f"{self.seed} {number}"), 0
        state = rules.setup(self.options, self.seats, self._dice(number, 0))
        for opening in range(1, self.most_phases + 1):
            phase = rules.phase(state)
            if phase.outcome:
                break
            sitting = sit(rules, state, {seat: PLAYERS[kind] for seat, kind in seating.items()}, rng)
            state, refused = sitting.state, refused + len(sitting.misread)
            if not rules.phase(state).outcome:
                state, _ = rules.resolve(state, sitting.drafts, self._dice(number, opening))
        return rules.phase(state).outcome, refused

    def _dice(self, number: int, opening: int) -> Dice:
        return Dice(hashlib.sha256(f"warroom simulation {self.seed} {number} {opening}".encode()).digest())
