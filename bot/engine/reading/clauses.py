"""Reads a whole message into wishes, draft commands, refusals and ignored text, before any rule is looked at."""

from collections.abc import Sequence

from bot.engine.errors import Ambiguous, Unreadable
from bot.engine.prose import quoted
from bot.engine.reading import hedges
from bot.engine.reading.gathering import gathered
from bot.engine.reading.grammar import NUMBER, Grammar
from bot.engine.reading.message import Message, Span
from bot.engine.reading.parts import LONGEST_LIST, Part, PartReader
from bot.engine.reading.phrases import Phrase, fit
from bot.engine.reading.punctuation import OTHER_TURN, punctuate
from bot.engine.reading.riders import attach_riders
from bot.engine.reading.scanner import scan
from bot.engine.reading.sentences import RUN_ON, Segment, Sentence, sentences
from bot.engine.reading.sharing import Heading, borrow_from_heading, groups, share
from bot.engine.reading.subjects import for_subject, is_joint_subject, names_another_subject
from bot.engine.reading.unknown import has_unknown_verb
from bot.engine.reading.words import Hedge, Role, Sense, named
from bot.language.normalise import normalise

MOST_SENTENCES = 250
"""More than a full draft has, and few enough that reading them holds nobody else up."""
_NOT_MEANT = (Hedge.NEGATION, Hedge.QUESTION)


def parse(typed: str, grammar: Grammar, me: Sense | None, turn: int | None) -> Message:
    text, withdrawn, unread = normalise(typed)
    words, asides = punctuate(scan(text, grammar.vocabulary), grammar, turn)
    found = sentences(words, grammar)
    _check_size(found, grammar)
    hedges.spread_hedges(found)
    verbs = {segment.verb.start for sentence in found for segment in sentence.segments if segment.verb}
    message = Message(text, withdrawn, unread, words, verbs)
    message.ignored += [Span(aside[0].start, aside[-1].end) for aside in asides]
    if title := next((word for word in words if word.is_a(Role.FILLER, OTHER_TURN)), None):
        message.notes.append(f"You wrote {quoted(title.text)}, but this is turn {turn}, and these orders are for it.")
    _Parser(message, grammar, me).read(found)
    return message


def _check_size(found: Sequence[Sentence], grammar: Grammar) -> None:
    verbs = (segment.verb for sentence in found for segment in sentence.segments if segment.verb)
    orders = sum(not grammar.by_name[verb.value.shapes[0]].rides for verb in verbs)
    if max(orders, len(found)) > MOST_SENTENCES:
        raise Unreadable(f"A message holds at most {MOST_SENTENCES} sentences or orders. Send it in parts.")


def _qualifies(part: Part, given: Sequence[Phrase]) -> bool:
    """Whether a faulty part is the tail of the order before it, rather than the next item of a list."""
    segment = part.segment
    if (
        segment.verb is None
        and segment.join == ","
        and len(segment.words) > 1
        and segment.words[-1].text.lower() == "one"
    ):
        part.fault = Unreadable("I cannot tell what “one” stands for. Say it in one piece.")  # "a fleet, a big one"
        return True
    if part.fault is None:
        return False
    if segment.verb:
        return segment.join == RUN_ON and not segment.aims
    modifies = segment.join == "," and segment.words[0].role is Role.MARKER
    return modifies or (bool(given) and not any(phrase.senses for phrase in given) and segment.join == ",")


