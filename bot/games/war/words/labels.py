"""A bare number at the start of an order may name a unit or an army, or count the items of a list.

"3: entrench" is for unit 3. Were its number dropped like a list's, the order would go for all units.
"""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from bot.engine.reading.grammar import Grammar
from bot.engine.reading.scanner import scan
from bot.engine.reading.words import ALL, Role
from bot.games.war.state import Unit
from bot.games.war.words.nouns import ARMY, UNIT
from bot.language.normalise import normalise

_NUMBER = r"#?[0-9]{1,3}(?![0-9])"
_SEVERAL = rf"{_NUMBER}(?:(?:-|, ?| ?& ?|,? and ){_NUMBER}){{1,20}}"
_LABEL = re.compile(
    rf"(?:^[ *_>•-]*|(?<=; )|(?<=[a-z], )|(?<=[0-9]{{4}}, ))\(?(?P<numbers>{_SEVERAL}|{_NUMBER})"
    r"(?P<mark>\.(?![0-9])|[):]| +[-–—](?= )|(?= |$))[*_]*(?=(?P<rest>\n?[^\n;:,]{0,200}))",
    re.MULTILINE,
)
_LISTED = re.compile(rf"\b(entrench|advance|evacuate|surrender) ({_SEVERAL})(?= ?(?:[.;!]|$)| on )", re.I | re.M)
_HEADING = re.compile(r"^([ *_]*(?:unit ?#?[0-9]{1,3}|[0-9]{1,2}[a-z]{2} army)[*_]*) *$", re.I | re.M)
_ORDINAL = re.compile(r"(?:st|nd|rd|th) (?:army|contingent)", re.IGNORECASE)
_MENTION = re.compile(r"(?<![0-9])(?<!round )(?<!turn )(?<!\bin )[0-9]{1,4}(?![0-9])", re.IGNORECASE)


def spelled_out(typed: str, grammar: Grammar, kind: str, own: Collection[int]) -> str:
    """`kind` is what such numbers stand for in this phase, and `own` has those of the nation."""
    typed = _HEADING.sub(r"\1:", _LISTED.sub(r"\1 units \2", typed) if kind == UNIT else typed)
    counting = [label["numbers"] for label in _LABEL.finditer(typed) if label["mark"] in (".", ")")]
    a_list = counting == [str(number) for number in range(1, len(counting) + 1)]

    def named(label: re.Match[str]) -> str:
        numbers = label["numbers"].replace("#", "")
        if (a_list and label["mark"] in (".", ")")) or not _lacks_an_actor(label["rest"], grammar, own):
            return label[0]
        # On the War Map, one number may as well be an area's.
        noun = ("unit " if kind == UNIT else "") if numbers.isdigit() else "units " if kind == UNIT else "armies "
        return noun + numbers + ":" * label["rest"].startswith("\n") + " "

    return _LABEL.sub(named, typed)


def names_an_army(typed: str, own: Collection[int]) -> bool:
    return bool(_ORDINAL.search(typed)) or not set(map(str, own)).isdisjoint(_MENTION.findall(typed))


def names_a_unit(typed: str, units: Sequence[Unit]) -> bool:
    """Whether any number in a message could be that of one of these units, or of its hex."""
    names = {name for unit in units for name in (str(unit.number), unit.place.number)}
    return not names.isdisjoint(_MENTION.findall(typed))


def _lacks_an_actor(text: str, grammar: Grammar, own: Collection[int]) -> bool:
    words = scan(normalise(text).text, grammar.vocabulary)
    first = next((word for word in words if word.role not in (Role.FILLER, Role.MARK)), None)
    if first is None or first.role is not Role.VERB:
        return False
    if not any(slot.pronoun for name in first.value.shapes for slot in grammar.by_name[name].slots):
        return False
    for before, word in pairwise(words):
        if before.role is Role.MARKER and before.value not in ("with", "from"):
            continue
        if word.role is Role.NUMBER and (word.value == ALL or word.value in own):
            return False
        sense = word.value[0] if word.role is Role.NOUN else None
        if sense and sense.kind in (ARMY, UNIT) and (isinstance(sense.value, str) or set(sense.value) & set(own)):
            return False
    return True
