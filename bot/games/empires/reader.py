"""Reads a faction's orders."""

from collections.abc import Sequence

from bot.engine.errors import Ambiguous, Unreadable
from bot.engine.prose import listed, quoted
from bot.engine.reading.normalise import normalise
from bot.engine.reading.reader import Reader
from bot.engine.reading.scanner import scan
from bot.engine.reading.words import Role, Sense
from bot.engine.receipts import Receipt
from bot.games.empires.grammar import FACTION, REGION, grammar
from bot.games.empires.meanings import CORE, HOME
from bot.games.empires.orders import Order
from bot.games.empires.plan import Plan
from bot.games.empires.state import View


def read(view: View, draft: Sequence[Order], text: str) -> Receipt[Order]:
    empty = Plan(view)
    me = Sense(FACTION, empty.faction.name)
    return Reader[Order](grammar(view.board.map), empty.copy, me, view.board.turn).read(draft, text)


def find_region(view: View, text: str) -> str:
    """The region that a name, short or mistyped, stands for."""
    board = view.board
    vocabulary = grammar(board.map).vocabulary
    words = [word for word in scan(normalise(text).text, vocabulary) if word.role not in (Role.ARTICLE, Role.FILLER)]
    senses = words[0].value if len(words) == 1 and words[0].role is Role.NOUN else ()
    special = {CORE: board.map.core, HOME: board.factions[view.seat].home if view.seat else None}
    names = [name for sense in senses if sense.kind == REGION and (name := special.get(sense.value, sense.value))]
    if len(set(names)) > 1:
        raise Ambiguous(f"{quoted(text)} could be {listed(names, 'or')}.")
    if not names:
        near = vocabulary.nearest_name(text)
        hint = f"Did you mean {near}?" if near in board.map.names else "The map shows their names."
        raise Unreadable(f"There is no region {quoted(text)}. {hint}")
    return str(names[0])
