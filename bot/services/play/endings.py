"""Every way in which a game can end. The referee and `warroom verify` both take an ending's outcome from here."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from bot.engine.contract import AnyGame, Outcome
from bot.engine.prose import listed


class Ending(Enum):
    """Each with its reason. Where a record gives grounds for several, the first counts."""

    BY_THE_RULES = ""
    DECLARED = "The GM declared {verdict}."
    ONLY_COMPUTERS = "Only computers are left, so the game ends as it stands."
    AGREED = "The players agreed to a draw."
    ABANDONED = "Every player has left."

    def outcome(self, rules: AnyGame, state: Any, winners: Sequence[int] = ()) -> Outcome:
        """With no `winners`, it is a draw among those still playing."""
        phase = rules.phase(state)
        if self is Ending.BY_THE_RULES:
            assert phase.outcome, "The rules have not ended this game"
            return phase.outcome
        names = listed(rules.sides(state)[seat].name for seat in winners)
        reason = self.value.format(verdict=f"{names} the winner" if winners else "a draw")
        return Outcome(tuple(winners), ranking_under(rules, state, winners or phase.playing), reason)


def ranking_under(rules: AnyGame, state: Any, first: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    rest = (tuple(seat for seat in place if seat not in first) for place in rules.ranking(state))
    return (tuple(first), *filter(None, rest))
