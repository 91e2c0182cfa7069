"""Gathers a segment's words into phrases ("from Paradis", "2 of my fleets"), and fits them to a shape's slots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.engine.reading.grammar import NUMBER, Grammar, Shape, Slot
from bot.engine.reading.sentences import Segment
from bot.engine.reading.words import ALL, IT, ME, THERE, Role, Sense, Word

_ADDRESSED = ("to", "from", "with", "against", "on")
_MOST_PHRASES = 12


@dataclass(slots=True, eq=False)
class Phrase:
    start: int
    end: int
    senses: tuple[Sense, ...] = ()
    """Empty for a count that stands alone."""
    marker: str | None = None
    count: int | None = None
    article: str | None = None
    leads: bool = False
    pronoun: bool = False
    guessed: bool = False
    optional: bool = False
    """It names the sender, as in "The Empire builds…", so it may go unused."""
    personal: bool = False
    """It is "me", which in "give me 10 cash" cannot go unused."""

    @property
    def kind(self) -> str:
        return self.senses[0].kind if self.senses else NUMBER


Fit = dict[str, Phrase]


def phrases(segment: Segment, grammar: Grammar, me: Sense | None, topic: tuple[Sense, ...]) -> list[Phrase]:
    found: list[Phrase] = []
    pending: Phrase | None = None
    # What stands before a passive verb is its object, not its subject.
    active = segment.verb is not None and segment.verb.value.form != "participle"
    verb_at = segment.verb.start if segment.verb else 0
    words = [word for word in segment.words if word.role is not Role.FILLER or word.value == "of"]
    times = {
        word.start for sign, word in pairwise(segment.words) if sign.text.lower() == "x" and word.role is Role.NUMBER
    } & {word.end for word in segment.words}
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else None
        if word.role is Role.NUMBER and pending and pending.count is not None:
            if any(other.value == "of" for other in words[max(at - 2, 0) : at]) or word.value == ALL:
                continue  # "2 of my 3 fleets", "the 2 remaining fleets"
            if pending.count == ALL:
                pending.count = None  # "all 3 fleets"
        last = found[-1] if found and pending is None else None
        if word.start in times and last and last.count is None and last.kind in grammar.countable:
            last.count = word.value  # "tanks x2 scouts"
            continue
        ends_a_count = word.role in (Role.MARKER, Role.VERB, Role.UNKNOWN, Role.SPARE, Role.NUMBER)
        if pending and ends_a_count and pending.count is not None and not _describes(word, following, grammar):
            found.append(pending)
            pending = None
        if word.role not in (Role.MARKER, Role.NUMBER, Role.ARTICLE, Role.NOUN):
            if word.role in (Role.VERB, Role.UNKNOWN, Role.SPARE) and not _describes(word, following, grammar):
                pending = None
            continue
        if pending is None or word.role is Role.MARKER:
            pending = Phrase(word.start, word.end, leads=active and word.start < verb_at)
        pending.end = word.end
        if word.role is Role.MARKER:
            pending.marker = word.value
        elif word.role is Role.NUMBER:
            pending.count = word.value
        elif word.role is Role.ARTICLE:
            pending.article = word.value
        else:
            here = next((other.senses for other in found if other.leads and other.kind == grammar.place), topic)
            senses = _senses(word, following, pending, grammar, me, here if word.value[0].kind == THERE else topic)
            name = not any(sense.kind in grammar.countable for sense in senses)
            # What is a rival's is "theirs", which only some slots take.
            rival = me is not None and senses[0].kind == me.kind and senses[0] != me
            owns = rival and following is not None and following.role is Role.POSSESSIVE and _owned(words[at + 2 :])
            modifies = _counts(following, grammar) and (pending.marker in ("with", "against", "on") or pending.article)
            if owns:
                phrase, pending.article = Phrase(word.start, word.end, leads=pending.leads), "their"
            elif name and (pending.count is not None or modifies):
                phrase = Phrase(word.start, word.end, leads=pending.leads)  # "2 Paradis fleets": the count waits
            else:
                phrase, pending = pending, None
            phrase.senses, phrase.guessed, phrase.pronoun = senses, word.guessed, word.value[0].kind == IT
            phrase.optional = me in senses and phrase.marker not in _ADDRESSED and phrase.count is None
            phrase.personal = word.value[0].kind == ME and phrase.marker is None
            found.append(phrase)
    if pending and pending.count is not None:
        found.append(pending)
    return _with_trailing_count(sorted(found, key=lambda phrase: phrase.start), grammar)


def _owned(following: Sequence[Word]) -> bool:
    return bool(following) and following[0].role in (Role.NUMBER, Role.NOUN)


def _counts(word: Word | None, grammar: Grammar) -> bool:
    return word is not None and word.role is Role.NOUN and word.value[0].kind in grammar.countable


def _describes(word: Word, following: Word | None, grammar: Grammar) -> bool:
    """ "2 new fleets": the word in between does not part the count from its noun."""
    return word.role in (Role.SPARE, Role.UNKNOWN) and _counts(following, grammar)


def _senses(
    word: Word, following: Word | None, phrase: Phrase, grammar: Grammar, me: Sense | None, topic: tuple[Sense, ...]
) -> tuple[Sense, ...]:
    senses: tuple[Sense, ...] = word.value
    if senses[0].kind in (THERE, IT):
        return topic or senses
    if senses[0].kind == ME:
        return (me,) if me else senses
    names = tuple(sense for sense in senses if sense.kind not in grammar.countable)
    things = tuple(sense for sense in senses if sense.kind in grammar.countable)
    if not (names and things):
        return senses
    # A word that is both a name and a thing, such as "The Fleet": its capital letter or 's tells which.
    if phrase.count is not None or phrase.article in ("a", "my"):
        return things
    titled = word.text.istitle() and phrase.article == "the"
    if titled and phrase.leads and me not in names:
        return names
    return names + things if titled or (following and following.role is Role.POSSESSIVE) else things + names


def _with_trailing_count(found: list[Phrase], grammar: Grammar) -> list[Phrase]:
    """ "fleets x2", "tech: 2"."""
    loose = [phrase for phrase in found if not phrase.senses and phrase.marker is None]
    uncounted = [phrase for phrase in found if phrase.count is None and phrase.kind in grammar.countable]
    if len(loose) == 1 and len(uncounted) == 1:
        # In "tanks 2 scouts 1" each count trails, though the 2 was taken for the scouts'.
        between = found[found.index(uncounted[0]) + 1 : found.index(loose[0])]
        counted = [phrase for phrase in between if phrase.kind in grammar.countable and phrase.marker is None]
        for phrase, following in pairwise([uncounted[0], *counted, loose[0]]):
            phrase.count = following.count
        found.remove(loose[0])
    return found


def fit(shape: Shape, given: Sequence[Phrase], grammar: Grammar, taken: Fit | None = None) -> Fit | None:
    """Puts every phrase in a slot. Those with a preposition choose first; the others go in the order written."""

    def place(left: Sequence[Phrase], slots: Fit) -> Fit | None:
        if not left:
            return slots
        for kind in dict.fromkeys(sense.kind for sense in left[0].senses) or (NUMBER,):
            for slot in sorted(shape.slots, key=lambda slot: not slot.leads) if left[0].leads else shape.slots:
                if slot.name not in slots and _accepts(slot, left[0], kind, grammar):
                    senses = tuple(sense for sense in left[0].senses if sense.kind == kind)
                    narrowed = left[0] if senses == left[0].senses else replace(left[0], senses=senses)
                    if (whole := place(left[1:], slots | {slot.name: narrowed})) is not None:
                        return whole
        needed = left[0].personal and any(left[0].kind in slot.kinds for slot in shape.slots)
        return place(left[1:], slots) if left[0].optional and not needed else None

    if len(given) > _MOST_PHRASES:
        return None
    return place(sorted(given, key=lambda phrase: (phrase.optional, phrase.marker is None)), taken or {})


def misfit(shape: Shape, given: Sequence[Phrase], grammar: Grammar) -> tuple[Phrase, Slot | None]:
    """The first phrase that has no place, and the slot that it would take if that were free."""
    phrase = next(phrase for at, phrase in enumerate(given) if fit(shape, given[: at + 1], grammar) is None)
    alone = fit(shape, [phrase], grammar) or {}
    return phrase, next((slot for slot in shape.slots if slot.name in alone), None)


def _accepts(slot: Slot, phrase: Phrase, kind: str, grammar: Grammar) -> bool:
    return (
        kind in slot.kinds
        and phrase.marker in slot.markers
        and (phrase.count is None or kind == NUMBER or kind in grammar.countable)
        and (slot.leads or not phrase.leads or phrase.marker is not None)
        and (slot.pronoun or not phrase.pronoun)
        and (slot.foreign or phrase.article != "their")
        and not (slot.subject and not phrase.leads)
        and not (phrase.optional and phrase.leads and kind not in grammar.countable and not slot.subject)
    )
