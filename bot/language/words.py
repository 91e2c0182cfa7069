"""The parts of speech that the reader knows."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from math import ceil
from operator import attrgetter
from typing import Any, NamedTuple

from msgspec import Struct

Span = tuple[int, int]
WEIGHT = 10.0
"""The cost of passing over a name or a verb. Every other cost of a reading is set against this."""
NUMBER = "number"
"""The kind of a count that stands alone."""
_START, _END = attrgetter("start"), attrgetter("end")


class Role(Enum):
    """What a word does if it is no noun or verb of the game."""

    NUMBER = auto()  # value: an int, a Share or a range, which is empty for a fraction or a sign
    ARTICLE = auto()  # value: a, the, my, their or each
    MARKER = auto()  # a preposition; value: its usual spelling
    PRONOUN = auto()  # value: it, them or there
    ORDINAL = auto()  # value: a place in the draft from 1, or -1 for the last
    POSSESSIVE = auto()
    JOIN = auto()  # value: and, then, but, a comma or a colon
    STOP = auto()  # ends a sentence; value: the mark
    COMMAND = auto()  # value: what it asks, such as ready or cancel
    STANDING = auto()
    COURTESY = auto()  # harmless anywhere
    OPENER = auto()  # harmless just before a verb
    LABEL = auto()  # harmless beside a count or a name
    # A word of any role below puts the message in doubt. Its role only makes the proposal better.
    NOT = auto()
    HEDGE = auto()  # value: why what it covers is no order
    REASON = auto()
    STATEMENT = auto()
    CUE = auto()  # value: change, slip or same
    MORE = auto()  # value: 1 for more, -1 for fewer
    KEEP = auto()
    EXCEPT = auto()
    FILLER = auto()
    UNKNOWN = auto()


class Share(NamedTuple):
    """A count that depends on how many there are: all, half, all but one."""

    part: Fraction = Fraction(1)
    less: int = 0
    exactly: int = 0
    """How many the words say there are, as "both" does."""
    rest: bool = False
    relative: bool = False
    """It is a share of an earlier order's count, and not of the most: "double it", "2 more"."""

    def of(self, most: int) -> int:
        return self.exactly or ceil(most * self.part) - self.less


ALL, REST, HALF, BOTH = Share(), Share(rest=True), Share(Fraction(1, 2)), Share(exactly=2)


class Sense(NamedTuple):
    kind: str
    value: Any
    plural: bool = False


class Thing(Struct, frozen=True):
    """What a phrase says in one slot, in one of its senses."""

    kind: str
    value: Any
    count: int | Share | None = None
    marker: str = ""
    article: str = ""
    plural: bool = False
    qualified: bool = False
    """More words narrow it down, or leave something out of it."""
    toward: bool = False
    """Its marker is "to", but was written "toward"."""

    def amount(self, most: int) -> int:
        """Its count, out of so many. With none given, a plural is all of them."""
        if self.count is None:
            return most if self.plural and self.article != "a" else 1
        return self.count if isinstance(self.count, int) else self.count.of(most)


class Word(Struct, eq=False):
    """A word of the text, or, once phrased, a noun or a verb with the little words that belong to it."""

    start: int
    end: int
    role: Role | None = None
    value: Any = None
    senses: tuple[Sense, ...] = ()
    verbs: Mapping[Any, bool] = {}
    """The forms that it is a verb of, and whether it plainly is."""
    spare: frozenset[Any] = frozenset()
    """The forms in which it changes nothing."""
    guessed: bool = False
    """A typo, or a word that only suggests its meaning."""
    short: bool = False
    """A name's initials or first letters."""

    count: Any = None
    marker: str = ""
    article: str = ""
    join: str = ""
    """What parts it from the word before."""
    gap: int = 0
    """How many unknown words lie just before it."""
    weight: float = 0
    """The cost of a reading that passes it over."""
    place: int = 0
    """The order of the draft that it may point at."""
    cue: str = ""
    denied: bool = False
    hedge: str = ""
    standing: bool = False
    heading: bool = False
    described: bool = False
    """Something is said about it, as in "T15 is a mine", so it is unlikely to go on from the order before."""
    either: bool = False
    """It may be a name or a thing that is counted, as "the fleet" may be The Fleet."""
    strange: str = ""
    """An unknown word just after it, which may be a name that the game lacks."""
    but: tuple["Word", ...] = ()
    """What is left out of "all"."""
    narrowed: tuple["Word", ...] = ()
    """More words for the same thing: the Tank "at D2"."""
    known: bool = False
    """It was lent by another clause, and its one sense is the value itself."""

    @property
    def is_a_verb(self) -> bool:
        """Plainly, and not as in "the move"."""
        return not self.senses and not self.article and any(self.verbs.values())

    @property
    def span(self) -> Span:
        return self.start, self.end


@dataclass
class Message:
    text: str
    edits: bool = False
    """It is a GM's, in which "Stain is Red's" asks for a change."""
    sentences: list[list[Word]] = field(default_factory=list)
    doubts: list[Span] = field(default_factory=list)
    kept: list[Word] = field(default_factory=list)
    """What it says to keep, as in "keep the sale and drop the rest"."""

    @cached_property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence]

    @cached_property
    def strangers(self) -> list[Word]:
        """Those that an unknown word follows."""
        return [word for word in self.words if word.strange]

    def beside(self, span: Span, before: int, after: int) -> list[Word]:
        """So many of the words before a span, the nearest first, and then so many of those after it."""
        first, last = bisect_right(self.words, span[0], key=_END), bisect_left(self.words, span[1], key=_START)
        return self.words[max(0, first - before) : first][::-1] + self.words[last : last + after]

    def quote(self, span: Span) -> str:
        return self.text[span[0] : span[1]]


EDGE = Word(-1, -1, Role.STOP, "\n\n")
