"""Section 8: the orders. Each one's `str` is its canonical sentence. Factions are named, as players name them."""

from typing import Literal

from msgspec import Struct

from bot.games.empires.pieces import CONSTRUCTIONS, Construction, Fleet, Goods, fleets_text


class _Order(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Move(_Order, frozen=True):
    count: int
    kind: Fleet
    origin: str
    destination: str
    stay_out: bool = False
    join: str | None = None

    def __str__(self) -> str:
        stance = " and stay out of battle" if self.stay_out else f" and join {self.join}" if self.join else ""
        return f"Move {fleets_text(self.count, self.kind)} from {self.origin} to {self.destination}{stance}"


class BuildFleet(_Order, frozen=True):
    kind: Fleet
    region: str

    def __str__(self) -> str:
        return f"Build {fleets_text(1, self.kind)} in {self.region}"


class Construct(_Order, frozen=True):
    kind: Construction
    region: str

    def __str__(self) -> str:
        return f"Build a {CONSTRUCTIONS[self.kind].name} in {self.region}"


class Attack(_Order, frozen=True):
    faction: str
    target: Construction | None
    """None for the faction's fleets."""
    region: str

    def __str__(self) -> str:
        target = CONSTRUCTIONS[self.target].name if self.target else "fleets"
        return f"Launch an attack against {self.faction}'s {target} in {self.region}"


class Join(_Order, frozen=True):
    """4.5, for every fleet in the region whose move does not say otherwise."""

    faction: str
    region: str

    def __str__(self) -> str:
        return f"Join {self.faction} in {self.region}"


class StayOut(_Order, frozen=True):
    """4.5, for every fleet in the region whose move does not say otherwise."""

    region: str

    def __str__(self) -> str:
        return f"Stay out of battle in {self.region}"


class Rent(_Order, frozen=True):
    region: str
    out: bool

    def __str__(self) -> str:
        return f"Rent out {self.region}" if self.out else f"Unrent {self.region}"


class Sell(_Order, frozen=True):
    count: int

    def __str__(self) -> str:
        return f"Sell {self.count} technetium"


class Give(_Order, frozen=True):
    count: int
    goods: Goods
    faction: str

    def __str__(self) -> str:
        return f"Give {self.count} {self.goods} to {self.faction}"


class Trade(_Order, frozen=True):
    count: int
    goods: Goods
    return_count: int
    return_goods: Goods
    faction: str

    def __str__(self) -> str:
        return f"Trade {self.count} {self.goods} for {self.return_count} {self.return_goods} with {self.faction}"


class Passage(_Order, frozen=True):
    change: Literal["grant", "revoke"]
    faction: str
    region: str | None = None
    """Either end of one jump node; None for all of them."""

    def __str__(self) -> str:
        whom = f"Grant passage to {self.faction}" if self.change == "grant" else f"Revoke passage from {self.faction}"
        return f"{whom} at {self.region}" if self.region else whom


Order = Move | BuildFleet | Construct | Attack | Join | StayOut | Rent | Sell | Give | Trade | Passage
