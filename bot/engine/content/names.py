"""Names as people spell them: in any case, singular or plural, with or without accents, spaces and hyphens."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted

T = TypeVar("T")

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"))
_FEW = 10


def folded(name: str) -> str:
    """What is left of a name when nothing but its letters and digits count."""
    letters = "".join(letter for letter in unicodedata.normalize("NFKD", name.casefold()) if letter.isalnum())
    return letters or name.strip()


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
        scorer = fuzz.WRatio if len(text) > 2 else fuzz.ratio  # a letter or two are part of almost any name
        if near := process.extractOne(folded(text)[:60], list(self._values), scorer=scorer, score_cutoff=60):
            raise Refusal(f"{unknown} The nearest is {self._spelling(self._values[near[0]])}.")
        known = dict.fromkeys(self._spelling(value) for _, value in self._proper[: 4 * _FEW])
        more = len(self._proper) > 4 * _FEW or len(known) > _FEW
        examples = f"such as {listed(list(known)[:3], 'or')}" if more else listed(known, "or")
        raise Refusal(f"{unknown} Use {'a name ' if more else ''}{examples}." if known else unknown)

    def _spelling(self, value: T) -> str:
        return next(spelling for spelling, other in self._proper if other == value)
