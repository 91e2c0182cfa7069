"""A game's words, joined with the shared ones, and what a near miss could have meant."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

import assets
from bot.engine.numbers import LARGE
from bot.engine.reading.english import COMMON
from bot.engine.reading.words import Hedge, Role, Sense, Verb
from bot.language.normalise import STAR, normalise

Key = tuple[str, ...]

_MOST_NAMESAKES = 12
"""A short form that more names than this have in common names none of them."""
TOKEN = re.compile(
    r"\d+(?:[.,]\d{3})+(?!\d)|\d+-\d+|\d+[.,⁄/]\d+|(?<!\S)\.\d+|\d+"
    r"|x(?=\d)|[^\W\d_]+?(?=n't)|n't|'(?:s|d|ll|m|re|ve)\b|[^\W\d_]+|\n\s*\n|\S|\n",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Noun:
    kind: str
    value: Any
    spellings: str
    plurals: str = ""
    name: str = ""
    """Set for a proper name, which also answers to its initials, its single words and its first letters."""


@dataclass(frozen=True)
class Pattern:
    """Nouns that are too many to list, such as cells. One is read exactly as it is written, and never mended."""

    regex: str
    """It matches whole words, in any case, and may span several. It has no groups that capture."""
    senses: Callable[[str], Sequence[Sense]]
    """What the text, in lower case, can stand for. Nothing makes it an unknown word."""


class Entry(NamedTuple):
    role: Role
    value: Any
    loose: bool = False


def spellings(pattern: str) -> Iterator[Key]:
    """Every phrase of `a|{b|c|} d`: a, b d, c d and d."""
    for option in _split(pattern):
        parts: list[list[Key]] = []
        while (opening := option.find("{")) >= 0:
            closing = _closing(option, opening)
            parts += [[_key(option[:opening])], list(spellings(option[opening + 1 : closing]))]
            option = option[closing + 1 :]
        for chosen in product(*parts, [_key(option)]):
            yield tuple(token for part in chosen for token in part)


def literal(name: str) -> str:
    """A user's name for something, as a spelling: in the form that typed text takes, and with no pattern in it."""
    return re.sub(r"[{|}]", " ", normalise(name).text)


def _key(phrase: str) -> Key:
    return tuple(TOKEN.findall(phrase.lower()))


def _split(pattern: str) -> Iterator[str]:
    start = at = 0
    while at < len(pattern):
        if pattern[at] == "{":
            at = _closing(pattern, at)
        elif pattern[at] == "|":
            yield pattern[start:at]
            start = at + 1
        at += 1
    yield pattern[start:]


def _closing(pattern: str, opening: int) -> int:
    depth = 0
    for at in range(opening, len(pattern)):
        depth += (pattern[at] == "{") - (pattern[at] == "}")
        if depth == 0:
            return at
    raise ValueError(f"Unclosed brace in {pattern!r}")


@cache
def _english() -> frozenset[str]:
    return frozenset(assets.read_text("english/words.txt").split())


def is_english(word: str) -> bool:
    return word in _english()


@lru_cache(maxsize=4096)
def is_one_of(text: str, pattern: str) -> bool:
    return _key(text) in _keys(pattern)


@cache
def _keys(pattern: str) -> frozenset[Key]:
    return frozenset(spellings(pattern))


