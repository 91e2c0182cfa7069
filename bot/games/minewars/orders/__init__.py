"""Section 8: the orders. Each one's `str` is its canonical sentence, and tiles go by their names."""

import msgspec

from bot.engine.prose import listed
from bot.games.minewars.content.island import ITEM_NAMES


class Ban(msgspec.Struct, frozen=True, tag="ban"):
    city: str

    def __str__(self) -> str:
        return f"Ban {self.city}"


class OnTile(msgspec.Struct, frozen=True):
    tile: str

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.tile}"


class Capture(OnTile, frozen=True, tag="capture"):
    pass


class Flag(OnTile, frozen=True, tag="flag"):
    pass


class Unflag(OnTile, frozen=True, tag="unflag"):
    pass


class Reveal(OnTile, frozen=True, tag="reveal"):
    pass


class Harvest(OnTile, frozen=True, tag="harvest"):
    pass


class Deploy(OnTile, frozen=True, tag="deploy"):
    item: str

    def __str__(self) -> str:
        return f"Deploy a {ITEM_NAMES[self.item]} at {self.tile}"


class BuildTower(OnTile, frozen=True, tag="tower"):
    def __str__(self) -> str:
        return f"Build a watch tower at {self.tile}"


class Strike(msgspec.Struct, frozen=True, tag="strike"):
    tiles: tuple[str, ...]

    def __str__(self) -> str:
        return f"Strike {listed(self.tiles)}"


Order = Ban | Capture | Flag | Unflag | Reveal | Harvest | Deploy | BuildTower | Strike


def tiles_of(order: Order) -> tuple[str, ...]:
    return () if isinstance(order, Ban) else order.tiles if isinstance(order, Strike) else (order.tile,)
