"""How far a "not", an "if" or a "next turn" reaches. In doubt it reaches further, since a refusal can be put right."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.engine.prose import quoted
from bot.engine.reading.sentences import RUN_ON, Segment, Sentence
from bot.engine.reading.words import ALL, Hedge, Role, Word
from bot.language.normalise import STAR

_REASONS = {
    Hedge.NEGATION: "I cannot tell which orders {} takes back. Write only what should happen.",
    Hedge.CONDITION: "An order cannot depend on {}: it happens this turn or not at all. Send it with no condition.",
    Hedge.QUESTION: "This reads as a question. To give it as an order, say it plainly.",
    Hedge.DOUBT: "With {}, this may not be an order yet. Leave that out to give it.",
    Hedge.TIME: "Orders are for this turn, once, so I cannot follow {}. Give it in the turn when it should happen.",
    Hedge.EXCEPTION: "I cannot follow {}. Write exactly what should happen, with its numbers.",
    Hedge.CHOICE: "{} leaves the choice to me. Pick one.",
    Hedge.KEEP: "I cannot tell how many are left after {}. Give the number that should act.",
    Hedge.REPLACEMENT: "With {}, this replaces an order. Cancel that one first, as in “cancel 2”.",
    Hedge.EVERY_TURN: "I cannot tell which order {} belongs to. Write it as “every turn: ” and then the order.",
    Hedge.RETRACTION: "You seem to take this back with {}. Send it again if you meant it.",
}
_CAN_STAND_ALONE = (Hedge.TIME, Hedge.DOUBT, Hedge.EXCEPTION, Hedge.NEGATION, Hedge.EVERY_TURN)
_WAVES = ("not", "no", "nope", "nah", "skip")
_WAVED = {"it", "that", "this", "yet"}
_BACKWARD = ("only if", "only when", "only after", "unless", "provided", "providing", "as long as", "so long as")


def reason(hedge: Word) -> str:
    if hedge.text == STAR:
        return "A star reads as a correction, and I cannot tell of what. Send the order again as you mean it."
    return _REASONS[hedge.value].format(quoted(hedge.text))


def spread_hedges(sentences: Sequence[Sentence]) -> None:
    """Sets `hedge` on every segment that one reaches."""
    for at, sentence in enumerate(sentences):
        earlier = sentences[at - 1].segments if at else []
        later = sentences[at + 1].segments if at + 1 < len(sentences) else []
        for place, segment in enumerate(sentence.segments):
            for word in _first_of_each_kind(segment):
                if sentence.heads and word.value is Hedge.EVERY_TURN and word is sentence.segments[-1].words[-1]:
                    continue  # It is about what follows the colon.
                _reach(word, sentence.segments, place, earlier, later)
            if only := _narrows(segment, sentence.segments[:place]):
                _mark(_last_order(sentence.segments[:place]), only)
        if sentence.question:
            opener = next((place for place, part in enumerate(sentence.segments) if _asks(part)), 0)
            _mark(sentence.segments[opener:], sentence.question)
        for heading in sentence.headings:
            _inherit(sentence.segments, heading)
        if not sentence.heads:
            _dangle(sentences, at)


def _first_of_each_kind(segment: Segment) -> list[Word]:
    first: dict[Hedge, Word] = {}
    for word in segment.having(Role.HEDGE):
        first.setdefault(word.value, word)
    return list(first.values())


def _reach(
    word: Word, segments: Sequence[Segment], place: int, earlier: Sequence[Segment], later: Sequence[Segment]
) -> None:
    """`earlier` and `later` are the sentences on either side."""
    segment, before, rest = segments[place], segments[:place], segments[place:]
    opens = segment.verb is None or word.start < segment.verb.start
    order_follows = opens and any(other.verb and other.verb.value.form != "third" for other in rest)
    story = (
        segment.verb is None
        and not segment.substantial
        and bool(segment.having(Role.UNKNOWN) or segment.having(Role.ARTICLE))
    )
    if word.value in (Hedge.TIME, Hedge.DOUBT) and _is_a_tag(segment, before):
        story = False  # "Rent out Stain, effective turn 4"
    if _waves_off(word, segment) and not any(other.verb for other in segments):
        word, story = replace(word, value=Hedge.RETRACTION), False
    if word is segment.lead and word.text.lower() == "should":
        word = replace(word, value=Hedge.CONDITION)  # "should they attack"
    match word.value:
        case Hedge.CONDITION:
            apart = segment.join in ("and", "then") and word is segment.lead and order_follows
            _mark(rest if apart else segments, word)
        case Hedge.TIME | Hedge.DOUBT if not story:
            _mark(rest if order_follows and segment.join != RUN_ON else segments, word)
        case Hedge.QUESTION:
            _mark(rest, word)
        case Hedge.NEGATION if not story:
            _negate(word, segments, place)
        case Hedge.EXCEPTION:
            by_itself = segment.substantial and not segment.having(Role.UNKNOWN)  # "Red is excluded."
            narrowed = [] if segment.verb else _last_order(before or (earlier if by_itself else []))
            _mark([*narrowed, segment], word)
            _mark(_sharing_its_verb(segments[place + 1 :]), word)
        case Hedge.CHOICE if not story:
            _mark([*(_last_order(before) if word is segment.lead or not segment.verb else ()), *rest], word)
        case Hedge.KEEP:
            _mark([segment, *_sharing_its_verb(segments[place + 1 :])], word)
            counted = bool(segment.having(Role.NUMBER))
            boast = word.text.lower().startswith("hold") and not counted  # "We will hold Stain."
            nearby = [] if boast else [*([] if before else earlier), *(later if len(segments) == 1 else [])]
            if counted or not story:
                _mark([other for other in (*segments, *nearby) if _takes_all(other)], word)
        case Hedge.RETRACTION if not story and not (segment.command and word.start < segment.command.start):
            _mark([segment] if not opens or (segment.verb is None and segment.substantial) else [], word)
            orders = any(other.verb or other.substantial for other in before)  # not so in "On reflection, no"
            _mark(_last_order(before if orders else earlier or before) if opens else [], word)
            _mark(_sharing_its_verb(segments[place + 1 :]), word)
        case Hedge.REPLACEMENT if segment.verb:
            _make_corrections([segment], word)
        case Hedge.REPLACEMENT if not story and not segment.command:
            corrected = [segment] if segment.substantial else rest[1:] or later
            if corrected and corrected[0].verb is None and corrected[0].substantial:
                _mark([*_last_order(before or earlier), corrected[0]], word)  # "sell 2 tech, sorry, 3"
            _make_corrections(corrected, word)
        case Hedge.EVERY_TURN if (opens and not segment.substantial) or word is segment.lead:
            _make_standing(rest if order_follows or not before else _last_order(before))
        case Hedge.EVERY_TURN:
            _make_standing(_last_order(segments[: place + 1]))


def _is_brief(segment: Segment) -> bool:
    """Too little to be a statement of its own."""
    tells = any(word.is_a(Role.FILLER, "subject", "copula") for word in segment.words)
    return segment.verb is None and len(segment.words) <= 3 and not tells


def _is_a_tag(segment: Segment, before: Sequence[Segment]) -> bool:
    """A few words after an order's comma, which can be about nothing else."""
    return segment.join == "," and bool(before) and before[-1].verb is not None and _is_brief(segment)


