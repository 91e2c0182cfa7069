"""Formations: who belongs, and how they move and turn together (3.7, 3.8)."""

from collections.abc import Sequence

from bot.boards.squares import Way, along, step
from bot.games.squares.content.kinds import Flank
from bot.games.squares.rules.movement import closed_to, turns
from bot.games.squares.state import State, Unit


def formation(state: State, unit: Unit) -> list[Unit]:
    """3.7: the fleet, and the friends that face its way and touch it edge to edge, in any chain."""
    members = [unit]
    others = [it for it in state.units_of(unit.seat) if it.facing is unit.facing and it.label != unit.label]
    for member in members if unit.kind.is_fleet else ():
        block = member.block
        joined = [other for other in others if block.gap(other.block) == 1]
        members += joined
        others = [other for other in others if other not in joined]
    return members


def moved_together(state: State, members: Sequence[Unit], way: Way, distance: int) -> list[Unit]:
    """3.8: each goes as far as its own move and the room allow. Returns those that moved."""
    moved = []
    # The foremost goes first, so that the others can follow into the cells that it leaves.
    for member in sorted(members, key=lambda member: -along(member.block.corner(way), way)):
        closed, after = closed_to(state, member), member
        for _ in range(min(distance, member.towards(way).move)):
            further = after.at(step(after.cell, way))
            if not further.body or further.body & closed:
                break
            after = further
        if after is not member:
            moved.append(after)
            state = state.with_unit(after)
    return moved


def turned_together(state: State, members: Sequence[Unit], towards: Flank) -> list[Unit]:
    """3.8: each turns on the spot, on the first of its cells that leaves it room. Returns those that turned."""
    turned: list[Unit] = []
    waiting = list(members)
    while True:  # one that turns may make room for another
        options = ((it, after) for it in waiting for flank, _, after in turns(state, it) if flank is towards)
        if (found := next(options, None)) is None:
            return turned
        waiting.remove(found[0])
        turned.append(found[1])
        state = state.with_unit(found[1])
