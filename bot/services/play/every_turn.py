"""`every turn: …` and `repeat last turn`. The reader finds them; keeping and replaying orders is done here."""

from typing import Any

from bot.engine.prose import counted, quoted
from bot.engine.receipts import Receipt, Refused
from bot.services import limits
from bot.services.play.drafts import report_dropped, store_draft, without
from bot.services.play.phases import last_phase
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from models.tables import DraftRow


async def follow(change: Change, game: Snapshot, seat: int, receipt: Receipt[Any]) -> None:
    """Does what a message says about other turns."""
    if receipt.repeat:
        await _repeat(change, game, seat, receipt)
    if receipt.standing or receipt.stop_standing is not None:
        keep(change, seat, receipt)
    receipt.hold_ready_if_refused()


def fill_drafts(change: Change) -> None:
    """At the opening of a phase."""
    opened = change.snapshot()
    for seat in opened.phase.awaited if opened.outcome is None and not opened.phase.live else ():
        if standing := opened.seats[seat].standing:
            game = change.snapshot()
            receipt = game.rules.read(game.view(seat), [], "\n".join(standing))
            store_draft(change, game, seat, receipt, "every turn")
            if receipt.refused:
                report_dropped(
                    change, game, seat, [Refused(f"Every turn: {text}", why) for text, why in receipt.refused]
                )


async def _repeat(change: Change, game: Snapshot, seat: int, receipt: Receipt[Any]) -> None:
    """From the latest phase that awaited this seat, which in an alternating game is not the one just before."""
    phase = await last_phase(change, lambda phase: seat in phase.awaited)
    row = await change.session.get(DraftRow, (phase.id, seat)) if phase else None
    last = game.rules.decode_orders(row.orders) if row else []
    if not last:
        receipt.refused.append(Refused("repeat last turn", "You gave no orders last turn."))
    elif missing := without(last, receipt.draft):  # Standing orders may have put some there already.
        again = game.rules.read(game.view(seat), receipt.draft, "\n".join(map(game.rules.sentence, missing)))
        receipt.draft = again.draft
        receipt.accepted += again.accepted
        receipt.refused += again.refused
    else:
        receipt.notes.append("All of last turn's orders are in your draft already.")


def keep(change: Change, seat: int, receipt: Receipt[Any]) -> None:
    before, numbers = change.seat(seat).standing, receipt.stop_standing
    kept = list(before)
    if numbers is not None:
        if before and all(1 <= number <= len(before) for number in numbers):
            kept = [line for place, line in enumerate(before, 1) if numbers and place not in numbers]
            stopped = counted(len(before) - len(kept), "standing order")
            receipt.notes.append(f"Stopped {stopped}. What is in this turn's draft stays until you cancel it.")
        else:
            receipt.refused.append(Refused("cancel every turn", f"You have {counted(len(before), 'standing order')}."))
    for line in receipt.standing:
        if len(kept) < limits.STANDING_ORDERS:
            kept.append(line)
            receipt.notes.append(f"{quoted(line)} will be added every turn. “cancel every turn” stops that.")
        else:
            reason = f"A seat has at most {limits.STANDING_ORDERS} standing orders, so this is for this turn only."
            receipt.refused.append(Refused(line, reason))
    store(change, seat, kept)


def store(change: Change, seat: int, orders: list[str]) -> None:
    if orders != change.seat(seat).standing:
        change.seat(seat).standing = orders
        change.journal("standing", seat=seat, orders=orders)
