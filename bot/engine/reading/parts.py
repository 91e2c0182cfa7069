"""Decides what each segment is: an order in some shape, a faulty one, or a piece of story."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.engine.errors import Ambiguous, Refusal, Unreadable
from bot.engine.prose import listed, quoted
from bot.engine.reading.grammar import Filled, Grammar, Shape
from bot.engine.reading.phrases import Fit, Phrase, fit, misfit, phrases
from bot.engine.reading.sentences import Segment
from bot.engine.reading.words import THERE, Hedge, Role, Sense, Word

LONGEST_LIST = 50
"""How many items may share one verb. Sharing takes time with the square of this."""
_NOT_A_WORD = (Role.UNKNOWN, Role.RANGE, Role.COMMAND)


@dataclass(slots=True, eq=False)
class Part:
    """A segment, or a piece of one, read in one shape."""

    segment: Segment
    shape: Shape
    slots: Fit
    start: int
    end: int
    shares: "Part | None" = None
    """The part before it whose verb it uses."""
    listed: str | None = None
    """The slot whose list it continues: "…and Stain"."""
    fault: Refusal | None = None
    story: bool = False
    """It has an order's verb, but too little else of one to be refused."""
    rider: "Part | None" = None
    more: list[Phrase] = field(default_factory=list)
    """The further items of a list that makes one order."""
    own: Fit = field(init=False)

    def __post_init__(self) -> None:
        self.own = dict(self.slots)


def filled(phrase: Phrase, sense: Sense | None) -> Filled:
    kind, value, plural = sense or ("number", None, False)
    return Filled(kind, value, phrase.count, phrase.marker, plural, phrase.article, phrase.leads, phrase.start)


