"""What a worker is asked to do: draw a picture, play a computer's seat, or work out odds."""

import hashlib
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from random import Random
from typing import Any

from bot.boards.painting import Painting
from bot.content.painted import gallery
from bot.engine.contract import AnyGame, Picture


def drawn(rules: AnyGame, paintings: Sequence[Painting], view: Any, draft: Sequence[Any], focus: str | None) -> Picture:
    for painting in paintings:  # Only now, since the gallery may drop one while this waits its turn.
        gallery.hang(painting)
    return rules.picture(view, draft, focus)


def drawn_by_kind(kind: type[AnyGame], *arguments: Any) -> Picture:
    return drawn(rules_of(kind), *arguments)


def load_toolkit() -> None:
    import_module("bot.drawing.regions")


@cache
def rules_of(kind: type[AnyGame]) -> AnyGame:
    return kind()


def seed(dice_key: bytes, purpose: str, seat: int, message: int = 0) -> bytes:
    """It repeats when the key does, and is as hard to foresee. Being a hash, it tells nothing of the key or a roll."""
    return hashlib.sha256(f"warroom {purpose} {seat} {message} {dice_key.hex()}".encode()).digest()


def decide(kind: type[AnyGame], view: Any, chance: bytes, seconds: float) -> list[str]:
    with _at_most(seconds):
        return rules_of(kind).decide(view, Random(chance))


def decide_or_concede(kind: type[AnyGame], view: Any, chance: bytes, seconds: float) -> list[str]:
    """Only for a seat that is the computer's own to give up, or to bind by a treaty."""
    return rules_of(kind).concession(view) or [*rules_of(kind).answers(view), *decide(kind, view, chance, seconds)]


def odds(kind: type[AnyGame], view: Any, draft: Sequence[Any], text: str, seconds: float) -> list[str]:
    with _at_most(seconds):
        return rules_of(kind).odds(view, draft, text)


@contextmanager
def _at_most(seconds: float) -> Iterator[None]:
    """Frees the worker from a job that hangs, with a traceback that shows where. Windows has no such alarm."""

    def give_up(*_: object) -> None:
        raise TimeoutError(f"No answer after {seconds:g} seconds")

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
