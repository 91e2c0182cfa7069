"""The one rule for a GM's acts: a GM who plays, or has played, has no power that the other players lack.

An act that could change the result or show a secret comes through `require` before it does anything. An announcement
harms nobody, and nor does a pause or an extension, until it lasts so long that it could be putting off a loss.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import delete, select

from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.services import limits
from bot.services.caller import Caller
from bot.services.delivery.posts import Button, Post
from bot.services.errors import DatabaseAway, Late, Postponed, Question, Repeated, log_fault
from bot.services.store import journal
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Computer, Mark, Status
from models.tables import GameRow, MotionRow

FOG_LIFTS = "That lifts the fog for good: everyone will see every secret, even after an undo."
LONGEST_DELAY = timedelta(days=14)
"""How long a GM who plays may hold up one turn, by pauses and extensions, with no vote."""
UseCase = Callable[..., Awaitable[object]]
"""It takes the game's id, the GM, the act's arguments and a `reason`."""


class Power(StrEnum):
    """The values are stored."""

    RESOLVE = "resolve"
    EDIT = "edit"
    NEW_RULES = "new rules"
    UNDO = "undo"
    END = "end"
    REPLACE = "replace"
    REMOVE = "remove"
    ADD_BACK = "add back"
    COMPUTER = "computer"
    COMPUTER_OFF = "computer off"
    SCHEDULE = "schedule"
    PACE = "pace"
    CLOCK = "clock"
    PRESS = "press"
    CO_GM = "co-gm"
    MOVE = "move"
    DELETE = "delete"
    LOOK = "look"
    ORDERS = "orders"
    PAUSE = "pause"
    EXTEND = "extend"
    START = "start"


_FOR_THE_TURN = (Power.LOOK, Power.ORDERS)
"""A vote for one of these holds until the phase closes, since a look leads to a change, and that to its Confirm."""
_COSTS_THE_RATING = (
    Power.EDIT,
    Power.NEW_RULES,
    Power.UNDO,
    Power.END,
    Power.REMOVE,
    Power.ADD_BACK,
    Power.ORDERS,
    Power.REPLACE,
)
_FILLS_A_SEAT = (Power.REPLACE, Power.COMPUTER)


class Act(NamedTuple):
    power: Power
    words: str
    """They complete “Ann asks to …”, in public."""
    arguments: Sequence[Any] = ()
    """Those of its use case, with which it is done once it has been agreed to."""
    details: Sequence[str] = ()
    question: str = ""
    """What to ask the GM first, if a slip could not be put right."""


def voters(game: Snapshot, caller: Caller) -> list[int]:
    """The seats whose players have a say in this GM's acts. There are none for a GM who has never played."""
    others = [seat for seat, held in game.seats.items() if held.user not in (None, caller.user)]
    if game.status is Status.LOBBY:  # They joined on other terms than those that a player has since set.
        setters = [seat for seat, held in game.seats.items() if game.marked(held.user, Mark.CHANGED_TERMS)]
        return [seat for seat in others if seat not in setters] if setters and not game.trusts_gm else []
    if not _is_bound(game, caller):
        return []
    return [seat for seat in others if game.status is Status.RUNNING and seat in game.phase.playing] or others


def has_rivals(game: Snapshot, caller: Caller) -> bool:
    """Whether this GM plays, or has played, against people, even if those have left and cannot vote."""
    if not _is_bound(game, caller):
        return False
    seats = game.phase.playing if game.status is Status.RUNNING else game.seats
    vacant = any(
        not game.seats[seat].user and game.seats[seat].computer is not Computer.SEAT
        for seat in seats
        if not game.seats[seat].unheld
    )
    return vacant or bool(voters(game, caller))


async def require(change: Change, act: Act, reason: str = "") -> None:
    """Returns if the act may go ahead. Call it before anything is changed: what is postponed is still stored."""
    game, caller = change.snapshot(), change.caller
    if game.status is Status.LOBBY and act.power is not Power.START:
        await _note_new_terms(change)
        return
    seats = voters(game, caller)
    if not seats and act.power not in _FILLS_A_SEAT and has_rivals(game, caller):
        raise Refusal(
            "You have or had a side in this game, and no other player is left to agree to that. "
            "Wait for a substitute, or ask a GM who has never played."
        )
    if act.question and caller.can_be_asked:
        motion = await _add(change, act, reason)
        raise Question("\n• ".join([act.question, *act.details]), game.id, motion.id, act.words)
    if not seats:
        return
    query = select(MotionRow).filter_by(game_id=game.id, phase_id=game.phase_id or 0, gm_id=caller.user)
    query = query.filter_by(power=act.power)
    same = [it for it in await change.session.scalars(query) if it.arguments == list(act.arguments)]
    if carried := next((motion for motion in same if motion.carried), None):
        if act.power not in _FOR_THE_TURN:
            await change.session.delete(carried)
        return
    names = listed(game.seats[seat].person for seat in seats)
    if any(motion.votes is not None for motion in same):
        raise Refusal(f"You have asked for that already, and it still waits for {names}.")
    motion = await _add(change, act, reason)
    motion.votes = {}
    needs = f"{names} to agree" if len(seats) < 3 else f"{len(seats) // 2 + 1} of {names} to agree"
    costs = [
        *([FOG_LIFTS] if FOG_LIFTS in act.question else []),
        *(["If it is done, the game may no longer be rated."] if act.power in _COSTS_THE_RATING else []),
    ]
    lines = (*act.details, *costs, f"A GM who plays cannot do this alone, so it needs {needs}.")
    buttons = (Button("Agree", "agree", str(motion.id)), Button("Decline", "decline", str(motion.id)))
    post = Post("notice", f"{caller.name} asks to {act.words}", lines, pings=tuple(seats), buttons=buttons)
    change.override(journal.Override("propose"), reason, post)
    raise Postponed(
        f"Nothing is done yet. A GM who plays or has played cannot do that alone: it needs {needs}, and I have asked."
    )


