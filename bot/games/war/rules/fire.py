"""Section 3: one group's fire at one target, for both kinds of battle. `aiming` decides who fires at whom."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.boards.hexes import Hex
from bot.boards.terrain import Terrain
from bot.engine.dice import Dice
from bot.games.war.content.kinds import LITTLE_SQUAD, MOST_CROSSING, Ability, Class, Domain, Force, Kind


class Factor(NamedTuple):
    doublings: int
    """1 for ×2, and -1 for ÷2."""
    why: str

    def __str__(self) -> str:
        return f"{'×' if self.doublings > 0 else '÷'}2 ({self.why})"


BONUS, MALUS = Factor(1, "attack bonus"), Factor(-1, "attack malus")
AMBUSH, RADAR = Factor(1, "ambush"), Factor(-1, "radar cover")
ENTRENCHED, DISORGANISED, ENCIRCLED = (Factor(-1, why) for why in ("entrenched", "disorganised", "encircled"))


class Aim(NamedTuple):
    """An order to fire. Whatever is None is left to the best choice."""

    kind: str | None
    at: str | None
    firers: int | None = None
    unit: int | None = None


@dataclass(slots=True, eq=False)
class Body:
    """Troops that stand together: a unit on a Battle Map, or a contingent or its defenses in a quick battle."""

    seat: int
    label: str
    force: Force
    terrain: Terrain | None
    place: Hex | None = None
    """None in a quick battle, where everything is in range."""
    unit: int | None = None
    fires: bool = True
    aims: Sequence[Aim] = ()
    still: bool = False
    """It has not just moved, so it can ambush."""
    entrenched: bool = False
    retreating: bool = False
    disorganised: bool = False
    encircled: Collection[Domain] = ()
    refuelled: bool = False
    resting: Collection[str] = ()
    """The kinds whose abilities are not ready."""

    def can(self, kind: Kind, ability: Ability) -> bool:
        return ability in kind.abilities and kind.name not in self.resting

    def distance(self, other: "Body") -> int:
        return self.place.distance(other.place) if self.place and other.place else 0


def attack_factors(body: Body, kind: Kind) -> tuple[Factor, ...]:
    """3.3 and 7.5: the multipliers that a group has against any target."""
    ambush = body.still and body.terrain in kind.cover and body.can(kind, Ability.AMBUSH)
    applying = ((AMBUSH, ambush), (DISORGANISED, body.disorganised), (ENCIRCLED, kind.domain in body.encircled))
    return tuple(factor for factor, applies in applying if applies)


def shelter_factors(body: Body, kind: Kind, radar: bool) -> tuple[Factor, ...]:
    """3.3: terrain affects land units only; aircraft have radar cover; ships have no cover."""
    if kind.domain is not Domain.LAND:
        return (RADAR,) if radar and kind.domain is Domain.AIR else ()
    factors = [Factor(-1, f"cover: {body.terrain}")] if body.terrain in kind.cover else []
    factors += [Factor(1, f"exposed: {body.terrain}")] if body.terrain in kind.exposed else []
    return (*factors, ENTRENCHED) if body.entrenched else tuple(factors)


def kind_factors(kind: Kind, at: Kind) -> tuple[Factor, ...]:
    return (BONUS,) if at.name in kind.double else (MALUS,) if at.name in kind.half else ()


def crosses(kind: Kind, at: Kind) -> bool:
    """3.2: whether the limit of 200 infantry applies."""
    return kind.class_ is Class.INFANTRY and at.class_ is not Class.INFANTRY


def least_roll(kind: Kind, firers: int) -> int:
    """3.1: a little squad rolls from 0."""
    return 0 if firers <= LITTLE_SQUAD[kind.class_] else 1


def mean_kills(least: int, shots: int, doublings: int, present: int) -> float:
    """The exact mean of `Volley.kills` over every roll, without going through up to 10,000 of them."""
    if shots < 1:
        return 0
    if doublings >= 0:
        top = min(shots, present >> doublings)  # the highest roll that the target's number does not cap
        total = (top * (top + 1) // 2) << doublings
    else:
        divisor = 1 << -doublings
        top = min(shots, present * divisor)
        runs = top // divisor
        total = divisor * runs * (runs - 1) // 2 + runs * (top - runs * divisor + 1)
    return (total + (shots - top) * present) / (shots + 1 - least)


class Volley(NamedTuple):
    firer: Body
    kind: Kind
    firers: int
    target: Body
    at: Kind
    shots: int
    least: int
    factors: tuple[Factor, ...] = ()
    sabotage: bool = False
    """If so, it destroys `shots` with no roll."""

    @property
    def present(self) -> int:
        return self.target.force[self.at.name]

    @property
    def doublings(self) -> int:
        return sum(factor.doublings for factor in self.factors)

    @property
    def multiplier(self) -> float:
        return 2.0**self.doublings

    def kills(self, roll: int) -> int:
        """3.1: the roll, times every multiplier, rounded down."""
        return min(self.present, int(roll * self.multiplier))

    @property
    def expected(self) -> float:
        if self.sabotage:
            return self.kills(self.shots)
        return mean_kills(self.least, self.shots, self.doublings, self.present)

    @property
    def spends_ability(self) -> bool:
        timed = (Ability.STEALTH, Ability.MISSILE)
        return self.sabotage or AMBUSH in self.factors or any(self.firer.can(self.kind, one) for one in timed)

    def roll(self, dice: Dice, occasion: str) -> int:
        label = f"{occasion}: {self.kind.plural} of {self.firer.label} at {self.at.plural} of {self.target.label}"
        return dice.pick(label, range(self.least, self.shots + 1))

    @property
    def heading(self) -> str:
        firers, victims = self.kind.counted(self.firers), self.at.counted(self.present)
        verb = "sabotage" if self.sabotage else "fires at" if self.firers == 1 else "fire at"
        return f"{firers} of {self.firer.label} {verb} {victims} of {self.target.label}"

    @property
    def text(self) -> str:
        """Before the roll."""
        if self.sabotage or not self.shots:
            return self.result(self.shots)
        factors = "".join(f" {factor}" for factor in self.factors)
        return f"{self.heading}: a roll of {self.least}–{self.shots:,}{factors}, {self.expected:,.1f} on average"

    def result(self, roll: int) -> str:
        if not self.shots:
            return f"{self.heading}: too few to make a shot"
        if self.sabotage:
            return f"{self.heading}: {self.kills(roll):,} destroyed"
        factors = "".join(f" {factor}" for factor in self.factors)
        kills = self.kills(roll)
        capped = f"{int(roll * self.multiplier):,}, so all " if kills < int(roll * self.multiplier) else ""
        return f"{self.heading}: rolled {roll:,} of {self.least}–{self.shots:,}{factors} = {capped}{kills:,} destroyed"


def volley(firer: Body, kind: Kind, firers: int, target: Body, at: Kind, radar: bool = False) -> Volley:
    """3.2: the table's ratio gives the shots, rounded down."""
    ratio = kind.ratio(at)
    shots = firers * ratio.shots // ratio.firers if ratio else 0
    factors = (*kind_factors(kind, at), *attack_factors(firer, kind), *shelter_factors(target, at, radar))
    return Volley(firer, kind, firers, target, at, shots, min(shots, least_roll(kind, firers)), factors)


def broadside(firer: Body, kind: Kind, target: Body, at: Kind) -> Volley:
    """With as many of the group as may fire at that target."""
    count = firer.force[kind.name]
    return volley(firer, kind, min(count, MOST_CROSSING) if crosses(kind, at) else count, target, at)
