"""What the words in a clause's slots stand for: lists, "all", pronouns, counts, and whatever was left out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice, product, takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.errors import Ambiguous, Illegal, Refusal, Unreadable
from bot.engine.prose import listed, quoted
from bot.language.forms import Account, Form, Language, Said, Slot
from bot.language.words import ALL, NUMBER, Message, Role, Sense, Share, Span, Thing, Word

Slots = dict[str, tuple[Word, ...]]
_BEFORE, _AFTER = 12, 4
"""How many of the words around a clause may supply what it leaves out."""
_MOST_LISTS, _MOST_ITEMS = 32, 400


class _Value(Struct, frozen=True):
    value: Any
    thing: Thing | None = None
    distance: int = 0
    """How far off the word was that it was borrowed from. Anything but 0 is a guess."""


def known(word: Word, value: Any) -> Word:
    return replace(word, senses=(Sense("", value),), known=True, narrowed=(), role=None, but=())


def _is_one(slot: Slot, word: Word) -> bool:
    if isinstance(word.count, Share) or word.value == "them" or word.article == "each":
        return False
    return bool(slot.count) or not (word.senses and any(sense.plural for sense in word.senses))


class Filling:
    def __init__(self, language: Language, message: Message, form: Form, span: Span, plan: Account) -> None:
        self._language, self._message, self._span = language, message, span
        self.form, self.plan = form, plan
        self.guessed = False
        self.open: set[str] = set()
        """The slots that were left out, and could be filled in several ways."""
        self.crowd = ""
        """Set if one word stood for several things: to "some" if those that cannot obey were not meant, or to "all"."""

    def around(self, slot: Slot, span: Span | None = None, *, denied: bool = False) -> list[Word]:
        """The words outside the clause that could fill a slot: the nearest before it first, and then those after."""
        near = self._message.beside(span or self._span, _BEFORE, _AFTER)
        nouns = (word for word in near if word.senses and (denied or not word.denied))
        return [it for it in nouns if slot.kinds != NUMBER and any(sense.kind in slot.kind_set for sense in it.senses)]

    def strange_word(self) -> str:
        start, end = self._span
        return next((word.strange for word in self._message.strangers if start <= word.start < end), "")

    # Lists

    def items(self, slots: Slots, earlier: Sequence[Said]) -> Iterator[Slots]:
        """The slots of each order that the clause's lists come to."""
        if all(len(words) == 1 and _is_one(self.form.slots[name], words[0]) for name, words in slots.items()):
            yield slots
            return
        columns = {name: self._column(self.form.slots[name], words, earlier) for name, words in slots.items()}
        each = any(word.article == "each" for words in slots.values() for word in words)
        self.guessed |= each and all(len(column) == 1 for column in columns.values())
        items = [dict(zip(columns, chosen, strict=True)) for chosen in islice(product(*columns.values()), _MOST_ITEMS)]
        for name, column in columns.items():
            between = 1 if each else len(items) // len(column)
            for at, item in enumerate(items if self.form.slots[name].count and len(column) < len(items) else ()):
                item[name] = (self._shared(item[name][0], between, between - at % between),)
        yield from items

    def _column(self, slot: Slot, words: tuple[Word, ...], earlier: Sequence[Said]) -> list[tuple[Word, ...]]:
        first = words[0]
        used = [said.get(slot.name) for said in earlier] if getattr(first.count, "rest", False) else []
        bare = isinstance(first.value, Share) and not (slot.count or slot.options or slot.most)
        if len(words) == 1 and (first.value == "them" or bare) and (named := self._last_list(slot, first)):
            words, self.guessed = tuple(word for word in named if word.senses[0].value not in used) or words, True
        if slot.many:
            return [words]
        return [(item,) for word in words for item in self._members(slot, word, used) or [word]]

    def _last_list(self, slot: Slot, word: Word) -> list[Word]:
        before = [it for it in self.around(slot, word.span) if it.end <= word.start]
        if word.value != "them":
            return list({it.senses: it for it in reversed(before)}.values())
        place = self._message.words.index
        run = [it for at, it in enumerate(before) if place(it) == place(before[0]) - at]
        run = run[: 1 + len(list(takewhile(lambda it: it.join or not it.marker, run)))]
        return run[::-1] if len(run) > 1 else []

    def _members(self, slot: Slot, word: Word, used: Sequence[Any]) -> list[Word]:
        """Of "all ships", "both Tanks" or "the rest". None if the word stands for one thing."""
        if word.known or not word.senses or (word.role is Role.NUMBER and NUMBER in slot.kind_set and not slot.lists):
            return []
        plural = any(sense.plural for sense in word.senses if sense.kind in slot.kind_set)
        several = slot.lists and not slot.count and (plural or word.article == "each")
        if not (isinstance(word.count, Share) or several):
            return []
        left_out = [
            value for other in word.but if not isinstance(other.count, int) for value in self.values(slot, other)
        ]
        values = [
            it.value for it in self._spelled(slot, word) if it.value not in (*left_out, *(() if slot.count else used))
        ]
        if len(values) > 1:
            if not (slot.count or slot.lists):
                raise Ambiguous(f"Name one: {listed(map(slot.show, values), 'or', most=8)}.")
            stated = word.count if isinstance(word.count, int) else getattr(word.count, "exactly", 0)
            vague = word.count is None and plural and not isinstance(word.senses[0].value, range)  # "units 1-3" is not
            self.guessed |= not slot.count and (stated not in (0, len(values)) or vague)
            self.crowd = "some" if slot.count or used else "all"
        return [known(word, value) for value in values]

    def _shared(self, word: Word, between: int, left: int) -> Word:
        """ "2 mines at K11 and K12" is one each. "10 cash to Red and Green" is likelier to be 10 each."""
        split = any(it in self._message.quote(self._span).lower() for it in ("between", "split", "evenly", "among"))
        if split and word.count in (None, ALL):
            self.guessed = True
            return replace(word, count=Share(Fraction(1, left)))
        if word.count in (None, 1) or between == 1:
            return replace(word, count=word.count or 1)
        self.guessed = True
        even = isinstance(word.count, int) and (word.count == between or (split and word.count % between == 0))
        return replace(word, count=word.count // between) if even else word

    # One order

    def ways(self, slots: Slots, refusals: list[Refusal]) -> Iterator[tuple[Said, int]]:
        """Each way to give every slot a value, and how far off the words were that it borrowed."""
        try:
            given = {name: self._given(self.form.slots[name], words, slots) for name, words in slots.items()}
        except Refusal as refusal:
            refusals.append(refusal.bare())
            return
        missing = [slot for name, slot in self.form.slots.items() if name not in given and not slot.optional]
        for chosen in product(*given.values()):
            values = dict(zip(given, chosen, strict=True))
            if not missing:
                yield self._said(values), sum([it.distance for it in chosen])
                continue
            try:
                options = [self._left_out(slot, self._said(values), slots) for slot in missing]
            except Refusal as refusal:
                refusals.append(refusal.bare())
                continue
            for more in product(*options):
                values |= {slot.name: value for slot, value in zip(missing, more, strict=True)}
                yield self._said(values), sum(it.distance for it in values.values())

    def _said(self, values: dict[str, _Value]) -> Said:
        said = Said(self.form.fixed)
        said.things = things = {}
        for name, it in values.items():
            said[name] = it.value
            if it.thing:
                things[name] = it.thing
        said.itemised = self._message.text.endswith(("•", "• "), 0, self._span[0])
        return said

    def values(self, slot: Slot, word: Word) -> list[Any]:
        with suppress(Refusal):
            return [it.value for it in self._spelled(slot, word)]
        return []

    def _options(self, slot: Slot, said: Said | None = None) -> list[Any]:
        return list(slot.options(self.plan, said or Said(self.form.fixed))) if slot.options else []

    def _given(self, slot: Slot, words: Sequence[Word], slots: Slots) -> list[_Value]:
        each = [
            self._meant_by(slot, word, slots) if word.role is Role.PRONOUN else self._spelled(slot, word)
            for word in words
        ]
        if not all(each):
            raise Unreadable(slot.question)
        if not slot.many:
            return each[0]
        return [
            _Value(
                tuple(replace(it.thing or Thing("", None), value=it.value) for it in chosen), None, chosen[0].distance
            )
            for chosen in islice(product(*each), _MOST_LISTS)
        ]

    def _spelled(self, slot: Slot, word: Word) -> list[_Value]:
        if isinstance(word.count, range):
            raise Unreadable("A count is one whole number, from 0 up.")
        qualified = bool(word.but or word.narrowed)
        toward = word.marker == "to" and self._message.quote(word.span).lower().startswith("toward")
        things = [
            Thing(sense.kind, sense.value, word.count, word.marker, word.article, sense.plural, qualified, toward)
            for sense in word.senses
            if sense.kind in slot.kind_set or word.known
        ]
        if word.role is Role.NUMBER and (not things or (isinstance(word.count, Share) and not slot.most)):
            return [_Value(value, Thing(NUMBER, None, word.count, word.marker)) for value in self._options(slot)]
        if word.known or not slot.finds:
            return [_Value(thing.value, thing) for thing in things]
        found, refusals = [], []
        for thing in things:
            try:
                found += [_Value(value, thing) for value in slot.finds(thing, self.plan)]
            except Refusal as refusal:
                refusals.append(refusal.bare())
        for other in word.narrowed:
            allowed = self.values(slot, other)
            found = [it for it in found if it.value in allowed]
        if things and not found:
            unfit = Unreadable if word.narrowed else Illegal  # Words that disagree may not belong together.
            raise refusals[0] if refusals else unfit(f"Nothing here fits {quoted(self._message.quote(word.span))}.")
        return found

    def _meant_by(self, slot: Slot, pronoun: Word, slots: Slots) -> list[_Value]:
        """What was named before it, the nearest first, and then anything else. After a list, each is a guess."""
        taken = {word.senses for words in slots.values() for word in words}
        named = self.around(slot, pronoun.span, denied=True)  # "Don't move the Scout: turn it"
        earlier = [it for it in named if it.end <= pronoun.start and it.senses not in taken]
        found = []
        for distance, word in enumerate(earlier, len(self._last_list(slot, replace(pronoun, value="them"))) > 1):
            with suppress(Refusal):
                word = word if pronoun.count is None else replace(word, count=pronoun.count)
                found += [replace(it, distance=distance) for it in self._spelled(slot, word)]
        if not (found and slot.kind_set <= self._language.place_kinds):  # "There" is no place but one that was named.
            found += [_Value(value, None, len(earlier)) for value in self._options(slot)]
        denied = [it for it in self._message.words if it.denied and it.end <= pronoun.start and not found]
        found += [_Value(value, None, 1) for word in denied[-1:] for value in self.values(slot, word)]
        if not found:
            raise Unreadable(f"I cannot tell what {quoted(self._message.quote(pronoun.span))} stands for. Name it.")
        return found

    def _left_out(self, slot: Slot, said: Said, slots: Slots) -> list[_Value]:
        options = self._options(slot, said)
        self.open |= {slot.name} if len(options) != 1 else set()
        if options:
            return [_Value(value) for value in options]
        for distance, word in enumerate(() if slot.options else self.around(slot), 1):
            with suppress(Refusal):
                return [replace(it, distance=distance) for it in self._given(slot, [word], slots)]
        raise Unreadable(slot.question)

    def count(self, said: Said) -> None:
        """Gives each count its number, now that the rest of the order is known."""
        for slot in self.form.slots.values():
            thing = said.things.get(slot.name)
            if thing and getattr(thing.count, "relative", False):
                raise Unreadable("Give that as a number.")
            if isinstance(share := said.get(slot.name), Share):
                said[slot.name] = max(1, share.of(slot.most(self.plan, said))) if slot.most else None
            elif not slot.count or slot.name not in said:
                continue
            elif thing and isinstance(thing.count, int):
                said[slot.count] = thing.count
            elif slot.most:
                most, thing = slot.most(self.plan, said), thing or Thing("", None, plural=True)
                whole = thing.count is None and thing.article in ("the", "my")
                said[slot.count] = max(1, most if whole else thing.amount(most))
                # "My fleets" is all of them, and "a fleet" is one. "The fleet" and "fleets" are guesses.
                if thing.count is None and most > 1 and thing.article != "a" and thing.plural != whole:
                    said.guessed = True
                    self.open.add(slot.count)
            elif not slot.optional:
                if thing and (thing.count or (thing.plural and thing.article != "a")):
                    raise Unreadable("Say how many.")
                said[slot.count] = 1
