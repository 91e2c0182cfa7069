"""The nouns that orders and a GM's edits share: cells and facings."""

from bot.boards.hexes import Facing, Hex
from bot.engine.errors import Illegal
from bot.engine.reading.grammar import Clause
from bot.engine.reading.vocabulary import Noun, Pattern
from bot.engine.reading.words import Role, Sense

SHIP, CELL, FACING = "ship", "cell", "facing"
UP = "up"
"""North, except that to “move up” may be to advance."""

CELLS = Pattern(r"[a-z][0-9]{1,3}", lambda text: [Sense(CELL, Hex.named(text))])
FACINGS = [
    *(
        Noun(FACING, facing, f"{'|'.join(facing.word.replace('-', gap) for gap in (' ', ''))}|{short}")
        for facing, short in zip(Facing, ("n|northward", "ne", "se", "s|southward|down", "sw", "nw"), strict=True)
    ),
    *(Noun(FACING, side, side) for side in ("east", "west", UP)),
]
FACING_MARKER = (Role.MARKER, "facing", "facing|pointing|heading|looking|{to|so it} {face|faces|point|points}")


def facing_in(clause: Clause) -> Facing | None:
    value = clause.value(FACING)
    if value == UP:
        return Facing.NORTH
    if isinstance(value, str):
        raise Illegal(f"A hex has no {value} side. Say north-{value} or south-{value}.", "1.2")
    return None if value is None else Facing(value)
