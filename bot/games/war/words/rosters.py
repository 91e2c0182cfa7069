"""Makes one sentence of a pasted roster, so that its troops are read together or not at all.

3rd Army (Aldren):          becomes     Deploy 3rd Army in Aldren with 8,000 Infantry, 60 Tanks
- 8,000 Infantry
- Tanks: 60
"""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from bot.engine.reading.exactness import is_courtesy
from bot.engine.reading.grammar import Grammar
from bot.engine.reading.scanner import scan
from bot.engine.reading.words import Role, Word
from bot.games.war.words.nouns import AREA, ARMY, HEX, KIND, UNIT
from bot.language.normalise import Normalised, normalise

# A line is matched as a string with one letter for each word: see `_letter`.
_ITEM = re.compile(r"(?:Nx?[K?]+|[K?]+[x:-]*N)(?:\(\?[?N-]*\))?")  # the bracket is a model: "(Leopard 2)"
_ITEMS = rf"(?:{_ITEM.pattern})(?:[,.-]+(?:{_ITEM.pattern}))*[,.)]*"
_LISTING = re.compile(rf"[,-]*{_ITEMS}")
_ROSTER = re.compile(rf"(?P<head>.+?)[w:(,-]+(?P<items>{_ITEMS})D?")
_PLAIN = re.compile(r"w[NxK?,.D]+")
_ABOUT_TROOPS = re.compile(r"[,N][^VAUPHi]*K[^VAUPHi]*")
_NAMING = re.compile(r"[x,]*(?:(?P<army>A)|U)?[x:(,-]*(?:i?(?P<place>[PHN])\)?)?")
_LOCATION = re.compile(r"(?:• *)?(?:location|position|area|where) ?[:-] *(.+)", re.IGNORECASE)
_SPACER = re.compile(
    r"[• ]*(?:(?:land|ground|air|sea|naval|navy|vehicles|aircraft|ships)(?: forces?| units)?:)?", re.IGNORECASE
)
_NEXT_ARMY = re.compile(r"[.;] (?=[0-9]+(?:st|nd|rd|th) army)", re.IGNORECASE)  # A slash command has only one line.
_NOUNS = {KIND: "K", ARMY: "A", UNIT: "U", AREA: "P", HEX: "H"}
_MARKERS = {"with": "w", "in": "i", "on": "i"}
_TAKING_TROOPS = frozenset({"raise", "supply", "add", "leave", "split", "transfer"})
_LONGEST = 200
"""In words. There are 30 kinds, and matching takes the square of this."""


def folded(typed: str, grammar: Grammar, fielded: Collection[int]) -> Normalised:
    """The text to read, and what was left out of it. A verbless roster of a `fielded` army only describes that army."""
    text, asides, unread = normalise(typed)
    unread = [words for words in unread if not words.startswith("(")]  # A roster has uses for brackets.
    kept, changed, struck = [], False, len(asides)
    for lines in _blocks(text, grammar):
        if sentence := _sentence(lines, grammar, fielded, asides) or _run_together(lines, grammar):
            unread += _left_out(lines, sentence, grammar)
            lines, changed = [sentence, *takewhile(_SPACER.fullmatch, lines[:0:-1])], True
        kept += lines
    return Normalised("\n".join(kept), asides, unread + asides[struck:]) if changed else Normalised(typed, [], [])


def _left_out(lines: Sequence[str], sentence: str, grammar: Grammar) -> list[str]:
    words = scan("\n".join(lines), grammar.vocabulary)
    fillers = [word.text for word in words if word.role is Role.FILLER and not is_courtesy(word)]
    return [text for text in fillers if text.lower() != "x" and text not in sentence.split()]


def _letter(word: Word) -> str:
    match word.role:
        case Role.NUMBER:
            return "N"
        case Role.ARTICLE if word.value == "a":
            return "N"
        case Role.VERB:
            return "V"
        case Role.COMMAND if word.value == "ready":
            return "D"
        case Role.NOUN:
            return _NOUNS.get(word.value[0].kind, "_")
        case Role.MARKER:
            return _MARKERS.get(word.value, "_")
        case Role.JOIN if word.value in (",", "and"):
            return ","
        case Role.MARK if word.value != "?":
            return word.value if word.value in ":-()." else ","
        case Role.FILLER | Role.ARTICLE | Role.SPARE if word.value != "their":
            return "x"
    return "?" if word.role is Role.UNKNOWN else "_"


