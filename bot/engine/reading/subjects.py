"""Several pieces that share one verb: "T2 and R1 attack H8"."""

from collections.abc import Sequence
from dataclasses import replace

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
        if len(later.having(Role.NOUN)) > 1:
            return False
    return False


def for_subject(segment: Segment, subject: Phrase, read: Sequence[Part], reader: PartReader) -> Part:
    leading = [name for part in read for name, it in part.slots.items() if it.leads and it.kind == subject.kind]
    if len(read) != 1 or len(leading) != 1:
        return reader.stray(segment, None)
    its = read[0].segment
    segment.hedge, segment.replaces, segment.standing = its.hedge, its.replaces, its.standing
    slots = read[0].slots | {leading[0]: replace(subject, leads=True)}
    return Part(segment, read[0].shape, slots, segment.start, segment.end, fault=read[0].fault)
