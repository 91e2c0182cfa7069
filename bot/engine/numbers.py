"""Counts as people write them: 10000, 10,000, 10.000, 10 000 or 10k."""

import re

LARGE = r"[0-9]+(?:[.,][0-9]+)?k|[1-9][0-9]{0,2}(?: [0-9]{3})+"
"""The forms that span more than digits and their separators."""
_LONGEST = 15


def whole_number(text: str) -> int | None:
    """None for a fraction, a sign, or anything that could be read in two ways."""
    text = text.strip().lower()
    if len(text) > _LONGEST:
        return None
    if re.fullmatch(r"[0-9]+|[1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(?:\1[0-9]{3})*", text):
        return int(re.sub(r"\D", "", text))
    # With three digits after the mark, 1,500k could be 1,500 or 1,500,000.
    if short := re.fullmatch(r"([0-9]+)(?:[.,]([0-9]{1,2}))? ?k", text):
        return int(short[1]) * 1000 + int((short[2] or "").ljust(3, "0"))
    return None
