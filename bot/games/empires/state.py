"""The state of a game, and a seat's view of it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import UNSET, Struct, UnsetType

from bot.engine.contract import Outcome
from bot.engine.figures import Figures
from bot.engine.sides import Side
from bot.engine.treaties import NO_TREATIES, Gift, Kind, Treaties
from bot.engine.treaties.orders import ALLIANCE, TRUCE
from bot.engine.treaties.talks import Talks
from bot.games.empires.content.factions import nicknames
from bot.games.empires.content.reading import load
from bot.games.empires.content.starmap import Layout, StarMap, Start
from bot.games.empires.pieces import FIGURES, Construction, Force


class Settings(Struct, frozen=True):
    map: str = "standard"
    orders: Literal["sealed", "open"] = "sealed"
    claims: Literal["anywhere", "fleet"] = "anywhere"
    turns: int | None = None


class Faction(Struct, omit_defaults=True):
    name: str
    colour: str
    home: str
    cash: int
    technetium: int
    passage: dict[int, list[str]] = {}
    """3.4: for each seat that it lets through, the first end of each such jump node, sorted."""
    out: int | None = None
    """The turn in which it left the game."""
    emblem: str = ""
    former: tuple[str, ...] = ()
    neutral: bool = False
    core_turns: int = 0
    """7.2: how many it has ended with a finished tower at the Core."""


class Holding(Struct, omit_defaults=True):
    """A region with a finished TDA."""

    owner: int
    works: dict[Construction, int] = {}
    """Its tower and CSAA, with the turns of work that each still needs."""
    rented: bool = False
    breached: bool = False

    def has(self, kind: Construction) -> bool:
        return kind is Construction.TDA or kind in self.works

    def finished(self, kind: Construction) -> bool:
        return kind is Construction.TDA or self.works.get(kind) == 0


class Trail(Struct, frozen=True, omit_defaults=True):
    """A move or retreat of last turn."""

    seat: int
    origin: str
    destination: str
    force: Force
    retreat: bool = False


class Countdown(NamedTuple):
    """7.2: a faction on its way to a win at the Core."""

    seat: int
    region: str
    left: int


class State(Struct):
    settings: Settings
    turn: int
    factions: dict[int, Faction]
    holdings: dict[str, Holding]
    fleets: dict[str, dict[int, Force]]
    """By region, then by seat, with no empty entries."""
    trails: list[Trail] = []
    battles: list[str] = []
    """The regions in which last turn saw a battle or a successful attack."""
    outcome: Outcome | None = None
    layout: Layout | UnsetType = UNSET
    """Its own copy of a map that is not shipped."""
    house_rules: dict[str, int] = {}
    treaties: Treaties = NO_TREATIES

    def __post_init__(self) -> None:
        if len(self.factions) > 9:  # As stored, seat 10 comes before seat 2.
            self.factions = dict(sorted(self.factions.items()))

    @property
    def figures(self) -> Figures:
        return FIGURES.under(self.house_rules)

    @property
    def map(self) -> StarMap:
        return load(self.settings.map) if self.layout is UNSET else self.layout.map

    @property
    def playing(self) -> list[int]:
        return [seat for seat in sorted(self.factions) if self.factions[seat].out is None]

    def talks(self) -> Talks:
        names = {seat: faction.name for seat, faction in self.factions.items()}
        kinds, sealed = treaty_kinds(self.figures), self.settings.orders == "sealed"
        neutral = [seat for seat, faction in self.factions.items() if faction.neutral]
        return Talks(self.treaties, kinds, names, self.playing, self.turn, "11.1", neutral, sealed)

    @property
    def contenders(self) -> list[int]:
        """7.5: those that are playing and can win."""
        return [seat for seat in self.playing if not self.factions[seat].neutral]

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(map(self.side, sorted(self.factions)))

    def side(self, seat: int) -> Side:
        it = self.factions[seat]
        return _side(it.name, it.colour, it.emblem, it.former, it.neutral)

    def with_side(self, seat: int, side: Side) -> "State":
        state = self.copy()
        it = state.factions[seat]
        it.name, it.colour, it.emblem = side.name, side.colour_name, side.own_emblem
        it.former, it.neutral = side.former, side.neutral
        return state

    def copy(self) -> "State":
        copy = _DECODER.decode(msgspec.json.encode(msgspec.structs.replace(self, layout=UNSET)))
        copy.layout = self.layout  # it is frozen, and may be large
        return copy

    def name(self, seat: int) -> str:
        return self.factions[seat].name

    def seat_of(self, name: str) -> int | None:
        for seat, faction in self.factions.items():
            if name == faction.name or name in faction.former:
                return seat
        return None

    def owner(self, region: str) -> int | None:
        return self.holdings[region].owner if region in self.holdings else None

    def regions_of(self, seat: int) -> list[str]:
        return sorted([region for region, holding in self.holdings.items() if holding.owner == seat])

    def garrisoned(self, seat: int) -> list[str]:
        """7.4: the regions that count first at a turn limit."""
        least = self.figures.garrison
        return [it for it in self.regions_of(seat) if sum(count for _, count in self.force(seat, it).counts()) >= least]

    @property
    def counts_garrisons(self) -> bool:
        return bool(self.settings.turns and self.figures.garrison)

    @property
    def countdown(self) -> "Countdown | None":
        holding = self.holdings.get(core := self.map.core or "")
        if not (holding and holding.finished(Construction.TOWER) and self.figures.core_turns):
            return None
        faction = self.factions[holding.owner]
        return None if faction.neutral else Countdown(holding.owner, core, self.figures.core_turns - faction.core_turns)

    def force(self, seat: int, region: str) -> Force:
        return self.fleets.get(region, {}).get(seat, _NO_FORCE)

    def forces_of(self, seat: int) -> dict[str, Force]:
        return {region: self.fleets[region][seat] for region in sorted(self.fleets) if seat in self.fleets[region]}

    def present(self, region: str) -> list[int]:
        """The seats with fleets in a region."""
        return sorted(self.fleets.get(region, ()))

    def set_force(self, seat: int, region: str, force: Force) -> None:
        here = self.fleets.setdefault(region, {})
        here[seat] = force
        if not force:
            del here[seat]
        if not here:
            del self.fleets[region]

    def blockers(self, seat: int, origin: str, destination: str) -> list[int]:
        """3.3: the factions with a fleet at either end of this jump node that have not given `seat` permission."""
        node = self.map.node_between(origin, destination)
        if node is None:
            return []
        return [
            other
            for other in sorted(self.factions)
            if other != seat
            and (self.force(other, origin) or self.force(other, destination))
            and node[0] not in self.factions[other].passage.get(seat, ())
            and not self.treaties.give(Gift.PASSAGE, other, seat)
        ]


class View(NamedTuple):
    """Everything on the board is public. Only drafts and secret treaties are not."""

    board: State
    seat: int | None
    declared: Mapping[int, Sequence[Any]]
    """The other seats' drafts under `orders=open`; empty when orders are sealed."""
    earlier: State | None = None
    """The board of the turn before, for the map to mark what has changed."""
    later: Sequence[Any] = ()
    """The orders that the seat plans for later turns, where those are wanted."""


