"""Sections 2, 3 and 6: the orders to build, rent, sell and deal."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from bot.engine.errors import Illegal, Unreadable
from bot.engine.figures import Figures
from bot.engine.orders import Ask, Offer, Subcommand, amounts, chore
from bot.engine.prose import listed
from bot.games.empires.orders.base import MOST, Order, check_counts
from bot.games.empires.orders.plan import FEW, Plan
from bot.games.empires.orders.words import CONSTRUCTION, FACTION, FORCE, GOODS, REGION
from bot.games.empires.pieces import CONSTRUCTIONS, FLEETS, Construction, Fleet, Goods, fleets_text, price
from bot.language.english import BUILDING, GIVING
from bot.language.forms import Form, Said

_BUILDING = (
    f"{BUILDING}|spawn|commission|assemble|train|buy|purchase|put (up|down|)|place|set up|raise|recruit|add|"
    "queue (up|)|~(get|deploy)"
)
_NEW = "new|brand new|fresh|extra|additional|up"
_WAYS = "(via|through|thru|using|across|) (the|my|our|all my|) (jump|) (node|nodes|gate|gates|space|territory|blockade)"
_PASSAGE = (
    f"(safe|free|jump|) (passage|access|permission|transit)|rights|right of way|{_WAYS}|through|thru|(to|) (pass|"
    "cross|use)"
)
_GOODS_ASKED = [goods.value for goods in Goods]


def _sites(plan: Plan, kind: Fleet | Construction | None) -> list[str]:
    board = plan.board
    if kind is Construction.TDA:
        return [region for region in board.map.names if region not in board.holdings]
    yard = (
        FLEETS[kind].yard
        if isinstance(kind, Fleet)
        else Construction.TOWER
        if kind is Construction.CSAA
        else Construction.TDA
    )
    return [region for region in board.regions_of(plan.seat) if board.holdings[region].finished(yard)]


_SITE = REGION.but(
    markers="|on|for", options=lambda plan, said: _sites(plan, said.kind) or [plan.faction.home], leads=True, lists=True
)
_PRODUCTS: dict[str, Fleet | Construction] = {facts.name: kind for kind, facts in FLEETS.items()}
_PRODUCTS |= {facts.name: kind for kind, facts in CONSTRUCTIONS.items()}


class BuildFleet(Order, frozen=True):
    """3.1"""

    kind: Annotated[Fleet, FORCE.but(finds=lambda thing, _: [thing.value if thing.value in FLEETS else Fleet.REGULAR])]
    region: Annotated[str, _SITE]

    repeatable, count = True, 1
    says = Form("Build {count kind} in {region}", _BUILDING, spare=_NEW, terse="~kind region")
    subcommands = (
        Subcommand(
            "build",
            "Build a fleet or a construction",
            (
                Ask("what", "What to build", choices=list(_PRODUCTS)),
                Ask(
                    "region",
                    "Where",
                    suggests=lambda plan, said: [
                        it for it in _sites(plan, _PRODUCTS.get(said.what)) if not plan.rented(it)
                    ],
                ),
            ),
            "Build a {what} in {region}",
        ),
    )

    def cost(self, figures: Figures) -> tuple[int, int]:
        return price(figures, self.kind)

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator[tuple["BuildFleet", ...]]:
        limit = plan.figures.build_limit
        if not 1 <= said.count <= limit:
            most, fewer = ("one fleet", "1") if limit == 1 else (f"up to {limit} fleets", f"1 to {limit}")
            raise Illegal(
                f"A region builds {most} of each type a turn. Order {fewer}, or name a region for each.", "3.1"
            )
        yield (cls(said.kind, said.region),) * said.count

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        for kind, facts in FLEETS.items():
            cash, technetium = price(plan.figures, kind)
            cost = f"{cash} cash" + (f", {technetium} technetium" if technetium else "")
            for region in _sites(plan, kind) if cash <= plan.cash and technetium <= plan.technetium else ():
                yield ("Build", f"{facts.name.capitalize()} ({cost})", f"In {region}"), cls(kind, region)

    def check(self, plan: Plan) -> None:
        facts = FLEETS[self.kind]
        plan.check_yard(self.region, facts.yard, facts.name, "2")
        if plan.orders.count(self) >= (limit := plan.figures.build_limit):
            some, most = (f"a {facts.name}", "one") if limit == 1 else (fleets_text(limit, self.kind), str(limit))
            raise Illegal(f"{self.region} is building {some} already: {most} of each type a turn.", "3.1")

    def apply(self, plan: Plan) -> None:
        plan.builds = {**plan.builds, (self.kind, self.region): self}


class Construct(Order, frozen=True):
    """2.1 and 2.2"""

    kind: Annotated[Construction, CONSTRUCTION.but(leads=True)]
    region: Annotated[str, _SITE]

    says = (
        Form("Build a {kind} in {region}", _BUILDING, spare=_NEW, terse="kind region"),
        Form(
            "Claim {region}",
            "colonize|colonise|annex|settle|lay claim|expand|~(plant (the|our|a) flag|grab|stake (a|our|my) claim|"
            "take possession|incorporate)",
            {"region": _SITE.but(markers="|to|in"), "kind": CONSTRUCTION.but(markers="with", optional=True)},
            {"kind": Construction.TDA},
        ),
    )

    def cost(self, figures: Figures) -> tuple[int, int]:
        return price(figures, self.kind)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        for kind, (name,) in CONSTRUCTIONS.items():
            cost, _ = price(plan.figures, kind)
            for region in _sites(plan, kind) if cost <= plan.cash else ():
                yield ("Build", f"{name} ({cost} cash)", f"In {region}"), cls(kind, region)

    def check(self, plan: Plan) -> None:
        name = CONSTRUCTIONS[self.kind].name
        if self.kind is Construction.TDA:
            return self._check_claim(plan, self.region)
        if plan.own(self.region, "2").has(self.kind):
            raise Illegal(f"{self.region} has a {name} already, finished or begun. A region holds one.", "2.1")
        if self.kind is Construction.CSAA:
            plan.check_yard(self.region, Construction.TOWER, name, "2")
        return plan.check_not_rented(self.region)

    def _check_claim(self, plan: Plan, region: str) -> None:
        board = plan.board
        if (owner := board.owner(region)) is not None:
            whose = "your" if owner == plan.seat else f"{board.name(owner)}'s"
            free = listed((name for name in board.map.names if name not in board.holdings), most=FEW + 1)
            raise Illegal(f"{region} has {whose} TDA already. Unowned regions: {free or 'none'}.", "2.1")
        if plan.claims_need_fleets and not plan.holds(region):
            raise Illegal(f"In this game a TDA needs a fleet of yours in the region. Move one to {region}.", "2.2")

    def apply(self, plan: Plan) -> None:
        plan.builds = {**plan.builds, (self.kind, self.region): self}


def _rentable(plan: Plan, said: Said) -> list[str]:
    return [region for region in plan.board.regions_of(plan.seat) if plan.board.holdings[region].rented != said.out]


class Rent(Order, frozen=True):
    """6.2"""

    region: Annotated[str, REGION.but(options=_rentable, leads=True, lists=True)]
    out: bool

    says = (
        Form(
            "Rent out {region}",
            "rent|lease (out|)|rentout|(let|hire) out|~((up|out|) for (rent|lease)|tenants|sublet|on the (rental|"
            "rent) market|collect rent)",
            fixed={"out": True},
            spare="out",
        ),
        Form(
            "Unrent {region}",
            "un rent|unlease|derent|(stop|cease|quit) (renting|leasing) (out|)|reclaim|end (the|) (rent|lease|"
            "rental)|~(evict|take back|off (the|) (rent|market))",
            fixed={"out": False},
            early=True,
        ),
    )
    subcommands = (
        Subcommand("rent", "Rent out a region: it pays you, and you cannot use it", (Ask("region", "One of yours"),)),
        Subcommand(
            "unrent",
            "Take back a region that you rented out",
            (Ask("region", "One that is rented out", suggests=lambda plan, _: _rentable(plan, Said(out=False))),),
            "Unrent {region}",
        ),
    )

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        for region in plan.board.regions_of(plan.seat):
            rent = cls(region, not plan.board.holdings[region].rented)
            yield ("Rent", str(rent)), rent

    def check(self, plan: Plan) -> None:
        region, holding = self.region, plan.own(self.region, "6.2")
        if region in plan.rents:
            raise Illegal(f"Your draft changes the rent of {region} already. Cancel that order instead.", "6.2")
        if self.out == holding.rented:
            raise Illegal(f"{region} is {'rented out already' if self.out else 'not rented out'}.", "6.2")
        uses = [move for move in plan.moves if move.destination == region]
        uses += [order for order in plan.builds.values() if order.region == region]
        if self.out and uses:
            raise Illegal(f"You cannot use a rented region, and you have ordered “{uses[0]}”.", "6.2")

    def apply(self, plan: Plan) -> None:
        plan.rents |= {self.region}


def _idle(plan: Plan) -> Iterator[Rent]:
    """A region with only a TDA earns nothing, so its owner loses only the use of it."""
    needed = {getattr(order, field, None) for order in plan.later for field in ("destination", "region")}
    for region in plan.board.regions_of(plan.seat):
        holding = plan.board.holdings[region]
        if not (holding.works or holding.rented or region in needed):
            yield Rent(region, True)


CHORES = (
    chore(
        "Rent out everything idle",
        "(rent|lease) (out|) ((everything|anything|whatever) (that is|that 's|is|) idle|(all (of|)|every|) (my|the|) "
        "idle (region|regions|systems)|all idle) (out|)|~(rent|lease) (out|) (everything|all (my|)|my) (unused|empty|"
        "spare) (regions|)",
        Rent,
        _idle,
        "No region of yours is idle: each is rented out, has a tower or a CSAA, or is needed by an order or a plan.",
    ),
    chore(
        "Build a regular fleet at every tower",
        "build (a|1|one|) (regular|) (fleet|fleets) (everywhere (i can|possible|)|wherever (i can|possible)|"
        "(at|in) ((every|each) (mining|) tower|all (my|) (mining|) towers))",
        BuildFleet,
        lambda plan: [BuildFleet(Fleet.REGULAR, region) for region in _sites(plan, Fleet.REGULAR)],
        "No tower of yours can build another regular fleet, or you cannot pay for one.",
    ),
)

_HELD = GOODS.but(most=lambda plan, said: plan.held(said.goods), lists=True)


class Sell(Order, frozen=True):
    """6.3: a sale's cash can be spent in the same turn."""

    count: int

    repeatable, goods = True, Goods.TECHNETIUM
    says = Form(
        "Sell {count goods}",
        "sell off|convert|liquidate|dump|sale|~(offload|flog|cash out|sold|unload|(cash|cashing) in (my|our|some)|"
        "trade in|hawk|auction|"
        "pawn|peddle|monetize|part with|turn into cash)",
        {
            "goods": _HELD.but(options=lambda *_: [Goods.TECHNETIUM]),
            "price": GOODS.but(markers="for|to", optional=True),
        },
        spare="(on|to|at|in) (the|) (open|) market",
        early=True,
    )
    subcommands = (
        Subcommand(
            "sell",
            "Sell technetium for cash",
            (Ask("amount", "How much technetium", bounds=MOST),),
            "Sell {amount} technetium",
        ),
    )

    def cost(self, figures: Figures) -> tuple[int, int]:
        return -self.count * figures.technetium_price, self.count

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Sell"]:
        if said.goods is Goods.CASH:
            raise Unreadable("The market buys technetium, as in “Sell 2 technetium”.")
        pays = plan.figures.technetium_price * said.count
        if (asked := said.things.get("price")) and asked.count not in (None, pays):
            raise Illegal(f"The market pays {pays} cash for that. For other terms, trade.", "6.3")
        yield cls(said.count)

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        for count in amounts(plan.technetium):
            yield ("Sell", f"{count} technetium for {count * plan.figures.technetium_price} cash"), cls(count)

    def check(self, plan: Plan) -> None:
        check_counts(self.count)


