"""A game's words and the shared ones. It cuts text into words: the longest phrase wins, and typos are mended."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

import assets
from bot.engine.numbers import LARGE, whole_number
from bot.language.english import COMMON
from bot.language.text.normalise import normalise
from bot.language.words import Role, Sense, Word

Key = tuple[str, ...]

_MOST_NAMESAKES = 12
"""A short form that more names than this have in common names none of them."""
_TOKEN = re.compile(
    r"\d+(?:[.,]\d{3})+(?!\d)|\d+-\d+|\d+[.,⁄/]\d+|(?<!\S)\.\d+|\d+"
    r"|x(?=\d)|[^\W\d_]+?(?=n't)|n't|'(?:s|d|ll|m|re|ve)\b|[^\W\d_]+|\n\s*\n|\S|\n",
    re.IGNORECASE,
)
_KEPT = (Role.JOIN, Role.STOP, Role.MARKER, Role.COMMAND, Role.CUE)
"""A word of the game may have one of these roles as well. It displaces any other."""
_RESERVED = (Role.JOIN, Role.NOT, Role.HEDGE)
"""An uploaded name must not be able to take "not" or "if" away."""


@dataclass(frozen=True)
class Noun:
    kind: str
    value: Any
    spellings: str = ""
    plurals: str = ""
    name: str = ""
    """A proper name, as it is written. It also answers to its initials, its single words and its first letters."""
    original: str = ""
    """That name as its maker wrote it, if it had to be tidied."""


@dataclass(frozen=True)
class Pattern:
    """Nouns that are too many to list, such as cells. One is read exactly as it is written, and never mended."""

    regex: str
    """It matches whole words, in any case, and may span several. It has no groups that capture."""
    senses: Callable[[str], Sequence[Sense]]
    """What the text, in lower case, can stand for. Nothing makes it an unknown word."""


class Entry(NamedTuple):
    role: Role | None = None
    value: Any = None
    senses: tuple[Sense, ...] = ()
    verbs: dict[Any, bool] = {}  # noqa: RUF012
    spare: frozenset[Any] = frozenset()
    guessed: bool = False
    short: bool = False


_NOTHING, _UNKNOWN = Entry(), Entry(Role.UNKNOWN)


@lru_cache(maxsize=4096)
def spellings(pattern: str) -> dict[Key, bool]:
    """Every phrase of `a|(b|c|) d|~e`, and whether it is only a guess."""
    found: dict[Key, bool] = {}
    for key in _choices(iter(re.findall(r"[(|)~]|[^(|)~]+", pattern))):
        if words := tuple(token for token in key if token != "~"):
            found[words] = found.get(words, True) and "~" in key
    return found


def _choices(pieces: Iterator[str]) -> list[Key]:
    options: list[list[list[Key]]] = [[]]
    for piece in pieces:
        if piece == ")":
            break
        if piece == "|":
            options.append([])
        else:
            options[-1].append(_choices(pieces) if piece == "(" else [_key(piece)])
    return [sum(chosen, ()) for parts in options for chosen in product(*parts)]


def literal(name: str) -> str:
    """A user's name for something, as spellings: as typed text has it, with its apostrophes and without."""
    plain = re.sub(r"[(|)~∗-]", " ", normalise(f"to {name}").text.removeprefix("to "))
    return f"""({plain}|{plain.replace("'", "").replace(".", " ")})"""


def _key(phrase: str) -> Key:
    return tuple(token for token in _TOKEN.findall(phrase.lower()) if token != "'")


@cache
def _english() -> frozenset[str]:
    return frozenset(assets.read_text("english/words.txt").split())


def is_english(word: str) -> bool:
    return word in _english()


def can_be_a_name(name: str) -> bool:
    """For an upload. It cannot if it joins, denies or leads to something, or is a count after "a"."""
    key, roles = _key(name), (*_RESERVED, Role.MARKER)
    return not any(
        ("a", *key) in spellings(its) or (role in roles and key in spellings(its)) for role, _, its in COMMON
    )


