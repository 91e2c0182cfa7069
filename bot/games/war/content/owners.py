"""Who starts where, as an area list or a correction sheet says it: a column for each number of nations."""

import re
from collections.abc import Mapping, Sequence

from bot.content.columns import Column
from bot.content.problems import Problems
from bot.content.tables import Row
from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted
from bot.games.war.content.warmap import NATIONS, Start

Claim = tuple[int, bool]
"""The nation, or 0 for none, and whether this is its capital."""


def _claim(text: str) -> Claim:
    if not (found := re.fullmatch(r"(?:nation ?|seat ?)?([0-6])(?:\.0)? ?(\*?)", text, re.IGNORECASE)):
        raise Refusal(f"Write the nation's number, 1 to 6, with a * for its capital, not {quoted(text)}.")
    return int(found[1]), bool(found[2])


OWNER = Column("owner", _claim, ("nation",), default=(0, False))
"""For as many nations as it names."""
OWNERS = {nations: Column(f"{nations} nations", _claim, default=(0, False)) for nations in NATIONS}
OWNER_COLUMNS = (*OWNERS.values(), OWNER)


def read_starts(
    rows: Mapping[int, Row], cities: Sequence[int], problems: Problems, before: Sequence[Start] = ()
) -> list[Start]:
    """The starts that were given `before`, as the rows change them, and those that the rows add."""
    earlier = {len(start): _claims(start) for start in before}
    starts: dict[int, Start] = {}
    for nations, column in (*OWNERS.items(), (0, OWNER)):
        stated = {at: row[column] for at, row in rows.items() if column in row.headed}
        kept = earlier.get(nations, {}).items()  # a new capital replaces the old one
        claims = {at: (owner, star and (owner, True) not in stated.values()) for at, (owner, star) in kept} | stated
        if claims := {number: claim for number, claim in sorted(claims.items()) if claim[0]}:
            nations = nations or max(2, *(nation for nation, _ in claims.values()))
            if nations in starts and any(OWNERS[nations] in row.headed for row in rows.values()):
                problems.add(f"The column {nations} nations gives this start too. Keep one.", "Column owner")
            for number, (nation, capital) in claims.items():
                where = rows[number].where(column) if number in rows else f"Area {number}"
                if nation > nations:
                    problems.add(f"A war of {nations} nations has no nation {nation}.", where)
                if capital and number not in cities:
                    problems.add("A capital must be a city.", where)
            with problems.at(f"Column {column.name}"):
                starts[nations] = _start(claims, nations, cities)
    return list(starts.values())


def _start(claims: Mapping[int, Claim], nations: int, cities: Sequence[int]) -> Start:
    problems, start = Problems(), []
    for nation in range(1, nations + 1):
        own = [number for number, (owner, _) in claims.items() if owner == nation]
        if not any(number in cities for number in own):
            problems.add(f"Nation {nation} has no city, so it would lose at once.")
        if len(capitals := [str(number) for number in own if claims[number][1]]) > 1:
            problems.add(f"Nation {nation} has capitals in {listed(capitals, most=5)}. Keep one *.")
        start.append(tuple(sorted(own, key=lambda number: (not claims[number][1], number not in cities))))
    problems.check()
    return tuple(start)


def _claims(start: Start) -> dict[int, Claim]:
    return {number: (nation, number == own[0]) for nation, own in enumerate(start, 1) for number in own}


def owner_cells(starts: Sequence[Start]) -> dict[str, dict[int, str]]:
    """The columns that read back as these starts, or an empty one to fill in."""
    return {
        OWNERS[len(start)].name: {at: f"{nation}{'*' * capital}" for at, (nation, capital) in _claims(start).items()}
        for start in starts
    } or {OWNER.name: {}}
