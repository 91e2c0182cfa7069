"""The steps that change an earlier order, of this message or of the draft, or give it again with something changed."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile

from msgspec.structs import replace

from bot.engine.errors import Ambiguous, Unreadable
from bot.language.search.clauses import forms_ahead, in_season, ordered
from bot.language.search.filling import Slots, known
from bot.language.search.fitting import Fit, fits
from bot.language.search.meanings import Clause, after, lent, over
from bot.language.search.pointing import Pointer
from bot.language.search.steps import NEVER, Reading, Step, orders_of
from bot.language.words import NUMBER, Role, Word

_NEAR, _FAR = 6, 30
"""How many orders back one is looked for: without being named, and by name."""


def steps(pointer: Pointer, reading: Reading, at: int) -> Iterator[Step]:
    scene = pointer.scene
    ahead, verbs = scene.words[at : at + _NEAR], forms_ahead(scene, at)
    cued = any(word.cue for word in ahead)
    for distance, base in enumerate(reversed(reading.clauses[-_FAR:])):
        names = partial(_names, pointer, reading, base)
        if not (cued or base.place or not distance) or not (own := pointer.form_of(base)):
            continue
        if not ((cued and distance < _NEAR) or not base.place or any(map(names, ahead))):
            continue
        scene.judge.spend(6)
        kin = [form for form in scene.language.forms if form.verb == own.verb]
        for form in dict.fromkeys([own, *kin, *verbs]):
            for fit in fits(scene.language, form, scene.words, at, names) if in_season(form, reading.plan) else ():
                if form is own or (not form.rides and (fit.spared or not form.needs) and (fit.verb or form in kin)):
                    yield from _revising(pointer, reading, at, fit, base, distance)


def again(pointer: Pointer, reading: Reading, at: int) -> Iterator[Step]:
    """ "And again" repeats the last order as it was."""
    if form := pointer.form_of(reading.clauses[-1]):
        yield Step(
            0.5, at + 1, partial(_copied, pointer, reading, at, Fit(0.5, form, {}, end=at + 1), reading.clauses[-1])
        )


def _names(pointer: Pointer, reading: Reading, base: Clause, word: Word) -> bool:
    place = base.place or reading.clauses.index(base) + 1
    return word.place == place or (word.place == -1 and base is reading.clauses[-1]) or pointer.mentions(word, base)


def _revising(pointer: Pointer, reading: Reading, at: int, fit: Fit, base: Clause, distance: int) -> Iterator[Step]:
    scene, other = pointer.scene, fit.form is not base.form
    scene.judge.spend(1)
    cue, fresh = scene.cue(reading, at, fit.end), base in reading.group
    if cue == "same":
        model = any(  # "… the same as unit 4"
            word.senses and word not in fit.words and _names(pointer, reading, base, word)
            for word in scene.words[at : fit.end]
        )
        if (distance == 0 or model or (not base.place and len(fit.slots) > 1)) and fit.slots and not other:
            copy = replace(fit, cost=0.6 * fit.cost + 0.05 * distance)
            yield Step(copy.cost, fit.end, partial(_copied, pointer, reading, at, copy, base))
        if not base.place:
            return
    around = [word for word in scene.words[: fit.end + 2] if word.start >= base.span[1]]
    own = scene.words[: fit.end]
    named = [word for word in around if (word.denied or word in own) and _names(pointer, reading, base, word)]
    evidence = sum(1 if word.senses or word.place else 0.5 for word in named)
    relative = any(getattr(word.count, "relative", False) for word in fit.words)
    if relative and fresh and len(fit.slots) > 1:  # "… and Bravo twice as far"
        yield Step(fit.cost, fit.end, partial(_copied, pointer, reading, at, fit, base))
    if relative and fresh and scene.words[at].join == "and":
        return
    if cue == "same":  # "The same hex, but facing south" changes an order that cannot be given twice.
        cost = 2.25
    elif cue or (fresh and any(word.denied for word in named)):
        cost = 0.5 if fresh else 2.5 if cue == "change" or evidence else NEVER
    elif (
        fresh
        and isinstance(base.refusal, Unreadable | Ambiguous)
        and not other
        and not fit.slots.keys() & base.slots.keys()
    ):
        cost = 1.0  # It supplies what the clause before it lacked.
    elif fresh and not fit.verb and fit.slots.keys() <= base.slots.keys() and _is_lone(fit, at):
        cost = 2.0 if base.refusal else 3.5  # The later of two rival values wins.
    else:  # With no cue, an order replaces one of the draft only if it could not stand beside it.
        cost = 3.5 - 0.8 * other if evidence >= 1 and base.place else NEVER
    cost += 1.5 - 0.75 * min(evidence, 2) + 0.05 * distance + other * (1 if evidence >= 1 or fresh else 3)
    cost += 0.7 * fit.cost + sum(0.4 for name in fit.slots if name not in base.slots)
    latest = max(base.slots, key=lambda name: base.slots[name][-1].start, default="")
    cost += 0.1 * (fresh and latest not in fit.slots)  # A slip is likeliest in what was said last.
    if cost < NEVER and (fit.slots or (other and fit.verb)):
        for leaner, slots in enumerate(_revised(fit, base, named)):
            new = replace(fit, slots=slots, cost=cost + leaner, verb=scene.words[at])
            yield Step(new.cost, fit.end, partial(_replaced, pointer, reading, at, new, base))


def _is_lone(fit: Fit, before: int) -> bool:
    return len(fit.words) == 1 and not fit.words[0].strange and (fit.words[0].join == "," or not before)


def _replaced(pointer: Pointer, reading: Reading, at: int, fit: Fit, base: Clause) -> Reading:
    """The orders that relied on the old one are given again after the new."""
    scene, reliant = pointer.scene, pointer.relying_on([base], reading.clauses)
    taken = ordered(scene, scene.keeping(reading, [base, *reliant]), at, fit)
    new = orders_of(taken.group)
    if (new and new == base.orders) or (base.place and not new):
        return taken.plus(NEVER)
    again = tuple(replace(clause, place=0, form=None) if clause.place else clause for clause in reliant)
    taken = replace(taken, clauses=taken.clauses + again, plan=after(taken.plan, orders_of(again)))
    return taken.plus(0, scene.span(at, fit.end))


def _copied(pointer: Pointer, reading: Reading, at: int, fit: Fit, last: Clause) -> Reading:
    """That order, with those beside it that its subject was given."""
    scene, place = pointer.scene, reading.clauses.index(last)
    changed = [name for name in fit.slots if name in last.said]

    def alike(clause: Clause) -> bool:
        same = pointer.form_of(clause) and changed and clause.said.get(changed[0]) == last.said[changed[0]]
        return bool(same) and bool(clause.place) == bool(last.place)

    before, later = (list(takewhile(alike, it)) for it in (reading.clauses[:place][::-1], reading.clauses[place + 1 :]))
    bases = [*reversed(before), last, *later]
    reading, subjects = reading.plus(fit.cost, scene.span(at, fit.end)), fit.slots
    for base in bases:
        assert base.form
        own = Fit(
            0,
            base.form,
            {name: it for name, it in subjects.items() if name in base.form.slots},
            (),
            fit.end,
            scene.words[at],
        )
        tries = [ordered(scene, reading, at, replace(own, slots=slots)) for slots in _revised(own, base, ())]
        reading = min(tries, key=lambda it: it.cost)
        subjects = subjects | {name: it for name, it in lent(base.form, reading.group).items() if name in changed[:1]}
    return reading


def _revised(fit: Fit, base: Clause, named: Sequence[Word]) -> Iterator[Slots]:
    """The slots of an order with these words in the place of its own: all that it had, or only its subject."""
    slots, old = lent(fit.form, [base]), [word for word in named if word not in fit.words]
    for name, words in fit.slots.items():
        slot = fit.form.slots[name]
        if name in slots and slot.many:
            slots[name] = _mended(slots[name], words, old, append=bool(base.place))
        elif name in slots and slot.kinds == NUMBER and getattr(words[0].count, "relative", False):
            slots[name] = (known(words[0], words[0].count.of(base.said[name])),)
            slots[name][0].count = None
        elif name in slots and slot.count:
            slots[name] = tuple(over(slots[name][0], word) for word in words)
        elif words[0].role is not Role.PRONOUN or name not in slots:
            slots[name] = words
    yield slots
    lean = {name: words for name, words in slots.items() if name in fit.slots or fit.form.slots[name].follows}
    if len(lean) < len(slots):
        yield lean


def _mended(before: Sequence[Word], words: Sequence[Word], old: Sequence[Word], append: bool) -> tuple[Word, ...]:
    """A list, with each new word in the place of the item that has its noun, or was named as wrong, or came last."""
    items = list(before)
    for word in words:
        places = [
            at for others in ([word], old) for at, item in enumerate(items) if any(_alike(item, it) for it in others)
        ]
        if places or word.role is Role.NUMBER or not (append or len(words) > 1):
            at = places[0] if places else -1
            items[at] = over(items[at], word)
        else:
            items.append(word)
    return tuple(items)


def _alike(item: Word, word: Word) -> bool:
    if word.role is Role.NUMBER:
        return bool(item.count == word.count)
    return any(sense[:2] == other[:2] for sense in item.senses for other in word.senses)
