"""Reads which battle someone asks about."""

from dataclasses import dataclass, field

from bot.engine.errors import Unreadable
from bot.engine.prose import quoted
from bot.engine.reading.normalise import normalise
from bot.engine.reading.scanner import scan
from bot.engine.reading.words import ALL, Hedge, Role, Word
from bot.games.empires.grammar import CONSTRUCTION, FACTION, FLEET, REGION, grammar
from bot.games.empires.pieces import Construction, Fleet, Force
from bot.games.empires.reader import find_region
from bot.games.empires.state import View

USAGE = "Name a region to attack, or a faction and its region, or ask for “5 regular fleets against 3 defense fleets”."

_IDLE = {"odds", "chance", "chances", "win", "winning", "if", "battle", "fight", "defending", "arriving", "defend"}


@dataclass
class Question:
    attacking: Force = field(default_factory=Force)
    defending: Force = field(default_factory=Force)
    factions: list[str] = field(default_factory=list)
    """The last one defends."""
    region: str | None = None
    origins: list[str] = field(default_factory=list)
    target: Construction | None = None


def read_question(view: View, text: str) -> Question:
    question, words = Question(), scan(normalise(text).text, grammar(view.board.map).vocabulary)
    count: int | None = None
    marker, defending = None, False
    for before, word in zip([None, *words], words, strict=False):
        if word.role is Role.NUMBER and count is None and word.value != ALL:
            count = word.value
        elif word.role is Role.NOUN and word.value[0].kind in (FLEET, FACTION, REGION, CONSTRUCTION):
            senses = {sense.kind: sense for sense in reversed(word.value)}
            one = before is not None and before.is_a(Role.ARTICLE, "a")
            single = FLEET in senses and FACTION not in senses and not senses[FLEET].plural
            if FLEET in senses and (count is not None or one or (single and not question.factions)):
                kind = senses[FLEET].value if senses[FLEET].value in tuple(Fleet) else Fleet.REGULAR
                force = Force.of(1 if count is None else count, kind)
                question.defending += force if defending else Force()
                question.attacking += Force() if defending else force
            elif count is not None:
                raise _unplaced(word)
            elif FACTION in senses and (FLEET not in senses or (before and before.is_a(Role.ARTICLE, "the"))):
                question.factions.append(senses[FACTION].value)
            elif REGION in senses and marker == "from":
                question.origins.append(find_region(view, word.text))
            elif REGION in senses:
                if question.region:
                    raise Unreadable("That names two regions. Ask about one, as in “attack Stain from Khanid”.")
                question.region = find_region(view, word.text)
            elif CONSTRUCTION in senses:
                question.target = Construction(senses[CONSTRUCTION].value)
            count = None
        elif count is not None and not word.is_a(Role.FILLER, "of", "") and not word.is_a(Role.ARTICLE, "my"):
            raise Unreadable(f"I cannot tell what {count} counts. {USAGE}")
        elif word.role is Role.MARKER:
            marker = word.value
            defending = marker == "against" or (defending and marker != "with")
        elif word.role is Role.VERB and "attack" in word.value.shapes:
            defending = True
        elif not _is_idle(word):
            raise _unplaced(word)
    if count is not None:
        raise Unreadable(f"I cannot tell what {count} counts. {USAGE}")
    return question


def _is_idle(word: Word) -> bool:
    return (
        word.role in (Role.FILLER, Role.ARTICLE, Role.POSSESSIVE, Role.JOIN, Role.MARK, Role.SPARE)
        or word.is_a(Role.HEDGE, Hedge.QUESTION)
        or word.is_a(Role.NUMBER, ALL)
        or word.text.lower().removeprefix("to ") in _IDLE
    ) and word.text != "-"


def _unplaced(word: Word) -> Unreadable:
    return Unreadable(f"I cannot place {quoted(word.text)} in that. {USAGE}")
