"""The steps that read new orders: with a verb, without one, or as more of the last."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import compress

from msgspec.structs import replace

from bot.engine.errors import Ambiguous, Illegal, Refusal, Unreadable
from bot.engine.prose import listed, quoted
from bot.language.forms import Account, Form
from bot.language.search.filling import Slots
from bot.language.search.fitting import LONGEST_LIST, Fit, accepts, fits
from bot.language.search.meanings import Clause, lent, over
from bot.language.search.steps import NEVER, REFUSED, Reading, Scene, Step, orders_of
from bot.language.words import HALF, REST, Role, Word

_LEFT_OUT = 1.0
_GUESSED = 1.2
_OPEN = 1.8
_CUT_SHORT = 4.0
_TERSE = 1.2
_VERBLESS = 7.5
_COUNTS_TALK = 5.0
_UNHEEDED = 4.0
"""For a new order, where a word such as "instead" points at an old one."""
_AHEAD = 8
_GERUND = re.compile(r"\w+ing\W*")
"""A message such as "standing" tells what its sender is doing."""


def steps(scene: Scene, reading: Reading, at: int) -> Iterator[Step]:
    verbs = forms_ahead(scene, at)
    yield from _ordering(scene, reading, at, verbs)
    yield Step(0.4, None, partial(_going_on, scene, reading, at))
    yield Step(_TERSE, None, lambda: _ordering(scene, reading, at, _others(scene, verbs, terse=True)))
    if not scene.strict:
        yield Step(_VERBLESS - 3, None, lambda: _ordering(scene, reading, at, _others(scene, verbs, terse=False)))


def forms_ahead(scene: Scene, at: int) -> list[Form]:
    """Those of the next verb, and of any doubtful one before it."""
    forms: dict[Form, bool] = {}
    for word in scene.words[at : at + _AHEAD]:
        forms |= word.verbs
        if word.is_a_verb:
            break
    return [form for form in scene.language.forms if form in forms]


def _others(scene: Scene, verbs: Sequence[Form], terse: bool) -> list[Form]:
    return [form for form in scene.language.forms if form not in verbs and bool(form.terse) == terse]


def in_season(form: Form, plan: Account) -> bool:
    try:
        form.in_season(plan)
    except Refusal:
        return False
    return True


def _ordering(scene: Scene, reading: Reading, at: int, forms: Sequence[Form]) -> Iterator[Step]:
    found: list[Fit] = []
    for form in forms:
        if not form.needs or any(form in word.spare for word in scene.words[at : at + LONGEST_LIST]):
            late = not in_season(form, reading.plan)
            found += [fit.plus(3) if late else fit for fit in _fits(scene, form, at) if fit.verb or not late]
    # Those that stop in mid-phrase are priced only if no other is perfect.
    parted = [fit.end == len(scene.words) or scene.words[fit.end].join or scene.words[fit.end].verbs for fit in found]
    yield from _weighed(scene, reading, at, list(compress(found, parted)))
    if not all(parted):
        yield Step(
            0.01,
            None,
            lambda: _weighed(scene, reading, at, [it for it, end in zip(found, parted, strict=True) if not end]),
        )


def _weighed(scene: Scene, reading: Reading, at: int, found: Sequence[Fit]) -> Iterator[Step]:
    priced = [one for fit in found for one in _priced(scene, reading, at, fit) if not (scene.strict and one.doubts)]
    for fit in priced:
        yield Step(fit.cost, fit.end, partial(_sole, scene, reading, at, fit, priced))


def _fits(scene: Scene, form: Form, at: int) -> list[Fit]:
    found = list(fits(scene.language, form, scene.words, at, strict=scene.strict))
    scene.judge.spend(1 + len(found))
    return found


def _priced(scene: Scene, reading: Reading, at: int, fit: Fit) -> Iterator[Fit]:
    """With what it takes from the words around it, and the cost of what it still lacks."""
    form, first, last = fit.form, scene.words[at], reading.group
    same_sentence = bool(last) and at > 0 and last[0].span[0] >= scene.words[0].start
    host = last[0].form if same_sentence and fit.verb else None
    if (form.needs and not fit.spared) or (
        form.rides and not (host and host.is_like(form) and (fit.slots or form.fixed))
    ):
        return
    own = _borrowed(scene, at, fit) | fit.slots if len(fit.slots) < len(form.slots) else fit.slots
    subject = lent(form, last, subject=True, but=own)
    at_hand = {name: words for name, words in own.items() if words[0].heading} | (subject if same_sentence else {})
    if not (priced := fit if fit.verb else _without_a_verb(scene, fit, first, at_hand)):
        return
    if (subject and last[0].refusal and not scene.language.relies) or _GERUND.fullmatch(scene.message.text):
        priced = priced.plus(1, first)
    variants = [(subject | own, priced)]
    if subject and not same_sentence:
        variants = [(subject | own, priced.plus(0.5, first)), (own, priced.plus(0, first))]
    for slots, priced in variants:
        cost = sum(_LEFT_OUT for name, slot in form.slots.items() if name not in slots and not slot.optional)
        cost += (
            _CUT_SHORT * _cuts_short(scene, fit, slots)
            + 0.1 * (len(slots) - len(fit.slots))
            + _unheeded(scene, reading, at, fit.end)
        )
        yield replace(priced, cost=priced.cost + cost, slots=slots)


def _cuts_short(scene: Scene, fit: Fit, slots: Slots) -> bool:
    """Whether it stops just before a word that it lacks."""
    word = scene.words[fit.end] if fit.end < len(scene.words) else None
    lacking = (slot for name, slot in fit.form.slots.items() if name not in slots and not slot.optional)
    return bool(word and word.senses and not word.join and any(accepts(scene.language, it, word) for it in lacking))


def _without_a_verb(scene: Scene, fit: Fit, first: Word, subject: Slots) -> Fit | None:
    if not (named := [word for word in fit.words if word.role is not Role.PRONOUN]):
        return None
    for word in named:  # "You had one job", "my two votes"
        if word.role is Role.NUMBER and (word.strange or word.article == "my"):
            fit = fit.plus(_COUNTS_TALK, word)
    shapes = [
        guess or not names <= fit.slots.keys() for names, guess in fit.form.shapes if names <= {*fit.slots, *subject}
    ]
    if shapes:  # "TDA in Khanid" is an order, and "the tower in Stain" may be a remark.
        doubtful = min(shapes) or any(
            it.article == "the" and not it.marker and scene.language.counts(it) for it in named
        )
        lacking = any(name not in fit.slots and not slot.optional for name, slot in fit.form.slots.items())
        doubtful |= (
            lacking and len(named) > 1 and any(map(scene.language.counts, named)) and not any(it.marker for it in named)
        )
        doubtful |= (
            len(named) == 1 and first is scene.message.words[0] and scene.message.quote(first.span).lower() == "right"
        )
        return fit.plus(_TERSE + 2 * doubtful, first if doubtful else None)
    needed = [name for name in fit.slots if name in fit.form.stated or not fit.form.slots[name].optional]
    parts = len(fit.words if len(fit.words) == len(scene.message.words) else needed)  # A list amid talk is talk.
    if parts + fit.spared + bool(subject and named[0].marker) < 2:
        return None
    return fit.plus(_VERBLESS - 3 * fit.spared, first)


def _unheeded(scene: Scene, reading: Reading, at: int, end: int) -> float:
    cue = scene.cue(reading, at, end)
    # In "bump the sale up to 4", the verb is the name of an old order.
    old = cue == "slip" and any(word.verbs and word.article in ("the", "my") for word in scene.words[at:end])
    return _UNHEEDED if cue == "change" or old or (cue and reading.group) else 0


def _borrowed(scene: Scene, at: int, fit: Fit) -> Slots:
    """What a heading lends, or the end of a list: "1 fleet from Stain and 2 from Impass to Khanid"."""
    lenders = [word for word in scene.words[:at] if word.heading]
    later = scene.words[fit.end : fit.end + _AHEAD]
    for word in later if later and later[0].join in (",", "and") else ():
        if word.is_a_verb:
            break
        lenders += [word] if word.marker and word is not later[0] else []
    slots: Slots = {}
    for word in lenders:
        for name, slot in fit.form.slots.items():
            free = name not in slots and name not in fit.slots and not slot.optional
            fitting = word.marker in slot.marker_set if word.marker else slot.leads
            if free and fitting and word.senses and accepts(scene.language, slot, word):
                slots |= {} if any(word.senses == it.senses for it in fit.words) else {name: (word,)}
                break
    return slots


def _going_on(scene: Scene, reading: Reading, at: int) -> Iterator[Step]:
    """More of the last order, or of one with the same verb, with no verb of its own: "… and 2 to Khanid"."""
    last = reading.group[0].form if reading.group else None
    kin = [form for form in scene.language.forms if last and form.verb == last.verb and form.sentence != last.sentence]
    for form in (last, *kin) if last else ():
        if in_season(form, reading.plan) and (form is last or not form.needs):
            # In "… and one for Stain", the "one" is another of the same.
            another = scene.words[at].value == 1 and not scene.strict and form is last
            more = [fit.plus(0.5, scene.words[at]) for fit in _fits(scene, form, at + 1)] if another else []
            for fit in (*_fits(scene, form, at), *more):
                if not fit.verb and any(word.senses for word in fit.words):
                    fit = _continued(scene, reading, at, fit.plus(0.2 * (form is not last)))
                    if form.needs and not fit.spared and any(not other.needs for other in kin):
                        fit = fit.plus(1, scene.words[at])  # What made the last order special may not carry over.
                    if not (scene.strict and fit.doubts):
                        yield Step(fit.cost, fit.end, partial(ordered, scene, reading, at, fit))


def _continued(scene: Scene, reading: Reading, at: int, fit: Fit) -> Fit:
    """It is exact only beside the clause that it runs parallel to."""
    form, first, last = fit.form, scene.words[at], reading.group[0]
    old = lent(form, reading.group)
    slots = _borrowed(scene, at, fit) | old | fit.slots
    for name, (word, *more) in fit.slots.items():
        counted = form.slots[name].count or (form.slots[name].many and len(old.get(name, ())) == 1)
        if name in old and counted and word.role is Role.NUMBER and not more:
            slots[name] = (over(old[name][0], word),)
    kept = [words[0] for name, words in slots.items() if name not in fit.slots]
    shares_a_count = any(
        it.count not in (None, 1) and it.role is not Role.NUMBER and it.article != "each" for it in kept
    )
    onward = first.join == "then" and any(words[0].marker for words in last.slots.values())  # It may be a route.
    an_item = (
        first.join in (",", "and", "then")
        and not onward
        and all(form.slots[name].lists and first.role is not Role.NUMBER for name in fit.slots)
    )
    # In "Tanks target Infantry and Artillery", the Artillery are likelier to be fired at.
    final = max(last.slots, key=lambda name: last.slots[name][-1].start, default="")
    an_item &= final in fit.slots or final not in form.slots or not accepts(scene.language, form.slots[final], first)
    near = at > 0 and last.span[1] >= scene.words[at - 1].end
    ending = {name for name, words in reading.group[-1].slots.items() if words[-1].end == last.span[1]}
    parallel = len(fit.slots) > 1 or (an_item and fit.slots.keys() <= ending)
    cost = 0.4 + 0.2 * len(kept) + 0.4 * (not first.join) + _unheeded(scene, reading, at, fit.end)
    parallel &= bool(first.join or not first.marker)  # "The Tank at H8" is not cut in two.
    fit = replace(fit, slots=slots).plus(cost + REFUSED * first.described)
    return fit if near and parallel and not shares_a_count else fit.plus(2 + 2 * (not near), first)


def _sole(scene: Scene, reading: Reading, at: int, fit: Fit, others: Sequence[Fit]) -> Reading:
    """A clause is exact only if no other way to fit the same words, as plainly, is legal too."""
    taken, span = ordered(scene, reading, at, fit), scene.span(at, fit.end)
    rivals = [other for other in others if other is not fit and other.end == fit.end and not other.doubts]
    if not rivals or taken.doubts != reading.doubts or fit.form.rides:
        return taken
    meaning = orders_of(taken.group)
    for other in rivals if meaning and _written(meaning) != scene.message.quote(span) else ():
        rival = ordered(scene, reading, at, other)
        if (
            rival.doubts == reading.doubts
            and all(it.orders for it in rival.group)
            and orders_of(rival.group) != meaning
        ):
            if other.cost > fit.cost + 0.05:
                return taken.plus(0, span)
            both = listed((quoted(_written(it)) for it in (meaning, orders_of(rival.group))), "or")
            clause = Clause(fit.form, fit.slots, span, refusal=Ambiguous(f"This could mean {both}. Say which."))
            return reading.then([clause], reading.plan).plus(fit.cost)
    return taken


def _written(orders: Sequence[object]) -> str:
    return ", ".join(map(str, orders))


def ordered(scene: Scene, reading: Reading, at: int, fit: Fit) -> Reading:
    form, slots, span, first = fit.form, _other_half(fit.slots, reading), scene.span(at, fit.end), scene.words[at]
    if form.rides and (host := reading.group[0].form):
        form = dataclasses.replace(host, slots=host.slots | form.slots, fixed=host.fixed | form.fixed)
        slots, span = lent(host, reading.group) | slots, (reading.group[0].span[0], span[1])
        reading = replace(scene.keeping(reading, reading.group), revised=reading.revised)
    if first.hedge:
        clauses, plan = [Clause(form, slots, span, refusal=Unreadable(first.hedge))], reading.plan
    else:
        clauses, plan = scene.judge.clauses(form, slots, span, reading.plan, reading.clauses)
    for clause in clauses:
        clause.standing = first.standing
    if not fit.verb and orders_of(clauses) and orders_of(clauses) == orders_of(reading.group):
        reading = reading.plus(REFUSED, span)  # With no verb, the same order over again is likely to be talk.
    reading = reading.then(clauses, plan).plus(fit.cost, *(word.span for word in fit.doubts))
    if scene.message.doubts:  # Amid talk, a clause that leaves much open is likely to be talk too.
        reading = reading.plus(_OPEN * clauses[0].open)
    if any(clause.guessed for clause in clauses):
        reading = reading.plus(_GUESSED, span)
    return _refused(scene, reading, at, fit) if any(clause.refusal for clause in clauses) else reading


def _refused(scene: Scene, reading: Reading, at: int, fit: Fit) -> Reading:
    refusals, span = [clause.refusal for clause in reading.group if clause.refusal], scene.span(at, fit.end)
    clear = fit.verb and fit.cost < _LEFT_OUT and isinstance(refusals[0], Illegal | Ambiguous)
    cost = REFUSED if not clear else 0.6 * _LEFT_OUT if scene.strict else 0.65 * REFUSED
    cost += 0.1 * len(refusals) + 0.5 * (not isinstance(refusals[0], Illegal))
    cost -= 0.8 * REFUSED * bool(fit.verb and fit.verb.is_a_verb and scene.words[fit.end - 1].strange.istitle())
    cost += NEVER * (not fit.verb and fit.cost > _VERBLESS - 3)
    own = [word for word in fit.words if span[0] <= word.start < span[1]]
    named = sum(any(word in own for word in words) for words in fit.slots.values())
    if named < (1 if fit.verb else 2):  # One that names nothing may be a remark on another order.
        alone = len(scene.message.words) == fit.end - at
        sure = alone or bool(fit.verb and isinstance(refusals[0], Illegal) and not reading.group[0].open)
    else:  # In "to D5, D6" the second may correct the first.
        loose = any(word.join in ("", ",") for words in fit.slots.values() for word in words[1:])
        sure = not (len(reading.group) == 2 and (loose or own[-1].join == ",") and reading.group[-1].refusal)
    return reading.plus(cost) if sure else reading.plus(cost, span)


def _other_half(slots: Slots, reading: Reading) -> Slots:
    """After "half to Stain", "half to Impass" is what is left."""
    for clause in reading.group:
        for name, (word, *_) in slots.items():
            before = clause.slots.get(name, (word,))[0]
            if word.count == before.count == HALF and word.start > before.start:
                return slots | {name: (replace(word, count=REST),)}
    return slots
