"""2.10: the orders that end a war. Submitting is in no menu, and an armistice only once it has been offered."""

from collections.abc import Iterator

from bot.engine.errors import Illegal
from bot.engine.orders import Ask, Offer, Subcommand
from bot.games.war.orders.base import Order
from bot.games.war.orders.plan import Plan
from bot.language.forms import Form, Slot

_ARMISTICE = {
    "armistice": Slot("armistice", "|to|on|of|for", asks="Say “Offer armistice” or “Revoke armistice”.", leads=True)
}


class Armistice(Order, frozen=True):
    offered: bool = True

    armistice = "armistice"
    says = (
        Form(
            "Offer {armistice}",
            "propose|accept|agree|sign|ask for|request|call for|sue for|~(extend|seek|make|call|table|suggest)",
            _ARMISTICE,
            {"offered": True},
            terse="~armistice",
        ),
        Form(
            "Revoke {armistice}",
            "withdraw|retract|rescind|take back|~(withdrawn|cancel|pull|off the table|void|call off|scrap|remove|off|"
            "no more|end|forget|take|back off the table|no longer stands|renounce|tear up|dead|expired)",
            _ARMISTICE,
            {"offered": False},
        ),
        Form("Sue for peace", "(offer|propose|accept) peace", fixed={"offered": True}),
    )
    subcommands = (
        Subcommand(
            "armistice",
            "Offer an armistice, which ends the war once every nation has",
            (
                Ask(
                    "change",
                    "Offer one, or take your offer back",
                    default="Offer armistice",
                    choices={"offer": "Offer armistice", "take back": "Revoke armistice"},
                ),
            ),
            "{change}",
        ),
    )

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        if any(plan.board.nations[seat].offers_armistice for seat in plan.board.playing):
            yield ("Accept the armistice",), cls()
            yield ("Take back your offer of an armistice",), cls(offered=False)

    def check(self, plan: Plan) -> None:
        if earlier := plan.given(Armistice):
            raise Illegal(f"Your draft has “{earlier[0]}” already. Cancel that order to change it.", "2.10")
        if self.offered == plan.nation.offers_armistice:
            text = "Your offer of an armistice stands already." if self.offered else "You have offered no armistice."
            raise Illegal(text, "2.10")


class Submit(Order, frozen=True):
    says = Form(
        "Submit to the enemy",
        "submit to enemy|declare (my|our|) submission|(surrender|concede) the war|"
        "~(concede|resign|capitulate|forfeit|(i|we) (surrender|yield)|give up|throw in the towel|submit to|"
        "admit defeat)",
    )

    def check(self, plan: Plan) -> None:
        plan.check_new(self)