class Passage(Order, frozen=True):
    """3.4"""

    change: Literal["grant", "revoke"]
    faction: Annotated[str, FACTION.but(markers="|to|for", lists=True)]
    region: Annotated[
        str | None,
        REGION.but(
            markers="|through|on|for",
            options=lambda plan, _: sorted(end for node in plan.board.map.nodes for end in node),
        ),
    ] = None
    """Either end of one jump node; None for all of them."""

    says = (
        Form(
            "Grant passage to {faction}[ at {region}]",
            "grant|(is|are) allowed|allow|permit|let|give|open|authorize|authorise|(may|can) (pass|use|cross)|~(may|"
            "can|free|welcome|clear|cleared|whitelist|invite|extend)",
            fixed={"change": "grant"},
            needs=_PASSAGE,
            terse="~faction",
        ),
        Form(
            "Revoke passage from {faction}[ at {region}]",
            "revoke|rescind|deny|withdraw|block|close|(may|can) no longer|~(no (more|longer)|shut|cut off|(pull|"
            "cancel|end|yank|strip|suspend|remove|terminate|pulling) (their|his|her|the|) (passage|access|permission|"
            "rights)|(doesn't|don't|does not|do not|no longer) (get|gets) to (use|pass|cross)|(can't|cannot|"
            "may not) (use|pass|cross)|lock out|bar|ban|banned|barred|no longer (welcome|allowed)|not welcome)",
            fixed={"change": "revoke"},
            spare=_PASSAGE,
        ),
    )
    subcommands = (
        Subcommand(
            "passage",
            "Let a faction through the jump nodes that your fleets close, or stop doing so",
            (
                Ask("change", "Grant or revoke", choices=("grant", "revoke")),
                Ask("faction", "For whom"),
                Ask("region", "One end of a jump node; all unless set", default=""),
            ),
            lambda said: str(Passage(said.change, said.faction, said.region)),
        ),
    )

    @classmethod
    def offers(cls, plan: Plan) -> Iterator[Offer]:
        for rival in plan.rivals():
            granted = plan.faction.passage.get(plan.board.seat_of(rival) or 0, ())
            if len(granted) < len(plan.board.map.nodes):
                yield ("Diplomacy", rival, "Grant passage"), cls("grant", rival)
            if granted:
                yield ("Diplomacy", rival, "Revoke passage"), cls("revoke", rival)
            for deal in (*Give.to(rival, plan), *Trade.to(rival, plan)):
                yield ("Diplomacy", rival, re.sub(f" (to|with) {re.escape(rival)}$", "", str(deal))), deal

    def check(self, plan: Plan) -> None:
        plan.rival(self.faction, "give passage to")
        if not plan.board.map.nodes:
            raise Illegal("This map has no jump nodes, so nobody needs passage.", "3.4")
        if self.region and not plan.board.map.node_at(self.region):
            nodes = listed(("–".join(node) for node in plan.board.map.nodes), most=8)
            raise Illegal(f"{self.region} has no jump node. They are {nodes}.", "3.4")


