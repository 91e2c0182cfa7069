"""What clauses borrow from their neighbours and their headings: "Move 2 fleets and a capital from A to B"."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.engine.errors import Ambiguous, Unreadable
from bot.engine.reading.grammar import NUMBER, Grammar, Shape
from bot.engine.reading.parts import Part
from bot.engine.reading.phrases import Phrase, fit


@dataclass(eq=False)
class Heading:
    """ "Paradis:" or "Build:", over the clauses that follow it."""

    phrases: list[Phrase]
    shapes: list[Shape]
    lent: set[int] = field(default_factory=set)
    """Where each phrase that some clause has borrowed starts."""
    followed: bool = False

    @property
    def spent(self) -> bool:
        """Nothing of it is left to read as a sentence of its own."""
        return self.followed and all(phrase.start in self.lent or phrase.optional for phrase in self.phrases)


def borrow_from_heading(part: Part, heading: Heading, grammar: Grammar) -> None:
    if heading.shapes and part.shape not in heading.shapes:
        return
    heading.followed = True
    offered = [phrase for phrase in heading.phrases if not phrase.optional]
    names = [
        phrase
        for phrase in offered
        if phrase.marker is None and phrase.kind not in (grammar.place, NUMBER, *grammar.countable)
    ]
    actors = {kind for slot in part.shape.slots if slot.leads for kind in slot.kinds} if grammar.strict else set()
    if len(names) == 1 and names[0].kind in actors and not heading.shapes:  # "T1: move to D5"
        offered = [replace(phrase, leads=True) if phrase is names[0] else phrase for phrase in offered]
        names = []
    if names and part.segment.verb and not heading.shapes:
        part.fault = Unreadable("It is addressed to someone else, so I cannot take it as your order.")
    elif whole := fit(part.shape, [*offered, *part.slots.values()], grammar):
        part.slots = whole
        heading.lent.update(phrase.start for phrase in offered)
        return
    for at, phrase in enumerate(offered):
        alone = fit(part.shape, [phrase], grammar) or {}
        if more := fit(part.shape, [phrase], grammar, part.slots):
            if any(_alike(phrase, other) for other in offered[at + 1 :]):
                part.fault = Ambiguous("Its heading names several. Write one order for each.")
            part.slots = more
            heading.lent.add(phrase.start)
        elif name := next((name for name in alone if not part.slots[name].senses and phrase.count is None), None):
            part.slots[name] = replace(part.slots[name], senses=alone[name].senses)
            heading.lent.add(phrase.start)
        elif not alone and phrase.senses and phrase.senses[0].kind not in (grammar.place, *grammar.countable):
            part.fault = Unreadable("It stands under someone else's name, so I cannot take it as yours.")


def _alike(one: Phrase, other: Phrase) -> bool:
    same_kind = bool(one.senses and other.senses) and one.senses[0].kind == other.senses[0].kind
    return same_kind and other.marker in (None, one.marker)


def groups(parts: Sequence[Part]) -> list[list[Part]]:
    """Runs of parts that share one verb."""
    found: list[list[Part]] = []
    for part in parts:
        if found and part.shares in found[-1]:
            found[-1].append(part)
        else:
            found.append([part])
    return found


def share(group: Sequence[Part]) -> None:
    shape = group[0].shape
    if shape.single and any(slot.core and slot.name not in part.own for part in group for slot in shape.slots):
        for part in group:
            part.fault = Ambiguous(f"Write each one out in full. For example: {shape.example}")
    for at, part in enumerate(group):
        before, after = group[:at][::-1], group[at + 1 :]
        for slot in shape.slots:
            if slot.private:
                continue
            if slot.name not in part.slots:
                if lender := _lender(slot.name, part, before, after):
                    part.slots[slot.name] = lender.own[slot.name]
                    part.fault = part.fault or (_spoiled(lender) if lender in after else None)
            elif not part.slots[slot.name].senses and before and slot.name in before[0].slots:
                part.slots[slot.name] = replace(part.slots[slot.name], senses=before[0].slots[slot.name].senses)
        # The place that "a fleet and a tower in Narnia" share is unknown, not left out.
        incomplete = any(slot.spelled and slot.name not in part.slots for slot in shape.slots)
        if incomplete and not part.fault:
            part.fault = next(filter(None, map(_spoiled, (*before, *after))), None)


def _lender(name: str, part: Part, before: Sequence[Part], after: Sequence[Part]) -> Part | None:
    """A slot that opens a clause is shared with those after it, and one that closes a clause with those before."""
    earlier = next((other for other in before if name in other.own), None)
    later = next((other for other in after if name in other.own), None)

    def sides(other: Part) -> list[bool]:
        return [other.own[name].start < other.own[mine].start for mine in part.own if mine in other.own]

    if earlier and all(sides(earlier)):
        return earlier
    if later and not any(sides(later)):
        return later
    return earlier


def _spoiled(neighbour: Part) -> Unreadable | None:
    if neighbour.fault is None:
        return None
    return Unreadable(f"It shares words with the clause beside it. {neighbour.fault.reason}")
