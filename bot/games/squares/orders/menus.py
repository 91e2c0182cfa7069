"""The legal next orders, as menus: unit, action, place. The likeliest are also one tap, in the first menu."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.boards.squares import Cell, bearing, steps_between
from bot.engine.contract import Choice
from bot.engine.errors import Illegal
from bot.engine.prose import listed, shortened
from bot.games.squares.content.board import FAR, name_of
from bot.games.squares.content.kinds import FRONT_FIRST, HEADINGS, Flank, summary
from bot.games.squares.orders import Order
from bot.games.squares.orders.attacks import Attack, FormationAttack
from bot.games.squares.orders.moves import TURNS, FormationMove, FormationTurn, Move, Turn
from bot.games.squares.orders.plan import drafted
from bot.games.squares.orders.preparations import Automatic, Deploy, Edge, Pick
from bot.games.squares.rules import fire, movement
from bot.games.squares.rules.formations import formation, moved_together, turned_together
from bot.games.squares.rules.muster import Muster
from bot.games.squares.rules.turn import FIRING, TURNING, Play
from bot.games.squares.state import Stage, Unit, View, rival

Entry = tuple[tuple[str, ...], Order]
_LONGEST = 100


def choices(view: View, draft: Sequence[Order]) -> list[Choice]:
    if (account := drafted(view, draft)) is None:
        return []
    entries = _actions(account) if isinstance(account, Play) else _preparations(account)
    return [Choice(tuple(shortened(label, _LONGEST) for label in path), str(order)) for path, order in entries]


def _preparations(muster: Muster) -> Iterator[Entry]:
    state = muster.state
    undecided = not state.player(muster.seat).automatic
    if state.stage is Stage.PICK:
        if undecided and not muster.picks and not muster.fill:
            yield ("Quick start: a ready-made squad and line-up",), Automatic(squad=True, line_up=True)
        for kind in state.roster(muster.seat).kinds:
            if muster.affords(kind, whole_squad=state.settings.spaced):
                yield (f"Pick {kind.name} ({kind.cost} points): {summary(kind)}",), Pick(((1, kind.name),))
        if muster.places and not muster.fill:
            yield ("Pick the rest for me",), Automatic(squad=True, line_up=False)
    elif state.stage is Stage.EDGE and state.player(muster.seat).edge is None:
        yield from (((f"Take the {edge.word} edge",), Edge(edge)) for edge in state.settings.board.ground.edges)
    if undecided and (state.stage is not Stage.DEPLOY or muster.waiting):
        yield ("Deploy automatically",), Automatic(squad=False, line_up=True)
    for recruit in muster.waiting if state.stage is Stage.DEPLOY else ():
        # In Turn Based a facing only says which way a large unit lies.
        for quarters in (2, 1, 3, 0)[: 4 if recruit.kind.is_fleet else 1 + recruit.kind.is_large]:
            facing = muster.edge.turned(quarters)
            for unit in muster.berths(recruit, facing):
                yield (str(unit), f"Facing {facing.word}", name_of(unit.cell)), Deploy(unit.label, unit.cell, facing)


def _actions(play: Play) -> Iterator[Entry]:
    """Units that can fire come first."""
    units = play.state.units_of(play.state.active)
    shots = {unit.label: fire.shots(play.state, unit) if play.can(unit, FIRING) else [] for unit in units}
    yield from _volleys(play, [unit for unit in units if shots[unit.label]])
    for best, *_ in filter(None, shots.values()):
        if best.damage:
            label = f"{best.unit.label} attacks {best.target}: {best.result}"
            yield (label,), Attack(best.unit.label, name_of(best.target.cell))
    for unit in sorted(units, key=lambda unit: not shots[unit.label]):
        attacks = [
            (("Attack", f"{shot.target.placed}: {shot.result}"), Attack(unit.label, name_of(shot.target.cell)))
            for shot in shots[unit.label]
        ]
        for path, order in (*attacks, *_moves(play, unit), *_turns(play, unit), *_in_formation(play, unit)):
            yield (f"{unit.placed}, health {unit.health}", *path), order
    if play.state.turn == 1:
        yield from (entry for unit in units if (entry := _opening(play, unit)))


def _volleys(play: Play, armed: list[Unit]) -> Iterator[Entry]:
    """For each formation and target, the attack of all who can, if that is more than one."""
    seen: set[str] = set()
    for unit in armed:
        if unit.label in seen or len(members := formation(play.state, unit)) < 2:
            continue
        seen.update(member.label for member in members)
        for target in play.state.units_of(rival(play.state.active)):
            order = FormationAttack(unit.label, name_of(target.cell))
            with suppress(Illegal):
                volley = play.after(order).shots[len(play.shots) :]
                if len(volley) > 1 and (damage := sum(shot.damage for shot in volley)):
                    who, end = listed(it.unit.label for it in volley), ", destroys it" * (not volley[-1].health_left)
                    yield (f"{who} attack {target} as one: {damage} damage{end}",), order


def _opening(play: Play, unit: Unit) -> Entry | None:
    """The move that brings a unit nearest to the point."""
    steps = play.state.settings.board.ground.steps_to_point
    moves = [order for _, order in _moves(play, unit) if isinstance(order, Move)]
    best = min(moves, key=lambda move: steps.get(move.to, FAR), default=None)
    if best is None or steps.get(best.to, FAR) >= steps.get(unit.cell, FAR):
        return None
    return (f"Advance {unit} to {name_of(best.to)}{_gains(play, unit.at(best.to))}",), best


def _moves(play: Play, unit: Unit) -> Iterator[Entry]:
    if not play.may_move(unit):
        return
    steps, found = play.state.settings.board.ground.steps_to_point, []
    for cell in movement.destinations(play.state, unit):
        way = bearing(unit.cell, cell)
        if play.can(unit, "" if way is None else way.word):
            gains = _gains(play, unit.at(cell))
            label = name_of(cell) + (f" ({_heading(unit, cell)})" if unit.kind.is_fleet else "") + gains
            found.append((not gains, steps.get(cell, FAR), cell, label))
    yield from ((("Move", label), Move(unit.label, cell)) for *_, cell, label in sorted(found))


def _heading(unit: Unit, cell: Cell) -> str:
    way = bearing(unit.cell, cell)
    assert way is not None
    return f"{HEADINGS[movement.flank_towards(unit, way)]} {steps_between(unit.cell, cell)}"


def _gains(play: Play, unit: Unit) -> str:
    """What a unit would have where it stands: ": on the point, can hit T3"."""
    gains = ["on the point"] * bool(unit.body & play.state.settings.board.ground.point)
    if targets := [shot.target.label for shot in fire.shots(play.state, unit) if shot.damage]:
        gains.append(f"can hit {listed(targets)}")
    return f": {', '.join(gains)}" if gains else ""


def _turns(play: Play, unit: Unit) -> Iterator[Entry]:
    for towards, pivot, after in movement.turns(play.state, unit) if play.can(unit, TURNING) else ():
        on = f" on {name_of(pivot or unit.cell)}" if unit.kind.is_large else ""
        label = f"{TURNS[towards].title()}{on}, to face {after.facing.word}{_gains(play, after)}"
        yield ("Turn", label), Turn(unit.label, towards, pivot)


def _in_formation(play: Play, unit: Unit) -> Iterator[Entry]:
    state = play.state
    if len(members := formation(state, unit)) < 2:
        return
    others = tuple(member.label for member in members[1:])
    for target in state.units_of(rival(state.active)):
        for without, who in (((), "all who can"), (others, f"{unit.label} now, the others at targets of their own")):
            try:
                order = FormationAttack(unit.label, name_of(target.cell), None, without)
                firing = [it for it in members if it.label not in without and play.can(it, FIRING)]
                if any(fire.best_shot(state.settings.board.ground, it, target) for it in firing):
                    damage = sum(shot.damage for shot in play.after(order).shots[len(play.shots) :])
                    yield ("Attack in formation", f"{target.placed}: {who}, {damage} damage"), order
            except Illegal:
                continue
    if play.is_opening or not (able := [member for member in members if member.label not in play.moved]):
        return
    for flank in FRONT_FIRST:
        way, starts = unit.facing.turned(flank), {member.label: member.cell for member in able}
        if play.can(able[0], way.word):
            gone = [steps_between(starts[it.label], it.cell) for it in moved_together(state, able, way, FAR)]
            for distance in range(max(gone, default=0), 0, -1):
                whole = sum(far >= distance for far in gone)
                label = f"{HEADINGS[flank].title()} {distance} ({way.word})"
                label += "" if whole == len(members) else f": {whole} of {len(members)} go that far"
                yield ("Move in formation", label), FormationMove(unit.label, flank, distance)
            if unit in able and unit.cell != (moved_together(state, [unit], way, 1) or [unit])[0].cell:
                yield from _leading(play, unit, flank, others)
    for towards in TURNS if play.can(able[0], TURNING) else ():
        if turned := turned_together(state, able, towards):
            label = f"{TURNS[towards].title()}, to face {turned[0].facing.word}: {listed(it.label for it in turned)}"
            yield ("Turn in formation", label), FormationTurn(unit.label, towards)


def _leading(play: Play, unit: Unit, flank: Flank, others: tuple[str, ...]) -> Iterator[Entry]:
    """3.8: any may sit out. In a menu, one goes, and each of the others may then follow as far as it likes."""
    way = unit.facing.turned(flank)
    (furthest,) = moved_together(play.state, [unit], way, FAR)
    for distance in range(steps_between(unit.cell, furthest.cell), 0, -1):
        label = f"{HEADINGS[flank].title()} {distance} ({way.word})"
        yield (
            ("Lead the formation: the others may follow one by one", label),
            FormationMove(unit.label, flank, distance, others),
        )
