"""The statblocks of a phase's post, which a phone has to scroll past. `/statblock` has them in full."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.engine.contract import Statblock
from bot.engine.prose import listed
from bot.games.war.state import Stage, State

LONGEST = 2000
"""Characters in all the blocks: about two screens."""
_STANDING = ("Player", "Allies", "Out of the war", "Cities", "Fighting strength", "Armistice")


def shortened(board: State, blocks: Sequence[Statblock]) -> list[Statblock]:
    """The fullest form that is short enough: everything, or the standing and who is fighting, or the standing."""
    fighting = [_cut(board, block, _in_battle(board, block.seat)) for block in blocks]
    for form in (list(blocks), fighting):
        if sum(len(label) + len(text) for block in form for label, text in block.lines) <= LONGEST:
            return form
    return [_cut(board, block) for block in blocks]


def _in_battle(board: State, seat: int) -> list[str]:
    """The labels of its units, or before they are deployed, of the contingents that they come from."""
    if board.stage is Stage.ROUND:
        units = [(battle, unit) for battle in board.battles for unit in battle.units if unit.seat == seat]
        return [f"Unit {unit.number} on {unit.place.number} in {battle.area}" for battle, unit in units]
    return [f"{one.name} in {one.area}" for one in board.armies(seat) if board.battle_in(one.area)]


def _cut(board: State, block: Statblock, kept: Collection[str] = ()) -> Statblock:
    lines = [(label, text) for label, text in block.lines if label in _STANDING or label in kept]
    areas = listed(str(area) for area in sorted(one.area for one in board.armies(block.seat)))
    lines.append(("Contingents", f"{f'in {areas}' if areas else 'none'} (more in /statblock)"))
    return replace(block, lines=tuple(lines))
