"""Spells out what players abbreviate, in words that the grammar has."""

import re

from bot.engine.reading.parts import LONGEST_LIST
from bot.games.minewars.grammar import TILE_NAME

TILE_WORD = re.compile(rf"\b{TILE_NAME}\b", re.IGNORECASE)
LIST = rf"{TILE_WORD.pattern}(?:(?:[ ,&+]|\band\b)+{TILE_WORD.pattern}){{0,{LONGEST_LIST}}}"
"""Tiles with nothing between them but commas and "and"."""
REMARK = re.compile(
    rf"(?P<tiles>{LIST}) (?:is|are|looks?|seems?|must be|has to be) (?:(?:a|the|both|all|definitely|clearly) )*"
    r"(?:(?P<safe>safe|clear|empty|free|fine|decoys?)|mines?|mined|unsafe|dangerous)",
    re.IGNORECASE,
)
"""A player thinking aloud: "J9 is a mine"."""

_VOTES = re.compile(r"\b(?:ban|veto|vote)\b(?:(?!cancel|undo|remove|delete|drop|scra)[^.;\n])*", re.IGNORECASE)
_NUMBER = re.compile(r"(?:\bcit(?:y|ies) +)?(?:#|\bnumber +)?\b([0-9]+)\b(?= *(?:$|[,&+!#0-9]|and\b))", re.IGNORECASE)
_VERBS = "take|capture|cap|claim|grab|open|flag|unflag|mark|strike|bomb|reveal|mine"
_THEM = re.compile(
    rf"\b({_VERBS}) +(?:(?:both|all) of them|them (?:both|all)|them|both(?= *(?:$|[,.;!\n])))\b", re.IGNORECASE
)
_MOST_PRONOUNS = 3
"""Each makes the message longer. Any after these is refused."""
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), words)
    for pattern, words in (
        (r"[🚩⚑⚐⛳]|:triangular_flag_on_post:", " flag "),
        (r"🤔|:thinking:", "?"),
        (
            rf"(?P<end>^|[.;!\n] *){REMARK.pattern}[ ,]+(?:so )?(?P<verb>{_VERBS}) (?:it|them|both)\b",
            r"\g<end>\g<verb> \g<tiles>",
        ),
        (rf"({TILE_WORD.pattern})/(?={TILE_WORD.pattern})", r"\1 or "),
        (rf"({TILE_WORD.pattern}); *(?={TILE_WORD.pattern} *(?:[;.\n]|$))", r"\1, "),
        # To anyone who has played minesweeper, a bomb is a mine. Only the verb is a strike.
        (r"\b(an?|the|flag|mark|put|place|plant|lay|hide|deploy) +bomb(s?)\b", r"\1 mine\2"),
        (r"\bbomb(s?)(?= +(?:at|on|in)\b)", r"mine\1"),
    )
]


def spelled_out(text: str) -> str:
    for pattern, words in _REWRITES:
        text = pattern.sub(words, text)
    # After "ban", a bare number is a city. Anywhere else, as in "cancel 2", it is not.
    text = _VOTES.sub(lambda votes: _NUMBER.sub(r"city \1", votes[0]), text)
    return _THEM.sub(_the_only_list, text, count=_MOST_PRONOUNS)


def _the_only_list(them: re.Match[str]) -> str:
    """ "Strike M7 and M8, then take them"."""
    before = them.string[: them.start()]
    lists: list[str] = re.findall(LIST, before, re.IGNORECASE)
    alone = len(lists) == 1 and not TILE_WORD.fullmatch(lists[0]) and "~~" not in before
    return f"{them[1]} {lists[0]}" if alone else them[0]
