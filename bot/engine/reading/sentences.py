"""Cuts words into sentences, finds the headings that they stand under, and cuts each into segments."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.engine.reading.english import GUARDING
from bot.engine.reading.grammar import Grammar
from bot.engine.reading.words import ALL, Hedge, Role, Word

RUN_ON = "run-on"
"""The join of a segment whose verb follows another order with nothing between."""

_SUBSTANCE = (Role.NOUN, Role.NUMBER)


@dataclass(slots=True, eq=False)
class Segment:
    """The words between two joins, with at most one verb."""

    join: str
    words: list[Word] = field(default_factory=list)
    verb: Word | None = None
    reason: list[Word] = field(default_factory=list)
    """A trailing "to pay for the war"."""
    hedge: Word | None = None
    """The word, here or nearby, that keeps this from being a plain order."""
    replaces: Word | None = None
    """The word that makes it a correction."""
    standing: bool = False
    """It is to be done every turn."""

    @property
    def start(self) -> int:
        return (self.words or self.reason)[0].start

    @property
    def end(self) -> int:
        return (self.reason or self.words)[-1].end

    def having(self, role: Role) -> list[Word]:
        return [word for word in self.words if word.role is role]

    @property
    def substantial(self) -> bool:
        return any(word.role in _SUBSTANCE for word in self.words)

    @property
    def aims(self) -> bool:
        """Its verb follows a "to", as the aim of the order before it: "send a fleet to attack Stain"."""
        return any(word.is_a(Role.FILLER, "aim") for word in self.words)

    @property
    def command(self) -> Word | None:
        """The `cancel` or `done` that it opens with, after any "actually" or "oops"."""
        for word in self.words:
            if word.role is not Role.FILLER and not word.is_a(Role.HEDGE, Hedge.REPLACEMENT, Hedge.RETRACTION):
                return word if word.role is Role.COMMAND else None
        return None

    @property
    def lead(self) -> Word | None:
        """The first word that means anything."""
        return next((word for word in self.words if word.role is not Role.FILLER), None)


@dataclass(slots=True, eq=False)
class Sentence:
    segments: list[Segment]
    line: int
    question: Word | None = None
    headings: list["Sentence"] = field(default_factory=list)
    heads: bool = False
    """It ends in a colon, or stands over a list."""


def sentences(words: Sequence[Word], grammar: Grammar) -> list[Sentence]:
    found: list[Sentence] = []
    over: list[Sentence] = []  # the headings of the lines above
    listed = False  # whether the lines under them are a list, which a plain line then ends
    lines = list(_lines(words))
    for number, (line, bullet, gap) in enumerate(lines):
        fresh = bool(over) and found[-1] is over[-1]
        if not fresh and (gap or (listed and not bullet)):
            over = []
        listed = bullet or (listed and bool(over) and not fresh)
        inline: list[Sentence] = []
        for run, mark in _runs(line):
            sentence = Sentence(segments(run, grammar), number, headings=over + inline)
            if not sentence.segments:
                if mark and mark.value == ":" and found and found[-1] not in (*over, *inline):
                    over, inline = [], []  # "This turn:" says nothing, but ends the heading before it
                continue
            if mark and mark.value == "?":
                sentence.question = replace(mark, role=Role.HEDGE, value=Hedge.QUESTION)
            last = (mark or run[-1]) is line[-1]
            over_a_list = last and not mark and not bullet and number + 1 < len(lines) and lines[number + 1][1]
            item = bullet or any(segment.verb for heading in over for segment in heading.segments)
            title = not item and not mark and _names_a_place(line, grammar) and number + 1 < len(lines)
            sentence.heads = over_a_list or title or bool(mark and mark.value == ":")
            if sentence.heads and last:
                sentence.headings = over if fresh or bullet else []
                over = [*sentence.headings[:1], sentence]
                listed = False
            elif sentence.heads:
                inline = [sentence]
            found.append(sentence)
    return found


def _lines(words: Sequence[Word]) -> Iterator[tuple[list[Word], bool, bool]]:
    """Each line, whether it is a list item, and whether a blank line comes before it."""
    line: list[Word] = []
    bullet = gap = False
    for word in words:
        if word.is_a(Role.MARK, "\n", "\n\n"):
            if line:
                yield line, bullet, gap
            gap = word.value == "\n\n" or (gap and not line)
            line, bullet = [], False
        elif word.is_a(Role.MARK, "•"):
            bullet = True
        else:
            line.append(word)
    if line:
        yield line, bullet, gap


def _runs(line: Sequence[Word]) -> list[tuple[list[Word], Word | None]]:
    """The stretches between full stops and colons, each with the mark that ends it. "!?" is a question."""
    runs: list[tuple[list[Word], Word | None]] = []
    run: list[Word] = []
    for word in line:
        if word.role is not Role.MARK:
            run.append(word)
        elif run:
            runs.append((run, word))
            run = []
        elif runs and word.value == "?":
            runs[-1] = (runs[-1][0], word)
    return [*runs, (run, None)] if run else runs


def segments(words: Sequence[Word], grammar: Grammar) -> list[Segment]:
    found = [Segment("")]
    for at, word in enumerate(words):
        current = found[-1]
        if word.role is Role.JOIN:
            if current.lead or current.reason:
                found.append(Segment(word.value))
            elif word.value != "," or not current.join:
                current.join = word.value if word.value != "," or len(found) > 1 else ""
        elif current.reason and not word.is_a(Role.HEDGE, Hedge.CONDITION):
            current.reason.append(word)
        elif word.role is Role.PURPOSE:
            if _names_a_destination(word, words[at + 1 : at + 3], current, grammar):
                current.words.append(replace(word, role=Role.MARKER, value="to"))
            else:
                current.reason.append(word)
        elif (
            word.role is Role.NUMBER and word.text.lower() == "both" and _opens_a_pair(words[at + 1 : at + 3], grammar)
        ):
            current.words.append(replace(word, role=Role.ARTICLE, value="each"))
        elif word.role is Role.VERB:
            _add_verb(found, word, grammar.strict)
        elif word.is_a(Role.COMMAND, "ready") and _is_whole(current, grammar) and at == len(words) - 1:
            found.append(Segment(",", [word]))
        else:
            current.words.append(word)
    return [segment for segment in found if segment.lead or segment.reason]


def _is_whole(segment: Segment, grammar: Grammar) -> bool:
    if segment.verb is None:  # "T1 to D5 done"
        told = any(word.value == "copula" for word in segment.words)
        return grammar.strict and not told and len(segment.having(Role.NOUN)) > 1
    return segment.substantial or any(grammar.by_name[name].bare for name in segment.verb.value.shapes)


def _opens_a_pair(following: Sequence[Word], grammar: Grammar) -> bool:
    """ "both Stain and Querious", but not "both fleets"."""
    things = [word.value[0].kind in grammar.countable for word in following if word.role is Role.NOUN]
    return bool(following) and (
        following[0].is_a(Role.ARTICLE, "a") or (following[0].role is Role.NOUN and not any(things))
    )


def _names_a_destination(word: Word, following: Sequence[Word], segment: Segment, grammar: Grammar) -> bool:
    return (
        word.text.lower() in GUARDING
        and not any(earlier.is_a(Role.MARKER, "to") for earlier in segment.words)
        and any(later.role is Role.NOUN and later.value[0].kind == grammar.place for later in following)
        and segment.verb is not None
        and any("to" in slot.markers for slot in grammar.by_name[segment.verb.value.shapes[0]].slots)
    )


def _add_verb(found: list[Segment], verb: Word, strict: bool) -> None:
    current = found[-1]
    if verb.value.form == "participle" and not any(word.is_a(Role.FILLER, "wish") for word in current.words):
        current.words.append(replace(verb, role=Role.UNKNOWN))  # it tells of the past
        return
    if current.command:
        if (
            current.words[-1].role in (Role.NUMBER, Role.RANGE)
            and current.words[-1].value != ALL
            and verb.value.form == "base"
        ):
            current = Segment(",")
            found.append(current)
    elif (
        current.verb
        and not _only_lets(current.verb, verb)
        and any(word.role in _SUBSTANCE and word.start > current.verb.start for word in current.words)
    ):
        keep = max(at for at, word in enumerate(current.words) if word.role in (*_SUBSTANCE, Role.SPARE)) + 1
        found.append(Segment(RUN_ON, current.words[keep:]))
        del current.words[keep:]
        current = found[-1]
    elif current.verb and strict and _stands_apart(current.verb, verb):  # "move fire" is two orders, one unfinished
        current = Segment(",")
        found.append(current)
    elif current.verb:
        current.words.remove(current.verb)  # "go attack", "let a tower be built"
    if current.words and current.words[-1].is_a(Role.MARKER, "to"):
        current.words[-1] = replace(current.words[-1], role=Role.FILLER, value="aim")
    current.words.append(verb)
    current.verb = verb


def _stands_apart(first: Word, second: Word) -> bool:
    return first.text.lower() not in ("go", "going") and not set(first.value.shapes) & set(second.value.shapes)


def _only_lets(first: Word, second: Word) -> bool:
    return second.value.form == "participle" and first.text.lower() in ("let", "get")


def _names_a_place(run: Sequence[Word], grammar: Grammar) -> bool:
    return len(run) == 1 and run[0].role is Role.NOUN and run[0].value[0].kind == grammar.place
