"""What a journal has said so far that could end the game, and which ending that allows."""

from typing import assert_never

from bot.engine.contract import Phase
from bot.services.exports import entries
from bot.services.play.endings import Ending


class Grounds:
    def __init__(self) -> None:
        self.winners: tuple[int, ...] | None = None
        """Between the word of the GM or the referee, and the ending. Empty for a draw."""
        self._offers: set[int] = set()
        self._vacant: set[int] = set()
        """The seats on offer. An undo can end an offer without an entry, so this may hold too many."""

    def new_phase(self) -> None:
        self.winners, self._offers = None, set()

    def draw(self, draw: entries.Draw) -> None:
        self._offers = self._offers | {draw.seat} if draw.offer else self._offers - {draw.seat}

    def seat(self, seat: entries.Seat) -> None:
        if seat.what == "offered":
            self._vacant.add(seat.seat)
        elif seat.what in ("kept", "taken", "computer", "stand-in"):
            self._vacant.discard(seat.seat)

    def override(self, override: entries.Override) -> None:
        self.winners = override.winners if override.what == "end" else None
        if override.what == "replace" and override.seat:
            self._vacant.discard(override.seat)

    def allow(self, ending: Ending, phase: Phase) -> bool:
        playing = set(phase.playing)
        match ending:
            case Ending.BY_THE_RULES:
                return phase.outcome is not None
            case Ending.DECLARED | Ending.ONLY_COMPUTERS:
                return self.winners is not None
            case Ending.AGREED:
                return playing <= self._offers | self._vacant and len(playing & self._offers) >= min(len(playing), 2)
            case Ending.ABANDONED:
                return playing <= self._vacant
            case _:
                assert_never(ending)