class _Parser:
    def __init__(self, message: Message, grammar: Grammar, me: Sense | None) -> None:
        self.message = message
        self.grammar = grammar
        self.reader = PartReader(message.text, grammar, me)
        self.headings: dict[Sentence, Heading] = {}
        self.last: Part | None = None

    def read(self, found: Sequence[Sentence]) -> None:
        for sentence in found:
            if sentence.heads and sum(segment.verb is not None for segment in sentence.segments) <= 1:
                self.headings[sentence] = self._heading(sentence.segments)
            else:
                self._sentence(sentence)
        for sentence, heading in self.headings.items():
            if not heading.spent or not (heading.phrases or heading.shapes):
                self.last = None
                self._sentence(sentence)
            else:
                self.message.lent.append(Span(sentence.segments[0].start, sentence.segments[-1].end))
        for parts in self.message.sentences:
            for group in groups(parts):
                if len(group) > LONGEST_LIST:
                    for part in group:
                        part.fault = Unreadable(f"A list holds at most {LONGEST_LIST} items. Send it in parts.")
                elif len(group) > 1:
                    share(group)
            parts[:] = gathered(parts)
            attach_riders(parts, self.grammar)

    def _heading(self, segments: Sequence[Segment]) -> Heading:
        if any(
            word.role in (Role.UNKNOWN, Role.COMMAND) or word.value == "copula"
            for segment in segments
            for word in segment.words
        ):
            return Heading([], [])  # a title, such as "Economy:"
        given = [phrase for segment in segments for phrase in self.reader.phrases(segment)]
        names = [name for segment in segments if segment.verb for name in segment.verb.value.shapes]
        cued = {name for segment in segments for word in segment.having(Role.SPARE) for name in word.value}
        return Heading(given, [self.grammar.by_name[name] for name in sorted(names, key=lambda name: name not in cued)])

    def _sentence(self, sentence: Sentence) -> None:
        over = [self.headings[heading] for heading in sentence.headings if heading in self.headings]
        parts: list[Part] = []
        if self._goes_on(sentence.segments[0]):
            parts = self.message.sentences.pop()
        before = self.last if parts else None
        fronted: list[tuple[Segment, Heading]] = []
        subjects: list[tuple[Segment, Phrase]] = []
        story = cancelling = False
        for at, segment in enumerate(sentence.segments):
            if segment.reason:
                self.message.ignored.append(Span(segment.reason[0].start, segment.end))
            if not segment.lead or (len(segment.words) == 1 and segment.lead.is_a(Role.HEDGE, Hedge.EVERY_TURN)):
                continue
            if self._is_command(segment, cancelling):
                cancelling = cancelling or (segment.command is not None and segment.command.value == "cancel")
                self.message.commands.append(segment)
                before = None
                continue
            cancelling = False
            given = self.reader.phrases(segment)
            more = sentence.segments[at + 1 : at + 6]
            a_list = any(heading.shapes for heading in over) and not any(later.verb for later in more)  # "Ban: A, B"
            if more and not (before or story) and self.grammar.strict and is_joint_subject(segment, given, more):
                subjects.append((segment, given[0]))
                continue
            if more and not (before or story or a_list) and self._is_fronted(segment, given):
                fronted.append((segment, Heading(given, [])))
                continue
            if before and self._merged(segment, given, before):
                continue
            headings = [*over, *(heading for _, heading in fronted[-1:])]
            read = self._parts(segment, given, before, headings, more)
            if before and read and _qualifies(read[0], given):
                self._spoil(groups(parts)[-1], read[0])
            if read and self._belongs_to_story(read[0], before, story):
                for part in read:
                    part.story = True
                    part.fault = part.fault or Unreadable("I cannot tell whether this is an order. Send it alone.")
            goes_on = before is not None and segment.lead is segment.verb  # "…and fires at the big one"
            if self.grammar.strict and (named(segment.words) or goes_on or self._could_be_leant_on(segment, more)):
                for part in read:
                    part.story = False
                if not read and not (segment.hedge and segment.hedge.value in _NOT_MEANT):
                    read = [self.reader.stray(segment, before)]
                    if before and segment.join == "," and segment.words[0].role is not Role.UNKNOWN:
                        self._spoil(groups(parts)[-1], read[0])
            if before and read and self._is_a_second_leg(read[0]):
                read[0].fault = Ambiguous("Orders are carried out together. Give only the step that is for now.")
                self._spoil(groups(parts)[-1], read[0])
            if not read:
                self.message.ignored.append(Span(segment.start, segment.words[-1].end))
            for part in read:
                for heading in reversed(headings):
                    borrow_from_heading(part, heading, self.grammar)
            story = bool(segment.having(Role.UNKNOWN)) if not read else read[0].story
            parts += [*(for_subject(*subject, read, self.reader) for subject in subjects), *read]
            subjects = []
            before = read[-1] if read and not story else None
        self._settle_fronted(fronted, parts)
        self.message.sentences.append(parts)
        self.last = before

    def _is_a_second_leg(self, part: Part) -> bool:
        """ "Move to 15, then 16" is one route, where orders are carried out together and not one after another."""
        segment = part.segment
        onward = segment.join == "then" and not (segment.verb or segment.having(Role.UNKNOWN)) and bool(part.fault)
        return onward and self.grammar.strict and not self.grammar.relies

    def _goes_on(self, first: Segment) -> bool:
        """A new line or sentence that belongs to the last order: "and a CSAA in Paradis", "Do not engage"."""
        if self.last is None or first.verb is None:
            return self.last is not None and (
                first.join == "and" or any(word.text.lower() == "another" for word in first.words[:1])
            )
        shape = self.grammar.by_name[first.verb.value.shapes[0]]
        return shape.rides == self.last.shape.name and not any(slot.core for slot in shape.slots)

    def _parts(
        self, segment: Segment, given: list[Phrase], before: Part | None, over: list[Heading], more: Sequence[Segment]
    ) -> list[Part]:
        if segment.verb:
            return self.reader.with_verb(segment, given, follows=before is not None)
        shapes = next((heading.shapes for heading in reversed(over) if heading.shapes), [])
        if read := self.reader.without_verb(segment, given, before, shapes):
            return read
        foreign = has_unknown_verb(segment, given)
        if not (before or foreign) and given and not segment.having(Role.UNKNOWN):
            return self._completed_by(segment, given, over, more)
        in_a_list = segment.join == "and" or any(not later.verb and later.join == "and" for later in more[:1])
        unknown = segment.having(Role.UNKNOWN)
        lone = len(unknown) == 1 and not segment.having(Role.FILLER) and not segment.having(Role.HEDGE)
        if before and lone and (in_a_list or segment.words[0].is_a(Role.MARKER, "in", "to", "from")):
            return [self.reader.unknown_item(segment, before)]
        if before and segment.join == "and" and all(word.role is Role.SPARE for word in segment.words):
            return [self.reader.unknown_item(segment, before)]  # "…and back"
        return [self.reader.unknown_verb(segment)] if foreign else []

    def _spoil(self, group: Sequence[Part], tail: Part) -> None:
        """Words left over at the end of an order could change its meaning, so it falls with them."""
        tail.story = False
        for part in group:
            part.fault = part.fault or tail.fault

    def _completed_by(
        self, segment: Segment, given: list[Phrase], over: list[Heading], more: Sequence[Segment]
    ) -> list[Part]:
        """A verbless piece that a heading or the rest of its list makes an order of: "2 fleets" under "A to B:"."""
        topic = self.reader.topic
        later = [self.reader.phrases(other) for other in more if not other.verb]
        self.reader.topic = topic
        places = [[phrase for phrase in found if phrase.count is None and phrase.article != "a"] for found in later]
        for context in (*(heading.phrases for heading in reversed(over)), *places):
            whole = self.reader.without_verb(segment, [*context, *given], None, []) if context else []
            if whole and (slots := fit(whole[0].shape, given, self.grammar)):
                return [Part(segment, whole[0].shape, slots, segment.start, segment.end)]
        return []

    def _is_command(self, segment: Segment, cancelling: bool) -> bool:
        if not self.grammar.commands:
            return False
        if cancelling and segment.verb is None and (segment.substantial or segment.having(Role.RANGE)):
            return True  # "cancel 2 and 3"
        return segment.command is not None and (segment.command.value != "last" or cancelling)

    def _could_be_leant_on(self, segment: Segment, more: Sequence[Segment]) -> bool:
        """Where later orders rely on earlier ones, "turn sharpish", "jink, then…" and "tl, …" are not passed over."""
        if not self.grammar.relies:
            return False
        followed = any(later.verb or later.substantial for later in more)
        if verb := segment.verb:
            return (segment.lead is verb or followed) and verb.value.form == "base"
        if not (followed and (unknown := segment.having(Role.UNKNOWN))):
            return False
        shorthand = segment.words == unknown[:1] and self.grammar.vocabulary.could_be_a_name(unknown[0].text)
        return shorthand or more[0].join == "then" or (more[0].join == "and" and segment.words[0] is unknown[0])

    def _is_fronted(self, segment: Segment, given: Sequence[Phrase]) -> bool:
        """ "In Paradis, build…"."""
        names = all(phrase.senses and phrase.senses[0].kind not in self.grammar.countable for phrase in given)
        plain = not any(word.role in (Role.UNKNOWN, Role.HEDGE) or word.value == "copula" for word in segment.words)
        if not (given and names and plain) or segment.verb or has_unknown_verb(segment, given):
            return False
        return not (self.grammar.strict and self.reader.without_verb(segment, list(given), None, []))  # "T2 to G4, …"

    def _settle_fronted(self, fronted: list[tuple[Segment, Heading]], parts: list[Part]) -> None:
        first = parts[0] if parts and parts[0].segment.join == "and" and not parts[0].fault else None
        for segment, heading in fronted:
            if heading.spent:
                self.message.lent.append(Span(segment.start, segment.end))
                continue
            slots = fit(first.shape, heading.phrases, self.grammar) if first else None
            if first and slots and slots.keys() == first.own.keys():  # "Stain and Querious are to be rented out"
                segment.hedge = first.segment.hedge
                parts.insert(parts.index(first), Part(segment, first.shape, slots, segment.start, segment.end))
                continue
            read = self.reader.without_verb(segment, heading.phrases, None, [])
            if read and not self.message.ignored:
                parts[:0] = read
                continue
            if self.grammar.strict:
                parts.insert(0, self.reader.stray(segment, None))
                continue
            self.message.ignored.append(Span(segment.start, segment.end))
            for part in parts if len(fronted) > 1 else ():
                part.fault = Unreadable("Several places stand before this order. Write one order for each.")

    def _merged(self, segment: Segment, given: list[Phrase], before: Part) -> bool:
        """A comma inside one order: "Move 2 fleets, from Paradis, to Querious"."""
        onward = segment.join == "," or (segment.join == "and" and segment.words[0].role is Role.MARKER)
        if segment.verb or not onward or not given or before.fault or segment.hedge != before.segment.hedge:
            return False
        if any(
            word.role in (Role.UNKNOWN, Role.SPARE) or word.value in ("copula", "subject") for word in segment.words
        ):
            return False
        if self.reader.goes_its_own_way(segment, given, before):
            return False
        if self.grammar.relies and names_another_subject(given, before):
            return False
        if not given[0].senses and (before.shares or (self.grammar.relies and before.own)):
            return False  # the 1 of "turn left, 1" may be a move
        last = max(before.own.values(), key=lambda phrase: phrase.start, default=None)
        if last and given[0].marker is None and last.kind == given[0].kind != NUMBER:
            return False  # the next item of a list
        verb = before.segment.verb
        others = [self.grammar.by_name[name] for name in verb.value.shapes] if verb else []
        for shape in (before.shape, *(other for other in others if not other.needs_spare)):
            own = before.own if shape is before.shape else fit(shape, list(before.own.values()), self.grammar)
            slots = None if own is None else fit(shape, given, self.grammar, own)
            if slots and slots != own:
                before.shape, before.own, before.slots, before.end = shape, slots, before.slots | slots, segment.end
                return True
        return False

    def _belongs_to_story(self, part: Part, before: Part | None, after_story: bool) -> bool:
        """ "The enemy gathers and attacks Stain" tells of someone else."""
        segment = part.segment
        if not after_story or before or part.story:
            return False
        if segment.verb is None:
            return not segment.having(Role.NUMBER)
        subject = any(word.role is Role.NOUN and word.start < segment.verb.start for word in segment.words)
        return segment.join == RUN_ON or (segment.verb.value.form != "base" and not subject)
