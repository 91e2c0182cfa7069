"""`/expect`, with which a script checks the answers that it gets."""

import re

from bot.cli.replies import Reply
from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted

_WORDS = re.compile(r'(?:(no|refused) )?"(.+)"')
_LINE = re.compile(r'([^:"]+): ([^:]+): (.+)')
_USAGE = 'Write /expect "words", /expect no "words", /expect refused "words" or /expect SEAT: LABEL: VALUE.'


def check(expectation: str, last: Reply) -> None:
    """Raises a Refusal unless the last answer, or the game as it left it, is as expected."""
    expectation = " ".join(expectation.split())
    if words := _WORDS.fullmatch(expectation):
        _check_words(words[1], words[2], last)
    elif line := _LINE.fullmatch(expectation):
        _check_statblock(line[1], line[2], line[3], last)
    else:
        raise Refusal(_USAGE)


def _check_words(how: str | None, words: str, last: Reply) -> None:
    if how == "refused":
        if not any(words in reason for _, reason in last.refused):
            raise Refusal(f"Nothing was refused with {quoted(words)}. The answer was:\n{last.text}")
    elif (words in last.text) == (how == "no"):
        raise Refusal(f"The answer {'has' if how else 'does not have'} {quoted(words)}. It was:\n{last.text}")


def _check_statblock(name: str, label: str, expected: str, last: Reply) -> None:
    if last.game is None:
        raise Refusal("There is no game, so there is no statblock.")
    seat = last.game.seat_named(name)
    lines = dict(line for block in last.game.statblocks(seat) if block.seat == seat for line in block.lines)
    if label not in lines and expected != "none":
        raise Refusal(f"That statblock has no line {quoted(label)}. It has {listed(lines)}.")
    if lines.get(label, "none") != expected:
        raise Refusal(f"The line {quoted(label)} is {quoted(lines[label])}, not {quoted(expected)}.")
