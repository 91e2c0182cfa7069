"""Several pieces that share one verb: "T2 and R1 attack H8"."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.engine.errors import Ambiguous
from bot.engine.reading.grammar import Clause
from bot.engine.reading.parts import Part, PartReader
from bot.engine.reading.phrases import Phrase
from bot.engine.reading.sentences import Segment
from bot.engine.reading.words import Role


def is_joint_subject(segment: Segment, given: Sequence[Phrase], more: Sequence[Segment]) -> bool:
    """The T2 of "T2 and R1 attack H8"."""
    if segment.verb or len(given) != 1 or given[0].marker or not given[0].senses:
        return False
    if segment.having(Role.UNKNOWN) or segment.having(Role.HEDGE):
        return False
    for later in more:
        first = next(iter(later.having(Role.NOUN)), None)
        if first is None or first.value[0].kind != given[0].kind or later.having(Role.COMMAND):
            return False
        if later.verb:
            return later.join == "and" and first.start < later.verb.start
        if len(later.having(Role.NOUN)) > 1:  # "T2 and R1 forward 1"
            return later.join == "and" and later.lead is not None and later.lead.role is not Role.MARKER
    return False


def names_another_subject(given: Sequence[Phrase], before: Part) -> bool:
    """The S1 of "T1 forward 1, S1 forward 2" opens an order of its own, and adds nothing to T1's."""
    slots = before.shape.slots
    whole = all(slot.name in before.own for slot in slots if slot.core)
    taken = any(slot.leads and slot.name in before.own and given[0].kind in slot.kinds for slot in slots)
    return whole and taken and len(given) > 1 and given[0].marker is None


def for_subject(segment: Segment, subject: Phrase, read: Sequence[Part], reader: PartReader) -> Part:
    leading = [name for part in read for name, it in part.slots.items() if it.kind == subject.kind and _opens(it, part)]
    if len(read) != 1 or len(leading) != 1:
        return reader.stray(segment, None)
    its = read[0].segment
    segment.hedge, segment.replaces, segment.standing = its.hedge, its.replaces, its.standing
    slots = read[0].slots | {leading[0]: replace(subject, leads=True)}
    return Part(segment, read[0].shape, slots, segment.start, segment.end, fault=read[0].fault)


def _opens(phrase: Phrase, part: Part) -> bool:
    return phrase.leads or (not part.segment.verb and phrase.start == min(it.start for it in part.slots.values()))


def said_together(clause: Clause, subjects: Collection[str]) -> list[Clause]:
    """The earlier clauses that one with no subject goes on from, the latest first.

    In "T1 and R1 advance 1 and fire" that is both, and in "T1 advances 1, R1 advances 2 and fires" only R1's.
    "Each" and "both" reach back through the whole sentence.
    """
    found: list[Clause] = []
    earlier = clause.earlier
    while earlier and (clause.each or not found or _one_predicate(earlier, found[-1], subjects)):
        found.append(earlier)
        earlier = earlier.earlier
    return found


def _one_predicate(one: Clause, other: Clause, subjects: Collection[str]) -> bool:
    """Whether the same words, at the same place in the message, say what both are to do."""
    first, second = ({name: it for name, it in each.slots.items() if name not in subjects} for each in (one, other))
    both_named = len(first) < len(one.slots) and len(second) < len(other.slots)
    if one.shape != other.shape or first != second or not both_named:
        return False
    if not first:
        raise Ambiguous("I cannot tell whether this is for the last one named, or for both. Name who is to do it.")
    return True
