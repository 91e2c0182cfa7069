"""Sections 2 and 6: what a faction earns in a turn."""

from itertools import groupby
from typing import NamedTuple

from bot.games.empires.pieces import Construction
from bot.games.empires.state import Holding, State

BASE = 5  # 6.1
TOWER_CASH = 5
TOWER_TECHNETIUM = 1
RENT = 5  # 6.2

_PLURAL = {"Tower": "from towers", "rent": "from rents"}


class Source(NamedTuple):
    amount: int
    kind: str
    detail: str = ""

    def __str__(self) -> str:
        return f"+{self.amount} {self.kind} {self.detail}".rstrip()


class Income(NamedTuple):
    sources: tuple[Source, ...]

    @property
    def total(self) -> int:
        return sum(source.amount for source in self.sources)

    @property
    def arithmetic(self) -> str:
        """By kind alone, which stays short however many regions there are."""
        kinds = groupby(self.sources, lambda source: source.kind)
        terms = (f"{sum(source.amount for source in sources)} {_PLURAL.get(kind, kind)}" for kind, sources in kinds)
        return f"{' + '.join(terms)} = {self.total}"

    def __str__(self) -> str:
        return f"+{self.total} ({', '.join(map(str, self.sources))})" if self.sources else "+0"


def cash_income(state: State, seat: int) -> Income:
    if state.factions[seat].out is not None:
        return Income(())
    towers = _working_towers(state, seat)
    rented = [region for region in state.regions_of(seat) if state.holdings[region].rented]
    income = Income(
        (
            Source(BASE, "base"),
            *(Source(TOWER_CASH, "Tower", f"in {region}") for region in towers),
            *(Source(rent(state.holdings[region]), "rent", f"from {region}") for region in rented),
        )
    )
    if state.map.core in towers:  # 2.5
        return Income((*income.sources, Source(income.total, "doubled by the Yulai Core")))
    return income


def technetium_income(state: State, seat: int) -> Income:
    return Income(tuple(Source(TOWER_TECHNETIUM, "Tower", f"in {region}") for region in _working_towers(state, seat)))


def rent(holding: Holding) -> int:
    """6.2: +5, +5 with a tower, +5 with a CSAA."""
    return RENT * sum(holding.finished(kind) for kind in Construction)


def _working_towers(state: State, seat: int) -> list[str]:
    """6.2: a tower in a rented-out region gives its owner nothing but rent."""
    holdings = ((region, state.holdings[region]) for region in state.regions_of(seat))
    return [region for region, holding in holdings if holding.finished(Construction.TOWER) and not holding.rented]
