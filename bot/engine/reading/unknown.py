"""Tells an order whose verb the game lacks from a piece of story."""

from collections.abc import Sequence

from bot.engine.reading.english import FOREIGN_VERBS
from bot.engine.reading.phrases import Phrase
from bot.engine.reading.sentences import Segment
from bot.engine.reading.words import Role, named


def has_unknown_verb(segment: Segment, given: Sequence[Phrase]) -> bool:
    """Passed over, "Fortify Stain" would let a `done` beside it end the turn. "Remember Stain" should."""
    if segment.hedge or not (lead := segment.lead):
        return False
    if lead.text.lower() in FOREIGN_VERBS and lead.role in (Role.UNKNOWN, Role.SPARE):
        following = segment.words[segment.words.index(lead) + 1 :]
        a_noun = any(word.is_a(Role.FILLER, "of", "copula") for word in following[:1])  # "Land of Paradis"
        return bool(named(following)) and not a_noun
    counted = any(word.text.isdigit() for word in segment.words)
    return segment.having(Role.UNKNOWN) == segment.words[:1] and counted and len(given) > 1
