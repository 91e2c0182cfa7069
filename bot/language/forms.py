"""How the sentences of a game are declared: nouns, and forms with slots for them. All of it can come from data."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Protocol, Self

from bot.engine.errors import Ambiguous, Unreadable
from bot.engine.prose import listed, quoted
from bot.language.english import COMMON
from bot.language.text.normalise import normalise
from bot.language.vocabulary import Noun, Pattern, Vocabulary, spellings
from bot.language.words import NUMBER, Role, Sense, Thing, Word

_MARKERS = {
    key[0]: value for role, value, pattern in COMMON if role is Role.MARKER for key in spellings(pattern) if not key[1:]
}
_PLACEHOLDER = re.compile(r"\{(?:(\w+) )?(\w+)\}")
_KIND = attrgetter("kind")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")


class Account(Protocol):
    """What the reader asks of a game's running account of one draft."""

    def check(self, order: Any) -> None:
        """Raises Illegal if the order cannot join the draft."""

    def take(self, order: Any) -> None: ...

    def copy(self) -> Self: ...


class Said(dict[str, Any]):
    """The value of each slot of a clause, as an attribute. One that is empty is None."""

    things: Mapping[str, Thing] = {}
    """The words behind the values that were spelled out."""
    itemised = False
    """It is an item of a list, so a number that was meant as a name may have been dropped from before it."""
    guessed = False
    """Whoever supplies something that the sender may not have meant sets this, and the message is only proposed."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    else:
        __getattr__ = dict.get

    def written(self, template: str) -> str:
        """For a subcommand, whose values are words already."""
        text, placeholders = _pieces(_settled(template, self.get))
        return text + "".join(" ".join(str(self[it]) for it in names if it) + after for *names, after in placeholders)


@dataclass(frozen=True)
class Slot:
    kinds: str
    """The kinds of noun that may fill it, parted by `|`. NUMBER is a count that stands alone."""
    markers: str = ""
    """The prepositions that may lead to it, beside the sentence's own. An empty one stands for none."""
    finds: Callable[[Thing, Any], Iterable[Any]] | None = None
    """The values that a noun could stand for, given the plan, if not just its own. It may raise Illegal."""
    options: Callable[[Any, Said], Iterable[Any]] | None = None
    """Its likely values, given the plan and the other slots: for autocomplete, for "all", and if it is left out."""
    most: Callable[[Any, Said], int] | None = None
    """The count that "all" stands for."""
    shows: Callable[..., str] | None = None
    """Writes its value, after its count if it has one."""
    asks: str = ""
    """The refusal if it is left out and has no options."""
    optional: bool = False
    leads: bool = False
    """It may stand before the verb, or head a list."""
    follows: str = ""
    """The slots of the clause before whose value it takes when it is left out."""
    lists: bool = False
    """A list here is one order for each."""
    many: bool = False
    """A list here is one order, and the value is a tuple of Things."""
    narrows: bool = False
    """Nouns in a row describe one thing: "the Tank at D2"."""
    of: str = ""
    """The slot whose thing this is a part of, and stands beside: "the Tanks of unit 2", "unit 2's Tanks"."""
    foreign: bool = False
    """It is a rival's, so it may be "their" and not "my"."""
    name: str = ""
    count: str = ""
    """The name of its count, if the sentence has it as {count name}."""

    def but(self, **changes: Any) -> "Slot":
        return replace(self, **changes)

    @cached_property
    def kind_set(self) -> frozenset[str]:
        return frozenset(self.kinds.split("|"))

    @cached_property
    def marker_set(self) -> frozenset[str]:
        return frozenset(_MARKERS.get(marker, marker) for marker in self.markers.split("|"))

    @property
    def question(self) -> str:
        return self.asks or f"Say which {self.name}."

    def show(self, value: Any, count: int | None = None) -> str:
        if self.shows:
            return self.shows(count, value) if self.count else self.shows(value)
        return f"{count} {value}" if count is not None else "" if value is None else str(value)


@dataclass(frozen=True)
class Stated:
    """An order that has no class of its own, since its form came from data."""

    form: "Form"
    values: frozenset[tuple[str, Any]]

    def get(self, name: str) -> Any:
        return dict(self.values).get(name)

    def __str__(self) -> str:
        return self.form.write(self.get)


