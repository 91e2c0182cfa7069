"""A message in a live phase, where each order takes effect as it is given."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import select

from bot.engine import live
from bot.engine.errors import Refusal
from bot.engine.events import Event, addressed_to
from bot.engine.receipts import Receipt, Refused
from bot.services.delivery.posts import Post, public, reported
from bot.services.play import every_turn, news
from bot.services.play.phases import replace_state
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from models.tables import JournalRow

NO_DRAFT = "Orders take effect at once here, so there is no draft to change."
_ONCE_ONLY = "Orders take effect at once here, so none can be repeated or kept for later rounds."


class _Move(msgspec.Struct):
    seat: int
    sentences: list[str]


def refuse_standing(reading: Receipt[Any]) -> None:
    """Asked before anything is played, so that the answer cannot tell what the orders would have found."""
    if reading.standing:
        raise Refusal(f"{_ONCE_ONLY} Nothing was done: send them without “every turn”.")


def play(change: Change, game: Snapshot, seat: int, text: str) -> live.Played:
    """What the message does. Nothing is stored until `carry_out`."""
    played = live.play(game.rules, game.state, seat, text)
    receipt = played.receipt
    if receipt.repeat:
        receipt.refused.append(Refused("repeat last turn", _ONCE_ONLY))
    if receipt.standing:
        receipt.refused.append(Refused("every turn", _ONCE_ONLY))
        receipt.standing = []
    if receipt.stop_standing is not None:
        every_turn.keep(change, seat, receipt)
    receipt.hold_ready_if_refused()
    return played


async def carry_out(change: Change, game: Snapshot, seat: int, played: live.Played, text: str) -> Sequence[Event]:
    """Returns the events that the seat may know of."""
    rules, phase, (state, receipt, events) = game.rules, change.current_phase, played
    if not receipt.accepted:
        return ()
    if faults := rules.faults(state):
        raise RuntimeError(f"A live order broke {len(faults)} of the game's invariants")
    if phase.start is None:
        phase.start, phase.start_version = phase.state, phase.state_version
    _journal(change, game, seat, receipt, events, text)
    if told := public(events):
        change.post(Post("notice", game.phase.title, events=told))
    for other in change.seats:
        if other.number != seat or game.seat_of(change.caller) != seat:  # A GM's receipt does not reach the player.
            news.keep(other, events)
    await replace_state(change, state)
    return reported(addressed_to(seat, events))


async def given(change: Change, seat: int) -> list[str]:
    """The seat's orders so far in this round."""
    query = select(JournalRow.entry).filter_by(game_id=change.game.id, phase_id=change.game.phase_id, kind="move")
    entries = await change.session.scalars(query.order_by(JournalRow.id))
    moves = (msgspec.json.decode(entry, type=_Move) for entry in entries)
    return [sentence for move in moves if move.seat == seat for sentence in move.sentences]


def _journal(
    change: Change, game: Snapshot, seat: int, receipt: Receipt[Any], events: Sequence[Event], text: str
) -> None:
    """A move is not hashed, since even their number is a secret. What everyone saw of it is, as an entry of its own."""
    change.journal(
        "move",
        seat=seat,
        text=text,
        orders=receipt.accepted,
        sentences=[game.rules.sentence(order) for order in receipt.accepted],
        events=events,
        rules_version=game.rules.rules_version,
    )
    if seen := addressed_to(None, events):
        change.journal("news", events=seen)
