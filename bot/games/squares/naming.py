"""Which units a clause speaks of: by label, by kind or by cell."""

from collections.abc import Sequence
from typing import Any

from bot.boards.squares import Cell, Way
from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.prose import listed
from bot.engine.reading.grammar import Clause, Filled, Named
from bot.games.squares.board import SIZE, name_of
from bot.games.squares.content.kinds import Kind
from bot.games.squares.formations import formation
from bot.games.squares.muster import NOW
from bot.games.squares.plan import Account, Plan
from bot.games.squares.state import NAMES, Stage, State, Unit
from bot.games.squares.turn import Play
from bot.games.squares.words import ANY, AUTOMATIC, CELL, COMPASS, FORMATION, KIND, LABEL, OUTSIDE, PARTY, SAME


def turn_in(plan: Plan[Account]) -> Play:
    if not isinstance(plan.now, Play):
        raise Illegal(NOW[plan.now.state.stage], "1.1")
    return plan.now


def is_kind(kind: Kind, name: str) -> bool:
    return name in (ANY, kind.name.casefold())


def matches(unit: Unit, sort: str, value: Any) -> bool:
    if sort == CELL:
        return unit.block.holds(value)
    return unit.label == value if sort == LABEL else sort == KIND and is_kind(unit.kind, value)


def is_own(play: Play, it: Filled) -> bool:
    state = play.state
    return it.kind in (CELL, LABEL) and any(matches(unit, it.kind, it.value) for unit in state.units_of(state.active))


def called(name: str, units: Sequence[Unit], whose: str) -> str:
    """The label that an item of a list stands for. It is a label, or the kind of just one of these units."""
    if name[-1].isdigit():
        return name
    labels = [unit.label for unit in units if is_kind(unit.kind, name)]
    if not labels:
        raise Illegal(f"{whose} has no {name.title()}.")
    if len(labels) > 1:
        raise Ambiguous(f"Say which {name.title()}: {listed(labels, 'or')}.")
    return labels[0]


def said(clause: Clause, *slots: str) -> list[Filled]:
    """What a clause says in these slots, each of which names one unit or one cell."""
    found = [clause.slots[slot] for slot in slots if slot in clause.slots]
    for it in found:
        if it.kind == OUTSIDE:
            raise Illegal(f"There is no cell {it.value}. The board runs from A1 to {name_of((SIZE - 1, SIZE - 1))}.")
        if it.kind == KIND and (it.plural or it.count not in (None, 1) or it.article == "each"):
            raise Ambiguous(
                "Name one at a time, by its label, as in “Move T1 forward 2” or “Attack H8 with T1 and T2”."
            )
    return found


def cell_in(clause: Clause, slot: str) -> Cell | None:
    return next((it.value for it in said(clause, slot)), None)


def way_in(clause: Clause, slot: str) -> Way | None:
    if slot in clause.slots and clause.value(slot) not in COMPASS:
        raise Unreadable("Give the direction as north, east, south or west.")
    return COMPASS.get(clause.value(slot))


def words_for(it: Filled) -> str:
    return f"at {name_of(it.value)}" if it.kind == CELL else str(it.value).title()


def actors(clause: Clause, play: Play, names: Sequence[Filled]) -> list[Unit]:
    """The player's units that fit every name. With no name, the one that the sentence spoke of last, or any."""
    state = play.state
    units = state.units_of(state.active)
    if (clause.earlier and not names) or any(it.kind == SAME for it in names):
        if not play.orders:
            raise Ambiguous(f"I cannot tell which {state.noun} you mean. Name it by its label.")
        units, clause.assumed = [play.own(play.orders[-1].unit)], True
    if len({it.value for it in names if it.kind == LABEL}) > 1:
        raise Ambiguous(f"That names several of your {state.noun}s. Give each an order of its own.")
    for it in names:
        if it.kind == LABEL:
            play.own(it.value)
        elif it.kind == CELL and (there := state.unit_at(it.value)):
            play.own(there.label)
    fitting = [unit for unit in units if all(it.kind == SAME or matches(unit, it.kind, it.value) for it in names)]
    if not fitting:
        wanted = " ".join(words_for(it) for it in names if it.value)
        yours = listed(unit.placed for unit in state.units_of(state.active))
        raise Illegal(f"You have no {state.noun + ' ' if wanted.startswith('at ') else ''}{wanted}. You have {yours}.")
    clause.assumed |= not any(it.kind == LABEL for it in names)
    return fitting


def one_of(state: State, names: Sequence[Filled], seat: int | None) -> Unit:
    """For a GM, who may name either side's."""
    units = state.units_of(seat) if seat else state.units
    fitting = [unit for unit in units if all(matches(unit, it.kind, it.value) for it in names)]
    if not names or len(fitting) > 1:
        raise Ambiguous(f"Say which {state.noun}: {listed((unit.placed for unit in fitting), 'or', most=8)}.")
    if not fitting:
        wanted = " ".join(words_for(it) for it in names if it.value)
        raise Illegal(f"{NAMES[seat] + ' has' if seat else 'There is'} no {state.noun} {wanted} on the board.")
    return fitting[0]


def relies(later: Named, earlier: Named, plan: Plan[Account]) -> bool:
    """Whether a clause might mean something else, or be unwanted, without an earlier one."""
    play = plan.now
    if not isinstance(play, Play):
        # The bot would fill the gap with a choice of its own; and in "A and B at C2 and D2", B would get A's cell.
        unplaced = play.state.stage is Stage.DEPLOY and not any(sort == CELL for sort, _ in earlier)
        return unplaced or any(sort == AUTOMATIC for sort, _ in later)
    state = play.state
    first, second = _movers(state, earlier), _movers(state, later)
    if not first or not second or first & second or (SAME, None) in later:
        return True
    if any(sort == FORMATION for sort, _ in later):  # the earlier order may have been meant to change who is in it
        enemies = [unit for unit in state.units if unit.seat != state.active]
        return not any(matches(enemy, sort, value) for sort, value in earlier if sort != KIND for enemy in enemies)
    labelled = any(name == (LABEL, label) for name in later for label in second)
    return not labelled and any(sort == CELL and not _is_enemy(state, cell) for sort, cell in later & earlier)


def _is_enemy(state: State, cell: Cell) -> bool:
    return (unit := state.unit_at(cell)) is not None and unit.seat != state.active


def _movers(state: State, names: Named) -> set[str]:
    """The player's units that a clause may be an order for. A label outranks a kind, and a kind a cell."""
    party = {name for sort, listing in names if sort == PARTY for name in listing}
    if party:
        own = state.units_of(state.active)
        return {unit.label for unit in own if party & {unit.label, unit.kind.name.casefold()}}
    for sort in (LABEL, KIND, CELL):
        values = [value for other, value in names if other == sort]
        units = [it for it in state.units_of(state.active) if any(matches(it, sort, value) for value in values)]
        if units:
            together = any(other == FORMATION for other, _ in names)
            return {member.label for unit in units for member in (formation(state, unit) if together else [unit])}
    return set()
