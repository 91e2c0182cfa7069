"""How long a phase stays open. A schedule is stored as its `str`, which reads back as itself."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.engine.errors import Refusal
from bot.engine.prose import counted, quoted

_MINUTES = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 1),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60),
    **dict.fromkeys(("d", "day", "days"), 24 * 60),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 24 * 60),
}
_PART = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,3})?) ?([a-z]+),? ?(?:and )?")
_LONGEST_DAYS = 60


@dataclass(frozen=True)
class Schedule:
    minutes: int | None
    """None if phases have no deadline."""

    def deadline_after(self, opening: datetime) -> datetime | None:
        return None if self.minutes is None else opening + timedelta(minutes=self.minutes)

    def __str__(self) -> str:
        if self.minutes is None:
            return "manual"
        hours, minutes = divmod(self.minutes, 60)
        days, hours = divmod(hours, 24) if hours > 48 else (0, hours)
        parts = ((days, "day"), (hours, "hour"), (minutes, "minute"))
        return " ".join(counted(count, unit) for count, unit in parts if count)


DEFAULT = Schedule(24 * 60)


def read_schedule(text: str) -> Schedule:
    words = " ".join(text.lower().split())
    if words == "manual":
        return Schedule(None)
    parts = _PART.findall(words)
    if not parts or _PART.sub("", words) or any(unit not in _MINUTES for _, unit in parts):
        raise Refusal(f"I can't read {quoted(text)} as a length of time. Try 48h, 90 minutes, 2d, 1d 12h or manual.")
    minutes = sum(float(count) * _MINUTES[unit] for count, unit in parts)
    if not 1 <= minutes <= _LONGEST_DAYS * _MINUTES["day"]:
        raise Refusal(f"A turn can last from 1 minute to {_LONGEST_DAYS} days. For no deadline, say manual.")
    return Schedule(round(minutes))
