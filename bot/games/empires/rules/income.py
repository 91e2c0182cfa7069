"""Sections 2 and 6: what a faction earns in a turn."""

from itertools import groupby
from typing import NamedTuple

from bot.engine.figures import Figures
from bot.games.empires.pieces import Construction
from bot.games.empires.state import Holding, State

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
    figures, towers = state.figures, _working_towers(state, seat)
    rented = [region for region in state.regions_of(seat) if state.holdings[region].rented]
    income = Income(
        (
            Source(figures.base_income, "base"),
            *(Source(figures.tower_income, "Tower", f"in {region}") for region in towers),
            *(Source(rent(state.holdings[region], figures), "rent", f"from {region}") for region in rented),
        )
    )
    if state.map.core in towers and (times := figures.core_multiplier) > 1:  # 2.5
        how = "doubled" if times == 2 else f"multiplied ×{times}"
        return Income((*income.sources, Source(income.total * (times - 1), f"{how} by the Yulai Core")))
    return income


def technetium_income(state: State, seat: int) -> Income:
    mined = state.figures.tower_technetium
    return Income(tuple(Source(mined, "Tower", f"in {region}") for region in _working_towers(state, seat)))


def rent(holding: Holding, figures: Figures) -> int:
    """6.2: more with a finished tower, and more with a finished CSAA."""
    tower, csaa = holding.finished(Construction.TOWER), holding.finished(Construction.CSAA)
    return figures.rent + tower * figures.tower_rent + csaa * figures.csaa_rent


def _working_towers(state: State, seat: int) -> list[str]:
    """6.2: a tower in a rented-out region gives its owner nothing but rent."""
    own = [(region, held) for region, held in state.holdings.items() if held.owner == seat and not held.rented]
    return sorted(region for region, holding in own if holding.finished(Construction.TOWER))