def _narrows(segment: Segment, before: Sequence[Segment]) -> Word | None:
    """The "only" of "Move a fleet to Stain, observers only"."""
    only = next((word for word in (*segment.words[:1], *segment.words[-1:]) if word.text.lower() == "only"), None)
    if only and segment.having(Role.UNKNOWN) and _is_a_tag(segment, before):
        return replace(only, role=Role.HEDGE, value=Hedge.EXCEPTION)
    return None


def _waves_off(word: Word, segment: Segment) -> bool:
    """ "Better not" and "Skip it" refuse nothing that they name, so they refuse the order before them."""
    rest = {other.text.lower() for other in segment.words if other.start > word.start}
    return word.text.lower() in _WAVES and _is_brief(segment) and rest <= _WAVED and not segment.having(Role.NUMBER)


def _negate(word: Word, segments: Sequence[Segment], place: int) -> None:
    segment, later = segments[place], segments[place + 1 :]
    unsure = replace(word, value=Hedge.EXCEPTION)
    if segment.verb is None or _verb_is_a_noun(segment):
        # "…, but not the capital" changes the order before it. "No, sell 1" corrects, and "Never, sell 1" forbids.
        _mark([*_last_order(segments[:place]), *([segment] if segment.substantial or segment.verb else [])], unsure)
        if place == 0 and len(segment.words) == 1 and word.text.lower() in ("no", "nope", "nah"):
            _make_corrections(later, replace(word, value=Hedge.REPLACEMENT))
        elif place == 0 and not segment.substantial:
            _mark(later, replace(word, value=Hedge.DOUBT))
        return
    _mark([segment], word if word.start < segment.verb.start else unsure)
    for at, other in enumerate(later):
        alone = other.join == "," and not any(last.join == "and" or _offers(last) for last in later[at:])
        if other.verb and (other.join in ("but", "then") or alone or _restarts(other)):
            return
        _mark([other], word if other.verb is None or _offers(other) else replace(word, value=Hedge.DOUBT))


