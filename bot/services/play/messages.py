"""One message of orders, inside a transaction. Every way in comes through here, so only an exact one has an effect."""

from collections.abc import Sequence
from typing import Any

from bot.engine.errors import Refusal
from bot.engine.events import Event
from bot.engine.receipts import NOT_MARKED_READY, Receipt
from bot.services.delivery.posts import Button, Post
from bot.services.play import every_turn, live, proposals, vacancies
from bot.services.play.drafts import store_draft, without
from bot.services.store import side_names
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.store.values import Computer

_TAKEN_BACK = (
    "You have your seat back. Check your draft: it may hold the computer's orders, and “cancel all” clears it."
)


class Message:
    def __init__(
        self, change: Change, seat: int, text: str, *, replace: bool = False, gm_reason: str | None = None
    ) -> None:
        """With `replace` it takes the place of the draft. `gm_reason` is given, if only empty, when a GM sends it."""
        self._change, self._game, self._seat = change, change.snapshot(), seat
        self._as_gm = gm_reason is not None
        self._heard = heard = proposals.hear(change, seat, text, as_gm=self._as_gm)
        self._replaces = heard.confirmed.replaces if heard.confirmed else replace
        self._reason = gm_reason or (heard.confirmed.reason if heard.confirmed else "")

    async def take(self) -> tuple[Receipt[Any], Sequence[Event]]:
        """Its receipt, and what live orders did."""
        change, game, seat, heard = self._change, self._game, self._seat, self._heard
        if heard.declined:
            return Receipt(list(game.drafts[seat].orders), notes=heard.notes(), discarded=True), ()
        if self._replaces and game.phase.live:
            raise Refusal(live.NO_DRAFT)
        draft = [] if self._replaces else game.drafts[seat].orders
        text, receipt = side_names.read_with_names(
            game, heard.text, lambda it: game.rules.read(game.view(seat), draft, it)
        )
        events: Sequence[Event] = ()
        if game.phase.live:
            live.refuse_standing(receipt)
        if receipt.doubts and not heard.confirmed:
            how = {"as_gm": self._as_gm, "replaces": self._replaces}
            receipt = proposals.propose(change, seat, receipt, reason=self._reason, **how)
            record(change, game, seat, receipt, "")
        elif game.phase.live:
            receipt, events = await self._play(text)
        else:
            await self._draft(receipt)
        receipt.notes += heard.notes(receipt)
        return receipt, events

    async def _play(self, text: str) -> tuple[Receipt[Any], Sequence[Event]]:
        change, game, seat = self._change, self._game, self._seat
        self._announce("gave orders for")  # First, and whatever comes of it, which may be a secret or the game's end.
        played = live.play(change, game, seat, text)
        record(change, game, seat, played.receipt, self._heard.text)
        return played.receipt, await live.carry_out(change, game, seat, played, self._heard.text)

    async def _draft(self, receipt: Receipt[Any]) -> None:
        change, game, seat = self._change, self._game, self._seat
        await every_turn.follow(change, game, seat, receipt)
        if self._replaces:
            before = game.drafts[seat].orders
            receipt.accepted, receipt.cancelled = without(receipt.draft, before), without(before, receipt.draft)
            receipt.ready = False if receipt.refused and receipt.ready is None else receipt.ready
        changed = receipt.accepted or receipt.cancelled or receipt.ready is not None
        if changed or change.seat(seat).standing != game.seats[seat].standing:
            self._announce("changed the orders of")
        record(change, game, seat, receipt, self._heard.text)

    def _announce(self, deed: str) -> None:
        if self._as_gm:
            title = f"{self._change.caller.name} {deed} {self._game.sides[self._seat].name}"
            post = Post("notice", title, pings=(self._seat,), buttons=(Button("My orders", "orders"),))
            self._change.override("orders", self._reason, post, seat=self._seat)


def record(change: Change, game: Snapshot, seat: int, receipt: Receipt[Any], text: str) -> None:
    """Any word from a player, even a refused one, shows that they are there."""
    if game.seat_of(change.caller) == seat:
        if game.seats[seat].computer is Computer.STAND_IN:
            receipt.notes.append(_TAKEN_BACK if receipt.draft else "You have your seat back from the computer.")
        vacancies.turn_up(change, seat)
        game = change.snapshot() if game.seats[seat].computer else game
    if game.drafts[seat].ready and receipt.ready is None and NOT_MARKED_READY in receipt.notes:
        receipt.notes.remove(NOT_MARKED_READY)
    store_draft(change, game, seat, receipt, text)
    change.draft(seat).played = True
