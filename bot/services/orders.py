"""What a player does: send orders, say Ready, offer a draw, resign."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import update

from bot.engine.contract import Outcome
from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.engine.receipts import Receipt, Refused
from bot.services import limits
from bot.services.caller import Caller
from bot.services.phases import end_game, public, replace_state, tell_secrets
from bot.services.posts import Post
from bot.services.snapshot import Snapshot
from bot.services.store import Change, Store
from bot.services.turns import Turns
from models.tables import RequestRow

_Words = tuple[list[str], list[str], list[Refused], list[str], list[str]]
_KEPT = msgspec.json.Decoder(tuple[int, int, int, _Words])


@dataclass(frozen=True)
class Answer:
    """A receipt, with orders as their canonical sentences."""

    seat: int
    game: Snapshot
    """As the message left it, before any resolution: it has the seat's draft, budget and warnings."""
    resolved: bool = False
    """Whether this was the last Ready, and the phase has resolved."""
    accepted: Sequence[str] = ()
    cancelled: Sequence[str] = ()
    refused: Sequence[Refused] = ()
    ignored: Sequence[str] = ()
    notes: Sequence[str] = ()


class Orders:
    def __init__(self, store: Store, turns: Turns) -> None:
        self._store = store
        self._turns = turns

    async def send(
        self,
        game_id: int,
        caller: Caller,
        text: str,
        *,
        replace: bool = False,
        keep: bool = False,
        dice: Sequence[int] = (),
    ) -> Answer:
        """Adds to the caller's draft, or replaces it.

        With `keep`, the receipt can be had again from `kept`. `dice` are for the resolution, if this brings it about.
        """
        text = limits.checked_text(text)
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            seat = game.player(caller)
            before = game.drafts[seat].orders
            receipt = game.rules.read(game.view(seat), [] if replace else before, game.with_sides_named(text))
            if replace:
                receipt.accepted, receipt.cancelled = _without(receipt.draft, before), _without(before, receipt.draft)
                if receipt.refused and receipt.ready is None:
                    receipt.ready = False
            after = _record(change, game, seat, receipt, text)
            if keep:
                kept = msgspec.json.encode((game.id, game.phase_id, seat, _in_words(game, receipt)))
                await change.session.execute(update(RequestRow).filter_by(id=caller.request).values(receipt=kept))
        return await self._answer(after, seat, receipt, dice)

    async def kept(self, game_id: int, caller: Caller, request: int) -> Answer:
        """The receipt of an earlier message, with the game as it is now."""
        async with self._store.database.reading() as session:
            game = (await self._store.load(session, game_id, caller)).snapshot()
            row = await session.get(RequestRow, request)
        if row is None or row.receipt is None:
            raise Refusal("That receipt is no longer kept. /orders shows your draft.")
        its_game, phase, seat, words = _KEPT.decode(row.receipt)
        if (its_game, seat) != (game.id, game.seat_of(caller)):
            raise Refusal("That receipt is another player's. /orders shows your own draft.")
        return Answer(seat, game, phase != game.phase_id or game.outcome is not None, *words)

    async def was_handled(self, request: int) -> bool:
        async with self._store.database.reading() as session:
            return await session.get(RequestRow, request) is not None

    async def cancel(self, game_id: int, caller: Caller, sentence: str) -> Answer:
        """Removes an order by its sentence, which unlike its number cannot have shifted since a menu showed it."""
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            seat = game.player(caller)
            if sentence not in game.sentences(seat):
                raise Refusal("That order is no longer in your draft.")
            text = f"cancel {game.sentences(seat).index(sentence) + 1}"
            receipt = game.rules.read(game.view(seat), game.drafts[seat].orders, text)
            after = _record(change, game, seat, receipt, text)
        return await self._answer(after, seat, receipt)

    async def ready(self, game_id: int, caller: Caller, ready: bool = True, *, dice: Sequence[int] = ()) -> Answer:
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            seat = game.player(caller)
            receipt = Receipt(list(game.drafts[seat].orders), ready=ready)
            after = _record(change, game, seat, receipt, "")
        return await self._answer(after, seat, receipt, dice)

    async def resign(self, game_id: int, caller: Caller) -> Snapshot:
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            seat = game.player(caller)
            state, events = game.rules.withdraw(game.state, seat)
            change.journal("withdrawal", seat=seat, events=events, rules_version=game.rules.rules_version)
            title = f"{game.sides[seat].name} ({game.seats[seat].player}) has resigned"
            change.post(Post("notice", title, events=public(events)))
            tell_secrets(change, events)
            replace_state(change, state)
            _draw_if_agreed(change)
            game = change.conclude()
        return await self._turns.follow_up(game)

    async def offer_draw(self, game_id: int, caller: Caller, offer: bool = True) -> Snapshot:
        """An offer stands until the phase resolves. The game is drawn once every seat still playing has made one."""
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            seat = game.player(caller)
            if game.drafts[seat].offers_draw == offer:
                raise Refusal(f"You have {'already' if offer else 'not'} offered a draw in {game.phase.title}.")
            change.draft(seat).offers_draw = offer
            change.journal("draw", seat=seat, offer=offer)
            others = [other for other in game.phase.playing if other != seat and not game.drafts[other].offers_draw]
            if not offer:
                change.announce(f"{game.sides[seat].name} takes back its offer of a draw")
            elif others:
                names = listed(game.sides[other].name for other in others)
                needs = f"It needs {names} to agree, with /game draw, before {game.phase.title} ends."
                change.announce(f"{game.sides[seat].name} offers a draw", [needs], others)
            _draw_if_agreed(change)
            return change.conclude()

    async def _answer(self, game: Snapshot, seat: int, receipt: Receipt[Any], dice: Sequence[int] = ()) -> Answer:
        resolved = (await self._turns.follow_up(game, dice)).phase_id != game.phase_id
        return Answer(seat, game, resolved, *_in_words(game, receipt))


