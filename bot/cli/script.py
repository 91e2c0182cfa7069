"""Reading a script for the table, however the editor saved it."""

import re
from pathlib import Path

from bot.content.problems import Problems
from bot.content.text import decoded
from bot.engine.errors import Refusal

_COMMENT = re.compile(r"#|\s+#(\s|$)")


def read_file(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes, name: str) -> str:
    try:
        text = decoded(data)
    except Problems as problems:
        raise Refusal(f"Cannot read {name}. {problems.reason}") from None
    if "\0" in text:
        raise Refusal(f"Cannot read {name}: it is not a text file.")
    return text.removeprefix("\ufeff")


def entries(script: str) -> list[str]:
    """The commands and messages. A line that starts with a space continues the one before."""
    found: list[list[str]] = []
    for line in re.split(r"\r\n?|\n", script):
        if not line.strip() or _COMMENT.match(line):
            continue
        if not (found and line[0].isspace()):
            found.append([])
        found[-1].append(line.strip())
    return ["\n".join(lines) for lines in found]
