"""What the orders have in common."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from bot.engine import orders
from bot.engine.orders import Ask
from bot.games.minewars.content.island import ITEM_NAMES
from bot.games.minewars.orders.plan import Plan
from bot.games.minewars.orders.words import TILE
from bot.games.minewars.state import name_of
from bot.language.forms import Said, Slot

PUTTING = "place|put|plant|set|drop|add|~(stick|pop|slap|throw|toss|plop|chuck)"
SEEN = {"seen": Slot("item", "|as|for", optional=True, foreign=True)}
"""What the player takes a tile to hold."""


class Order(orders.Order, frozen=True):
    voting: ClassVar[bool] = False

    @classmethod
    def in_season(cls, plan: Plan) -> None:
        plan.check_stage(voting=cls.voting)


class OnTile(Order, frozen=True):
    tile: Annotated[str, TILE]

    @property
    def tiles(self) -> tuple[str, ...]:
        return (self.tile,)

    @classmethod
    def on(cls, plan: Plan, cells: Iterable[int], *more: str) -> Iterator[tuple[int, Self]]:
        return ((cell, cls(name_of(plan.view.island, cell), *more)) for cell in cells)


def ask_tiles(name: str, about: str, kind: Callable[[], type[Order]]) -> tuple[Ask]:
    """An option that suggests the single tiles that the menus offer."""

    def suggests(plan: Plan, said: Said) -> Iterable[str]:
        offered: Iterable[Any] = (order for _, (order,) in plan.offers([kind()]) if isinstance(order, kind()))
        alike = (it for it in offered if not said.item or ITEM_NAMES[it.item] == said.item)
        return dict.fromkeys(order.tiles[0] for order in alike if len(order.tiles) == 1)

    return (Ask(name, about, "tile", suggests=suggests, cells=True),)
