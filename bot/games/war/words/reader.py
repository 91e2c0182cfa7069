"""Reads a nation's orders."""

from collections.abc import Sequence
from functools import lru_cache

from bot.engine.errors import Illegal
from bot.engine.reading.reader import Reader
from bot.engine.reading.scanner import scan
from bot.engine.reading.vocabulary import Vocabulary
from bot.engine.reading.words import Role, Sense
from bot.engine.receipts import Receipt, Refused
from bot.games.war.content.kinds import UnitTable
from bot.games.war.orders import Auto, Command, DeployRest, Fight, LineUp, Order
from bot.games.war.plans import RoundPlan, plan_for
from bot.games.war.state import Stage, View, army_name
from bot.games.war.words import labels, rosters
from bot.games.war.words.grammar import grammar
from bot.games.war.words.nouns import AREA, ARMY, KIND, NATION, UNIT, kinds
from bot.language.normalise import normalise


def read(view: View, draft: Sequence[Order], text: str) -> Receipt[Order]:
    board, empty = view.board, plan_for(view)
    try:
        empty.check_awaited()
    except Illegal as refusal:
        return Receipt(list(draft), refused=[Refused(text, refusal.reason)] if text.strip() else [])
    me = Sense(NATION, empty.nation.colour)
    language = grammar(board.table, board.map, board.stage)
    armies = [contingent.number for contingent in board.armies(empty.seat)]
    if isinstance(empty, RoundPlan):
        units = [unit for _, unit in empty.units()]
        empty.singled_out = labels.names_a_unit(text, units)
        text = labels.spelled_out(text, language, UNIT, [unit.number for unit in units])
    elif board.stage is Stage.TURN:
        empty.singled_out = labels.names_an_army(text, armies)
        text = labels.spelled_out(text, language, ARMY, armies)
    text, asides, unread = rosters.folded(text, language, armies)
    receipt = Reader[Order](language, empty.copy, me, board.turn, _settles).read(draft, text)
    receipt.ignored[:0] = asides
    receipt.doubts += unread
    if receipt.refused and empty.automatic and not any(isinstance(order, Command) for order in receipt.draft):
        receipt.notes.append(f"The bot is fighting for you. To give orders, say “{Command(empty.automatic[0].area)}”.")
    return receipt


def _settles(order: Order) -> object:
    match order:
        case Fight(area) | DeployRest(area) | Auto(area) | Command(area):
            return type(order), area
    return LineUp if isinstance(order, LineUp) else None


def find_kind(table: UnitTable, text: str) -> str:
    """The name of the kind that was typed, with an order's slang and typos. Anything else is returned as it is."""
    words = scan(normalise(text).text, _kinds(table))
    match [word.value for word in words if word.role is not Role.ARTICLE]:
        case [(Sense(kind, value),)] if kind == KIND:
            return str(value)
    return text.strip()


@lru_cache(maxsize=8)
def _kinds(table: UnitTable) -> Vocabulary:
    vocabulary = Vocabulary(kinds(table))
    vocabulary.finish()
    return vocabulary


def find_place(view: View, text: str, places: Sequence[str]) -> str:
    """What a picture calls the thing that was typed, in any of the ways that an order could name it."""
    if known := next((place for place in places if place.casefold() == text.strip().casefold()), None):
        return known
    words = scan(normalise(text).text, grammar(view.board.table, view.board.map, view.board.stage).vocabulary)
    nouns = [word.value for word in words if word.role is not Role.ARTICLE and word.role is not Role.FILLER]
    match nouns:
        case [(Sense(kind, (int(number),)),)] if kind in (ARMY, UNIT):
            return army_name(number) if kind == ARMY else f"Unit {number}"
        case [(Sense(kind, value),)] if kind in (AREA, KIND):
            return f"Area {value}" if kind == AREA else str(value)
    return text.strip()
