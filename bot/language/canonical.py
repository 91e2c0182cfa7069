"""Recognises a canonical sentence without a search. Menus, subcommands and suggestions all send such sentences.

Its nouns are dealt to a form's slots in the order written. That is only a hunch, which counts if it gives one legal
order whose own sentence is the text, letter for letter. Anything else, a refusal included, is left to the search.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

from bot.engine.errors import Refusal
from bot.language.forms import Account, Form, Language, Said
from bot.language.search.meanings import after
from bot.language.words import NUMBER, Role, Thing, Word

_LONGEST = 150
_PASSED_OVER = (None, Role.POSSESSIVE, Role.LABEL)
_Noun = list[Thing]
"""In each of its senses."""


def order_written(text: str, language: Language, opening: Account, draft: Sequence[Any]) -> Any:
    """The order whose canonical sentence this is, if it may join the draft. Or else None."""
    if not 0 < len(text) <= _LONGEST or text[0].islower() or "\n" in text:
        return None
    verb, nouns = _parts(language.vocabulary.scan(text), language)
    if verb is None:
        return None
    plan = after(opening, draft)
    for form, plainly in verb.verbs.items():
        try:
            if plainly and (order := _order(form, nouns, text, plan)) is not None:
                return order
        except Refusal:
            continue
    return None


def _parts(words: Sequence[Word], language: Language) -> tuple[Word | None, list[_Noun]]:
    """There is no verb if any word could do more than state an order."""
    verb, nouns = None, list[_Noun]()
    count, marker, article = None, "", ""
    for word in words:
        role = word.role
        if word.guessed or word.short:
            return None, []
        if role is None and verb is None and not word.senses and word.verbs:
            verb = word
        elif role is None and word.senses:
            if count is not None and not language.counts(word):
                nouns.append([Thing(NUMBER, count, count, marker, article)])
                count, marker, article = None, "", ""
            nouns.append([Thing(kind, value, count, marker, article, plural) for kind, value, plural in word.senses])
            count, marker, article = None, "", ""
        elif role is Role.MARKER and count is None:
            marker = word.value
        elif role is Role.ARTICLE:
            article = word.value
        elif role is Role.NUMBER and count is None and isinstance(word.value, int):
            count = word.value
        elif role not in _PASSED_OVER:
            return None, []
    return verb, nouns if count is None else [*nouns, [Thing(NUMBER, count, count, marker, article)]]


def _order(form: Form, nouns: Sequence[_Noun], text: str, plan: Account) -> Any:
    if not (dealt := _dealt(form, nouns)):
        return None
    form.in_season(plan)
    options = []
    for name, things in dealt.items():
        finds = form.slots[name].finds
        options.append([(value, it) for it in things for value in (finds(it, plan) if finds else (it.value,))])
    found = []
    for chosen in product(*options):
        said = Said(form.fixed)
        said.things = things_said = {}
        for name, (value, thing) in zip(dealt, chosen, strict=True):
            said[name], things_said[name] = value, thing
            if count := form.slots[name].count:
                said[count] = thing.count
        for meaning in form.meanings(said, plan):
            order, *more = meaning if isinstance(meaning, tuple) and meaning else (meaning,)
            if not (more or said.guessed) and order not in found and str(order) == text:
                found.append(order)
    if len(found) != 1:
        return None
    plan.check(found[0])
    return found[0]


def _dealt(form: Form, nouns: Sequence[_Noun]) -> dict[str, _Noun]:
    """Nothing, unless each noun has a slot, and each slot has what it needs."""
    dealt, left = {}, list(nouns)
    for name, slot in form.slots.items():
        things = [it for it in left[0] if it.kind in slot.kind_set] if left else None
        if things and not slot.many and (things[0].count is not None or not slot.count):
            dealt[name] = things
            del left[0]
        elif not slot.optional:
            return {}
    return {} if left or form.rides else dealt
