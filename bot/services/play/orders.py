"""What a player does: send orders, say Ready, offer a draw."""

import dataclasses
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import update

from bot.engine.errors import Refusal
from bot.engine.events import Event
from bot.engine.receipts import Receipt, Refused
from bot.services import limits
from bot.services.caller import Caller
from bot.services.clock.ticker import Ticker
from bot.services.errors import OutOfTurn
from bot.services.gm import powers
from bot.services.gm.powers import Act, Power
from bot.services.play import draws, messages, proposals, vacancies
from bot.services.play.messages import Message, record
from bot.services.play.proposals import Heard
from bot.services.questions.answers import Asked, Questions
from bot.services.questions.asker import Response
from bot.services.store.batches import Batches
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Pause, Proposal
from models.tables import RequestRow

_Words = tuple[list[str], list[str], list[Refused], list[str], list[str]]
_BRIEF = 100
_KEPT = msgspec.json.Decoder(tuple[int, int, int, _Words, msgspec.Raw, list[Event]])


@dataclasses.dataclass(frozen=True)
class Answer:
    """A receipt, with orders as their canonical sentences."""

    seat: int
    game: Snapshot
    """As the message left it, before any resolution: it has the seat's draft, budget and warnings."""
    resolved: bool = False
    """Whether the phase is over: this was the last Ready, or a live order has ended the game."""
    accepted: Sequence[str] = ()
    cancelled: Sequence[str] = ()
    refused: Sequence[Refused] = ()
    ignored: Sequence[str] = ()
    notes: Sequence[str] = ()
    orders: Sequence[Any] = ()
    """What was accepted, as the game's own orders."""
    events: Sequence[Event] = ()
    """What live orders did, as far as the seat may know."""
    proposal: Proposal | None = None
    """What the message would do, if its sender confirmed it. It has done nothing."""
    ready_held: bool = False
    """It said Ready, and must first say what becomes of the seat's proposal."""
    understood: bool = True
    """False for mere talk, and for questions."""
    responses: Sequence[Response] = ()
    """To the questions in it."""
    only_asked: bool = False
    """It was nothing but questions, so nothing else here says anything. `seat` is 0 for an onlooker."""
    planned: bool = False
    """Whether it made a plan, or cancelled one."""

    @property
    def drafted(self) -> dict[int, str]:
        """What was accepted into the draft, by its number there. A receipt ticks these, and does not say them twice."""
        left, found = list(self.accepted), {}
        for number, sentence in reversed(list(enumerate(self.game.sentences(self.seat), 1))) if left else ():
            if sentence in left:
                left.remove(sentence)
                found[number] = sentence
        return found if found and self.game.may_act(self.seat) else {}


class _Move(NamedTuple):
    seat: int
    game: Snapshot
    receipt: Receipt[Any]
    events: Sequence[Event] = ()
    held: bool = False