def _in_words(game: Snapshot, receipt: Receipt[Any]) -> _Words:
    accepted = [game.rules.sentence(order) for order in receipt.accepted]
    cancelled = [game.rules.sentence(order) for order in receipt.cancelled]
    return accepted, cancelled, receipt.refused, receipt.ignored, receipt.notes


def _without(orders: Sequence[Any], others: Sequence[Any]) -> list[Any]:
    return list((Counter(orders) - Counter(others)).elements())


def _record(change: Change, game: Snapshot, seat: int, receipt: Receipt[Any], text: str) -> Snapshot:
    before = game.drafts[seat]
    ready = before.ready if receipt.ready is None else receipt.ready
    if receipt.draft == list(before.orders) and ready == before.ready:
        return game
    row = change.draft(seat)
    row.orders, row.ready = game.rules.encode_orders(receipt.draft), ready
    change.journal("orders", seat=seat, text=text, draft=msgspec.Raw(row.orders), ready=ready)
    after = change.conclude()
    if not game.phase.secret:
        _declare(change, game, after, seat)
    return after


def _declare(change: Change, before: Snapshot, after: Snapshot, seat: int) -> None:
    """Open orders are public as they are given, and whoever they affect is told."""
    old, new = before.sentences(seat), after.sentences(seat)
    lines = [*(f"Cancelled: {sentence}" for sentence in _without(old, new)), *_without(new, old)]
    if not lines:
        return
    change.announce(f"Orders of {after.sides[seat].name}", lines)
    for other in after.phase.playing:
        if other != seat and (news := _without(after.warnings(other), before.warnings(other))):
            change.announce(f"A warning for {after.sides[other].name}", news, [other])


def _draw_if_agreed(change: Change) -> None:
    game = change.snapshot()
    playing = game.phase.playing
    if game.outcome or not all(game.drafts[seat].offers_draw for seat in playing):
        return
    rest = (tuple(seat for seat in place if seat not in playing) for place in game.rules.ranking(game.state))
    end_game(change, Outcome((), (playing, *filter(None, rest)), "The players agreed to a draw."))
