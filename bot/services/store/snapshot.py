"""A game at one moment. Whatever it shows to a seat comes from that seat's view."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.contract import Choice, Picture, Statblock
from bot.services.caller import Caller
from bot.services.library import paintings
from bot.services.library.supplies import Brought
from bot.services.store import side_names
from bot.services.store.access import Access
from bot.services.store.values import Proposal, Status
from models.database import Database
from models.tables import DraftRow, GameRow, PhaseRow, SeatRow


class Snapshot(Access):
    def __init__(
        self,
        database: Database,
        game: GameRow,
        phase: PhaseRow | None,
        seats: Sequence[SeatRow],
        drafts: Mapping[int, DraftRow],
        brought: Sequence[Brought],
        gm_role: int | None = None,
    ) -> None:
        super().__init__(game, phase, seats, drafts, brought, gm_role)
        self._database = database
        self._views: dict[int | None, Any] = {}

    @property
    def shown_options(self) -> dict[str, int | str]:
        """Under fog, the seed would give the board away."""
        hidden = "seed" if self.rules.fog and self.status is not Status.FINISHED else None
        return {name: value for name, value in self.options.items() if value is not None and name != hidden}

    @property
    def practice(self) -> bool:
        return self.options.get("seed") is not None

    def view(self, seat: int | None = None) -> Any:
        if seat not in self._views:  # A panel asks many times, and under fog a view takes some working out.
            orders = {number: draft.orders for number, draft in self.drafts.items() if draft.orders}
            # An ending by agreement or by the GM leaves no mark on the state, and lifts the fog all the same.
            lifted = self.fog_lifted and self.phase.outcome is None
            self._views[seat] = (
                self.rules.hindsight(self.state) if lifted else self.rules.view(self.state, seat, orders)
            )
        return self._views[seat]

    def sentences(self, seat: int) -> list[str]:
        return [self.rules.sentence(order) for order in self.drafts[seat].orders]

    def budget(self, seat: int) -> str:
        return self.rules.budget(self.view(seat), self.drafts[seat].orders)

    def warnings(self, seat: int) -> list[str]:
        return self.rules.warnings(self.view(seat), self.drafts[seat].orders)

    def remarks(self, seat: int) -> list[str]:
        return self.rules.remarks(self.view(seat), self.drafts[seat].orders)

    def choices(self, seat: int, after: str = "") -> list[Choice]:
        """What the seat could order next, if it first sent the text `after`."""
        view, draft = self.view(seat), self.drafts[seat].orders
        if after and not self.phase.live:
            draft = self.rules.read(view, draft, after).draft
        return self.rules.choices(view, draft)

    def statblocks(self, seat: int | None = None) -> list[Statblock]:
        return self.rules.statblocks(self.view(seat), {number: held.player for number, held in self.seats.items()})

    async def picture(self, seat: int | None = None, focus: str | None = None, with_draft: bool = True) -> Picture:
        """The public map, or a seat's own with its draft drawn on it."""
        draft = self.drafts[seat].orders if seat and with_draft else ()
        return await paintings.draw(self._database, self.rules, self.state, self.view(seat), draft, focus)

    def proposal(self, seat: int | None) -> Proposal | None:
        """What the seat's own player has yet to confirm."""
        return next((it for it in self.proposals if it.seat == seat and not it.as_gm), None)

    def gm_proposal(self, caller: Caller) -> Proposal | None:
        return next((it for it in self.proposals if it.as_gm and it.user == caller.user), None)

    def with_sides_named(self, text: str) -> str:
        return side_names.without_mentions(self, text)

    def seat_named(self, name: str) -> int:
        return side_names.seat_named(self, name)
