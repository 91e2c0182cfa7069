"""Where a game stands at one moment: its seats, its phase, and whom it waits for."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

import msgspec

from bot.engine.contract import AnyGame, Outcome, Phase, Side
from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.engine.receipts import Refused
from bot.games import registry
from bot.services.clock.schedule import Schedule, read_schedule
from bot.services.exports.position import Position
from bot.services.library.supplies import Brought
from bot.services.store.values import Challenge, ClockRules, Computer, Draft, Pause, Proposal, Seat, Status
from models.tables import DraftRow, GameRow, PhaseRow, SeatRow


class Situation:
    def __init__(
        self,
        game: GameRow,
        phase: PhaseRow | None,
        seats: Sequence[SeatRow],
        drafts: Mapping[int, DraftRow],
        brought: Sequence[Brought],
        gm_role: int | None = None,
    ) -> None:
        self.id = game.id
        self.rules: AnyGame = registry.find(game.kind)
        self.status = Status(game.status)
        self.server = game.server_id
        self.channel = game.channel_id
        self.gm = game.gm_id
        self.gms = tuple(user for user in (game.gm_id, *game.co_gms) if user is not None)
        self.gm_role = gm_role
        self.paused = Pause(game.paused) if game.paused else None
        self.clock_rules = ClockRules(
            game.resolves_early, timedelta(minutes=game.grace_minutes), timedelta(minutes=game.away_minutes)
        )
        self.options = game.options
        self.imported_sides = msgspec.json.decode(game.position, type=Position).sides if game.position else {}
        """In an imported lobby, the sides that need a player."""
        self.imported = game.imported
        self.brought = tuple(brought)
        """In a lobby, the content that is not shipped."""
        self.guided = bool(game.guided)
        self.challenge = msgspec.json.decode(game.challenge, type=Challenge) if game.challenge else None
        self.schedule = read_schedule(game.schedule)
        self.deadline = game.deadline
        self.outcome = msgspec.json.decode(game.outcome, type=Outcome) if game.outcome else None
        self.phase_id = game.phase_id
        self.seats = {
            seat.number: Seat(
                seat.user_id,
                seat.player,
                seat.offered_until,
                seat.missed,
                seat.standing,
                bool(seat.unseen),
                Computer(seat.computer) if seat.computer else None,
            )
            for seat in seats
        }
        self.drafts = {seat: self._decoded(drafts.get(seat)) for seat in self.seats}
        self.proposals = msgspec.json.decode(game.proposals, type=list[Proposal]) if game.proposals else []
        self._left = {user for seat in seats for user in seat.former_users or ()}
        self._marks = game.marks or {}
        self._opened_at = phase.opened_at if phase else None
        self._document = (phase.state, phase.state_version) if phase else None

    def _decoded(self, row: DraftRow | None) -> Draft:
        if row is None:
            return Draft()
        dropped = [Refused(*pair) for pair in row.dropped]
        return Draft(self.rules.decode_orders(row.orders), row.ready, row.offers_draw, dropped, bool(row.played))

    @cached_property
    def state(self) -> Any:
        """With every secret in it: for the services, never for display."""
        if self._document is None:
            raise self._not_running()
        return self.rules.decode_state(*self._document)

    @cached_property
    def phase(self) -> Phase:
        return self.rules.phase(self.state)

    @cached_property
    def sides(self) -> dict[int, Side]:
        return self.rules.sides(self.state)

    @property
    def awaited(self) -> list[int]:
        """The seats that are not ready yet."""
        if self.status is not Status.RUNNING:
            return []
        return [seat for seat in self.phase.awaited if not self.drafts[seat].ready and seat in self.deciding]

    @property
    def offered(self) -> list[int]:
        """The seats that a substitute may take."""
        running = self.status is Status.RUNNING
        return [
            seat for seat, held in self.seats.items() if running and held.offered_until and seat in self.phase.playing
        ]

    @property
    def manned(self) -> list[int]:
        return [seat for seat in self.phase.playing if not self.seats[seat].offered_until]

    @property
    def people(self) -> list[int]:
        """The manned seats that no computer is playing."""
        return [seat for seat in self.manned if not self.seats[seat].computer]

    @property
    def free_seats(self) -> int:
        """In a lobby."""
        return (len(self.imported_sides) or int(self.options["seats"] or 0)) - len(self.seats)

    @property
    def deciding(self) -> Sequence[int]:
        """Whose word a turn or a draw waits for. A seat on offer holds nobody up, unless one player is left alone."""
        return self.manned if len(self.manned) > 1 else self.phase.playing

    @property
    def resolves_now(self) -> bool:
        """Whether there is nothing left to wait for, the deadline aside."""
        if self.status is not Status.RUNNING or self.paused or self.awaited:
            return False
        if self.phase.awaited and self.manned and not self.people:  # Computers alone would flood the channel.
            return False
        return self.clock_rules.resolves_early or self.deadline is None or not self.phase.awaited

    @property
    def has_secrets(self) -> bool:
        return self.status is Status.RUNNING and (self.phase.secret or self.phase.live or self.rules.fog)

    @property
    def trusts_gm(self) -> bool:
        return self.options.get("trusted_gm") == "on"

    @property
    def fog_lifted(self) -> bool:
        return self.rules.fog and self.status is Status.FINISHED

    def schedule_at(self, time: datetime) -> Schedule:
        """The open phase's own, which differs from the game's if the phase has a pace."""
        return self.schedule.paced(self.phase.pace if self._document else None, self.options, time)

    def may_act(self, seat: int) -> bool:
        """In a live phase the game's reader says who may, since the reason can be a secret."""
        return self.phase.live or seat in self.phase.awaited or seat in self.phase.invited

    @property
    def whose_turn(self) -> str:
        names = [self.sides[seat].name for seat in self.phase.awaited]
        if len(names) == 1:
            return f"it is {names[0]}'s turn"
        return f"{self.phase.title} waits for {listed(names) or 'the referee'}"

    def _not_running(self) -> Refusal:
        if self.status is Status.LOBBY and self.challenge:
            return Refusal("This game has not started. It begins when its challenge is accepted: see /game status.")
        if self.status is Status.LOBBY:
            return Refusal("This game has not started. Take a seat with /game join; its GM begins it with /game start.")
        if self.outcome:
            return Refusal(f"This game is over. {self.outcome.reason} Start another with /game new.")
        if self.challenge:
            return Refusal("That challenge is no longer open. Make another with /game new.")
        return Refusal("This lobby was closed. Open another with /game new.")
