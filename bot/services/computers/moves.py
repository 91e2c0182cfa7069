"""A computer's message, inside a transaction. It is read and journalled like anyone's."""

from collections.abc import Sequence
from typing import Any

from bot.engine.players import MOST_MESSAGES
from bot.engine.receipts import Receipt
from bot.services.errors import log
from bot.services.play import live
from bot.services.play.drafts import store_draft
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change

_MOST_REDRAFTS = 3
"""Under open orders, two computers could otherwise go on answering each other for ever."""


def messages_sent(change: Change, seat: int) -> int:
    return (change.drafts[seat].computer_messages or 0) if seat in change.drafts else 0


def keeps_draft(change: Change, game: Snapshot, seat: int) -> bool:
    """Orders that a person gave are not a stand-in's to change."""
    return bool(game.drafts[seat].orders) and change.drafts[seat].played and not messages_sent(change, seat)


async def send(change: Change, seat: int, sentences: Sequence[str]) -> None:
    game, text = change.snapshot(), "\n".join(sentences)
    change.draft(seat).computer_messages = messages_sent(change, seat) + 1
    if game.phase.live:
        await _play(change, game, seat, text)
    else:
        _draft(change, game, seat, text)


def hold(change: Change, seat: int, fault: str = "") -> None:
    """Says Ready with the draft as it is."""
    game = change.snapshot()
    store_draft(change, game, seat, Receipt(list(game.drafts[seat].orders), ready=True), "")
    if fault:
        line = f"It holds, and the game goes on. Give the bot's host this error id: {fault}"
        change.announce(f"The computer could not decide for {game.sides[seat].name}", [line])


def _draft(change: Change, game: Snapshot, seat: int, text: str) -> None:
    receipt = game.rules.read(game.view(seat), [], text) if text else Receipt([])
    _note_misreadings(game, receipt)
    receipt.ready = True
    store_draft(change, game, seat, receipt, text)
    for other, held in game.seats.items():
        if held.computer and game.drafts[other].ready and messages_sent(change, other) >= _MOST_REDRAFTS:
            change.draft(other).ready = True


async def _play(change: Change, game: Snapshot, seat: int, text: str) -> None:
    """It is done once a message of its own does nothing."""
    played = live.play(change, game, seat, text) if text and messages_sent(change, seat) <= MOST_MESSAGES else None
    if played and played.receipt.accepted:
        await live.carry_out(change, game, seat, played, text)
    else:
        hold(change, seat)


def _note_misreadings(game: Snapshot, receipt: Receipt[Any]) -> None:
    if misread := len(receipt.refused) + len(receipt.ignored or receipt.doubts):
        log.warning("In game %d, %d of a computer's orders were not accepted", game.id, misread)
