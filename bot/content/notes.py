"""What a reader left out of a file, or had to guess. That does not stop the file, but its maker must hear of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_TAKEN: ContextVar[list[str]] = ContextVar("notes")


@contextmanager
def taking_notes() -> Iterator[list[str]]:
    token = _TAKEN.set(notes := list[str]())
    try:
        yield notes
    finally:
        _TAKEN.reset(token)


def note(sentence: str) -> None:
    if sentence not in (notes := _TAKEN.get([])):
        notes.append(sentence)
