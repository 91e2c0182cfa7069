"""Resolving a phase: when the GM says so, when everyone is ready, or when time is up."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import msgspec

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.services.caller import GM, Caller
from bot.services.errors import log_fault
from bot.services.phases import open_phase
from bot.services.snapshot import Snapshot, Status
from bot.services.store import Change, Store

RETRY_AFTER = timedelta(minutes=15)
_MOST_AT_ONCE = 20


class Turns:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._resting: dict[int, datetime] = {}
        """The games whose resolution raised, and when to try each again."""

    async def resolve(self, game_id: int, caller: Caller = GM, dice: Sequence[int] = ()) -> Snapshot:
        """The GM's word. The values in `dice` come up before any that follow from the key."""
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            game.require_gm(caller)
            game.require_open(caller)
            game = await _resolve(change, "gm", f"{caller.name} resolved {game.phase.title}.", dice)
        self._resting.pop(game_id, None)
        return await self.follow_up(game)

    async def follow_up(self, game: Snapshot, dice: Sequence[int] = ()) -> Snapshot:
        """Resolves a game that awaits nobody. It has its own transaction, so a fault in it cannot lose an order."""
        if game.status is not Status.RUNNING or game.awaited:
            return game
        await self._resolve_if_due(game.id, dice)
        return await self._store.snapshot(game.id)

    async def tick(self) -> None:
        """Resolves every game that is due. When none is, it costs no query."""
        now = self._store.clock()
        for game_id in [game_id for game_id, due in self._store.due.items() if due <= now]:
            await self._resolve_if_due(game_id)

    async def _resolve_if_due(self, game_id: int, dice: Sequence[int] = ()) -> None:
        if game_id in self._resting and self._store.clock() < self._resting[game_id]:
            return
        try:
            for _ in range(_MOST_AT_ONCE):  # A phase that awaits nobody resolves at once.
                async with self._store.changing(game_id, Caller()) as change:
                    if change.game.due_at is None or change.game.due_at > change.now:
                        break
                    game = change.snapshot()
                    if late := ", ".join(game.sides[seat].name for seat in game.awaited):
                        game = await _resolve(change, "deadline", f"Time ran out. Not ready: {late}.", dice)
                    else:
                        game = await _resolve(change, "ready", "Everyone was ready.", dice)
                if game.awaited:
                    break
                dice = ()
        except Exception as error:
            if dice and isinstance(error, Refusal):  # A scripted roll that is not on its die is no fault of the game's.
                raise
            await self._rest(game_id, log_fault(error, f"resolving game {game_id}"))
        else:
            self._resting.pop(game_id, None)

    async def _rest(self, game_id: int, fault: str) -> None:
        told = game_id in self._resting
        self._resting[game_id] = self._store.clock() + RETRY_AFTER
        if told:
            return
        try:
            async with self._store.changing(game_id, Caller()) as change:
                again = f"Every order is kept, and I will try again every {RETRY_AFTER.seconds // 60} minutes."
                change.announce(
                    "This turn could not be resolved", [again, f"Give the bot's host this error id: {fault}."]
                )
        except Exception as error:
            log_fault(error, f"announcing error {fault}")


async def _resolve(change: Change, cause: str, why: str, scripted: Sequence[int]) -> Snapshot:
    game, phase = change.snapshot(), change.current_phase
    orders = {seat: game.drafts[seat].orders for seat in game.phase.playing if game.drafts[seat].orders}
    dice = Dice(phase.dice_key, scripted)
    state, events = game.rules.resolve(game.state, orders, dice)
    phase.events, phase.closed_at = msgspec.json.encode(events), change.now
    change.journal(
        "result",
        cause=cause,
        orders=orders,
        key=phase.dice_key.hex(),
        scripted=list(scripted),
        rolls=dice.rolls,
        events=events,
        rules_version=game.rules.rules_version,
    )
    await open_phase(change, state, events, [why])
    return change.conclude()
