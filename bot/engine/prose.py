"""Small helpers for writing sentences."""

from collections.abc import Iterable


def listed(items: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """`a, b and c`, cut short after `most` items."""
    names = list(items)
    if most is not None and len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(text: str) -> str:
    return f"“{shortened(text, 120)}”"
