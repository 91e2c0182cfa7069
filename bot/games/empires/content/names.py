"""Players will type a map's names in their orders, so each must read as itself and as nothing else."""

import re
from collections.abc import Sequence
from functools import cache

from bot.content import values
from bot.content.names import folded
from bot.content.problems import Problems
from bot.engine.errors import Refusal
from bot.engine.prose import quoted
from bot.engine.reading.normalise import normalise
from bot.engine.reading.scanner import scan
from bot.engine.reading.vocabulary import Vocabulary
from bot.engine.reading.words import Role, Sense
from bot.games.empires.content.factions import FACTIONS
from bot.games.empires.content.starmap import Start
from bot.games.empires.grammar import FACTION, REGION, grammar_of, spelled
from bot.games.empires.meanings import CORE

LONGEST = 24


def read_name(text: str) -> str:
    name = values.name(LONGEST)(text).replace("’", "'")
    if not re.fullmatch(r"[^\W_](?:[^\W_]|[ '.-])*", name):
        raise Refusal(f"The name {quoted(name)} may have only letters, digits, spaces, hyphens, dots and apostrophes.")
    if not any(letter.isalpha() for letter in name):
        raise Refusal(f"In an order, {quoted(name)} would be taken for a count. Put a word first, as in Sector 1.")
    return name


def check_names(regions: Sequence[str], starts: Sequence[Start], core: str, problems: Problems) -> None:
    named = [(REGION, region) for region in regions] + [(FACTION, start.faction) for start in starts]
    first: dict[str, int] = {}
    before = problems.count
    for at, (kind, name) in enumerate(named):
        if first.setdefault(folded(name), at) != at:
            other_kind, other = named[first[folded(name)]]
            problems.add(f"It has the name of the {other_kind} {other}.", f"The {kind} {name}")
        elif _is_taken(kind, name, core):
            problems.add("In an order, those words already mean something else. Rename it.", f"The {kind} {name}")
    if problems.count > before:
        return
    vocabulary = grammar_of(tuple(sorted(regions)), tuple(starts[: len(FACTIONS)]), core).vocabulary
    for kind, name in named[: len(regions) + len(FACTIONS)]:
        words = scan(normalise(f"to {name} to {name}").text, vocabulary)
        senses = [sense for word in words if word.role is Role.NOUN for sense in word.value if sense.value != CORE]
        rivals = [sense for sense in senses if sense.kind in (REGION, FACTION) and sense.value != name]
        if rivals or senses.count(Sense(kind, name)) != 2:
            mistaken = f"taken for {rivals[0].value}" if rivals else "misread"
            problems.add(f"In an order, its name could be {mistaken}. Rename it.", f"The {kind} {name}")


def _is_taken(kind: str, name: str, core: str) -> bool:
    """Whether it is one of the game's own phrases, or a run of them that could be part of an order."""
    if (kind == FACTION and name in FACTIONS.values()) or (name == core and folded(name) in ("core", "thecore")):
        return False
    if re.fullmatch("[A-WYZ][0-9]+", name):  # as on a grid; but x2 is a count
        return False
    words = scan(spelled(name).partition("|")[0], _plain_vocabulary())
    words = words[1:] if words[1:] and words[0].text == "the" else words
    known = [word.role is not Role.UNKNOWN and not word.guessed for word in words]
    little = (Role.MARKER, Role.JOIN, Role.HEDGE, Role.NUMBER, Role.ARTICLE)
    if len(words) == 1:
        return known[0]
    return not words or (all(known) and words[0].role in (*little, Role.VERB)) or words[0].text in ("to", "from", "in")


@cache
def _plain_vocabulary() -> Vocabulary:
    return grammar_of((), (), "core").vocabulary
