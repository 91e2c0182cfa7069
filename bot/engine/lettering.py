"""Names that a picture cannot show."""

from collections.abc import Iterator
from typing import Any

import msgspec

from bot.engine.prose import listed, quoted


def undrawn(content: Any) -> list[str]:
    """A warning, if the content has any. Whatever text it holds may come to be drawn."""
    unusual = dict.fromkeys(text for text in _texts(msgspec.to_builtins(content)) if not text.isascii())
    if not unusual:
        return []
    from bot.drawing.type import drawable  # here, because it loads Pillow

    if lost := [quoted(text) for text in unusual if drawable(text).count("?") > text.count("?")]:
        return [
            f"Pictures have only Latin, Greek and Cyrillic letters, so they show question marks in "
            f"{listed(lost, most=5)}. Posts and orders are not affected."
        ]
    return []


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from _texts(part)
