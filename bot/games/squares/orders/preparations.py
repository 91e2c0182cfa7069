"""The orders of the set-up: the squad, the edge and the line-up (1.1, 1.2)."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from bot.boards.squares import Cell, Way
from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.orders import Ask, Subcommand
from bot.engine.prose import listed
from bot.games.squares.content.board import name_of
from bot.games.squares.content.kinds import so_many
from bot.games.squares.orders.plan import Account, Order, Plan
from bot.games.squares.orders.words import ANY, CELL, COMPASS, FACING, label_in
from bot.games.squares.rules.muster import Muster
from bot.games.squares.state import Stage
from bot.language.forms import Form, Said, Slot
from bot.language.vocabulary import Noun
from bot.language.words import ALL, Share, Thing

QUICK_START = "Quick start"
_EACH = "*"
ONE_OF_EACH = Noun("kind", _EACH, "~((one|1) of (each|every|everything|all) (kind|type|unit|ship|fleet|))")
_CHOOSING = "choose|take|select|go with|give me|gimme|~(want|like|have|grab|get|claim|prefer|go for|opt for|use|call)"
_PICKING = (
    f"{_CHOOSING}|recruit|buy|bring|add|(squad|team|army) is|"
    "~(summon|muster|field|hire|enlist|draft|run|roll with|commission|squad|team|army|roster|lineup|fill)"
)
_STARTING = f"{_CHOOSING}|pick|deploy|start|~(come|begin|enter|put me)"
_PLACING = (
    "place|put|position|set up|line up|station|~(dep|drop|park|stick|start|stand|go|set|post|plant|anchor|take up)"
)
_AUTOMATICALLY = "automatically|automatic|auto|for me|~(random|randomly|whatever|anywhere|wherever|however you like)"
_THE_REST = "((the|) rest|everything|~(the others|(everyone|everything) else))"


class Pick(Order, frozen=True):
    kinds: Annotated[
        tuple[tuple[int, str], ...],
        Slot(
            "kind",
            "|with|of",
            options=lambda plan, _: [ANY],
            shows=lambda kinds: listed(so_many(count, name) for count, name in kinds),
            many=True,
        ),
    ]

    says = Form("Pick {kinds}", _PICKING, terse="kinds")
    subcommands = (
        Subcommand(
            "pick",
            "Add to your squad",
            (
                Ask(
                    "kind",
                    "One of the roster",
                    suggests=lambda plan, _: [kind.name for kind in plan.state.roster(plan.seat).kinds],
                ),
                Ask("count", "How many; 1 unless set", default=1, bounds=(1, 8)),
            ),
            "Pick {count} {kind}",
        ),
    )

    @classmethod
    def in_season(cls, plan: Plan) -> None:
        plan.check_stage(Stage.PICK)

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Pick"]:
        muster, roster = plan.muster, plan.state.roster(plan.seat)
        if not said.kinds or any(thing.value == ANY for thing in said.kinds):
            raise Unreadable(f"Name each kind. You can pick {listed((it.name for it in roster.kinds), 'or', most=12)}.")
        kinds: list[tuple[int, str]] = []
        for thing in said.kinds:
            if thing.value == _EACH:
                ready_made = Counter(kind.name for kind in muster.filled().squad()[len(muster.picks) :])
                kinds += [(count, name) for name, count in ready_made.items()]
                continue
            kind = roster.called(thing.value)
            name = kind.name if kind else thing.value.title()
            if thing.count is None and kinds and said.kinds[0].article == "each":
                count = kinds[0][0]
            elif isinstance(thing.count, Share) and not thing.count.rest and thing.count != ALL:
                whole = kinds[-1][0] if thing.count.relative and kinds else muster.places
                count, said.guessed = thing.amount(whole), True
            elif isinstance(thing.count, Share) or (thing.count is None and thing.plural):
                counts = range(muster.places, 1, -1)
                count, said.guessed = next((it for it in counts if plan.allows(cls((*kinds, (it, name))))), 1), True
            else:
                count = thing.amount(1)
            if count < 1:
                raise Ambiguous(f"Say how many of {thing.value.title()} you want, from 1 up.")
            kinds.append((count, name))
        yield from [cls(tuple(kinds))] if kinds else ()

    def carried_out(self, account: Muster) -> Muster:
        return account.picking(self.kinds)


class Automatic(Order, frozen=True):
    """1.1: leaves the rest of the squad, the rest of the set-up, or both, to the bot."""

    squad: bool
    line_up: bool

    says = (
        Form(
            QUICK_START,
            "quickstart|~(qs|(give me|gimme|take|use|do|pick) (a|the|) (quick start|quickstart))",
            fixed={"squad": True, "line_up": True},
        ),
        Form(
            "Deploy automatically",
            f"(deploy|place|line up|set up) ({_THE_REST}|) ({_AUTOMATICALLY})|"
            f"(auto (deploy|place)|autodeploy) ({_THE_REST}|)|~(default (positions|line up|lineup|deployment))",
            fixed={"squad": False, "line_up": True},
        ),
        Form(
            "Pick automatically",
            f"auto pick|autopick|(pick|choose|fill) ({_THE_REST}|a squad|my squad|something|) ({_AUTOMATICALLY})|"
            "(pick a|use the|~) (ready made|readymade|premade|default|standard) (squad|team)|"
            "~(surprise me|you (pick|choose)|autofill|auto fill|random (squad|team))",
            fixed={"squad": True, "line_up": False},
        ),
        Form(
            "Auto",
            f"{_AUTOMATICALLY}|auto {_THE_REST}",
            fixed={"squad": False, "line_up": True, "bare": True},
            spare="deploy|place|line up|set up",
        ),
    )
    subcommands = (
        Subcommand(
            "quickstart",
            "Take a ready-made squad, and leave the rest of the set-up to the bot",
            writes=f"{QUICK_START}. Done",
        ),
    )

    @classmethod
    def in_season(cls, plan: Plan) -> None:
        plan.check_stage(Stage.PICK, Stage.EDGE, Stage.DEPLOY)

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Automatic"]:
        stage = plan.state.stage
        said.guessed |= bool(said.bare and (plan.orders or stage is Stage.PICK))  # "2 Tanks for me"
        if not said.line_up and stage is Stage.EDGE:  # "Pick for me" then speaks of the edge.
            yield cls(squad=False, line_up=True)
        else:
            yield cls(said.squad, said.line_up)

    def after(self, plan: Plan) -> Account:
        if not self.line_up:
            plan.check_stage(Stage.PICK)
        return super().after(plan)

    def carried_out(self, account: Muster) -> Muster:
        account = account.filled() if self.squad else account
        return account.left_to_the_bot() if self.line_up else account


class Edge(Order, frozen=True):
    edge: Annotated[Way, FACING.but(markers="|on|in|from|to|with|for")]

    says = Form(
        "Take the {edge} edge", f"{_CHOOSING}|pick|deploy|start|~(come|begin|enter|put me)", spare="side", terse="edge"
    )
    subcommands = (
        Subcommand(
            "edge",
            "Choose the edge to deploy on, if you go second",
            (Ask("edge", "Your opponent gets the one opposite", choices=list(COMPASS)),),
        ),
    )

    @classmethod
    def in_season(cls, plan: Plan) -> None:
        plan.check_stage(Stage.EDGE)

    def carried_out(self, account: Muster) -> Muster:
        return account.taking(self.edge)


def _recruits(thing: Thing, plan: Plan) -> list[str]:
    if thing.kind == "label":
        return [thing.value]
    waiting = plan.muster.waiting
    if labels := [it.label for it in waiting if thing.value in (ANY, it.kind.name.casefold())]:
        return labels
    left = listed(map(str, waiting)) or "nothing"
    raise Illegal(f"You have no {thing.value.title() or plan.state.noun} left to deploy. You have {left}.", "1.2")


def _berths(plan: Plan, said: Said) -> list[str]:
    muster, typed = plan.muster, label_in(said.unit or "").upper()
    named = [it for it in muster.waiting if typed in ("", it.label, it.kind.name.upper())]
    return [name_of(berth.cell) for it in named[:1] for berth in muster.berths(it, muster.edge.opposite)]


_RECRUIT = Slot(
    "label|kind",
    finds=_recruits,
    options=lambda plan, _: [it.label for it in plan.muster.waiting],
    asks="You have nothing left to deploy.",
    leads=True,
    narrows=True,
)


class Deploy(Order, frozen=True):
    unit: Annotated[str, _RECRUIT]
    cell: Annotated[Cell, CELL.but(lists=True)]
    facing: Annotated[Way, FACING.but(optional=True)]

    says = (
        Form("Deploy {unit} at {cell} facing {facing}", _PLACING, terse="unit cell"),
        Form("Face {facing}", "point", rides=True),
    )
    subcommands = (
        Subcommand(
            "deploy",
            "Place one of your squad, or with no options let the bot place the rest",
            (
                Ask("unit", "Which one", default="", suggests=lambda plan, _: map(str, plan.muster.waiting)),
                Ask("at", "The cell for its front", default="", suggests=_berths),
                Ask("facing", "Towards the enemy unless set", default="", choices=list(COMPASS)),
            ),
            lambda said: (
                Said(said, unit=label_in(said.unit)).written("Deploy[ {unit}][ at {at}][ facing {facing}]")
                if any(said.values())
                else "Deploy automatically"
            ),
        ),
    )

    @classmethod
    def in_season(cls, plan: Plan) -> None:
        plan.check_stage(Stage.DEPLOY)

    @classmethod
    def meant(cls, said: Said, plan: Plan) -> Iterator["Deploy"]:
        muster, cell, named = plan.muster, said.cell, said.things.get("unit")
        facing = muster.edge.opposite if said.facing is None else said.facing
        if recruit := next((it for it in muster.waiting if it.label == said.unit), None):
            # Units of one kind are alike until they are deployed, so the first stands for them all.
            if not named or named.kind == "kind":
                recruit = next(it for it in muster.waiting if it.kind == recruit.kind)
            berths = muster.berths(recruit, facing) if recruit.kind.is_large else []
            if len(covering := [unit.cell for unit in berths if unit.block.holds(cell)]) == 1:
                [cell] = covering  # The player may have named its tail.
        yield cls(recruit.label if recruit else said.unit, cell, facing)

    def carried_out(self, account: Muster) -> Muster:
        return account.deploying(self.unit, self.cell, self.facing)
