"""Lengths of time as people write them: `90s`, `1d 12h`, `an hour and 30 minutes`."""

import re

DAY = 24 * 60 * 60
UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 60 * 60),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
_PART = re.compile(r"(?:([0-9]{1,9}(?:\.[0-9]{1,3})?) ?|an? )([a-z]+),? ?(?:and )?")
_MOST_CHARACTERS = 200


def seconds_in(text: str, smallest_unit: str = "s") -> float | None:
    """None unless all of the text is a length."""
    words = " ".join(text.lower().split()) if len(text) <= _MOST_CHARACTERS else ""
    parts = _PART.findall(words)
    if not parts or _PART.sub("", words) or any(UNITS.get(unit, 0) < UNITS[smallest_unit] for _, unit in parts):
        return None
    return sum(float(count or 1) * UNITS[unit] for count, unit in parts)