def _verb_is_a_noun(segment: Segment) -> bool:
    """ "not the gift"."""
    return any(word.role is Role.ARTICLE and after is segment.verb for word, after in pairwise(segment.words))


def _dangle(sentences: Sequence[Sentence], at: int) -> None:
    """A sentence that is only "If red attacks." or "Next turn." belongs to a neighbour."""
    sentence = sentences[at]
    segment = sentence.segments[0]
    word = segment.lead
    if len(sentence.segments) > 1 or word is None or word.role is not Role.HEDGE:
        return
    backward = word.text.lower() in _BACKWARD or segment.join == "but" or segment.words[0].text.lower() == "only"
    if word.value is Hedge.CONDITION:
        own_order = (
            segment.verb is not None
            and segment.verb.value.form == "base"
            and segment.words[-1] is not segment.verb
            and not backward
        )
        if own_order or not (backward or segment.verb or segment.substantial or len(segment.words) <= 4):
            return
    elif (
        word.value not in _CAN_STAND_ALONE
        or (segment.verb and not _verb_is_a_noun(segment))
        or (any(other.role is Role.UNKNOWN or other.guessed for other in segment.words) and not backward)
    ):
        return
    elif word.value is Hedge.NEGATION:
        word = replace(word, value=Hedge.EXCEPTION)
    previous = sentences[at - 1] if at else None
    backward |= word.value is Hedge.EXCEPTION or (previous is not None and previous.line == sentence.line)
    if previous and (backward or at + 1 == len(sentences) or word.value is Hedge.CONDITION):
        _mark(previous.segments, word)
    if not backward and at + 1 < len(sentences):
        _mark(sentences[at + 1].segments, word)


def _inherit(segments: Sequence[Segment], heading: Sentence) -> None:
    for above in heading.segments:
        if above.lead and above.lead.is_a(Role.COMMAND, "cancel", "stop standing") and not above.substantial:
            _mark(segments, replace(above.lead, role=Role.HEDGE, value=Hedge.NEGATION))
        for word in above.having(Role.HEDGE):
            if word.value is Hedge.EVERY_TURN:
                _make_standing(segments)
            elif word.value in (Hedge.REPLACEMENT, Hedge.RETRACTION):
                _make_corrections(segments, replace(word, value=Hedge.REPLACEMENT))
            else:
                _mark(segments, word)


def _make_standing(segments: Sequence[Segment]) -> None:
    for segment in segments:
        segment.standing = True


def _make_corrections(segments: Sequence[Segment], word: Word) -> None:
    for segment in segments:
        segment.replaces = word


def _mark(segments: Sequence[Segment], word: Word) -> None:
    for segment in segments:
        if segment.hedge is None or word.value in (Hedge.CONDITION, Hedge.QUESTION):
            segment.hedge = word


def _last_order(segments: Sequence[Segment]) -> Sequence[Segment]:
    """From the last verb on."""
    return segments[max((at for at, segment in enumerate(segments) if segment.verb), default=0) :]


def _sharing_its_verb(following: Sequence[Segment]) -> Sequence[Segment]:
    return following[: next((at for at, segment in enumerate(following) if segment.verb), len(following))]


def _takes_all(segment: Segment) -> bool:
    counts = [word.value for word in segment.having(Role.NUMBER)]
    single = any(word.is_a(Role.ARTICLE, "a") for word in segment.words)
    plural = any(word.value[0].plural for word in segment.having(Role.NOUN))
    return ALL in counts or (plural and not counts and not single)


def _asks(segment: Segment) -> bool:
    return segment.lead is not None and segment.lead.is_a(Role.HEDGE, Hedge.QUESTION)


def _offers(segment: Segment) -> bool:
    return any(word.is_a(Role.HEDGE, Hedge.CHOICE, Hedge.NEGATION) for word in segment.words)


def _restarts(segment: Segment) -> bool:
    return any(word.is_a(Role.HEDGE, Hedge.REPLACEMENT) or word.is_a(Role.FILLER, "subject") for word in segment.words)
