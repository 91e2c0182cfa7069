"""Reading a script for the table, however the editor saved it."""

import codecs
import re
from pathlib import Path

from bot.engine.errors import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_COMMENT = re.compile(r"#|\s+#(\s|$)")


def read_file(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes, name: str) -> str:
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Refusal(f"Cannot read {name}: line {line} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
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


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:  # UTF-16 with no mark: a script begins with an ASCII character, half of which is zero
        return "utf-16-le" if data[0] else "utf-16-be"
    return "utf-8"