class Orders:
    def __init__(self, store: Store, ticker: Ticker, questions: Questions) -> None:
        self._store = store
        self._questions = questions
        self._ticker = ticker
        self._batches = Batches(store)

    async def send(
        self, game_id: int, caller: Caller, text: str, *, replace: bool = False, keep: bool = False
    ) -> Answer:
        """Adds to the caller's draft, or replaces it. In a live phase the orders are carried out.

        With `keep`, the receipt can be had again from `kept`.
        """
        text = limits.checked_text(text)
        if (asked := await self._questions.answer(game_id, caller, text)) and asked.only:
            return _only_asked(asked, caller)

        async def take(change: Change, game: Snapshot, seat: int) -> _Move:
            if _overlooks_proposal(game, caller, seat) and _only_says_done(game, seat, text):
                move = _Move(seat, change.conclude(), Receipt(list(game.drafts[seat].orders)), held=True)
            else:
                receipt, events = await Message(change, seat, text, replace=replace).take()
                move = _Move(seat, change.conclude(), receipt, events)
            if keep:
                words = _in_words(game, move.receipt)
                kept = msgspec.json.encode((game.id, game.phase_id, seat, words, move.receipt.accepted, move.events))
                await change.session.execute(update(RequestRow).filter_by(id=caller.request).values(receipt=kept))
            return move

        answer = await self._move(game_id, caller, take, text)
        return dataclasses.replace(answer, responses=asked.responses) if asked else answer

    async def send_for(self, game_id: int, caller: Caller, name: str, text: str, reason: str = "") -> Answer:
        """A GM gives, changes or, with no text, only looks at a seat's orders. A question is the GM's own."""
        text = limits.checked_text(text)
        if (asked := await self._questions.answer(game_id, caller, text)) and asked.only:
            return _only_asked(asked, caller)
        async with self._store.changing(game_id, caller) as change:
            game = change.as_gm()
            seat = game.player(Caller(seat=game.seat_named(name)))
            side = game.sides[seat].name
            if text.strip() and not game.may_act(seat):
                raise OutOfTurn(f"{side} can give no orders now: {game.whose_turn}.")
            if game.seat_of(caller) != seat:
                if text.strip():
                    await powers.require(change, Act(Power.ORDERS, f"see and change {side}'s orders", [seat]), reason)
                    if game.has_secrets:
                        powers.announce_look(change, f"the orders of {side}", reason)
                elif game.has_secrets:
                    await powers.look(change, f"the orders of {side}", reason)
            if not text.strip():
                given = await messages.given_live(change, seat) if game.phase.live else []
                return Answer(seat, game, notes=[f"Given in this round: {'; '.join(given)}."] if given else [])
            receipt, events = await Message(change, seat, text, gm_reason=limits.checked_reason(reason)).take()
            after = change.conclude()
        return await self._answer(_Move(seat, after, receipt, events))

    async def mover(self, game: Snapshot, caller: Caller) -> int:
        """The caller's seat, if it may give orders now. Trying out of turn still shows that a player is there."""
        try:
            return game.mover(caller)
        except OutOfTurn:
            if not game.seats[game.player(caller)].computer:  # Only an order takes a seat back, and not a look.
                await self._note_presence(game, caller)
            raise

    async def catch_up(self, game: Snapshot, seat: int | None) -> list[Event]:
        """What has happened to a seat since its player last looked. Show it to them: it is given only once."""
        if seat is None or not game.seats[seat].has_news:
            return []
        async with self._store.changing(game.id, Caller()) as change:
            return change.take_news(seat)

    async def kept(self, game_id: int, caller: Caller, request: int) -> Answer:
        """The receipt of an earlier message, with the game as it is now."""
        async with self._store.reading(game_id, caller) as seen:
            game = seen.snapshot()
            row = await seen.session.get(RequestRow, request)
        if row is None or row.receipt is None:
            raise Refusal("That receipt is no longer kept. /orders shows your draft.")
        its_game, phase, seat, words, orders, events = _KEPT.decode(row.receipt)
        if (its_game, seat) != (game.id, game.seat_of(caller)):
            raise Refusal("That receipt is another player's. /orders shows your own draft.")
        resolved = phase != game.phase_id or game.outcome is not None
        return Answer(seat, game, resolved, *words, game.rules.decode_orders(bytes(orders)), events)

    async def was_handled(self, request: int) -> bool:
        async with self._store.database.reading() as session:
            return await session.get(RequestRow, request) is not None

    async def cancel(self, game_id: int, caller: Caller, sentence: str) -> Answer:
        """Removes an order by its sentence, which unlike its number cannot have shifted since a menu showed it."""

        async def remove(change: Change, game: Snapshot, seat: int) -> _Move:
            if sentence not in game.sentences(seat):
                raise Refusal(messages.NO_DRAFT if game.phase.live else "That order is no longer in your draft.")
            receipt, _ = await Message(change, seat, f"cancel {game.sentences(seat).index(sentence) + 1}").take()
            return _Move(seat, change.conclude(), receipt)

        return await self._move(game_id, caller, remove)

    async def ready(self, game_id: int, caller: Caller, ready: bool = True, *, sure: bool = False) -> Answer:
        """With `sure`, a proposal that is still waiting lapses."""

        async def mark(change: Change, game: Snapshot, seat: int) -> _Move:
            receipt = Receipt(list(game.drafts[seat].orders), ready=ready)
            if ready and not sure and _overlooks_proposal(game, caller, seat):
                return _Move(seat, game, receipt, held=True)
            lapsed = proposals.withdraw(change, seat, as_gm=False) if ready else None
            receipt.notes += Heard("", lapsed=lapsed).notes(receipt)
            record(change, game, seat, receipt, "")
            return _Move(seat, change.conclude(), receipt)

        return await self._move(game_id, caller, mark)

    async def offer_draw(self, game_id: int, caller: Caller, offer: bool = True) -> Snapshot:
        async with self._store.changing(game_id, caller) as change:
            seat = change.snapshot().person(caller)
            await (draws.offer if offer else draws.take_back)(change, seat)
            return change.conclude()

    async def _move(
        self, game_id: int, caller: Caller, make: Callable[[Change, Snapshot, int], Awaitable[_Move]], text: str = ""
    ) -> Answer:
        """Out of turn, only a text about plans is let through."""

        async def in_turn(change: Change) -> _Move:
            game = change.snapshot()
            seat = game.person(caller)
            plans = text and not game.may_act(seat) and messages.only_plans(game, seat, text)
            return await make(change, game, seat if plans else game.mover(caller))

        try:
            return await self._answer(await self._batches.change(game_id, caller, in_turn))
        except OutOfTurn as refusal:
            await self._note_presence(game := await self._store.snapshot(game_id), caller)
            if game.seats[game.player(caller)].computer:
                raise OutOfTurn(f"{refusal.reason} You have your seat back from the computer.") from None
            raise

    async def _note_presence(self, game: Snapshot, caller: Caller) -> None:
        held = game.seats[game.player(caller)]
        if held.offered_until or held.computer or game.paused is Pause.IDLE:
            async with self._store.changing(game.id, caller) as change:
                game = change.snapshot()
                vacancies.turn_up(change, game.player(caller))
                change.conclude()

    async def _answer(self, move: _Move) -> Answer:
        seat, game, receipt, events, held = move
        if held:
            return Answer(seat, game, ready_held=True)
        resolved = game.outcome is not None or (await self._ticker.follow_up(game)).phase_id != game.phase_id
        proposal = game.proposals[-1] if receipt.proposed else None
        words, understood = _in_words(game, receipt), receipt.asks_anything
        planned = bool(receipt.plans) or (receipt.stop_plans is not None and not receipt.refused)
        return Answer(
            seat, game, resolved, *words, receipt.accepted, events, proposal, understood=understood, planned=planned
        )


def _only_asked(asked: Asked, caller: Caller) -> Answer:
    seat = asked.game.seat_of(caller) or 0
    return Answer(seat, asked.game, understood=False, responses=asked.responses, only_asked=True)


def _overlooks_proposal(game: Snapshot, caller: Caller, seat: int) -> bool:
    """Whether Ready would leave orders unconfirmed. A script at the table cannot be asked."""
    waiting = game.proposal(seat)
    return caller.user is not None and waiting is not None and waiting.sentences != [proposals.DONE]


def _only_says_done(game: Snapshot, seat: int, text: str) -> bool:
    reading = game.read(seat, game.drafts[seat].orders, text if len(text) < _BRIEF else "")
    return bool(reading.ready) and not (reading.doubts or dataclasses.replace(reading, ready=None).asks_anything)


def _in_words(game: Snapshot, receipt: Receipt[Any]) -> _Words:
    accepted = [game.rules.sentence(order) for order in receipt.accepted]
    cancelled = [game.rules.sentence(order) for order in receipt.cancelled]
    return accepted, cancelled, receipt.refused, receipt.ignored, receipt.notes
