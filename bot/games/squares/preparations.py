"""Every order that a clause of the set-up could mean."""

from collections.abc import Iterator

from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.prose import listed
from bot.engine.reading.grammar import Clause
from bot.games.squares.muster import NOW, Muster
from bot.games.squares.naming import cell_in, is_kind, way_in
from bot.games.squares.orders import Automatic, Deploy, Edge, Pick
from bot.games.squares.plan import Account, Plan
from bot.games.squares.state import Stage
from bot.games.squares.words import ANY, LABEL, READY_MADE


def _muster(plan: Plan[Account], stage: Stage) -> Muster:
    if not isinstance(plan.now, Muster) or plan.now.state.stage is not stage:
        raise Illegal(NOW[plan.now.state.stage], "1.1")
    return plan.now


def pick(clause: Clause, plan: Plan[Account]) -> Iterator[Pick]:
    muster = _muster(plan, Stage.PICK)
    roster, kinds = muster.state.roster(muster.seat), []
    for item in clause.items:
        if item.value == ANY:
            raise Unreadable(f"Name each kind. You can pick {listed((it.name for it in roster.kinds), 'or', most=12)}.")
        if (item.count is None and item.plural) or (item.count is not None and item.count < 1):
            raise Ambiguous(f"Say how many of {item.value.title()} you want, from 1 up.")
        kind = roster.called(item.value)
        kinds.append((item.count or 1, kind.name if kind else item.value.title()))
    if kinds:
        yield Pick(tuple(kinds))


def automatic(clause: Clause, plan: Plan[Account]) -> Iterator[Automatic]:
    if clause.shape == "quick start":
        yield Automatic(squad=True, line_up=True)
    elif "how" in clause.slots:
        of_the_squad = clause.shape == "pick automatically" or clause.value("how") == READY_MADE
        picking = of_the_squad and plan.now.state.stage is not Stage.EDGE
        yield Automatic(squad=picking, line_up=not picking)


def edge(clause: Clause, plan: Plan[Account]) -> Iterator[Edge]:
    _muster(plan, Stage.EDGE)
    if (way := way_in(clause, "edge")) is not None:
        yield Edge(way)


def deploy(clause: Clause, plan: Plan[Account]) -> Iterator[Deploy]:
    muster = _muster(plan, Stage.DEPLOY)
    names = [clause.slots[slot] for slot in ("unit", "label") if slot in clause.slots]
    if any(it.count not in (None, 1, clause.spread and clause.spread[1]) for it in names):
        raise Ambiguous("Give one cell for each, as in “Deploy 2 Tanks at C2 and D2”.")
    cell, facing = cell_in(clause, "cell"), way_in(clause, "facing")
    if cell is None:
        return
    labels = [it.value for it in names if it.kind == LABEL]
    wanted = [it.value for it in names if it.kind != LABEL]
    fitting = [it for it in muster.waiting if all(is_kind(it.kind, name) for name in wanted)]
    if (not labels and not fitting) or (labels and wanted and labels[0] not in [it.label for it in fitting]):
        left = listed(f"{it.label} {it.kind.name}" for it in muster.waiting) or "nothing"
        raise Illegal(f"You have no {' '.join([*wanted, *labels]).title()} left to deploy. You have {left}.", "1.2")
    clause.assumed = facing is None or not labels
    facing = muster.edge.opposite if facing is None else facing
    # Units of one kind are alike until they are deployed, so the first stands for them all.
    for label in labels[:1] or {it.kind: it.label for it in reversed(fitting)}.values():
        order = Deploy(label, cell, facing)
        recruit = next((it for it in muster.waiting if it.label == label), None)
        berths = muster.berths(recruit, facing) if recruit and recruit.kind.is_large else []
        covering = [unit.cell for unit in berths if unit.block.holds(cell)]
        if len(covering) == 1 and cell not in covering:  # the player named its tail
            order, clause.assumed = Deploy(label, covering[0], facing), True
        yield order
