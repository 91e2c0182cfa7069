"""Everything that is wrong with a file."""

from bot.content.problems import Problems
from bot.engine.materials import Upload
from bot.engine.prose import counted
from cogs.ui.messages import BAD, Message, card, packed
from cogs.ui.text import clipped, escape

_ON_THE_CARD = 10
_LONGEST = 380


def refusal(problems: Problems) -> list[Message]:
    """As many as fit a phone's screen, and then all of them as a file."""
    found, preface = problems.found, problems.preface.strip()
    shown = [f"- {escape(line)}" for line in found[:_ON_THE_CARD]]
    lines = [*([escape(preface)] if preface else []), *(clipped(line, _LONGEST) for line in shown)]
    needs_file = len(found) > _ON_THE_CARD or any(len(line) > _LONGEST for line in shown)
    if needs_file:
        lines.append(f"The file lists {'them all' if len(found) == problems.count else f'the first {len(found)}'}.")
    messages = packed(card(f"{counted(problems.count, 'problem')}, so nothing was stored", lines, BAD))
    if needs_file:
        messages[-1].files = [Upload("problems.txt", "\r\n".join([*found, ""]).encode("utf-8-sig", "replace"))]
    return messages
