"""A name can mean another kind in another branch: a navy's transports are no trucks."""

import re

from bot.content.names import Names
from bot.content.problems import Problems
from bot.engine.prose import listed, quoted
from bot.games.war.content.factbook import Entry, Line, has_kind
from bot.games.war.content.words import spellings_of
from bot.games.war.kinds import Domain, UnitTable

_WORDS = {
    Domain.LAND: r"arm(?:y|ies)|land|ground|vehicles?|armou?r",
    Domain.AIR: r"air|airforces?|aircraft|aviation|aerial|(?:air)?planes?|helicopters?|squadrons?",
    Domain.SEA: r"nav(?:y|ies|al)|fleets?|flotillas?|armada|maritime|sea|sealift|coast ?guard|(?:war)?ships?|vessels?",
}
_ALSO_CALLED = {"Cargo": "Tanker"}
_BETWEEN = r"\[[^\]]*\]|[^\w ]|_|[0-9]+"


def check_branches(
    entries: list[Entry], pages: dict[str, list[Line]], units: UnitTable, names: Names[str], problems: Problems
) -> None:
    """A line's branch is the last that was named: by its sheet, in a heading, or beside the troops."""
    under = {}
    for title, lines in pages.items():
        branch = _named(title, names)
        for where, line in lines:
            under[where] = branch = _named(line, names) or branch
    for where, typed, number in entries:
        kind = units[names(typed)]
        for domain, heading in under.get(where, {}).items():
            if number and domain is not kind.domain and (rivals := _called(typed, domain, units)):
                guess = f"{quoted(typed)} may mean the {domain} unit {listed(rivals, 'or')}"
                other = f"If you mean the {kind.domain} unit, list it under “{kind.domain.title()} forces”."
                problems.add(f"Under {quoted(heading)}, {guess}. If so, write that. {other}", where)
                break


def _named(line: str, names: Names[str]) -> dict[Domain, str]:
    return {
        domain: piece.strip()
        for piece in re.split(_BETWEEN, line[:1000])
        for domain, words in _WORDS.items()
        if re.search(rf"(?i)\b(?:{words})\b", piece) and not has_kind(piece, names)
    }


def _called(typed: str, domain: Domain, units: UnitTable) -> list[str]:
    """The kinds of these forces that the word could be short for."""
    word = Names.of("word", [typed])
    return [
        kind.name
        for kind in units.kinds
        if kind.domain is domain and not kind.fixed
        if any(map(word.get, " ".join((*spellings_of(kind.name), _ALSO_CALLED.get(kind.name, ""))).split()))
    ]
