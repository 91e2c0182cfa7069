"""What a GM can change. Every override is journalled and announced."""

from bot.engine.receipts import Receipt
from bot.services import limits
from bot.services.caller import Caller
from bot.services.phases import replace_state
from bot.services.posts import Post
from bot.services.schedule import read_schedule
from bot.services.snapshot import Snapshot, Status
from bot.services.store import Store
from bot.services.turns import Turns


class Overrides:
    def __init__(self, store: Store, turns: Turns) -> None:
        self._store = store
        self._turns = turns

    async def edit(self, game_id: int, caller: Caller, text: str) -> Receipt[str]:
        """Changes the state by sentences. Players planned for the old state, so nobody stays Ready."""
        text = limits.checked_text(text)
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            game.require_gm(caller)
            game.require_open(caller)
            state, receipt = game.rules.edit(game.state, game.with_sides_named(text))
            if not receipt.accepted:
                return receipt
            change.journal("edit", by=caller.name, edits=receipt.accepted, rules_version=game.rules.rules_version)
            lines, phase = list(receipt.accepted), game.rules.phase(state)
            were_ready = [] if phase.outcome else [seat for seat in phase.playing if game.drafts[seat].ready]
            for seat in were_ready:
                change.draft(seat).ready = False
            if were_ready:
                lines.append("Ready has been cleared: check your orders and say Ready again.")
            change.announce(f"{caller.name} edited the game", lines, were_ready)
            replace_state(change, state)
            game = change.conclude()
        await self._turns.follow_up(game)
        return receipt

    async def set_deadline(self, game_id: int, caller: Caller, text: str) -> Snapshot:
        """Sets the length of every phase. The open one starts its time afresh."""
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            game.require_gm(caller)
            if game.status is not Status.LOBBY:
                game.require_open(caller)
            schedule = read_schedule(text)
            change.game.schedule = str(schedule)
            if game.status is Status.RUNNING:
                change.game.deadline = schedule.deadline_after(change.now)
            change.journal("schedule", by=caller.name, schedule=str(schedule), deadline=change.game.deadline)
            line = (
                f"Each turn now lasts {schedule}." if not schedule.manual else "Turns now wait until everyone is ready."
            )
            title = f"{caller.name} changed the deadline"
            change.post(Post("notice", title, (line,), deadline=change.game.deadline, pings=tuple(game.awaited)))
            return change.conclude()
