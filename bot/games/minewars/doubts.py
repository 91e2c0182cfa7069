"""A second look at a whole message, before any of it is carried out.

The shared reader passes over small words and takes each clause by itself, which suits a draft that can be put right.
Here a wrong tile costs two rounds, so whatever might correct or qualify an order holds the whole message back.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from bot.engine.prose import quoted
from bot.engine.reading.clauses import parse
from bot.engine.reading.grammar import Grammar
from bot.engine.reading.message import Message, Span
from bot.engine.reading.normalise import normalise
from bot.engine.reading.parts import Part
from bot.engine.reading.scanner import scan
from bot.engine.reading.sentences import RUN_ON
from bot.engine.reading.words import IT, THERE, Hedge, Role, Word
from bot.games.minewars.grammar import FILLERS, TILE
from bot.games.minewars.shorthand import REMARK, TILE_WORD

_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?=\S)[^*\n]+(?<=\S)\1(?![\w*])")
_STARRED = re.compile(rf"(?<!^)\*[^\W\d]\w*|(?<=\S) +\* +\w+|{TILE_WORD.pattern}\*", re.IGNORECASE)
_EMOJI = re.compile(r"<a?:\w+:\d+>|(?<!\S):[a-z_]{2,}:|[^\x00-\x7f]")
_WARNINGS = re.compile(r"[💣💥🧨⚠☠💀❗]|:(?:bomb|boom|warning|skull)")
_LEADING_TO_A_TILE = (Role.NOUN, Role.NUMBER, Role.ARTICLE, Role.MARKER, Role.JOIN, Role.MARK, Role.SPARE)
_POINTING_ELSEWHERE = frozenset({"toward", "towards", "any", "so", "but", "while", "though", "although", "however"})
_HARMLESS = frozenset(
    {*FILLERS.split("|"), "also", "as well", "please", "pls", "plz", "just", "only", "now", "first", "finally", "#"}
)


def doubt(text: str, words: Grammar) -> str | None:
    """Why none of the message should be carried out, if there is a reason."""
    message = parse(text, words, None, None)
    if not (orders := [part for part in message.parts if not part.fault and not part.segment.hedge and part.slots]):
        return None
    if starred := _STARRED.search(_EMPHASIS.sub(" ", text.strip())):
        return f"{quoted(starred[0].split(' * ')[-1].strip('* '))} has a star, like a correction."
    scanned = scan(message.text, words.vocabulary)
    pieces = chain(
        _loose_pieces(message, orders, scanned),
        _odd_words(orders, scanned),
        _out_of_turn(scanned),
        _emoji(text) if any(part.shape.name == "capture" for part in orders) else (),
    )
    if piece := next(pieces, None):
        return f"I cannot tell how {quoted(piece)} bears on the rest."
    if pronoun := next(_loose_pronouns(message, orders), None):
        return f"I cannot tell which tiles {quoted(pronoun)} stands for."
    return None


def _is_tile(word: Word) -> bool:
    return word.role is Role.NOUN and word.value[0].kind == TILE


def _is_pronoun(word: Word) -> bool:
    return word.role is Role.NOUN and word.value[0].kind in (IT, THERE)


def _loose_pieces(message: Message, orders: Sequence[Part], scanned: Sequence[Word]) -> Iterator[str]:
    """A tile with no verb, or a verb with no tile: "take J9... K12", "take K12 J9 flag"."""
    # One that overlaps an order is no mere remark: "take K12, J9 and N9 are mines".
    remarks = [
        Span(*found.span())
        for found in REMARK.finditer(message.text)
        if not any(found.start() < order.end and order.start < found.end() for order in orders)
    ]
    for part in message.parts:
        segment = part.segment
        if segment.hedge and segment.hedge.value in (Hedge.QUESTION, Hedge.NEGATION):
            continue
        placed = any(_is_tile(word) or _is_pronoun(word) for word in segment.words)
        if segment.verb:
            talk = part.story and segment.words[0].role is Role.UNKNOWN  # "Good move."
            unfinished = not (placed or talk) and (part.fault or "tile" not in part.slots)
            loose = bool(unfinished or (segment.join == RUN_ON and (part.fault or segment.aims)))
        else:
            remark = any(span.start <= part.start and part.end <= span.end for span in remarks)
            preamble = part.start < orders[0].start and orders[0].segment.verb
            loose = part.fault is not None and placed and not (remark or preamble)
        if loose or (part in orders and part.shares and part.shares.fault and not part.shares.segment.verb):
            yield message.quote(Span(part.start, part.end))
    verbs = {word.end for word in scanned if word.role is Role.VERB}
    talking = {word.start for word in scanned if word.role in (Role.UNKNOWN, Role.PURPOSE)}
    yield from (message.quote(span) for span in message.ignored if span.end in verbs and span.start not in talking)
    for segment in message.commands:
        vague = len(segment.words) == 1 or segment.substantial  # "Scratch that" is clear, and the reader obeys it.
        if vague and segment.command and segment.command.value in ("cancel", "cancel all"):
            yield message.quote(Span(segment.start, segment.end))


def _odd_words(orders: Sequence[Part], scanned: Sequence[Word]) -> Iterator[str]:
    """Only a few words may stand between a verb and its tiles: not those of "take right of J9", or "J9 uh K12"."""
    named = {word.start for part in orders for word in part.segment.words if _is_tile(word)}
    between: list[Word] | None = None
    for word in scanned:
        if word.start in named:
            yield from (other.text for other in between or () if not _leads_to_a_tile(other))
        if word.role is Role.VERB or word.start in named:
            between = []
        elif word.is_a(Role.MARK, ".", "!", "?", "\n\n"):
            between = None
        elif between is not None:
            between.append(word)
    for word, after in pairwise(scanned):
        if word.start in named and after.role is Role.POSSESSIVE:  # "K11's mine"
            yield word.text + after.text
        elif word.is_a(Role.MARK, "(") and after.start in named:  # "take J9 (K12)"
            yield after.text


def _leads_to_a_tile(word: Word) -> bool:
    text = word.text.lower()
    return text in _HARMLESS or (word.role in _LEADING_TO_A_TILE and text not in _POINTING_ELSEWHERE)


def _out_of_turn(scanned: Sequence[Word]) -> Iterator[str]:
    """Orders are carried out as they are written, which "take J9, but strike it first" does not want."""
    for at, word in enumerate(scanned):
        if word.text.lower() in ("first", "firstly"):
            named = [other for other in scanned[:at] if _is_tile(other) or _is_pronoun(other)]
            then = any(other.is_a(Role.JOIN, "then") for other in scanned[at + 1 : at + 3])
            if named and named != [scanned[at - 1]] and not then:
                yield word.text


def _emoji(text: str) -> Iterator[str]:
    """The reader drops them, and "take K12 💣 J9" would take both."""
    if len(tiles := list(TILE_WORD.finditer(text))) < 2:
        return
    labelled = {len(text[: tile.start()].rstrip(" \ufe0f")) for tile in tiles[1:]}
    for found in _EMOJI.finditer(text):
        picture = len(found[0]) > 1 or (unicodedata.category(found[0]) == "So" and not normalise(found[0]).text)
        if picture and (found.end() in labelled or _WARNINGS.search(found[0])):
            yield found[0]


def _loose_pronouns(message: Message, orders: Sequence[Part]) -> Iterator[str]:
    """ "It" is the only tile named so far, or the only tile of the order just before. It is never one of several."""
    for before, part in pairwise(message.parts):
        for word in filter(_is_pronoun, part.segment.words if part in orders else ()):
            named = {tile.lower() for tile in TILE_WORD.findall(message.text[: word.start])}
            since = TILE_WORD.findall(message.text[before.start : word.start])
            single = before in orders and not before.shares and len(since) == 1
            if word.text.lower() == "them" or not (len(named) == 1 or single):
                yield word.text