_NO_FORCE = Force()
_DECODER = msgspec.json.Decoder(State)


@lru_cache(maxsize=256)
def _side(name: str, colour: str, emblem: str, former: tuple[str, ...], neutral: bool) -> Side:
    return Side.of(name, colour, emblem, nicknames=nicknames(name, *former, colour), former=former, neutral=neutral)


def opening(
    layout: Layout, seats: int, settings: Settings, house_rules: Mapping[str, int] = {}, starts: Sequence[Start] = ()
) -> State:
    starts = starts or layout.starts
    state = State(settings, turn=1, factions={}, holdings={}, fleets={}, house_rules=dict(house_rules))
    figures = state.figures
    if layout != load(settings.map).layout:
        state.layout = layout
    for seat in range(1, seats + 1):
        start = starts[(seat - 1) * len(starts) // seats]  # 1.6
        state.factions[seat] = Faction(
            start.faction, start.colour, start.home, figures.starting_cash, figures.starting_technetium
        )
        state.holdings.update({region: Holding(seat) for region in start.regions})  # 1.4
        state.holdings[start.home].works[Construction.TOWER] = 0
        for region in start.fleets:
            state.set_force(seat, region, state.force(seat, region) + Force(regular=figures.starting_fleets))
    return state


@lru_cache(maxsize=64)
def treaty_kinds(figures: Figures) -> tuple[Kind, ...]:
    """11.2"""
    fine = f"costs you {figures.breach_fine} cash" if figures.breach_fine else ""
    gifts = (Gift.NO_ATTACKS, Gift.PASSAGE, Gift.JOINT_DEFENCE, Gift.SHARED_WIN)
    return (
        Kind("alliance", gifts, notice=figures.alliance_notice, if_broken=fine, **ALLIANCE),
        Kind("truce", (Gift.NO_ATTACKS,), figures.truce_turns, if_broken=fine, **TRUCE),
    )


def is_standard(layout: Layout) -> bool:
    return layout == load("standard").layout
