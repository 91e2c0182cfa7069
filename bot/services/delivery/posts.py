"""What the bot announces, in plain text for any platform. Posts are stored, so new fields need defaults."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from itertools import accumulate
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.contract import Shortcut, Statblock
from bot.engine.events import Event, addressed_to
from bot.engine.headlines import GONE

NEWS_TITLE = "Since you last looked"
RULINGS = "Rulings"
"""The topic of the only events that hold people's own words."""


class Queue(StrEnum):
    """A game's posts keep their order within a queue, and no queue's trouble holds up the game's own."""

    POSTS = "posts"
    PRESS = "press"
    REPLAY = "replay"
    CARD = "card"


class Button(Struct, frozen=True, array_like=True):
    label: str
    action: str
    argument: str = ""


LOOKING_BACK = (Button("Replay", "replay"), Button("History", "turns"), Button("Export", "export"))


class Summary(Struct, frozen=True, array_like=True):
    """One side's line in a post."""

    seat: int
    side: str
    player: str
    phrases: tuple[str, ...]
    """What happened to it, worst first."""

    def __str__(self) -> str:
        return f"{self.side} ({self.player}): {self.news()}"

    def news(self, room: int | None = None) -> str:
        """Its first phrase, and as many more as fit in so many characters."""
        texts = list(accumulate(self.phrases, "{}; {}".format)) or ["no change"]
        return max((text for text in texts if room is None or len(text) <= room), key=len, default=texts[0])


class Post(Struct, frozen=True, omit_defaults=True):
    kind: Literal["turn", "end", "notice"]
    """A turn post opens a phase and an end post closes the game. Both come with the map of `phase`."""
    title: str
    lines: tuple[str, ...] = ()
    report_title: str = ""
    events: tuple[Event, ...] = ()
    statblocks: tuple[Statblock, ...] = ()
    phase: int | None = None
    has_map: bool = False
    deadline: datetime | None = None
    pings: tuple[int, ...] = ()
    """The seats whose attention it needs."""
    private_to: int | None = None
    """The only seat that may read it; None for the game's channel."""
    footer: str = ""
    users: tuple[int, ...] = ()
    """Others whose attention it needs, such as the GMs."""
    buttons: tuple[Button, ...] = ()
    paused: bool = False
    later_deadlines: tuple[datetime, ...] = ()
    finish: str = "Ready"
    shortcuts: tuple[Shortcut, ...] = ()
    takes_orders: bool = True
    """False if only computers are to move, so that nobody is offered buttons that would refuse them."""
    brief: bool = False
    """Only in a post of the first release, which then had to be a single message."""
    summaries: tuple[Summary, ...] | None = None
    """None in a notice, and in a post of the first release."""
    changes: dict[int, dict[str, str]] = {}
    """By seat, the labels of its statblock that have changed, each with its rise or fall if it is a figure."""
    keys: tuple[str, ...] = ()
    """The dice key and the commitment. Discord has them in the report, and the table prints them."""
    press: int | None = None
    """The press message that it carries."""
    bare: bool = False
    """It was written in a wave, and gets its summaries and statblocks when its turn comes to be sent."""

    def with_reason(self, reason: str) -> "Post":
        return replace(self, lines=(*self.lines, f"Reason: {reason.strip()}")) if reason.strip() else self

    def text(self) -> str:
        """All but the map, the deadline and the pings."""
        lines = [f"> {line}" for line in self.lines] if self.press else self.lines
        news = map(str, self.summaries or ())
        head, report = "\n".join([self.title, *lines, *news]), events_text(self.events)
        blocks = (
            [head, report] if self.kind == "notice" and not self.report_title else [self.report_title, report, head]
        )
        blocks += [statblock_text(block, self.changes.get(block.seat, {})) for block in self.statblocks]
        return "\n\n".join(filter(None, [*blocks, "\n".join([*self.keys, self.footer])])).strip()


def reported(events: Iterable[Event]) -> tuple[Event, ...]:
    """The details are for whoever asks why."""
    return tuple(event for event in events if not event.detail)


def public(events: Iterable[Event]) -> tuple[Event, ...]:
    return reported(addressed_to(None, events))


def by_topic(events: Iterable[Event]) -> dict[str, list[Event]]:
    topics: dict[str, list[Event]] = {}
    for event in reported(events):
        topics.setdefault(event.topic, []).append(event)
    return topics


def events_text(events: Iterable[Event]) -> str:
    return "\n\n".join(
        "\n".join([topic, *(line for event in told for line in _event_lines(event))])
        for topic, told in by_topic(events).items()
    )


def statblock_text(block: Statblock, changes: Mapping[str, str] = {}) -> str:
    """Scripts read its lines, and check that one is missing, so those that have changed are named under them."""
    changed = ", ".join(f"{label} {step}".rstrip() for label, step in changes.items() if step != GONE)
    lines = [*(f"{label}: {value}" for label, value in block.lines), *[f"(Changed: {changed})"] * bool(changed)]
    return "\n".join([block.title, *lines])


def _event_lines(event: Event) -> list[str]:
    rule = f" (Rule {event.rule})" if event.rule else ""
    return [f"{'✗' if event.failure else '-'} {event.text}{rule}", *(f"    {step}" for step in event.arithmetic)]


def private_to(seat: int, events: Sequence[Event]) -> tuple[Event, ...]:
    return reported(event for event in events if event.audience and seat in event.audience)