class Vocabulary:
    def __init__(
        self,
        nouns: Sequence[Noun],
        verbs: Iterable[tuple[Any, str]] = (),
        spare: Iterable[tuple[Any, str]] = (),
        patterns: Sequence[Pattern] = (),
        words: Iterable[tuple[Role, Any, str]] = (),
    ) -> None:
        patterns = [*_names_before(patterns, nouns), *patterns]
        self._patterns = {f"p{at}": pattern for at, pattern in enumerate(patterns)}
        own = [f"(?P<{name}>{pattern.regex})" for name, pattern in self._patterns.items()] + [LARGE]
        whole_words = rf"(?<![^\W_])(?:{'|'.join(own)})(?![^\W_]|[.,]\d{{3}}(?!\d))|"
        self._token = re.compile(whole_words + _TOKEN.pattern, _TOKEN.flags)
        self._entries = {
            key: Entry(role, value, guessed=guess)
            for role, value, pattern in (*COMMON, *words)
            for key, guess in spellings(pattern).items()
        }
        self._names = [noun for noun in nouns if noun.name]
        for noun in nouns:
            name = literal(noun.name.removeprefix("The ")) if noun.name else ""
            for pattern, plural in ((f"{name}|{noun.spellings}", False), (noun.plurals, True)):
                for key, guess in spellings(pattern).items():
                    self._add_sense(key, Sense(noun.kind, noun.value, plural), guess)
        for form, pattern in verbs:
            self._add_verbs(form, pattern)
        for form, pattern in spare:
            for key, guess in spellings(pattern).items():
                known = self._own(key)
                guess = known.guessed if known is not _NOTHING else guess
                self._entries[key] = known._replace(spare=known.spare | {form}, guessed=guess)
        self._add_originals()
        self._add_short_names()
        self._stems = {key[:length] for key in self._entries for length in range(1, len(key))}
        self._tokens = frozenset(token for key in self._entries for token in key)
        self._respellings = lru_cache(maxsize=4096)(self._near)

    def _own(self, key: Key) -> Entry:
        known = self._entries.get(key, _NOTHING)
        return known if known.role in _KEPT or known.role is None else _NOTHING

    def _add_sense(self, key: Key, sense: Sense, guess: bool = False, short: bool = False) -> None:
        if self._entries.get(key, _NOTHING).role not in _RESERVED:
            known = self._own(key)
            if all(sense[:2] != other[:2] for other in known.senses):
                guess = guess and (known.guessed or not known.senses)
                self._entries[key] = known._replace(senses=(*known.senses, sense), guessed=guess, short=short)

    def _add_verbs(self, form: Any, pattern: str) -> None:
        for (first, *rest), guess in spellings(pattern).items():
            for inflected, past in _inflections(first):
                key = (inflected, *rest)
                known = self._entries.get(key, _NOTHING)
                if inflected != first and known.role:
                    continue
                known = known if guess else self._own(key)
                if known.role and known.guessed and not (guess or past):  # A game's verb beats a guess at a command.
                    known = known._replace(role=None, value=None, guessed=False)
                plain = known.verbs.get(form) or not (guess or past)
                self._entries[key] = known._replace(verbs={**known.verbs, form: plain})

    def _add_originals(self) -> None:
        """One that only had a word added is a word of orders too, and keeps that meaning. The others are respelt."""
        self._tidied: dict[str, str] = {}
        patterns = []
        for noun in sorted((noun for noun in self._names if noun.original), key=lambda noun: -len(noun.original)):
            if _key(noun.name)[:-1] == (key := _key(" ".join(re.findall(r"[\w']+", noun.original)))):
                if not self._entries.get(key, _NOTHING).role:
                    self._add_sense(key, Sense(noun.kind, noun.value))
            else:
                self._tidied[_squeezed(noun.original)] = noun.name
                pieces = re.findall(r"[^\W_]+|\S", noun.original)
                patterns.append(" ?".join("['’]" if piece in "'’" else re.escape(piece) for piece in pieces))
        self._originals = re.compile(rf"(?<![^\W_])(?:{'|'.join(patterns)})(?![^\W_])", re.IGNORECASE)

    def respelt(self, text: str) -> str:
        """With tidied names for their originals, whose brackets and signs would be taken for markup or for asides."""
        if not self._tidied:
            return text
        return self._originals.sub(lambda found: self._tidied.get(_squeezed(found[0]), found[0]), text)

    def _add_short_names(self) -> None:
        """They give way to every other word."""
        spelled = {key: entry for key, entry in self._entries.items() if entry.senses or any(entry.verbs.values())}
        spare = {key[0] for key, entry in self._entries.items() if entry.spare and not key[1:] and len(key[0]) > 5}
        self._targets = sorted({it for key in spelled for it in key if len(it) > 2} | spare | {"cancel", "done"})
        self._noun_tokens = {token for key, entry in spelled.items() if entry.senses for token in key}
        self._name_tokens = {token for noun in self._names for token in _key(noun.name)}
        self._name_tokens -= {key[0] for key, entry in self._entries.items() if not key[1:] and not entry.senses}
        for noun in self._names:
            for key in _short_forms(_key(noun.name)) if re.fullmatch("[A-Za-z ]+", noun.name) else ():
                if key not in self._entries or self._entries[key].short:
                    self._add_sense(key, Sense(noun.kind, noun.value), short=True)
        self._entries = {
            key: entry
            for key, entry in self._entries.items()
            if not entry.short or len(entry.senses) <= _MOST_NAMESAKES
        }

    def scan(self, text: str) -> list[Word]:
        matches = [match for match in self._token.finditer(text) if match[0] != "'"]
        tokens = [match[0].lower() for match in matches]
        readings: list[Sequence[str]] = list(zip(tokens))
        mended = [at for at, token in enumerate(tokens) if token not in self._tokens or matches[at].lastgroup]
        for at in mended:
            after_number, capitalised = at > 0 and tokens[at - 1].isdigit(), at > 0 and matches[at][0].istitle()
            readings[at] = () if matches[at].lastgroup else self._respellings(tokens[at], after_number, capitalised)
        words, at = [], 0
        while at < len(tokens):
            entry, after = self._longest(readings, at) if readings[at] else (None, at + 1)
            if pattern := matches[at].lastgroup:
                senses = tuple(self._patterns[pattern].senses(tokens[at]))
                entry = Entry(senses=senses) if senses else _UNKNOWN
            elif entry and mended and not self._tokens.issuperset(tokens[at:after]):
                entry = entry._replace(guessed=True)
            words.append(Word(matches[at].start(), matches[after - 1].end(), *(entry or _unlisted(tokens[at]))))
            at = after
        return words

    def _longest(self, readings: Sequence[Sequence[str]], start: int) -> tuple[Entry | None, int]:
        best, after = None, start + 1
        stems: Sequence[Key] = ((),)
        for at in range(start, len(readings)):
            if len(stems) == len(readings[at]) == 1:  # No typo has opened a choice.
                if entry := self._entries.get(key := (*stems[0], readings[at][0])):
                    best, after = entry, at + 1
                longer = [key] if key in self._stems else []
            else:
                keys = [(*stem, token) for stem in stems for token in readings[at]]
                if entries := [self._entries[key] for key in keys if key in self._entries]:
                    best, after = entries[0] if len(entries) == 1 else _any_of(entries), at + 1
                longer = [key for key in keys if key in self._stems]
            # The hyphen of "capital-ship" and the dot of "N. Delve" do not end the phrase.
            if longer:
                stems = longer
            elif at == start or not (readings[at] == ("-",) or (readings[at] == (".",) and _abbreviated(stems[0]))):
                break
        return best, after

    def _near(self, token: str, after_number: bool, capitalised: bool) -> list[str]:
        """The nearest known words to an unknown one.

        A real English word is never taken for a verb ("love" is not "move"), nor for a thing unless it is counted
        ("power" is not "tower"). It may be a name, which is what a phone's autocorrect makes of one.
        """
        if len(token) < 3 or not token.isalpha():
            return []
        real = is_english(token) or (len(token) > 5 and is_english(token.removesuffix("s")))
        reach = 1 if len(token) < 6 or (real and len(token) < 8) else 2
        found = process.extract(token, self._targets, scorer=OSA.distance, score_cutoff=reach, limit=None)
        near = [(distance, word) for word, distance, _ in found if _could_be_a_slip(token, word)]
        if capitalised:  # In mid-sentence it is more likely a name that we do not know than a badly mistyped verb.
            near = [(distance, word) for distance, word in near if distance < 2 or word in self._noun_tokens]
        if real:
            allowed = self._noun_tokens if after_number else self._name_tokens
            near = [(distance, word) for distance, word in near if word in allowed and len(token) > 3]
        if not near and not real and not re.search("[aeiou]", token[1:]):  # "sct" and "dcy"
            skeleton = re.compile("[aeiouy]*".join(token) + "[a-z]*")
            return [word for word in self._targets if skeleton.fullmatch(word)][:2]
        if not near and capitalised and len(token) > 4:  # Autocorrect keeps a name's capital and its first letter.
            names = (name for name in sorted(self._name_tokens) if name[0] == token[0] and len(name) > 4)
            return [name for name in names if OSA.distance(token, name) <= 2]
        return [word for distance, word in near if distance == near[0][0]]

    def nearest_name(self, text: str) -> str | None:
        """A suggestion for a word that is too far off to be proposed."""
        names = {noun.name: noun.name.lower() for noun in self._names}
        found = process.extractOne(text.lower(), names, scorer=OSA.normalized_similarity, score_cutoff=0.55)
        return found[2] if found else None


