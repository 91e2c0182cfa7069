"""Plain text into Discord's Markdown, and long text into pieces."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime

from bot.services.store.snapshot import Snapshot

_MARKUP = re.compile(r"[\\*_~|`\[\]]|^[#>]|^-(?=[ #])|(?<=^\d)\.|(?<=^\d\d)\.")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9,'%()]*+(?: [A-Za-z0-9,'%()]++)*+\.?")
"""Most lines. No other pattern here can match in one."""
_LIVE = re.compile(r"[@<]|:(?=//)|(?<=discord)(?=\.gg)", re.IGNORECASE)
_DIRECTIONS = re.compile("[\u202a-\u202e\u2066-\u2069]")
"""Overrides, embeddings and isolates. One in a name would turn round the rest of its line, scores and all."""


def escape(text: str) -> str:
    """One line that shows as written: no Markdown, mention, link or timestamp. Use it on all but our own words."""
    if _PLAIN.fullmatch(text):
        return text
    line = _MARKUP.sub(r"\\\g<0>", " ".join(_DIRECTIONS.sub("", text).split()))
    return _isolated(_LIVE.sub("\\g<0>\N{ZERO WIDTH SPACE}", line))


def _isolated(line: str) -> str:
    """A name in Hebrew or Arabic would otherwise change places with a number that follows it."""
    if line.isascii() or {"R", "AL"}.isdisjoint(map(unicodedata.bidirectional, line)):
        return line
    return f"\N{LEFT-TO-RIGHT ISOLATE}{line}\N{POP DIRECTIONAL ISOLATE}"


def length(text: str) -> int:
    """An emoji counts twice, which is the stricter of the two ways to count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, limit: int) -> str:
    """For a title, a label or an entry of a menu, which cannot be escaped and may hold a name."""
    if length(text := text if text.isascii() else _DIRECTIONS.sub("", text)) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def pieces(lines: Iterable[str], limit: int) -> list[str]:
    """The lines, joined into as few texts as fit. A line is broken only if it is too long by itself."""
    texts: list[str] = []
    for line in lines:
        for part in _broken(line, limit):
            if texts and length(texts[-1]) + 1 + length(part) <= limit:
                texts[-1] += "\n" + part
            elif part:
                texts.append(part)
    return texts


def _broken(line: str, limit: int) -> Iterator[str]:
    while length(line) > limit:
        head = line[: limit // 2]
        if (space := head.rfind(" ")) > 0:
            head = head[: space + 1]
        elif (len(head) - len(head.rstrip("\\"))) % 2:  # A backslash stays with what it escapes.
            head = head[:-1]
        yield head
        line = line[len(head) :]
    yield line


def moment(time: datetime) -> str:
    """Shown to each reader in their own zone."""
    stamp = int(time.timestamp())
    return f"<t:{stamp}:f> (<t:{stamp}:R>)"


def clock_line(game: Snapshot) -> str:
    if game.outcome:
        return "The game is over."
    return (
        "**Paused:** orders are taken, but the turn will not resolve." if game.paused else deadline_line(game.deadline)
    )


def deadline_line(deadline: datetime | None) -> str:
    return f"**Deadline:** {moment(deadline)}" if deadline else "**No deadline:** the turn waits until all are ready."
