"""Closing a phase with its orders, inside a transaction."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.engine.dice import Dice
from bot.services.computers.endings import end_if_deserted
from bot.services.play import draws, every_turn
from bot.services.play.phases import open_phase
from bot.services.standings import results
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change


def orders_of(game: Snapshot) -> dict[int, Sequence[Any]]:
    """A draft counts whether or not its player said Ready. An awaited seat with none does the game's default."""
    if game.phase.live:
        return {}
    orders = {seat: game.drafts[seat].orders for seat in game.phase.playing}
    for seat in game.phase.awaited:
        orders[seat] = orders[seat] or game.rules.default_orders(game.view(seat))
    return {seat: given for seat, given in orders.items() if given}


async def resolve(
    change: Change, cause: str, why: Sequence[str], scripted: Sequence[int] = (), missed: Sequence[int] = ()
) -> None:
    game, phase = change.snapshot(), change.current_phase
    orders, dice = orders_of(game), Dice(phase.dice_key, scripted)
    state, events = game.rules.resolve(game.state, orders, dice)
    if faults := game.rules.faults(state):
        raise RuntimeError(f"The resolution broke {len(faults)} of the game's invariants")
    if any(draft.played for draft in change.drafts.values()):
        change.game.idle_turns = 0
    results.note_attendance(change, game, missed)
    phase.events, phase.closed_at = msgspec.json.encode(events), change.now
    change.journal(
        "result",
        cause=cause,
        orders=orders,
        sentences={seat: [game.rules.sentence(order) for order in given] for seat, given in orders.items()},
        key=phase.dice_key.hex(),
        scripted=list(scripted),
        rolls=dice.rolls,
        events=events,
        rules_version=game.rules.rules_version,
    )
    following = game.rules.phase(state)
    offers = [
        seat
        for seat in (() if following.outcome else following.playing)
        if game.drafts[seat].offers_draw and draws.outlasts_phase(game, seat)
    ]
    offered = [f"{game.sides[seat].name} offers a draw: /game draw agrees to it." for seat in offers]
    await open_phase(change, state, events, [*why, *offered])
    for seat in offers:
        draws.record(change, seat)
    every_turn.fill_drafts(change)
    await end_if_deserted(change, game)