def _letters(words: Sequence[Word]) -> str:
    return "".join(map(_letter, words)) if len(words) <= _LONGEST else "_"


def _blocks(text: str, grammar: Grammar) -> Iterator[list[str]]:
    """Each line, with those under it that belong to a roster."""
    block: list[str] = []
    for line in _NEXT_ARMY.sub("\n", text).split("\n"):
        if block and not _goes_on(line, grammar):
            yield block
            block = []
        block.append(line)
    yield block


def _goes_on(line: str, grammar: Grammar) -> bool:
    if _SPACER.fullmatch(line) or _LOCATION.fullmatch(line):
        return True
    letters = _letters(scan(line, grammar.vocabulary))
    return bool(_LISTING.fullmatch(letters) or _ABOUT_TROOPS.fullmatch(letters))


def _sentence(lines: list[str], grammar: Grammar, fielded: Collection[int], asides: list[str]) -> str | None:
    places = [found[1] for line in lines[1:] if (found := _LOCATION.fullmatch(line))]
    rows = [line for line in lines[1:] if not _SPACER.fullmatch(line) and not _LOCATION.fullmatch(line)]
    text = "\n".join([lines[0], *rows])
    words = scan(text, grammar.vocabulary)
    letters = _letters(words)
    if not (roster := _ROSTER.fullmatch(letters)) or "K" not in roster["items"] or len(places) > 1:
        return None
    if re.search(r"\S -[0-9]", text):  # a minus sign, and no bullet
        return None
    head = words[: roster.end("head")]
    if "V" in roster["head"]:
        plain = not (rows or places) and _PLAIN.fullmatch(letters, roster.end("head"))
        if plain or not _takes_troops(head) or "\n" in text[: head[-1].end]:
            return None
        opening = text[: head[-1].end] + "".join(f" in {place}" for place in places)
    elif not (opening := _deploying(head, roster["head"], places, fielded)):
        return None
    items = []
    for item in _ITEM.finditer(letters, *roster.span("items")):
        start, end = item.span()
        if (bracket := letters.find("(", start, end)) > 0:
            asides.append(text[words[bracket + 1].start : words[end - 2].end])
        items.append(_item(text, words[start : bracket if bracket > 0 else end]))
    done = f". {words[-1].text}" if letters.endswith("D") else ""
    return f"{opening} with {', '.join(items)}{done}"


def _takes_troops(words: Sequence[Word]) -> bool:
    verbs = [word.value.shapes for word in words if word.role is Role.VERB]
    return bool(verbs) and not _TAKING_TROOPS.isdisjoint(verbs[-1])


def _run_together(lines: list[str], grammar: Grammar) -> str | None:
    """A list with an odd item goes on one line as it is, where the reader refuses all of it for that item."""
    rows = [line.strip("• ,") for line in lines[1:] if not _SPACER.fullmatch(line)]
    if not rows or not _takes_troops(words := scan(lines[0], grammar.vocabulary)):
        return None
    opening, letters = lines[0].rstrip(":,. "), _letters(words).rstrip(":")
    return opening + ("," if "K" in letters else "" if letters.endswith("w") else " with") + f" {', '.join(rows)}"


def _deploying(head: Sequence[Word], letters: str, places: list[str], fielded: Collection[int]) -> str:
    """The order that a heading with no verb stands for, if it names nothing but a new force and its place."""
    if not (naming := _NAMING.fullmatch(letters)):
        return ""
    army = head[naming.start("army")] if naming["army"] else None
    places = [*places, head[naming.start("place")].text] if naming["place"] else places
    described = army and naming["place"] != "H" and any((number,) == army.value[0].value for number in fielded)
    if described or len(places) > 1 or not (army or places):
        return ""
    return " ".join(["Deploy", *([army.text] if army else []), *(f"in {place}" for place in places)])


def _item(text: str, words: Sequence[Word]) -> str:
    """The count first, however it was written."""
    count = next(word for word in words if _letter(word) == "N")
    name = [word for word in words if word.role in (Role.NOUN, Role.UNKNOWN)]
    return f"{count.text} {text[name[0].start : name[-1].end]}"
