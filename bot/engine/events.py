"""What happened in a phase, and who may know it."""

from collections.abc import Iterable

from msgspec import Struct


class Event(Struct, frozen=True, omit_defaults=True):
    topic: str
    """The heading that the report files it under."""
    text: str
    rule: str
    arithmetic: tuple[str, ...] = ()
    audience: tuple[int, ...] | None = None
    """The seats that may know of it; None for everyone."""
    failure: bool = False
    """True if it tells of an order that did not happen."""
    dice: tuple[str, ...] = ()
    """The labels of the rolls that decided it."""
    detail: bool = False
    """True if another event sums it up, so that it is left out of the report and shown only to whoever asks why."""


def addressed_to(seat: int | None, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.audience is None or seat in event.audience]
