"""A draft's running account, in the form that the order reader asks for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from typing import Any, Generic, Self, TypeVar

from bot.engine.errors import Illegal
from bot.games.squares.muster import NOW, Muster
from bot.games.squares.orders import Action, Order, Preparation
from bot.games.squares.state import NAMES, Stage, State, View
from bot.games.squares.turn import Play

T = TypeVar("T")
Account = Muster | Play


class Plan(Generic[T]):
    """`after` gives the account that follows an order, or raises Illegal."""

    def __init__(self, now: T, after: Callable[[T, Any], T]) -> None:
        self.now = now
        self._after = after

    def check(self, order: Any) -> None:
        self._after(self.now, order)

    def take(self, order: Any) -> None:
        with suppress(Illegal):  # a stored draft may be stale, until it is read again
            self.now = self._after(self.now, order)

    def copy(self) -> Self:
        return copy(self)


def opened(state: State, seat: int) -> Account:
    return Play.begin(state) if state.stage is Stage.PLAY else Muster(state, seat)


def after(account: Account, order: Order) -> Account:
    if isinstance(account, Play) and isinstance(order, Action):
        return account.after(order)
    if isinstance(account, Muster) and isinstance(order, Preparation):
        return account.after(order)
    raise Illegal(NOW[account.state.stage], "1.1")


def drafted(view: View, draft: Sequence[Order]) -> Account | None:
    """The account after a draft. None for anyone who is not awaited."""
    if view.seat not in view.state.awaited:
        return None
    plan = Plan(opened(view.state, view.seat), after)
    for order in draft:
        plan.take(order)
    return plan.now


def why_not_awaited(state: State) -> str:
    if state.outcome:
        return "The game is over."
    awaited = NAMES[state.awaited[0]]
    if state.stage is Stage.PLAY:
        return f"It is not your turn: it is {awaited}'s."
    if state.stage is Stage.EDGE:
        return f"It is not your turn: {awaited} goes second, and so picks an edge first. (Rule 1.2)"
    return f"The bot deploys for you, as you asked. {awaited} is still deploying."