class _Deal(Order, frozen=True):
    """6.4"""

    count: int
    goods: Annotated[Goods, _HELD]

    repeatable = True

    def cost(self, figures: Figures) -> tuple[int, int]:
        return (self.count, 0) if self.goods is Goods.CASH else (0, self.count)

    @classmethod
    def offers(cls, plan: Plan) -> tuple[()]:
        return ()  # They stand beside passage, in each rival's menu.


class Give(_Deal, frozen=True):
    faction: Annotated[str, FACTION.but(markers="|on", lists=True)]

    says = Form("Give {count goods} to {faction}", GIVING, terse="goods faction")
    subcommands = (
        Subcommand(
            "give",
            "Give cash or technetium to another faction",
            (
                Ask("amount", "How much", "count", bounds=MOST),
                Ask("goods", "Of what", choices=_GOODS_ASKED),
                Ask("faction", "To whom"),
            ),
        ),
    )

    @classmethod
    def to(cls, rival: str, plan: Plan) -> Iterator["Give"]:
        for goods, steps in ((Goods.CASH, (5, 10, 25)), (Goods.TECHNETIUM, (1, 2))):
            yield from (cls(count, goods, rival) for count in amounts(plan.held(goods), steps))

    def unlikeliness(self, plan: Plan) -> int:
        return self.goods is Goods.TECHNETIUM

    def check(self, plan: Plan) -> None:
        check_counts(self.count)
        plan.rival(self.faction, "deal with")


