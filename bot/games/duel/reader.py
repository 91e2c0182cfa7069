"""Reads a side's orders."""

from collections.abc import Sequence

from bot.engine.reading.reader import Reader
from bot.engine.receipts import Receipt
from bot.games.duel.grammar import grammar
from bot.games.duel.orders import Order
from bot.games.duel.plan import Plan
from bot.games.duel.state import View


def read(view: View, draft: Sequence[Order], text: str) -> Receipt[Order]:
    return Reader[Order](grammar(view.seat or view.board.mover), Plan(view).copy, turn=view.board.turn).read(
        draft, text
    )
