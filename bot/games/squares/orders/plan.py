"""The game as one seat's draft leaves it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.engine import orders
from bot.engine.errors import Illegal
from bot.games.squares.rules.muster import Muster
from bot.games.squares.rules.turn import Play
from bot.games.squares.state import NAMES, Stage, State, Unit, View, rival

Account = Muster | Play
_NOW = {
    Stage.PICK: "Squads are being picked now. Say “Pick” and the kinds that you want, or “Quick start”.",
    Stage.EDGE: "An edge is being chosen now. Say, for example, “Take the north edge”.",
    Stage.DEPLOY: "Squads are being deployed now. Say “Deploy”, a unit and a cell, or “Deploy automatically”.",
    Stage.PLAY: "The set-up is over. Move, attack, or end your turn.",
}


class Plan(orders.Plan):
    checked: tuple["Order", Account, Account] | None = None
    """The last order that was checked, between its two accounts, so that taking it costs nothing more."""

    def __init__(self, state: State, seat: int) -> None:
        self.seat = seat
        self.account: Account = Play.begin(state) if state.stage is Stage.PLAY else Muster(state, seat)

    @property
    def state(self) -> State:
        return self.account.state

    @property
    def play(self) -> Play:
        assert isinstance(self.account, Play)
        return self.account

    @property
    def muster(self) -> Muster:
        assert isinstance(self.account, Muster)
        return self.account

    @property
    def own(self) -> list[Unit]:
        return self.state.units_of(self.seat)

    @property
    def enemies(self) -> list[Unit]:
        return self.state.units_of(rival(self.seat))

    def check_stage(self, *stages: Stage) -> None:
        if self.state.stage not in stages:
            raise Illegal(_NOW[self.state.stage], "1.1")


class Order(orders.Order, frozen=True, tag=str.lower, omit_defaults=True):
    """With no dice, an order is checked by carrying it out."""

    def carried_out(self, account: Any) -> Any:
        """The account after it, or Illegal."""
        raise NotImplementedError

    def after(self, plan: Plan) -> Account:
        self.in_season(plan)
        return plan.account.after(self)

    def check(self, plan: Plan) -> None:
        plan.checked = self, plan.account, self.after(plan)

    def apply(self, plan: Plan) -> None:
        if plan.checked and plan.checked[0] is self and plan.checked[1] is plan.account:
            plan.account = plan.checked[2]
            return
        with suppress(Illegal):
            plan.account = self.after(plan)


def plan_of(view: View) -> Plan:
    state = view.state
    if view.seat in state.awaited:
        return Plan(state, view.seat)
    if state.outcome:
        raise Illegal("The game is over.")
    awaited = NAMES[state.awaited[0]]
    if state.stage is Stage.PLAY:
        raise Illegal(f"It is not your turn: it is {awaited}'s.")
    if state.stage is Stage.EDGE:
        raise Illegal(f"It is not your turn: {awaited} goes second, and so picks an edge first.", "1.2")
    raise Illegal(f"The bot deploys for you, as you asked. {awaited} is still deploying.")


def drafted(view: View, draft: Sequence[Order]) -> Account | None:
    """None for anyone who is not awaited."""
    return plan_of(view).after(draft).account if view.seat in view.state.awaited else None
