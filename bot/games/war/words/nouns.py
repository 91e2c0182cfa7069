"""What a sentence of this game can name."""

import re
from collections.abc import Callable, Iterator

from bot.boards.hexes import Hex
from bot.drawing.palette import SIDE_COLOURS
from bot.engine.reading.vocabulary import Noun, Pattern, literal
from bot.engine.reading.words import Sense
from bot.games.war.content.kinds import UnitTable
from bot.games.war.content.warmap import WarMap

ARMY, UNIT = "army", "unit"
"""The value of either is a tuple of numbers, or EVERY, or SOME."""
EVERY, SOME = "every", "some"
KIND, AREA, HEX, NATION, ENEMY = "kind", "area", "hex", "nation", "enemy"
OTHERS = "others"
"""More of the kind that fired in the clause before. Its value is how many."""
AREAS = "areas"
"""A list of them, whose value is a tuple of numbers."""

_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
]
_SLANG = {
    "Infantry": "inf|soldier|soldiers|men|infantryman|infantrymen",
    "Artillery": "arty",
    "AA Gun": "aa|anti air|anti aircraft|flak",
    "Fixed SAM Battery": "fixed {sam|sams}|sam {battery|batteries}",
    "Attack Helicopter": "attack {heli|helis|chopper|choppers}|gunship|gunships|heli|helis|helicopter|helicopters",
    "Transport Helicopter": "transport {heli|helis|chopper|choppers}|heli|helis|helicopter|helicopters",
    "Aircraft Carrier": "carrier|carriers",
    "Cargo": "cargo {ship|ships}",
    "Attack Submarine": "attack {sub|subs}|sub|subs|submarine|submarines",
    "Ballistic Submarine": "ballistic {sub|subs}|sub|subs|submarine|submarines",
}
_RUN = r"[0-9]{1,3}(?:-[0-9]{1,3})?"
_LIST = rf"#?{_RUN}(?:(?:, ?| ?& ?|,? and ){_RUN})*"


def _numbered(kind: str) -> Callable[[str], list[Sense]]:
    def senses(text: str) -> list[Sense]:
        runs = [range(int(first), int(last or first) + 1) for first, last in re.findall("([0-9]+)-?([0-9]*)", text)]
        return [Sense(kind, tuple(dict.fromkeys(number for run in runs for number in run)))] if all(runs) else []

    return senses


PATTERNS = (
    Pattern(r"[0-9]{1,2}(?:st|nd|rd|th)(?: ?(?:army|armies|contingent|corps|fleet|division))?", _numbered(ARMY)),
    Pattern(rf"(?:army|contingent) ?#?[0-9]{{1,2}}|(?:armies|contingents) {_LIST}", _numbered(ARMY)),
    # Elsewhere a bare "first" only orders the sentences.
    Pattern(rf"(?:{'|'.join(_ORDINALS)})(?= to )", lambda text: [Sense(ARMY, (_ORDINALS.index(text) + 1,))]),
    Pattern(rf"units {_LIST}|(?:unit ?#?|u)[0-9]{{1,3}}", _numbered(UNIT)),
    Pattern(r"(?:area|city) ?#?[0-9]{1,3}", lambda text: [Sense(AREA, int(re.sub(r"\D", "", text)))]),
    Pattern(rf"(?:(?<=armies in )|(?<=contingents in )|areas )(?=[0-9]+(?:,| and | ?&)){_LIST}", _numbered(AREAS)),
    # Defenses come as one set. Such a count must not be taken for an army's number.
    Pattern(r"[0-9]{1,3} (?:bunkers?|defen[sc]es?|fortifications)", lambda _: []),
    Pattern(
        r"the (?:other|remaining) [0-9]{1,5}(?= (?:on|at|vs|against|target|attack|fire|shoot)\b)",
        lambda text: [Sense(OTHERS, int(text.split()[-1]))],
    ),
    # With no zero in front, four digits may as well be a count, so the slot that they land in decides.
    Pattern(r"hex ?[0-9]{4}|0[0-9]{3}", lambda text: [Sense(HEX, Hex.named(text[-4:]))]),
    Pattern(
        r"(?:the )?(?:nearest )?(?:enemy|enemies|foe)(?= ?(?:\Z|[.,;!\n]|in |and |with |then ))",
        lambda _: [Sense(ENEMY, None)],
    ),
)


def look_alikes(table: UnitTable) -> Iterator[Pattern]:
    """ "20 T-90s" are Tanks. With no count before it, "Typhoon" is only a word."""
    senses: dict[str, list[Sense]] = {}
    for kind in table.kinds:
        for name in map(str.strip, re.split("[;,]", kind.lookalikes)):
            if name.isascii() and name[:1].isalpha():
                senses.setdefault(name.lower(), []).append(Sense(KIND, kind.name))
    own = {name.lower() for kind in table.kinds for name in (kind.name, kind.plural)}
    names = sorted((name for name in senses if not any(one.startswith(name) for one in own)), key=len, reverse=True)
    if names:
        regex = f"(?:(?<=[0-9] )|(?<=[0-9]k ))(?:{'|'.join(map(re.escape, names))})s?"
        yield Pattern(regex, lambda text: senses.get(text) or senses.get(text[:-1], []))


def kinds(table: UnitTable) -> Iterator[Noun]:
    for kind in table.kinds:
        yield Noun(KIND, kind.name, literal(kind.name), f"{literal(kind.plural)}|{_SLANG.get(kind.name, '')}")


def nouns(table: UnitTable, war_map: WarMap) -> Iterator[Noun]:
    for number, word in enumerate(_ORDINALS, 1):
        yield Noun(ARMY, (number,), f"{{the|my|our|}} {word} {{army|contingent|corps}}|{{the|my|our}} {word}")
    yield Noun(ARMY, SOME, "army|contingent|fleet", "armies|contingents")
    yield Noun(ARMY, EVERY, "{all|every|each|both} {my|our|of my|of our|other|} {army|armies|contingent|contingents}")
    yield Noun(UNIT, SOME, "unit")
    yield Noun(UNIT, EVERY, "{all|every|each} {my|our|of my|of our|other|} {unit|units}")
    for colour in SIDE_COLOURS:
        yield Noun(NATION, colour, colour)
    yield from kinds(table)
    for area in war_map.areas:
        if area.name:
            yield Noun(AREA, area.number, literal(area.name), name=area.name)
