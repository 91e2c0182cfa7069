"""Who a caller is in a game, and whether they may act in it."""

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.errors import Late, OutOfTurn
from bot.services.store.situation import Situation
from bot.services.store.values import Computer, Mark, Status


class Access(Situation):
    def seat_of(self, caller: Caller) -> int | None:
        if caller.user is None:
            return caller.seat if caller.seat in self.seats else None
        return next((seat for seat, held in self.seats.items() if held.user == caller.user), None)

    def has_played(self, caller: Caller) -> bool:
        """Whether they hold a seat, or once did."""
        return bool(self.seat_of(caller)) or caller.user in self._left or self.marked(caller.user, Mark.PLAYED)

    def marked(self, user: int | None, mark: Mark) -> bool:
        return user is not None and Mark.digest(self.id, user) in self._marks.get(mark, ())

    def player(self, caller: Caller) -> int:
        """The caller's seat, if they can play in this phase."""
        self.require_open(caller)
        seat = self.seat_of(caller)
        if seat is None:
            raise Refusal("You are not playing in this game. You can follow it with /map, /statblock and /game status.")
        if seat not in self.phase.playing:
            raise Refusal(f"{self.sides[seat].name} is out of this game, and can give no more orders.")
        return seat

    def person(self, caller: Caller) -> int:
        """The caller's seat, unless it is a computer's own, which at the table anyone could name."""
        seat = self.player(caller)
        if self.seats[seat].computer is Computer.SEAT:
            raise Refusal(f"{self.sides[seat].name} is played by a computer.")
        return seat

    def mover(self, caller: Caller) -> int:
        """The caller's seat, if it may give orders now."""
        seat = self.player(caller)
        if not self.may_act(seat):
            raise OutOfTurn(f"It is not your turn: {self.whose_turn}.")
        return seat

    def has_gm(self, caller: Caller) -> bool:
        by_rank = (caller.manager or self.gm_role in caller.roles) and caller.server in (None, self.server)
        return by_rank or caller.user in self.gms

    def require_gm(self, caller: Caller) -> None:
        if not self.has_gm(caller):
            raise Refusal("Only this game's GM, or someone with the server's GM role or Manage Server, can do that.")

    def require_open(self, caller: Caller) -> None:
        """Refuses unless the game is running, in the phase that the caller had in mind."""
        if self.status is not Status.RUNNING:
            raise self._not_running()
        if caller.phase is not None and caller.phase != self.phase_id:
            raise Late(
                f"That belongs to an earlier turn; it is now {self.phase.title}. Use the latest post or /orders."
            )
        if caller.sent_at and self._opened_at and caller.sent_at < self._opened_at:
            raise Late(f"That came too late: it was sent before {self.phase.title} opened, so nothing was done.")
