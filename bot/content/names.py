"""Names as people spell them: in any case, singular or plural, with or without accents, spaces and hyphens."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from typing import Generic, TypeVar

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted

T = TypeVar("T")

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"))
_FEW = 10
_NEAR = 60.0
_ORDER_WORDS = """
    a an the my each all every rest zero one two three four five six seven eight nine ten eleven twelve
    from to into in at on with against for via by and then but or not no never none nothing if unless except instead
    me here there please done ready cancel remove delete undo clear last
"""


def folded(name: str) -> str:
    """What is left of a name when nothing but its letters and digits count."""
    letters = "".join(letter for letter in unicodedata.normalize("NFKD", name.casefold()) if letter.isalnum())
    return letters or name.strip()


def _likeness(key: str, name: str) -> float:
    """Out of 100. A letter or two are part of almost any name."""
    short, long = sorted((key.removesuffix("s"), name), key=len)
    if len(short) > 2 and OSA.distance(key, name) <= 1:
        return 95
    if len(short) > 2 and short in long:
        return 90
    return max(fuzz.ratio(key, name), 85 if len(short) > 5 and fuzz.partial_ratio(short, long) > 80 else 0)


class Names(Generic[T]):
    def __init__(self, noun: str, spellings: Mapping[str, T]) -> None:
        """`noun` is what one of them is called: "terrain". A value's first spelling is the one that is suggested."""
        self.noun = noun
        self._values = {folded(spelling): value for spelling, value in reversed(list(spellings.items()))}
        self._proper: list[tuple[str, T]] = list(spellings.items())

    @staticmethod
    def of(noun: str, names: Iterable[str]) -> "Names[str]":
        return Names(noun, {name: name for name in names})

    def get(self, text: str) -> T | None:
        key = folded(text)
        forms = [key]
        if re.search("[a-z]{2}$", key):
            forms += [key.removesuffix(many) + one for many, one in _PLURALS if key.endswith(many)]
            forms += [key.removesuffix(one) + many for many, one in _PLURALS if key.endswith(one)]
        return next((self._values[form] for form in forms if form in self._values), None)

    def resembles(self, text: str) -> bool:
        """Whether it is a name, or one slip of the fingers from one."""
        if self.get(text) is not None:
            return True
        key = folded(text)
        forms = (key, key.removesuffix("s"))
        return len(key) > 4 and any(OSA.distance(form, name) <= 1 for form in forms for name in self._values)

    def __call__(self, text: str) -> T:
        """A near miss is never taken for a name: it is refused, and the name is offered."""
        found = self.get(text)
        return self.exactly(text) if found is None else found

    def exactly(self, text: str) -> T:
        """For proper names, which have no plurals: Mar is not Mars."""
        if folded(text) in self._values:
            return self._values[folded(text)]
        unknown = f"There is no {self.noun} {quoted(text)}."
        if near := self._nearest(folded(text)[:60]):
            raise Refusal(f"{unknown} The nearest is {listed(near, 'or')}.")
        known = dict.fromkeys(self._spelling(value) for _, value in self._proper[: 4 * _FEW])
        more = len(self._proper) > 4 * _FEW or len(known) > _FEW
        examples = f"such as {listed(list(known)[:3], 'or')}" if more else listed(known, "or")
        raise Refusal(f"{unknown} Use {'a name ' if more else ''}{examples}." if known else unknown)

    def _nearest(self, key: str) -> list[str]:
        """Several, if they are as near as each other: helicopters are of two kinds."""
        scores = {name: _likeness(key, name) for name in self._values}
        best = max([_NEAR, *scores.values()])
        return [*dict.fromkeys(self._spelling(self._values[name]) for name in scores if scores[name] == best)][:3]

    def _spelling(self, value: T) -> str:
        return next(spelling for spelling, other in self._proper if other == value)


is_new: ContextVar[bool] = ContextVar("is_new", default=True)
"""False while stored content is checked again. The words of orders grow, and a name that was once accepted stands."""


def reserved(words: str) -> frozenset[str]:
    """What nothing in a game may be called: the words of every game's orders, and these. A hyphen joins a phrase."""
    return frozenset(word.replace("-", " ") for word in f"{_ORDER_WORDS} {words}".split())