class Trade(_Deal, frozen=True):
    return_count: int
    return_goods: Annotated[Goods, GOODS.but(markers="for", foreign=True)]
    faction: Annotated[str, FACTION.but(markers="|to")]

    says = (
        Form(
            "Trade {count goods} for {return_count return_goods} with {faction}",
            "swap|exchange|offer|barter|sell|give|pay|(offer|propose|make) a (trade|deal)|~deal",
            {"goods": _HELD.but(lists=False)},
            terse="~goods return_goods faction",
        ),
        Form(
            "Buy {return_count return_goods} from {faction} for {count goods}",
            "purchase|~get",
            {"return_goods": GOODS, "goods": _HELD.but(markers="with")},
        ),
    )
    subcommands = (
        Subcommand(
            "trade",
            "Trade cash for technetium or the reverse; both factions must order the same terms",
            (
                Ask("amount", "How much you give", bounds=MOST),
                Ask("goods", "What you give", choices=_GOODS_ASKED),
                Ask("receive", "How much of the other you get", bounds=MOST),
                Ask("faction", "With whom"),
            ),
            lambda said: said.written("Trade {amount} {goods} for {receive} with {faction}"),
        ),
    )

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Trade"]:
        if not {"goods", "return_goods"} <= said.things.keys():
            raise Illegal(
                "Deal with a player, and give both amounts: “Trade 10 cash for 2 technetium with The Swarm”.",
                "6.3",
            )
        yield cls(said.count, said.goods, said.return_count, said.return_goods, said.faction)

    @classmethod
    def to(cls, rival: str, plan: Plan) -> Iterator["Trade"]:
        market = plan.figures.technetium_price or 1
        for cash in (market, 2 * market):
            yield cls(cash, Goods.CASH, 1, Goods.TECHNETIUM, rival)
            yield cls(1, Goods.TECHNETIUM, cash, Goods.CASH, rival)

    def check(self, plan: Plan) -> None:
        check_counts(self.count, self.return_count)
        plan.rival(self.faction, "deal with")
        if self.goods == self.return_goods:
            raise Illegal("A trade is cash for technetium, or technetium for cash.", "6.4")