async def look(change: Change, what: str, reason: str = "", *, secret: bool = False) -> None:
    """Comes before a GM is shown anything secret. `what` completes "The GM looked at …".

    With `secret` it is one even where the orders are not, as the open phase's key is.
    """
    game = change.snapshot()
    game.require_gm(change.caller)
    if secret := secret or game.has_secrets:
        await require(change, Act(Power.LOOK, f"look at {what}", [what]), reason)
    announce_look(change, what, reason, secret=secret)


def announce_look(change: Change, what: str, reason: str, *, secret: bool = True) -> None:
    if secret:
        change.mark(change.caller.user, Mark.SAW_SECRETS)
    change.override(journal.Override("look", at=what), reason, Post("notice", f"{change.caller.name} looked at {what}"))


def ending_question(game: Snapshot) -> str:
    return f"This ends the game. {FOG_LIFTS}" if game.rules.fog else "This ends the game."


def _is_bound(game: Snapshot, caller: Caller) -> bool:
    return game.status in (Status.RUNNING, Status.FINISHED) and not game.trusts_gm and game.has_played(caller)


async def _note_new_terms(change: Change) -> None:
    """In a lobby nobody is harmed yet, so the vote comes at the start, and only if this GM then has a seat."""
    game, caller = change.snapshot(), change.caller
    if game.challenge and game.challenge.seat_for(caller.user) and not game.trusts_gm:
        raise Refusal("A challenge is accepted as it was made. Withdraw it and make another, or ask once it has begun.")
    if any(held.user not in (None, caller.user) for held in game.seats.values()):
        change.mark(caller.user, Mark.CHANGED_TERMS)
        await change.session.execute(delete(MotionRow).filter_by(game_id=game.id))


async def _add(change: Change, act: Act, reason: str) -> MotionRow:
    game, caller = change.game, change.caller
    phase = game.phase_id or 0
    lapsed = delete(MotionRow).filter_by(game_id=game.id).where(MotionRow.phase_id != phase)
    await change.session.execute(lapsed)
    motion = MotionRow(game_id=game.id, phase_id=phase, gm_id=caller.user, gm_name=caller.name)
    motion.power, motion.words, motion.arguments = act.power, act.words, list(act.arguments)
    motion.reason = limits.checked_reason(reason)
    change.session.add(motion)
    await change.session.flush()
    return motion


class Votes:
    """Settles an act that has had to wait: for the GM's own confirmation, or for the other players' votes."""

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
            seats = voters(game, gm)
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

    async def resume(self) -> None:
        """Does what was agreed just before a crash, or says that it no longer fits. Call it before any command."""
        query = select(MotionRow, GameRow.server_id).join(GameRow).order_by(MotionRow.id)
        query = query.where(MotionRow.carried, MotionRow.power.in_(self._use_cases), self._store.ours)
        async with self._store.database.reading() as session:
            found = (await session.execute(query)).all()
            session.expunge_all()
        for motion, server in found:
            try:
                await self._carry_out_as_agreed(
                    motion, Caller(motion.gm_id, motion.gm_name, manager=True, server=server)
                )
            except DatabaseAway:
                raise
            except Refusal:
                pass
            except Exception as error:  # One game must not keep the bot from starting.
                log_fault(error, f"doing what was agreed in game {motion.game_id}")

    def _tally(self, motion: MotionRow, voter: str, agree: bool, verdict: bool | None) -> Post:
        title = f"{voter} {'agreed' if agree else 'did not agree'} that {motion.gm_name} may {motion.words}"
        if verdict is None:
            return Post("notice", title, ("It waits for more votes.",))
        if verdict and Power(motion.power) in self._use_cases:
            return Post("notice", title)
        line = "It is agreed: ask for it again, before the game moves on." if verdict else "It will not be done."
        return Post("notice", title, (line,), users=(motion.gm_id,) if motion.gm_id else ())

    async def _carry_out(self, motion: MotionRow, gm: Caller) -> None:
        # It is a request of its own, with an id that Discord never gives, so not even a crash can have it done twice.
        gm = replace(gm, request=-motion.id, sent_at=None, phase=motion.phase_id, can_be_asked=False)
        await self._use_cases[Power(motion.power)](motion.game_id, gm, *motion.arguments, reason=motion.reason)

    async def _carry_out_as_agreed(self, motion: MotionRow, gm: Caller) -> None:
        try:
            with suppress(Repeated):
                await self._carry_out(motion, gm)
        except Postponed:
            await self._settle(motion)
            raise Refusal("The game has changed since that was asked, so it needs a new vote.") from None
        except Refusal:  # Its reason is not for the voter, and may be a secret.
            await self._settle(motion, failed=True)
            raise Refusal("You agreed, but it does not fit the game as it is, so nothing was done.") from None
        await self._settle(motion)

    async def _settle(self, motion: MotionRow, *, failed: bool = False) -> None:
        async with self._store.changing(motion.game_id, Caller()) as change:
            await change.session.execute(delete(MotionRow).filter_by(id=motion.id))
            if failed:
                change.announce(f"{motion.gm_name} could not {motion.words}", ["It does not fit the game as it is."])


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