class Vocabulary:
    def __init__(
        self,
        nouns: Iterable[Noun],
        patterns: Sequence[Pattern] = (),
        forget: str = "",
        words: Sequence[tuple[Role, Any, str]] = (),
        large_numbers: bool = False,
    ) -> None:
        self.patterns = {f"p{at}": pattern for at, pattern in enumerate(patterns)}
        own = [f"(?P<{name}>{pattern.regex})" for name, pattern in self.patterns.items()] + [LARGE] * large_numbers
        whole_words = rf"(?<![^\W_])(?:{'|'.join(own)})(?![^\W_]|[.,]\d{{3}}(?!\d))|" if own else ""
        self.token = re.compile(whole_words + TOKEN.pattern, TOKEN.flags)
        self.entries: dict[Key, Entry] = {}
        self.stems: set[Key] = set()
        self._names: list[Noun] = []
        self.respellings = lru_cache(maxsize=4096)(self._respellings)
        for role, value, pattern in COMMON:
            self.add(pattern, role, value)
        for key in spellings(forget):
            self.entries.pop(key, None)
        for role, value, pattern in words:
            self.add(pattern, role, value)
        for noun in nouns:
            for pattern, plural in ((noun.spellings, False), (noun.plurals, True)):
                for key in filter(None, spellings(pattern)):
                    # A name with a star keeps it only in a message that has no other.
                    for form in dict.fromkeys((key, tuple(token for token in key if token != STAR))):
                        self._add_sense(form, Sense(noun.kind, noun.value, plural), loose=False)
            if noun.name:
                self._names.append(noun)

    def add(self, pattern: str, role: Role, value: Any) -> None:
        for key in filter(None, spellings(pattern)):
            self._set(key, Entry(role, value))

    def add_spare(self, shape: str, pattern: str) -> None:
        for key in filter(None, spellings(pattern)):
            known = self.entries.get(key)
            shapes = known.value if known and known.role is Role.SPARE else ()
            self._set(key, Entry(Role.SPARE, (*shapes, shape)))

    def add_verbs(self, shape: str, verbs: str, participles: str) -> None:
        for first, *rest in filter(None, spellings(verbs)):
            self._add_verb((first, *rest), shape, "base")
            for inflected, form in _inflections(first):
                self._add_verb((inflected, *rest), shape, form)
        for key in filter(None, spellings(participles)):
            self._add_verb(key, shape, "participle")

    def finish(self) -> None:
        """Adds the short forms of names, which give way to every other word."""
        for noun in self._names:
            for key in _short_forms(_key(literal(noun.name))):
                known = self.entries.get(key)
                if known is None or known.loose:
                    self._add_sense(key, Sense(noun.kind, noun.value), loose=True)
        shared = [key for key, entry in self.entries.items() if entry.loose and len(entry.value) > _MOST_NAMESAKES]
        for key in shared:
            del self.entries[key]
        self.tokens = frozenset(token for key in self.entries for token in key)
        meant = (Role.NOUN, Role.VERB, Role.HEDGE, Role.SPARE)
        spelled = [(key, entry) for key, entry in self.entries.items() if entry.role in meant and not entry.loose]
        self._targets = sorted({token for key, _ in spelled for token in key if len(token) > 2})
        others = {key[0] for key, entry in self.entries.items() if len(key) == 1 and entry.role is not Role.NOUN}
        self._name_tokens = frozenset(token for noun in self._names for token in _key(noun.name)) - others
        self._noun_tokens = frozenset(token for key, entry in spelled if entry.role is Role.NOUN for token in key)

    def _respellings(self, token: str, after_number: bool, capitalised: bool) -> list[str]:
        """The nearest known words to an unknown one.

        A real English word is never taken for a verb ("love" is not "move"), nor for a thing unless it is counted
        ("power" is not "tower"). It may be a name, which is what a phone's autocorrect makes of one.
        """
        if len(token) < 3 or not token.isalpha():
            return []
        real = token in _english()
        reach = 1 if len(token) < 6 or (real and len(token) < 8) else 2
        found = process.extract(token, self._targets, scorer=OSA.distance, score_cutoff=reach, limit=None)
        near = [(distance, word) for word, distance, _ in found if _could_be_a_slip(token, word)]
        if capitalised:  # In mid-sentence it is more likely a name that we do not know than a badly mistyped verb.
            near = [(distance, word) for distance, word in near if distance < 2 or word in self._noun_tokens]
        if real:
            allowed = self._noun_tokens if after_number else self._name_tokens
            near = [(distance, word) for distance, word in near if word in allowed and len(token) > 3]
        if not near and capitalised and len(token) > 4:  # Autocorrect keeps a name's capital and its first letter.
            names = (name for name in sorted(self._name_tokens) if name[0] == token[0] and len(name) > 4)
            return [name for name in names if OSA.distance(token, name) <= 2]
        return [word for distance, word in near if distance == near[0][0]]

    def could_be_a_name(self, unknown: str) -> bool:
        return unknown.istitle() or unknown.lower() not in _english()

    def nearest_name(self, text: str) -> str | None:
        """A suggestion for a word that is too far off to be obeyed."""
        names = {noun.name: noun.name.lower() for noun in self._names}
        found = process.extractOne(text.lower(), names, scorer=OSA.normalized_similarity, score_cutoff=0.55)
        return found[2] if found else None

    def _set(self, key: Key, entry: Entry) -> None:
        self.entries[key] = entry
        self.stems.update(key[:length] for length in range(1, len(key)))

    def _add_sense(self, key: Key, sense: Sense, loose: bool) -> None:
        known = self.entries.get(key)
        if known and (known.role is Role.JOIN or known.value in (Hedge.NEGATION, Hedge.CONDITION)):
            return  # An uploaded map must not be able to take "not" or "if" away.
        senses = known.value if known and known.role is Role.NOUN else ()
        if all(sense[:2] != other[:2] for other in senses):
            self._set(key, Entry(Role.NOUN, (*senses, sense), loose))

    def _add_verb(self, key: Key, shape: str, form: str) -> None:
        known = self.entries.get(key)
        if known and known.role is Role.VERB:
            shapes = tuple(dict.fromkeys((*known.value.shapes, shape)))
            self._set(key, Entry(Role.VERB, Verb(shapes, known.value.form)))
        elif known is None or form == "base":
            self._set(key, Entry(Role.VERB, Verb((shape,), form)))


def _inflections(verb: str) -> Iterator[tuple[str, str]]:
    if verb.endswith("y") and verb[-2] not in "aeiou":
        yield verb[:-1] + "ies", "third"
    else:
        yield verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s"), "third"
    yield verb.removesuffix("e") + "ing", "gerund"
    if re.search(r"[^aeiou][aeiou][bdgmnprt]$", verb):
        yield verb + verb[-1] + "ing", "gerund"


def _short_forms(name: Key) -> Iterator[Key]:
    words = name[1:] if name[:1] == ("the",) else name
    if len(words) > 1:
        yield ("".join(words),)
        yield ("".join(word[0] for word in words),)
        yield (words[0][0] + words[1], *words[2:])
        yield from ((word,) for word in words)
        yield from ((words[0][:length], *words[1:]) for length in range(1, len(words[0])))
        yield from (
            (*words[:-1], words[-1][:length])
            for length in range(1, len(words[-1]))
            if length > 1 or words[-1][0] not in "ai"
        )
    for word in words:
        yield from ((word[:length],) for length in range(3, len(word)) if word[:length] not in _english())


def _could_be_a_slip(token: str, word: str) -> bool:
    """In the shortest words, one changed letter makes another word: only a dropped or swapped one is a slip."""
    if token in (f"{word}d", f"{word}ed") or token.removesuffix(word) in ("un", "de", "re", "no"):
        return False  # "warped" and "unbuild" mean something else
    if len(word) == 3:
        return sorted(token) == sorted(word) or set(token) == set(word)
    return len(token) > 3 or len(word) == 4