def _names_before(patterns: Sequence[Pattern], nouns: Sequence[Noun]) -> Iterator[Pattern]:
    """The names that hold one of the patterns, which would else tear “zone 1” out of “Sea Zone 1”."""
    numbered = [(normalise(f"to {it.name}").text[3:], it) for it in nouns if patterns and re.search("[0-9]", it.name)]
    torn = re.compile(rf"\b(?:{'|'.join(it.regex for it in patterns)})\b" if numbered else "", re.IGNORECASE)
    if names := {_key(plain): Sense(noun.kind, noun.value) for plain, noun in numbered if torn.search(plain)}:
        longest_first = sorted(names, key=len, reverse=True)
        regex = "|".join("[ ']?".join(map(re.escape, key)) for key in longest_first)
        senses = {"".join(key).replace("'", ""): [sense] for key, sense in names.items()}
        yield Pattern(regex, lambda text: senses.get(re.sub("[ ']", "", text), []))


def _squeezed(text: str) -> str:
    return "".join(text.lower().replace("’", "'").split())


def _abbreviated(stem: Key) -> bool:
    return len(stem) == 1 and len(stem[0]) <= 3 and not is_english(stem[0] * (len(stem[0]) > 1))


def _any_of(entries: list[Entry]) -> Entry:
    """A typo that is as near to two words could be either."""
    senses = {sense[:2]: sense for entry in entries for sense in entry.senses}
    verbs = {form: any(it.verbs.get(form) for it in entries) for entry in entries for form in entry.verbs}
    return Entry(senses=tuple(senses.values()), verbs=verbs) if senses or verbs else entries[0]


