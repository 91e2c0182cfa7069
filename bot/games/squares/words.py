"""The nouns of both games: cells, labels, kinds, directions, guns and formations."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum

from bot.boards.squares import Way
from bot.engine.reading.vocabulary import Noun, Pattern, literal, spellings
from bot.engine.reading.words import ALL, Hedge, Role, Sense
from bot.games.squares.board import cell_called
from bot.games.squares.content.kinds import LETTERS, Flank, plural
from bot.games.squares.state import NAMES

CELL, LABEL, KIND, SAME, POINT = "cell", "label", "kind", "same", "point"
DIRECTION, STEP, GUNS, FORMATION, WITHOUT = "direction", "step", "guns", "formation", "without"
AUTOMATIC, SEAT, OUTSIDE, SIDE = "automatic", "seat", "outside", "side"
PARTY = "party"
"""Units that are listed, and then told to act together."""
READY_MADE = "squad"
ANY = ""
"""The kind that “unit” and “fleet” name."""


class Clock(Enum):
    """Turns that are no directions to move in."""

    CLOCKWISE = Flank.RIGHT
    ANTICLOCKWISE = Flank.LEFT
    ABOUT = Flank.BACK


_DIRECTIONS = {
    "north": "north|northward|northwards|up|upward|upwards|n|top",
    "east": "east|eastward|eastwards|e",
    "south": "south|southward|southwards|down|downward|downwards|s|bottom",
    "west": "west|westward|westwards|w",
    "front": "forward|forwards|fwd|foward|ahead|onward|onwards",
    "back": "back|backward|backwards|astern",
    "left": "left|port",
    "right": "right|starboard",
}
COMPASS = {way.word: way for way in Way}
RELATIVE = {flank.word: flank for flank in Flank}
_BY_WORD = {word: direction for direction, words in _DIRECTIONS.items() for word in words.split("|")}
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_CELLS = "cells?|squares?|spaces?|steps?|tiles?|studs?"
_FLANKS = {
    Flank.FRONT: "front|forward|bow|nose|frontal",
    Flank.LEFT: "left|port",
    Flank.RIGHT: "right|starboard",
    Flank.BACK: "back|rear|aft|stern|tail",
}

_A_LABEL = f"[{LETTERS}][0-9]{{1,2}}"
_WAY = "|".join(sorted(_BY_WORD, key=len, reverse=True))
_HOW_FAR = rf"(?:[12]?[0-9]|{'|'.join(_NUMBERS)})"
_A_STEP = (
    rf"(?:by )?{_HOW_FAR} ?(?:(?:{_CELLS}) )?(?:(?:straight|to the|to its) )?(?:{_WAY})"
    rf"|(?:back up|{_WAY}) (?:by |x ?)?{_HOW_FAR}(?: (?:{_CELLS}))?"
)
_FLAT_OUT = r"(?:at )?(?:(?:full|top|max|maximum) speed|all the way|as far as (?:possible|it can))"
_A_DASH = rf"{_FLAT_OUT}(?: (?:{_WAY}))?(?! to\b)|(?:{_WAY}) (?:{_FLAT_OUT}|max)"
_ABOUT = (
    rf"(?:around|about|(?<!this )round)(?! (?:cell )?[a-p][0-9]| to (?:face |the )?(?:{'|'.join(COMPASS)}))"
    r"|(?:(?:left|right) )?(?:by )?180(?: ?degrees| ?deg|°)?"
)
_AS_ONE = r"(?=[^.,;!\n]{0,80}\b(?:together(?! with)|(?:in|as a) formation)\b)"


def _cell(text: str) -> list[Sense]:
    return [Sense(CELL, cell)] if (cell := cell_called(text)) else [Sense(OUTSIDE, text.upper())]


def _step(text: str) -> list[Sense]:
    words = re.findall(r"[0-9]+|[a-z]+", text)
    direction = next(_BY_WORD[way] for word in words if (way := re.sub(rf"^(?:{_HOW_FAR})", "", word)) in _BY_WORD)
    count = re.search(_HOW_FAR, text)
    assert count
    return [Sense(STEP, (direction, int(count[0]) if count[0].isdigit() else _NUMBERS.index(count[0])))]


def _dash(text: str) -> list[Sense]:
    return [Sense(STEP, (next((_BY_WORD[word] for word in text.split() if word in _BY_WORD), "front"), ALL))]


def _lists(kinds: Sequence[str]) -> Iterator[Pattern]:
    """Lists of units that are one part of one order. Each item is a label, or a kind."""
    by_spelling = {literal(name).lower(): name.casefold() for name in kinds}
    name = "|".join((_A_LABEL, *map(re.escape, sorted(by_spelling, key=len, reverse=True))))
    item = rf"(?:the |my )?(?:{name})"

    def listing(sort: str) -> Callable[[str], list[Sense]]:
        items = re.compile(rf"\b(?:{name})\b", re.IGNORECASE)
        return lambda text: [Sense(sort, tuple(by_spelling.get(it, it.upper()) for it in items.findall(text)))]

    # The list must end where its clause does, or "without V1 and T2 attacks" would take T2 from the next order.
    yield Pattern(
        rf"(?:without|except(?: for)?|but not|leaving(?: out)?) {item}(?:(?:, ?| and | or |, and ){item})*"
        rf"(?= *(?:$|[.,;!)\n]|(?:and|then|to|{_WAY}|{_HOW_FAR})\b))",
        listing(WITHOUT),
    )
    yield Pattern(rf"{item}(?:, ?{item}){{0,14}},? (?:and|&) {item}\b{_AS_ONE}", listing(PARTY))


def patterns(kinds: Sequence[str], picking: bool) -> tuple[Pattern, ...]:
    """While squads are picked, “x2” is a count and no label."""
    return (
        *(() if picking else _lists(kinds)),
        Pattern("(?!x)" * picking + _A_LABEL + "s?", lambda text: [Sense(LABEL, text.upper().removesuffix("S"))]),
        Pattern("[a-p][0-9]{1,2}", _cell),
        Pattern(rf"(?<![-−+])(?<![0-9][.,/])(?:{_A_STEP})(?![-.,/][0-9]| (?:guns?|side|edge))", _step),
        Pattern(_A_DASH, _dash),
        Pattern(_ABOUT, lambda text: [Sense(DIRECTION, Clock.ABOUT)]),
        Pattern("and (?:its|his) (?:whole )?formation", lambda text: [Sense(FORMATION, None)]),
    )


FORGET = (
    "turns|it|them|second|third|skip|hold|holds|drop|reserve|system|systems|sector|region|regions|to scout|already|"
    "unit of|units of"
)
WORDS = (
    (Role.MARKER, "around", "around|about|round|{pivoting|pivot} {on|around|about|at}"),
    (Role.MARKER, "facing", "facing|pointing|looking|to face|{facing|pointing} to"),
    (Role.MARKER, "with", "use"),
    (Role.HEDGE, Hedge.KEEP, "{hold|holds} {fire|its fire|position}|{stay|stays} put|{sit|sits} out"),
    (Role.COMMAND, "ready", "pass|end|skip|your {turn|move|go}|over to you|end {my|} go|next turn please"),
    (Role.COMMAND, "ready", "{that 's|that is|thats} my {turn|move|go}"),
    (Role.ARTICLE, "each", "both|both of"),
)
PLACING = (Role.MARKER, "facing", "faces|and face")
"""Where a unit is being placed, these say how. In play they are an order to turn."""
LABELS = "cell|square|tile|space"
FILLERS = "{nice|good|great} {move|shot|hit|turn}|take that"


def nouns(kinds: Sequence[str]) -> Iterator[Noun]:
    for name in kinds:
        yield Noun(KIND, name.casefold(), literal(name), literal(plural(name)), name=literal(name))
    yield Noun(KIND, ANY, "unit|fleet|ship|piece", "units|fleets|ships|pieces")
    yield Noun(SAME, None, "it|him|the same {one|target|unit|fleet}|same target")
    yield Noun(POINT, None, "point|control point|centre|center|middle")
    yield Noun(FORMATION, None, "{whole|entire|} {formation|group|squadron}|together|as a formation")
    yield Noun(AUTOMATIC, None, "automatically|automatic|auto|for me")
    yield Noun(AUTOMATIC, READY_MADE, "{ready made|readymade|premade} {squad|team|}|{default|standard} {squad|team}")
    yield Noun(DIRECTION, Clock.CLOCKWISE, "clockwise|cw")
    yield Noun(DIRECTION, Clock.ANTICLOCKWISE, "{anti|counter} clockwise|anticlockwise|counterclockwise|ccw")
    for direction, words in _DIRECTIONS.items():
        yield Noun(DIRECTION, direction, words + (f"|{direction}ern" if direction in COMPASS else ""))
    for flank, words in _FLANKS.items():
        yield Noun(GUNS, flank, f"{{{words}}} {{guns|gun|side guns|cannon|cannons|weapons|battery|broadside}}")
        yield Noun(SIDE, flank, f"{{{words}}} side")
    for seat, name in NAMES.items():
        yield Noun(SEAT, seat, name)


def words_of(name: str) -> tuple[str, ...]:
    """A kind's name as the order reader cuts it."""
    return next(spellings(literal(name)))
