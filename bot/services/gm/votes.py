"""Settling a GM's act that has had to wait: for the GM's own confirmation, or for the other players' votes."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from sqlalchemy import delete

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.delivery.posts import Post
from bot.services.errors import Late, Postponed
from bot.services.gm import powers
from bot.services.gm.powers import Power
from bot.services.store import journal
from bot.services.store.transactions import Change, Store
from models.tables import MotionRow

UseCase = Callable[..., Awaitable[object]]
"""It takes the game's id, the GM, the act's arguments and a `reason`."""


class Votes:
    def __init__(self, store: Store, use_cases: Mapping[Power, UseCase]) -> None:
        """An act with no use case here answers the GM in private, so once it is agreed they ask for it again."""
        self._store = store
        self._use_cases = use_cases

    async def confirm(self, game_id: int, caller: Caller, motion_id: int) -> None:
        async with self._store.changing(game_id, caller) as change:
            change.snapshot().require_gm(caller)
            motion = await _open(change, motion_id)
            if motion.votes is not None:
                raise Refusal("That is for the other players to decide now.")
            await change.session.delete(motion)
        await self._carry_out(motion, caller)

    async def vote(self, game_id: int, caller: Caller, motion_id: int, agree: bool) -> bool | None:
        """Whether it is carried or lost; None while that hangs on other votes. A vote can be changed until then."""
        async with self._store.changing(game_id, caller) as change:
            game, motion = change.snapshot(), await _open(change, motion_id)
            gm = Caller(motion.gm_id, motion.gm_name, manager=True, server=game.server)
            seats = powers.voters(game, gm)
            if motion.votes is None or (seat := game.seat_of(caller)) not in seats:
                raise Refusal("Only the GM's opponents can answer that.")
            if motion.votes.get(str(seat)) == agree:
                raise Refusal("Your vote is counted already.")
            motion.votes = {**motion.votes, str(seat): agree}
            verdict = _verdict([motion.votes.get(str(voter)) for voter in seats])
            change.override(
                journal.Override("consent", agreed=agree), "", self._tally(motion, caller.name, agree, verdict)
            )
            motion.carried = verdict is True
            if verdict is False:
                await change.session.delete(motion)
        if verdict and Power(motion.power) in self._use_cases:
            await self._carry_out_as_agreed(motion, gm)
        return verdict

    def _tally(self, motion: MotionRow, voter: str, agree: bool, verdict: bool | None) -> Post:
        title = f"{voter} {'agreed' if agree else 'did not agree'} that {motion.gm_name} may {motion.words}"
        if verdict is None:
            return Post("notice", title, ("It waits for more votes.",))
        if verdict and Power(motion.power) in self._use_cases:
            return Post("notice", title)
        line = "It is agreed: ask for it again, before the game moves on." if verdict else "It will not be done."
        return Post("notice", title, (line,), users=(motion.gm_id,) if motion.gm_id else ())

    async def _carry_out(self, motion: MotionRow, gm: Caller) -> None:
        gm = replace(gm, request=None, sent_at=None, phase=motion.phase_id, can_be_asked=False)
        await self._use_cases[Power(motion.power)](motion.game_id, gm, *motion.arguments, reason=motion.reason)

    async def _carry_out_as_agreed(self, motion: MotionRow, gm: Caller) -> None:
        try:
            await self._carry_out(motion, gm)
        except Refusal as refusal:  # Its reason is not for the voter, and may be a secret.
            if isinstance(refusal, Postponed):
                raise Refusal("The game has changed since that was asked, so it needs a new vote.") from None
            async with self._store.changing(motion.game_id, Caller()) as change:
                await change.session.execute(delete(MotionRow).filter_by(id=motion.id))
                change.announce(f"{motion.gm_name} could not {motion.words}", ["It does not fit the game as it is."])
            raise Refusal("You agreed, but it does not fit the game as it is, so nothing was done.") from None


def _verdict(votes: list[bool | None]) -> bool | None:
    if 2 * votes.count(True) > len(votes):
        return True
    return False if 2 * votes.count(False) >= len(votes) else None


async def _open(change: Change, motion_id: int) -> MotionRow:
    motion = await change.session.get(MotionRow, motion_id)
    if motion is None or motion.game_id != change.game.id or motion.carried:
        raise Late("That has been settled already.")
    if motion.phase_id != (change.game.phase_id or 0):
        raise Late("The game has moved on since that was asked, so nothing was done.")
    return motion