class PartReader:
    def __init__(self, text: str, grammar: Grammar, me: Sense | None) -> None:
        self.text = text
        self.grammar = grammar
        self.me = me
        self.topic: tuple[Sense, ...] = ()

    def phrases(self, segment: Segment) -> list[Phrase]:
        found = phrases(segment, self.grammar, self.me, self.topic)
        places = [phrase for phrase in found if phrase.kind == self.grammar.place]
        if places:
            self.topic = next((phrase for phrase in places if phrase.marker == "to"), places[-1]).senses
        return found

    def with_verb(self, segment: Segment, given: list[Phrase], follows: bool) -> list[Part]:
        assert segment.verb
        shapes = [self.grammar.by_name[name] for name in segment.verb.value.shapes]
        spare = {name for word in segment.having(Role.SPARE) for name in word.value}
        usable = [shape for shape in shapes if shape.name in spare or not shape.needs_spare]
        usable.sort(key=lambda shape: len(self._strange(segment, shape)))
        for shape in usable:
            if parts := self._fitted(segment, shape, given):
                break
        else:
            shape = max(usable or shapes, key=lambda shape: len(self._what_fits(shape, given)))
            parts = [Part(segment, shape, self._what_fits(shape, given), segment.start, segment.end)]
            parts[0].fault = self._misfit(shape, given)
        self._judge(parts, given)
        if not parts[0].fault and not follows and self._is_a_cry(parts[0]):
            parts[0].fault = Unreadable(f"This order is not finished. For example: {shape.example}")
            parts[0].story = True
        return parts

    def _is_a_cry(self, part: Part) -> bool:
        """ "Attack!", "Join us!" and "We will crush The Fleet" name too little to be acted on by themselves."""
        named = [name for name, phrase in part.slots.items() if not phrase.optional or part.shape.verbless]
        commands = part.segment.words[0] is part.segment.verb
        core = any(slot.core and slot.name in named for slot in part.shape.slots)
        if part.shape.bare and part.segment.verb and part.segment.verb.value.form == "base":
            return False
        return not named or not (core or commands or part.segment.having(Role.NUMBER))

    def without_verb(
        self, segment: Segment, given: list[Phrase], before: Part | None, over: Sequence[Shape]
    ) -> list[Part]:
        """`before` is the order that it may share a verb with; `over` holds the shapes of its heading's verb."""
        values = [word.value for word in segment.having(Role.FILLER)]
        if not given or (("copula" in values or "subject" in values) and "wish" not in values):
            return []
        if (
            before
            and not self.goes_its_own_way(segment, given, before)
            and (parts := self._continuing(segment, given, before))
        ):
            self._judge(parts, given)
            return [] if parts[0].story else parts
        for shape in (*over, *(shape for shape in self.grammar.shapes if shape.verbless)):
            parts = self._fitted(segment, shape, given)
            if parts and (shape in over or self._stands_alone(shape, parts[0].slots)):
                self._judge(parts, given)
                return [] if parts[0].story else parts
        near = (
            shape
            for shape in self.grammar.shapes
            if shape.verbless
            and segment.having(Role.NUMBER)
            and self._stands_alone(shape, self._what_fits(shape, given))
        )
        shape_meant = before.shape if before else over[0] if over else next(near, None)
        if shape_meant and not segment.having(Role.UNKNOWN) and not all(phrase.optional for phrase in given):
            fault = self._misfit(shape_meant, given)
            return [Part(segment, shape_meant, {}, segment.start, segment.end, before, fault=fault)]
        return []

    def goes_its_own_way(self, segment: Segment, given: list[Phrase], before: Part) -> bool:
        """In "R1 attacks H8, T1 to D5" the second piece is a whole move, and does not share the verb."""
        if not self.grammar.relies or before.shape.verbless or not any(phrase.marker == "to" for phrase in given):
            return False
        return any(
            (parts := self._fitted(segment, shape, given)) and self._stands_alone(shape, parts[0].slots)
            for shape in self.grammar.shapes
            if shape.verbless
        )

    def unknown_item(self, segment: Segment, before: Part) -> Part:
        """A list item in which we know no word: "rent out Stain and Narnia"."""
        fault = self._unknown(segment.having(Role.UNKNOWN) or segment.words, before.shape)
        return Part(segment, before.shape, {}, segment.start, segment.end, before, fault=fault)

    def unknown_verb(self, segment: Segment) -> Part:
        known = listed(dict.fromkeys(shape.example.split()[0] for shape in self.grammar.shapes), "or")
        fault = Unreadable(
            f"I know no order that starts with {quoted((segment.lead or segment.words[0]).text)}. Try {known}."
        )
        return Part(segment, self.grammar.shapes[0], {}, segment.start, segment.end, fault=fault)

    def stray(self, segment: Segment, before: Part | None) -> Part:
        """Words that name things of the game and make no order. They may belong to the order that they follow."""
        shape = before.shape if before else self.grammar.shapes[0]
        if unknown := segment.having(Role.UNKNOWN):
            if unknown[0] is segment.lead and not before:
                return self.unknown_verb(segment)
            fault = self._unknown(unknown, shape)
        else:
            fault = Unreadable(f"I cannot tell what this orders. For example: {shape.example}")
        return Part(segment, shape, {}, segment.start, segment.end, before, fault=fault)

    def _continuing(self, segment: Segment, given: list[Phrase], before: Part) -> list[Part]:
        listed_slot = None
        if before.own and given[0].marker is None and given[0].senses:
            name, last = max(before.own.items(), key=lambda item: item[1].start)
            if last.senses and any(sense.kind == last.senses[0].kind for sense in given[0].senses):
                rest = fit(before.shape, given[1:], self.grammar)
                if rest is not None and name not in rest and last.senses[0].kind not in self.grammar.countable:
                    given, listed_slot = [replace(given[0], marker=last.marker, optional=False), *given[1:]], name
        parts = self._fitted(segment, before.shape, given)
        if not parts or not parts[0].slots:
            return []
        if not any(phrase.senses for phrase in given):
            parts[0].fault = Unreadable(
                f"I cannot tell what the last number counts. For example: {before.shape.example}"
            )
        parts[0].shares, parts[0].listed = before, listed_slot
        onward = [slot.second for slot in before.shape.slots if slot.name in parts[0].slots]
        if segment.join == "then" and all(onward):
            parts[0].fault = Ambiguous(onward[0])  # "…to Querious, then to Stain" is the same piece going on
        return parts

    def _fitted(self, segment: Segment, shape: Shape, given: Sequence[Phrase]) -> list[Part]:
        """One part, or several if the segment is a list with no commas."""
        if len(given) > LONGEST_LIST:
            return []
        parts: list[Part] = []
        start = segment.start
        while (slots := fit(shape, given, self.grammar)) is None:
            phrase, slot = misfit(shape, given, self.grammar)
            at = given.index(phrase)
            head = fit(shape, given[:at], self.grammar) or {}
            if not (slot and slot.lists and phrase.marker is None and slot.name in head and head[slot.name].senses):
                return []
            if phrase.count is None and phrase.article != "a" and phrase.senses[0].kind in self.grammar.countable:
                return []
            parts.append(Part(segment, shape, head, start, given[at - 1].end, parts[-1] if parts else None))
            given, start = given[at:], phrase.start
        return [*parts, Part(segment, shape, slots, start, segment.end, parts[-1] if parts else None)]

    def _stands_alone(self, shape: Shape, slots: Fit) -> bool:
        assert shape.verbless
        return shape.verbless({name: filled(phrase, next(iter(phrase.senses), None)) for name, phrase in slots.items()})

    def _strange(self, segment: Segment, shape: Shape) -> list[Word]:
        """Words that this shape has no use for. A preposition at the very end has lost its noun."""
        strange = [
            word
            for word in segment.words
            if word.role in _NOT_A_WORD or (word.role is Role.SPARE and shape.name not in word.value)
        ]
        if segment.words[-1].role is Role.MARKER and segment.words[-1].text.lower() != "too":
            strange.append(segment.words[-1])
        return strange

    def _judge(self, parts: list[Part], given: Sequence[Phrase]) -> None:
        """Refuses parts with words left over, unless they have so little of an order that they are story."""
        segment, shape, slots = parts[0].segment, parts[0].shape, parts[0].slots
        strange = self._strange(segment, shape)
        if not strange and not parts[0].fault:
            return
        counted = any(word.text[0].isdigit() for word in segment.having(Role.NUMBER))
        whole = bool(slots) and all(slot.name in slots for slot in shape.slots if slot.core)
        commands = segment.verb is not None and segment.words[0] is segment.verb and segment.verb.value.form == "base"
        names_a_thing = len(strange) == 1 and any(word.is_a(Role.ARTICLE, "a") for word in segment.words)
        names_a_thing |= len(strange) == 1 and self.grammar.vocabulary.could_be_a_name(strange[0].text)
        attempt = (
            (counted and (segment.verb is not None or len(strange) <= 2))
            or (whole and len(strange) <= (6 if commands else 2 if segment.verb or parts[0].shares else 0))
            or (
                commands
                and len(strange) <= 2
                and (any(not (phrase.optional or phrase.pronoun) for phrase in given) or names_a_thing)
            )
            or (parts[0].shares is not None and len(strange) == 1)
        )
        verb = segment.verb
        if (
            not counted
            and verb
            and any(word.value == "copula" and word.start > verb.start for word in segment.words[:2])
        ):
            attempt = False  # "Attack is the best defense"
        if (
            not counted
            and shape.needs_spare
            and not any(shape.name in word.value for word in segment.having(Role.SPARE))
        ):
            attempt = whole  # "Let them sing"
        if any(self._is_a_rival(phrase) for phrase in given) and parts[0].fault:
            attempt = False  # "Red attacks Stain" is news
        fault = self._unknown(strange, shape) if strange else parts[0].fault
        for part in parts:
            part.fault = fault
            part.story = not attempt and not (segment.hedge and segment.hedge.value is Hedge.RETRACTION)

    def _is_a_rival(self, phrase: Phrase) -> bool:
        subject = phrase.leads and phrase.marker is None and not phrase.optional
        return subject and self.me is not None and any(sense.kind == self.me.kind for sense in phrase.senses[:1])

    def _unknown(self, strange: Sequence[Word], shape: Shape) -> Refusal:
        first = strange[0]
        if first.role is Role.MARKER:
            return Unreadable(f"Something is missing after {quoted(first.text)}. For example: {shape.example}")
        if first.text == "-" or first.text.lstrip(".")[:1].isdigit():
            return Unreadable(f"I cannot use {quoted(first.text)}: a count is one whole number, from 1 up.")
        words = listed(dict.fromkeys(quoted(word.text) for word in strange), "or", most=4)
        if near := self.grammar.vocabulary.nearest_name(self.text[first.start : strange[-1].end]):
            return Unreadable(f"I do not know {words}. Did you mean {near}?")
        return Unreadable(f"I cannot place {words} in this order, so I will not guess. For example: {shape.example}")

    def _misfit(self, shape: Shape, given: Sequence[Phrase]) -> Refusal:
        if fit(shape, given, self.grammar) is not None:
            return Unreadable(f"I cannot tell what this orders. For example: {shape.example}")
        phrase, slot = misfit(shape, given, self.grammar)
        words = quoted(self.text[phrase.start : phrase.end])
        if phrase.pronoun or any(sense.kind == THERE for sense in phrase.senses):
            return Ambiguous(f"I cannot tell what {words} stands for. Name it, as in: {shape.example}")
        if slot and slot.second:
            return Ambiguous(f"{words} is one too many. {slot.second}")
        return Unreadable(f"I cannot place {words} in this order. For example: {shape.example}")

    def _what_fits(self, shape: Shape, given: Sequence[Phrase]) -> Fit:
        slots: Fit = {}
        for phrase in given:
            slots = fit(shape, [phrase], self.grammar, slots) or slots
        return slots
