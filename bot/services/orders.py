"""What a player does: send orders, say Ready, offer a draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import update

from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.engine.receipts import Receipt, Refused
from bot.services import deadlines, limits, standing, vacancies
from bot.services.caller import Caller
from bot.services.drafts import store_draft, without
from bot.services.overrides import look, require_impartial
from bot.services.phases import draw_if_agreed
from bot.services.posts import Button, Post
from bot.services.snapshot import Pause, Snapshot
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
            receipt = await standing.read_message(change, game, seat, [] if replace else before, text)
            if replace:
                receipt.accepted, receipt.cancelled = without(receipt.draft, before), without(before, receipt.draft)
                if receipt.refused and receipt.ready is None:
                    receipt.ready = False
            after = _record(change, game, seat, receipt, text)
            if keep:
                kept = msgspec.json.encode((game.id, game.phase_id, seat, _in_words(game, receipt)))
                await change.session.execute(update(RequestRow).filter_by(id=caller.request).values(receipt=kept))
        return await self._answer(after, seat, receipt, dice)

    async def send_for(self, game_id: int, caller: Caller, name: str, text: str, reason: str = "") -> Answer:
        """A GM gives, changes or, with no text, only looks at a seat's orders."""
        text = limits.checked_text(text)
        async with self._store.changing(game_id, caller) as change:
            game = change.as_gm()
            seat = game.player(Caller(seat=game.seat_named(name)))
            side = game.sides[seat].name
            if game.seat_of(caller) != seat:
                if text.strip():
                    require_impartial(game, caller, "other sides' orders are")
                if game.has_secrets:
                    look(change, f"the orders of {side}", reason)
            if not text.strip():
                return Answer(seat, game)
            receipt = await standing.read_message(change, game, seat, game.drafts[seat].orders, text)
            if (
                receipt.accepted
                or receipt.cancelled
                or receipt.ready is not None
                or change.seat(seat).standing != game.seats[seat].standing
            ):
                post = Post(
                    "notice",
                    f"{caller.name} changed the orders of {side}",
                    pings=(seat,),
                    buttons=(Button("My orders", "orders"),),
                )
                change.override("orders", reason, post, seat=seat)
            after = _record(change, game, seat, receipt, text)
        return await self._answer(after, seat, receipt)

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

    async def offer_draw(self, game_id: int, caller: Caller, offer: bool = True) -> Snapshot:
        """An offer stands until the phase resolves. The game is drawn once every seat still playing has made one."""
        async with self._store.changing(game_id, caller) as change:
            game = change.snapshot()
            seat = game.player(caller)
            if game.drafts[seat].offers_draw == offer:
                raise Refusal(f"You have {'already' if offer else 'not'} offered a draw in {game.phase.title}.")
            change.draft(seat).offers_draw = offer
            change.journal("draw", seat=seat, offer=offer)
            others = [other for other in game.deciding if other != seat and not game.drafts[other].offers_draw]
            if not offer:
                change.announce(f"{game.sides[seat].name} takes back its offer of a draw")
            elif others:
                names = listed(game.sides[other].name for other in others)
                needs = f"It needs {names} to agree, with /game draw, before {game.phase.title} ends."
                change.announce(f"{game.sides[seat].name} offers a draw", [needs], others)
            await draw_if_agreed(change)
            return change.conclude()

    async def _answer(self, game: Snapshot, seat: int, receipt: Receipt[Any], dice: Sequence[int] = ()) -> Answer:
        resolved = (await self._turns.follow_up(game, dice)).phase_id != game.phase_id
        return Answer(seat, game, resolved, *_in_words(game, receipt))


def _in_words(game: Snapshot, receipt: Receipt[Any]) -> _Words:
    accepted = [game.rules.sentence(order) for order in receipt.accepted]
    cancelled = [game.rules.sentence(order) for order in receipt.cancelled]
    return accepted, cancelled, receipt.refused, receipt.ignored, receipt.notes


def _record(change: Change, game: Snapshot, seat: int, receipt: Receipt[Any], text: str) -> Snapshot:
    """Any word from a player, even a refused one, shows that they are there."""
    store_draft(change, game, seat, receipt, text)
    change.draft(seat).played = True
    if game.seat_of(change.caller) == seat:
        vacancies.keep_seat(change, seat)
        if game.paused is Pause.IDLE:
            deadlines.resume(change)
            change.post(deadlines.deadline_post(change, f"{game.sides[seat].name} is playing, so the game goes on"))
    return change.conclude()
