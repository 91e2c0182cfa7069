"""A seat's plans: keeping what a message says of them, and filling each new draft from them."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.planner import MOST_PLANS, TOO_MANY, Due
from bot.engine.plans import Planned, When
from bot.engine.prose import counted, quoted
from bot.engine.receipts import Receipt, Refused
from bot.services.delivery.posts import Post
from bot.services.errors import log_fault
from bot.services.play.drafts import store_draft, without
from bot.services.store import journal
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change, read_journal
from bot.services.store.values import Computer
from models.tables import JournalRow

_FILLED = "every turn"
"""The text of the journal's entry for a draft that plans have filled."""


def keep(change: Change, game: Snapshot, seat: int, receipt: Receipt[Any]) -> None:
    """Does what a message says about other turns."""
    kept = _not_cancelled(game.seats[seat].plans, receipt)
    steps = list(map(game.rules.sentence, receipt.draft)) if kept else []
    for plan in [it for it in kept if it.when is When.UNDER_WAY] if game.phase.is_turn and game.may_act(seat) else ():
        if plan.step in without(steps, [it.step for it in receipt.plans]):
            steps.remove(plan.step)
        else:
            kept.remove(plan)
            receipt.notes.append(f"{quoted(plan.step)} was a step of a journey, so that plan has ended.")
    for plan in receipt.plans:
        if len(kept) < MOST_PLANS:
            kept.append(plan)
            receipt.notes.append(f"Plan {len(kept)} {plan.terms}")
        else:
            now = " This is for this turn only." * (plan.when in (When.EVERY_TURN, When.UNDER_WAY))
            receipt.refused.append(Refused(str(plan), TOO_MANY + now))
    store(change, seat, kept)
    receipt.hold_ready_if_refused()


def _not_cancelled(plans: Sequence[Planned], receipt: Receipt[Any]) -> list[Planned]:
    if (numbers := receipt.stop_plans) is None:
        return list(plans)
    meant = [at for at, it in enumerate(plans, 1) if it.when is When.EVERY_TURN or not receipt.only_every_turn]
    numbers = meant if not numbers or (numbers == [0] and len(meant) == 1) else numbers
    if not numbers or not set(numbers) <= set(meant):
        has = counted(len(meant), "plan") + " for every turn" * receipt.only_every_turn
        which = f" Give its number, as in “cancel plan {meant[-1]}”." if meant else ""
        receipt.refused.append(Refused(receipt.stop_verb.lower(), f"You have {has}.{which}"))
        return list(plans)
    stopped = counted(len(set(numbers)), "plan")
    receipt.notes.append(f"Cancelled {stopped}. What is in this turn's draft stays until you cancel it.")
    return [plan for number, plan in enumerate(plans, 1) if number not in numbers]


def store(change: Change, seat: int, plans: Sequence[Planned]) -> None:
    if (lines := [plan.stored for plan in plans]) != change.seat(seat).standing:
        change.seat(seat).standing = lines
        change.record(journal.StandingOrders(seat, lines))


def fill_drafts(change: Change, *, resumed: bool = False) -> None:
    """As a phase opens, or is `resumed` in an imported game."""
    opened = change.snapshot()
    for seat in opened.phase.awaited if opened.outcome is None and not opened.phase.live else ():
        if not opened.seats[seat].plans or opened.seats[seat].computer is Computer.SEAT:
            continue
        # The view is the opening one, so that under open orders no plan answers another's.
        try:
            due = opened.planner(seat).due(in_a_turn=opened.phase.is_turn, resumed=resumed)
        except Exception as error:  # One seat's plans must not keep everyone's turn from opening.
            fault = log_fault(error, f"following the plans of seat {seat} of game {opened.id}")
            reason = f"They could not be worked out, so give this turn's orders yourself. Error id: {fault}"
            due = Due([], opened.seats[seat].plans, failed=[Refused("Your plans", reason)])
        store_draft(change, change.snapshot(), seat, Receipt(due.draft), _FILLED)
        store(change, seat, due.plans)
        if due.failed:
            change.draft(seat).dropped = [*map(list, due.failed)]
        lines = [f"{quoted(text)}: {reason}" for text, reason in due.failed]
        lines += [f"{quoted(str(plan))} has fired, and is in your draft." for plan in due.fired]
        if lines:
            title = f"{opened.sides[seat].name}: your plans in {opened.phase.title}"
            change.post(Post("notice", title, tuple(lines), private_to=seat))


def resume(change: Change, stored: Mapping[int, Sequence[str]]) -> None:
    """In an imported game, whose drafts are empty."""
    for seat, lines in stored.items():
        store(change, seat, [*map(Planned.from_stored, lines)])
    fill_drafts(change, resumed=True)


async def drafted_by_plans(change: Change, game: Snapshot, seat: int) -> list[Any]:
    """Of the orders that are still in the seat's draft."""
    entries = await read_journal(change.session, game.id, [journal.Orders], JournalRow.phase_id == game.phase_id)
    filled = [order for it in entries if (it.seat, it.text) == (seat, _FILLED) for order in it.draft]
    orders = game.rules.decode_orders(game.rules.encode_orders(filled))
    return [order for order in orders if order in game.drafts[seat].orders]