@dataclass(eq=False)
class Form:
    """One way to say an order: "Move {count kind} from {origin} to {destination}[ and {stance}]".

    The first words are its verb, and the preposition before a slot is that slot's. What is in square brackets is
    written only if its values are set. A placeholder that is no slot is only written.
    """

    sentence: str
    verbs: str = ""
    """Its other verbs."""
    slots: dict[str, Slot] = field(default_factory=dict)
    """Those of the sentence, and any more that may be said."""
    fixed: dict[str, Any] = field(default_factory=dict)
    """The values that this way of saying it implies."""
    spare: str = ""
    """Words that change nothing here."""
    needs: str = ""
    """Spare words, of which one must be there."""
    terse: str = ""
    """The sets of slots that are an order with no verb, as in "origin destination|~destination"."""
    early: bool = False
    """It counts wherever in a message it is written, since other orders may rely on it."""
    rides: bool = False
    """It adds to the clause before it, which has the same `meant`: "… and stay out of battle"."""
    chore: bool = False
    """It names nothing, and stands for whatever needs doing, so a plan keeps its sentence and not its orders."""
    meant: Callable[[Said, Any], Iterable[Any]] | None = None
    """Every order, or tuple of orders, that a clause could mean, if not just what it states. The legal one is kept."""
    in_season: Callable[[Any], None] = lambda plan: None
    """Raises Illegal if no such order can be given in this phase."""

    def __post_init__(self) -> None:
        self.verb, self.markers = "", list[str]()
        self._spare = [self.spare, self.needs]
        slots, pieces = {}, _PLACEHOLDER.split(re.sub(r"[\[\]]", "", self.sentence))
        for text, count, name in zip(pieces[::3], [*pieces[1::3], ""], [*pieces[2::3], ""], strict=True):
            words = re.sub(r"( (a|an|the))+ *$|^'s", "", text.lower()).split()
            marks = name in self.slots and words and (words[-1] in _MARKERS or (self.verb and len(words) == 1))
            marker = words.pop() if marks else ""
            while (*words[-1:],) in spellings(self.needs) or words[-1:] in (["a"], ["an"], ["the"]):
                words.pop()
            if self.verb:
                self._spare.append(" ".join(words))
            self.verb = self.verb or " ".join(words)
            if slot := self.slots.get(name):
                markers = f"{slot.markers}|{marker}" if marker else slot.markers
                slots[name] = slot.but(name=name, count=count or "", markers=markers, leads=slot.leads or not self.verb)
                self.markers += [marker] if marker and marker not in _MARKERS else []
        self.slots = slots | {name: slot.but(name=name) for name, slot in self.slots.items() if name not in slots}
        written = _OPTIONAL.sub("", self.sentence)
        self.stated = [name for name in self.slots if f"{name}}}" in written or name in self.fixed]
        self.shapes = [(set(names.strip("~").split()), "~" in names) for names in self.terse.split("|") if names]

    def meanings(self, said: Said, plan: Any) -> Iterable[Any]:
        return self.meant(said, plan) if self.meant else [Stated(self, frozenset(said.items()))]

    def is_like(self, other: "Form") -> bool:
        """Whether both say the same kind of order."""
        return self is other or (self.meant is not None and self.meant == other.meant)

    @property
    def spare_words(self) -> str:
        return "|".join(self._spare)

    def write(self, value_of: Callable[[str], Any], *, toward: bool = False) -> str:
        template = self.sentence.replace(" to {", " toward {") if toward else self.sentence
        text, placeholders = _pieces(_settled(template, value_of) if "[" in template else template)
        for _, name, after in placeholders:
            slot, value = self.slots.get(name), value_of(name)
            text += (slot.show(value, value_of(slot.count) if slot.count else None) if slot else str(value)) + after
        return text


def _settled(template: str, value_of: Callable[[str], Any]) -> str:
    """With only those of its optional parts whose values are set."""

    def optional(part: re.Match[str]) -> str:
        values = [value_of(name) for _, name in _PLACEHOLDER.findall(part[1])]
        return "" if any(value is None or value is False or value in ("", ()) for value in values) else part[1]

    while "[" in template:
        template = _OPTIONAL.sub(optional, template)
    return template


@lru_cache(maxsize=1024)
def _pieces(template: str) -> tuple[str, list[tuple[str, str, str]]]:
    """The opening text, and each placeholder's count and name with the text that follows it."""
    opening, *pieces = _PLACEHOLDER.split(template)
    return opening, list(zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True))


@dataclass(eq=False)
class Language:
    """All that the reader needs to know of one game's orders, or of its edits. Build it once, for it is slow."""

    forms: Sequence[Form]
    """The likeliest first."""
    nouns: Sequence[Noun] = ()
    patterns: Sequence[Pattern] = ()
    words: Sequence[tuple[Role, Any, str]] = ()
    """More little words, or other roles for shared ones, in the form of those in english.py."""
    countable: str = ""
    """The kinds of noun that a number before them counts."""
    places: str = ""
    """The kinds of noun that "there" may stand for."""
    relies: Callable[[Said, Said], bool] | None = None
    """Where orders apply in the order given: whether a clause relies on an earlier one, and so falls with it."""
    settles: Callable[[Any], Hashable | None] | None = None
    """The question that an order answers, if a new answer replaces the old: how a battle is to be fought."""

    def __post_init__(self) -> None:
        self.countable_kinds, self.place_kinds = set(self.countable.split("|")), set(self.places.split("|"))
        self.chores = [form for form in self.forms if form.chore]

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """This is the slow part, and many a language is made only to be added to."""
        markers = [(Role.MARKER, marker, marker) for form in self.forms for marker in form.markers]
        return Vocabulary(
            self.nouns,
            [(form, f"{form.verb}|{form.verbs}") for form in self.forms],
            [(form, form.spare_words) for form in self.forms],
            self.patterns,
            [*markers, *self.words],
        )

    def counts(self, word: Word) -> bool:
        return not self.countable_kinds.isdisjoint(map(_KIND, word.senses))

    def named_in(self, text: str) -> list[tuple[Sense, ...]]:
        """The senses of each noun or number of a text that holds nothing else, such as a picture's focus."""
        found = []
        for word in self.vocabulary.scan(normalise(self.vocabulary.respelt(text)).text):
            if word.senses or word.role is Role.NUMBER:
                found.append(word.senses or (Sense(NUMBER, word.value),))
            elif word.role not in (Role.ARTICLE, Role.LABEL, Role.JOIN, Role.COURTESY):
                return []
        return found

    def find(self, text: str, kind: str) -> Any:
        """The one noun of that kind which a name, short or mistyped, stands for."""
        found = self.named_in(text)
        values = [sense.value for sense in found[0] if sense.kind == kind] if len(found) == 1 else []
        if len(values) > 1:
            raise Ambiguous(f"{quoted(text)} could be {listed(map(str, values), 'or')}.")
        if not values:
            near = self.vocabulary.nearest_name(text)
            raise Unreadable(f"There is no {kind} {quoted(text)}.{f' Did you mean {near}?' if near else ''}")
        return values[0]
