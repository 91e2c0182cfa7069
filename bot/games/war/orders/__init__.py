"""Section 6: the orders. Each one's `str` is its canonical sentence.

An army is its number. Kinds are named as the sentence names them, by `UnitTable.troops` or by their plural. Where
`unit` may be None, that means every unit in the battle that has no order of its own, and only then is `area` given.
"""

from msgspec import Struct

from bot.boards.hexes import Hex
from bot.engine.prose import listed
from bot.games.war.content.kinds import Troops
from bot.games.war.state import army_name


class _Order(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


def _text(troops: Troops) -> str:
    return listed(f"{count:,} {name}" for name, count in troops)


def _who(unit: int | None, area: int | None) -> str:
    return f"all units in {area}" if unit is None else f"unit {unit}"


class Raise(_Order, frozen=True):
    army: int
    area: int
    troops: Troops = ()
    """Empty for a full contingent, mixed like the reserve."""

    def __str__(self) -> str:
        return f"Raise {army_name(self.army)} in {self.area}" + (f" with {_text(self.troops)}" if self.troops else "")


class LineUp(_Order, frozen=True):
    def __str__(self) -> str:
        return "Deploy automatically"


class Move(_Order, frozen=True):
    army: int
    to: int

    def __str__(self) -> str:
        return f"Move {army_name(self.army)} to {self.to}"


class Retreat(_Order, frozen=True):
    army: int
    to: int

    def __str__(self) -> str:
        return f"Retreat {army_name(self.army)} to {self.to}"


class Build(_Order, frozen=True):
    army: int

    def __str__(self) -> str:
        return f"Build defenses with {army_name(self.army)}"


class Hold(_Order, frozen=True):
    """Unlike no order, it stops building."""

    army: int

    def __str__(self) -> str:
        return f"Hold {army_name(self.army)}"


class Supply(_Order, frozen=True):
    army: int
    troops: Troops = ()
    """Empty to replace its losses."""

    def __str__(self) -> str:
        return f"Supply {army_name(self.army)}" + (f" with {_text(self.troops)}" if self.troops else "")


class Leave(_Order, frozen=True):
    army: int
    troops: Troops

    def __str__(self) -> str:
        return f"Leave {_text(self.troops)} of {army_name(self.army)} in the city"


class Armistice(_Order, frozen=True):
    offered: bool = True

    def __str__(self) -> str:
        return "Offer armistice" if self.offered else "Revoke armistice"


class Submit(_Order, frozen=True):
    def __str__(self) -> str:
        return "Submit to the enemy"


class Fight(_Order, frozen=True):
    area: int
    on_map: bool = False

    def __str__(self) -> str:
        return f"Fight {'on a Battle Map' if self.on_map else 'a quick battle'} in {self.area}"


class Target(_Order, frozen=True):
    area: int
    kind: str
    at: str
    count: int | None = None
    """None for all that have no other target."""

    def __str__(self) -> str:
        firers = self.kind if self.count is None else f"{self.count:,} {self.kind}"
        return f"{firers} target {self.at} in {self.area}"


class Auto(_Order, frozen=True):
    """The bot commands this side until the battle ends, or its player takes command."""

    area: int
    for_now: bool = False
    """For this phase only, unless the other side is automatic too."""

    def __str__(self) -> str:
        return f"Fight automatically{' for now' * self.for_now} in {self.area}"


class Command(_Order, frozen=True):
    """Takes a side back from the bot."""

    area: int

    def __str__(self) -> str:
        return f"Take command in {self.area}"


class Deploy(_Order, frozen=True):
    area: int
    place: Hex
    troops: Troops

    def __str__(self) -> str:
        return f"Deploy {_text(self.troops)} at {self.place.number} in {self.area}"


class DeployRest(_Order, frozen=True):
    area: int

    def __str__(self) -> str:
        return f"Deploy automatically in {self.area}"


class MoveUnit(_Order, frozen=True):
    unit: int
    to: Hex

    def __str__(self) -> str:
        return f"Move unit {self.unit} to {self.to.number}"


class Attack(_Order, frozen=True):
    unit: int
    target: int
    kind: str | None = None
    """Which of its kinds fire. None for all."""
    at: str | None = None
    """At which of the target's kinds. None for the best."""
    count: int | None = None
    """How many of `kind` fire. None for all that have no other target."""

    def __str__(self) -> str:
        victims = f"{self.at} of " if self.at else ""
        firers = (
            f"{self.count:,} {self.kind} of " if self.count is not None else f"{self.kind} of " if self.kind else ""
        )
        return f"Attack {victims}unit {self.target} with {firers}unit {self.unit}"


class HoldFire(_Order, frozen=True):
    unit: int

    def __str__(self) -> str:
        return f"Hold fire with unit {self.unit}"


class RetreatUnit(_Order, frozen=True):
    unit: int
    to: Hex

    def __str__(self) -> str:
        return f"Retreat unit {self.unit} to {self.to.number}"


class Split(_Order, frozen=True):
    unit: int
    troops: Troops
    to: Hex

    def __str__(self) -> str:
        return f"Split {_text(self.troops)} from unit {self.unit} to {self.to.number}"


class Merge(_Order, frozen=True):
    unit: int
    into: int

    def __str__(self) -> str:
        return f"Merge unit {self.unit} into unit {self.into}"


class Transfer(_Order, frozen=True):
    unit: int
    troops: Troops
    into: int

    def __str__(self) -> str:
        return f"Transfer {_text(self.troops)} from unit {self.unit} to unit {self.into}"


class Capture(_Order, frozen=True):
    unit: int
    prisoners: int

    def __str__(self) -> str:
        return f"Capture unit {self.prisoners} with unit {self.unit}"


class Free(_Order, frozen=True):
    unit: int
    prisoners: int

    def __str__(self) -> str:
        return f"Free unit {self.prisoners} with unit {self.unit}"


class LeaveField(_Order, frozen=True):
    unit: int

    def __str__(self) -> str:
        return f"Leave the field with unit {self.unit}"


class _ForAny(_Order, frozen=True):
    unit: int | None
    area: int | None = None


class Entrench(_ForAny, frozen=True):
    def __str__(self) -> str:
        return f"Entrench {_who(self.unit, self.area)}"


class Surrender(_ForAny, frozen=True):
    def __str__(self) -> str:
        return f"Surrender {_who(self.unit, self.area)}"


class Advance(_ForAny, frozen=True):
    """Standing: each round it moves towards the hex, or else the nearest enemy, and fires."""

    to: Hex | None = None

    def __str__(self) -> str:
        return f"Advance {_who(self.unit, self.area)} on {self.to.number if self.to else 'the enemy'}"


class HoldAndFire(_ForAny, frozen=True):
    """Standing: it stays, and fires at the best target in range."""

    def __str__(self) -> str:
        return f"Hold and fire with {_who(self.unit, self.area)}"


class FallBack(_ForAny, frozen=True):
    """Standing: it makes for the nearest edge, firing, and leaves the field."""

    def __str__(self) -> str:
        return f"Evacuate {_who(self.unit, self.area)}"


Diplomacy = Armistice | Submit
ArmyAction = Move | Retreat | Build | Hold | Supply
WarOrder = Raise | LineUp | Leave | ArmyAction
Standing = Advance | HoldAndFire | FallBack
ForAny = Standing | Entrench | Surrender
UnitAction = MoveUnit | RetreatUnit | Split | Merge | Transfer | Capture | Free | LeaveField | ForAny
UnitOrder = UnitAction | Attack | HoldFire
Order = Diplomacy | WarOrder | Fight | Target | Auto | Command | Deploy | DeployRest | UnitOrder