@lru_cache(maxsize=1024)
def _unlisted(token: str) -> Entry:
    if token[0] == "\n":
        return Entry(Role.STOP, "\n" if token == "\n" else "\n\n")
    if token in "|()[]":
        return Entry(Role.JOIN, ",")
    if token[0].isdigit() and (count := whole_number(token)) is not None:
        return Entry(Role.NUMBER, count)
    if ends := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", token):
        return Entry(Role.NUMBER, range(int(ends[1]), int(ends[2]) + 1))
    return Entry(Role.NUMBER, range(0)) if re.fullmatch(r"[0-9.,]*[0-9]", token) else _UNKNOWN


def _inflections(verb: str) -> Iterator[tuple[str, bool]]:
    """Each form of it, and whether that is in the past."""
    yield verb, False
    if len(verb) > 1:
        stem = verb[:-1] + "i" if re.search("[^aeiou]y$", verb) else verb
        yield stem + ("es" if stem.endswith(("s", "sh", "ch", "x", "o", "i")) else "s"), False
        for root in (
            verb.removesuffix("e"),
            *([verb + verb[-1]] if re.search("[^aeiou][aeiou][bdgmnprt]$", verb) else []),
        ):
            yield from ((root + "ing", False), (root + "ed", True))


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
        yield from ((word[:length],) for length in range(3, len(word)) if not is_english(word[:length]))


def _could_be_a_slip(token: str, word: str) -> bool:
    """In the shortest words, one changed letter makes another word: only a dropped or swapped one is a slip."""
    if token.removesuffix(word) in ("un", "de", "re", "no"):
        return False  # "unbuild" means something else
    if len(word) == 3:
        return sorted(token) == sorted(word) or set(token) == set(word)
    return len(token) > 3 or len(word) == 4
