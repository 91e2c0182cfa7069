"""Resolving a phase: when the GM says so, when everyone is ready, or when time is up."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import false, select
from sqlalchemy.exc import SQLAlchemyError

from bot.engine.dice import BadScript
from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.services import limits
from bot.services.caller import GM, Caller
from bot.services.clock import deadlines, timeouts
from bot.services.delivery.posts import Post
from bot.services.errors import DatabaseAway, log_fault
from bot.services.gm import powers
from bot.services.gm.powers import Act, Power
from bot.services.play.phases import resolve
from bot.services.store import journal
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Pause, Status
from models.tables import GameRow, PhaseRow

RETRY_AFTER = timedelta(minutes=1)
_MOST_AT_ONCE = 20
WAVE = 100
TOGETHER = 20
"""Games that are due share a transaction. Orders wait for it, so it must stay short."""
_PULSE = timedelta(minutes=5)
_OPEN_PHASES = (
    select(GameRow.id).join(PhaseRow, PhaseRow.id == GameRow.phase_id).where(GameRow.status == Status.RUNNING)
)
_HAS_QUIET_HOURS = GameRow.schedule.contains(" between ") | GameRow.schedule.contains(" except ")


class Ticker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_seen = "last tick" if store.shards.are_all else f"last tick of {store.shards}"
        """A memo, from which the next run can tell how long the bot was away."""
        self._last_pulse: datetime | None = None
        self._resting: dict[int, datetime] = {}
        """The games that could not be written to, and when to try each again."""
        self.in_reach: Callable[[], bool] = lambda: True
        """Whether players can reach the bot, and have been given back any time in which they could not."""
        self.let_computers_finish: Callable[[int], Awaitable[None]] | None = None

    async def resolve(self, game_id: int, caller: Caller = GM, reason: str = "") -> Snapshot:
        """The GM's word."""
        if self.let_computers_finish and game_id in self._store.computers_at:
            seen = await self._store.snapshot(game_id)
            seen.require_gm(caller)
            seen.require_open(caller)
            caller = replace(caller, phase=seen.phase_id)
            await self.let_computers_finish(game_id)
        try:
            async with self._store.changing(game_id, caller) as change:
                game, reason = change.as_gm(), limits.checked_reason(reason)
                act = Act(Power.RESOLVE, f"resolve {game.phase.title} now", question=_question(game, caller))
                await powers.require(change, act, reason)
                change.record(journal.Override("resolve", by=caller.name, reason=reason))
                why = [f"{caller.name} resolved {game.phase.title}.", *([f"Reason: {reason}"] if reason else [])]
                await resolve(change, "gm", why)
                game = change.conclude()
        except (Refusal, SQLAlchemyError):
            raise
        except Exception as error:
            fault = await self._pause_for(game_id, error)
            raise Refusal(
                f"The turn could not be resolved, so the game is as it was, and paused. Error id: {fault}"
            ) from None
        return await self.follow_up(game)

    async def follow_up(self, game: Snapshot) -> Snapshot:
        """Resolves a game that awaits nobody. It has its own transaction, so a fault in it cannot lose an order."""
        if not game.resolves_now:
            return game
        await self.attend(game.id)
        return await self._store.snapshot(game.id)

    async def tick(self) -> None:
        """Attends to every game that is due. When none is, it costs only a write every few minutes."""
        now = self._store.clock()
        due = self._due(now)
        with self._store.wave(due) if len(due) >= WAVE else nullcontext():
            for start in range(0, len(due), TOGETHER):
                await self._attend_together(due[start : start + TOGETHER])
        if self._store.due and (self._last_pulse is None or now - self._last_pulse >= _PULSE):
            self._last_pulse = now
            try:
                await self._store.remember(self._last_seen, now.isoformat())
            except SQLAlchemyError as error:
                log_fault(error, "noting the time")

    async def back_from_outage(self) -> None:
        """Call it before the first tick after any time in which players could not reach the bot."""
        now, seen = self._store.clock(), await self._store.recall(self._last_seen)
        since = min(datetime.fromisoformat(seen), now) if seen else now
        self._resting.clear()
        self._last_pulse = None
        async with self._store.database.reading() as session:
            # A deadline beyond quiet hours looks far off, though little of its time may be left.
            long = now - since > timeouts.LEAST_OUTAGE_GRACE
            unclear = (PhaseRow.opened_at > now) | (_HAS_QUIET_HOURS if long else false())
            ahead = await session.scalars(_OPEN_PHASES.where(self._store.ours, unclear))
            games = {*ahead, *self._due(now + min(now - since, timeouts.MOST_OUTAGE_GRACE))}
        for game_id in sorted(games):
            try:
                async with self._store.changing(game_id, Caller()) as change:
                    timeouts.allow_for_outage(change, since)
                    change.conclude()
            except DatabaseAway:
                raise
            except Exception as error:
                log_fault(error, f"giving game {game_id} time after an outage")

    def _due(self, by: datetime) -> list[int]:
        return [game_id for game_id, due in self._store.due.items() if due <= by]

    def _needs_attention(self, game_id: int) -> bool:
        now = self._store.clock()
        if game_id not in self._store.due or now < max(self._store.due[game_id], self._resting.get(game_id, now)):
            return False
        return not self._store.computers_due(game_id)  # They are deciding, and will call again.

    async def _attend_together(self, games: Sequence[int]) -> None:
        """If any of them fails, nothing is stored. Each then goes on alone, and only there is a fault reported."""

        async def first_thing_due(change: Change) -> None:
            if change.game.id not in self._store.turned_away and _is_due(change):
                await timeouts.attend(change)
                change.conclude()
                change.game.version += 1  # The work may have flushed its changes, and then they would not be noticed.
            await asyncio.sleep(0)  # Commands that only read need not wait for the rest.

        if len(together := dict.fromkeys(filter(self._needs_attention, games), Caller())) > 1:
            with suppress(Exception):
                await self._store.change_together(together, first_thing_due)
        for game_id in games:
            if self._store.database.available:
                await self.attend(game_id)

    async def attend(self, game_id: int) -> None:
        """Does whatever is due in one game."""
        if not self._needs_attention(game_id):
            return
        self._resting.pop(game_id, None)
        try:
            for _ in range(_MOST_AT_ONCE):  # One thing can lead to another, as with a phase that awaits nobody.
                async with self._store.changing(game_id, Caller()) as change:
                    if not _is_due(change) or not (self.in_reach() or change.snapshot().resolves_now):
                        return
                    time_is_up = change.game.deadline is not None and change.game.deadline <= change.now
                    if time_is_up and (turned_away := self._store.turned_away.get(game_id)):
                        timeouts.allow_for_outage(change, min(turned_away.values()))
                    phase = change.game.phase_id
                    await timeouts.attend(change)
                    change.conclude()
                if time_is_up or change.game.phase_id != phase:
                    self._store.turned_away.pop(game_id, None)
                if not _is_due(change) or self._store.computers_due(game_id):
                    return
        except SQLAlchemyError as error:  # The database is at fault, not the game, and may recover.
            log_fault(error, f"attending to game {game_id}")
            self._resting[game_id] = self._store.clock() + RETRY_AFTER
        except BadScript:
            raise
        except Exception as error:
            if game_id in self._store.due:  # Or else it has just been deleted.
                await self._pause_for(game_id, error)

    async def _pause_for(self, game_id: int, error: Exception) -> str:
        fault = log_fault(error, f"resolving game {game_id}")
        try:
            async with self._store.changing(game_id, Caller()) as change:
                if change.game.status == Status.RUNNING:
                    deadlines.pause(change, Pause.FAULT)
                    change.game.due_at = None
                    lines = (
                        "Nothing has changed, and every order is kept. The game is paused.",
                        f"GM: give the bot's host the error id {fault}. /gm resume tries again.",
                    )
                    change.post(Post("notice", "This turn could not be resolved", lines, users=change.snapshot().gms))
        except Exception as second:
            log_fault(second, f"pausing game {game_id} for error {fault}")
            self._resting[game_id] = self._store.clock() + RETRY_AFTER
        return fault


def _question(game: Snapshot, caller: Caller) -> str:
    """The turn that the GM had in mind may just have resolved. Who has orders is not for a GM who plays to learn."""
    waiting = [seat for seat in game.awaited if seat in game.people]
    silent = any(not (game.drafts[seat].played if game.phase.live else game.drafts[seat].orders) for seat in waiting)
    if not (waiting if powers.voters(game, caller) else silent):
        return ""
    names = listed(game.sides[seat].name for seat in waiting)
    return f"Resolve {game.phase.title} now? It still waits for {names}, and a side with no orders loses its turn."


def _is_due(change: Change) -> bool:
    return change.game.due_at is not None and change.game.due_at <= change.now
