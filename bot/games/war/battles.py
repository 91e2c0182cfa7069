"""An open battle as it is stored: its two sides, and their units on the Battle Map."""

from enum import StrEnum

from msgspec import Struct, field

from bot.boards.hexes import Hex
from bot.games.war.content.battlemap import BattleMap
from bot.games.war.kinds import Force, plus

MOST_UNITS = 10
ENTRENCHING_ROUNDS = 2
LAST_ROUND = 20


class Stance(StrEnum):
    """A unit's standing order."""

    HOLD = "hold"
    ADVANCE = "advance"
    FALL_BACK = "fall back"


class Unit(Struct, omit_defaults=True):
    number: int
    seat: int
    """Who commands it."""
    place: Hex
    force: Force
    stance: Stance = Stance.HOLD
    goal: Hex | None = None
    """Where it advances to. None for the nearest enemy."""
    dug: int = 0
    """Rounds of entrenching done."""
    disorganised_until: int = -1
    """The last round of the penalty for retreating."""
    resting: dict[str, int] = field(default_factory=dict)
    """By kind, the round from which its abilities work again."""
    surrendered: bool = False
    """If so, its force has left its contingent and counts as prisoners."""
    captives: Force = field(default_factory=dict)
    """Enemy troops that it has taken in."""

    @property
    def name(self) -> str:
        return f"unit {self.number}"

    @property
    def entrenched(self) -> bool:
        return self.dug >= ENTRENCHING_ROUNDS


class Party(Struct, omit_defaults=True):
    """One side of a battle."""

    seat: int
    army: int | None
    """Its contingent's number. None for defenses alone."""
    origin: int | None = None
    """The area that it moved in from, which is kept free for it."""
    cut_off: bool = False
    auto: bool = False
    lost: Force = field(default_factory=dict)
    """Its dead in this battle."""


class Trace(Struct, frozen=True, array_like=True):
    """A move or a shot of the latest round, for the picture."""

    seat: int
    origin: Hex
    destination: Hex


class Battle(Struct, omit_defaults=True):
    area: int
    attacker: Party
    defender: Party
    map: BattleMap | None = None
    round: int = 0
    """The round being ordered. 0 until the sides have deployed."""
    units: list[Unit] = field(default_factory=list)
    """By number."""
    moves: tuple[Trace, ...] = ()
    shots: tuple[Trace, ...] = ()

    @property
    def parties(self) -> tuple[Party, Party]:
        return self.attacker, self.defender

    @property
    def field(self) -> BattleMap:
        assert self.map is not None
        return self.map

    def party(self, seat: int) -> Party:
        return self.attacker if seat == self.attacker.seat else self.defender

    def foe(self, seat: int) -> Party:
        return self.defender if seat == self.attacker.seat else self.attacker

    def fighting(self, seat: int) -> list[Unit]:
        return [unit for unit in self.units if unit.seat == seat and not unit.surrendered]

    def captured(self, seat: int) -> Force:
        """Those of a side who have surrendered and are still on the field."""
        force: Force = {}
        for unit in self.units:
            force = plus(force, unit.captives if unit.seat != seat else unit.force if unit.surrendered else {})
        return force

    def unit_at(self, place: Hex) -> Unit | None:
        return next((unit for unit in self.units if unit.place == place), None)
