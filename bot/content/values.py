"""What a cell of a table can hold. Each of these reads a cell's text, or raises a Refusal; so does a `Names`."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from typing import TypeVar

from bot.engine.errors import Refusal
from bot.engine.numbers import whole_number
from bot.engine.prose import quoted

T = TypeVar("T")

MAGNITUDES = "thousand|million|mil|mn|m"

_YES = ("yes", "y", "true", "1", "x", "✓", "✔", "on")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_NO = ("no", "n", "false", "0", "off")


def name(longest: int = 40) -> Callable[[str], str]:
    """A name that players will have to type."""

    def read(text: str) -> str:
        text = " ".join(text.split())
        if len(text) > longest:
            raise Refusal(f"{quoted(text)} is longer than the limit of {longest} characters.")
        if not any(letter.isalnum() for letter in text):
            raise Refusal(f"The name {quoted(text)} needs a letter or a digit.")
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            raise Refusal("The name has a character that cannot be shown.")
        return text

    return read


def whole(least: int = 0, most: int = 1_000_000_000) -> Callable[[str], int]:
    def read(text: str) -> int:
        sign, digits = _signed(text)
        # A spreadsheet may write 12 as 12.0 or 12,00. With three zeros it is twelve thousand.
        number = whole_number(re.sub(r"(?<=[0-9])[.,]00?$", "", digits))
        if large := re.fullmatch(rf"(.*[0-9]) ?({MAGNITUDES})", digits.lower()):
            thousands = whole_number(f"{large[1]}k")
            number = thousands and thousands * (1 if large[2] == "thousand" else 1000)
        if number is None and re.fullmatch("[1-9][0-9]*", digits):  # too long to be worth reading
            number = most + 1
        if number is None:
            raise Refusal(f"{quoted(text)} is not a whole number.")
        _check_range(text, sign * number, least, most)
        return sign * number

    return read


def yes_no(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise Refusal(f"Write yes or no, not {quoted(text)}.")
    return text.lower() in _YES


def several(read: Callable[[str], T], spaces: bool = False) -> Callable[[str], tuple[T, ...]]:
    """A list in one cell, without repeats. With `spaces`, a space parts two entries, as it can between numbers."""

    def read_all(text: str) -> tuple[T, ...]:
        found: list[T] = []
        reasons = []
        parts = re.split(r"[,;/|\s]" if spaces else r"[,;/|\n]", text)
        if len(parts) > 2000:
            raise Refusal("The list is too long.")
        for part in filter(None, map(str.strip, parts)):
            try:
                if (value := read(part)) not in found:
                    found.append(value)
            except Refusal as refusal:
                reasons.append(refusal.reason)
                if len(reasons) == 5:
                    break
        if reasons:
            raise Refusal(" ".join(reasons))
        return tuple(found)

    return read_all


def _signed(text: str) -> tuple[int, str]:
    text = text.strip().translate(_WIDE_DIGITS)
    if re.fullmatch(r"[-+]?[0-9][.,]?[0-9]{0,15}[eE][-+]?[0-9]{1,2}", text):  # as a spreadsheet writes 1.2E+06
        text = f"{Decimal(text.replace(',', '.')).normalize():f}"
        text += "0" * bool(re.search(r"\.[0-9]{3}$", text))
    return (-1, text[1:].strip()) if text.startswith(("-", "−", "–")) else (1, text.removeprefix("+"))


def _check_range(text: str, number: float, least: float, most: float) -> None:
    if number < 0 <= least:
        raise Refusal(f"{quoted(text)} is negative. It must be from {least:,} to {most:,}.")
    if not least <= number <= most:
        raise Refusal(f"{quoted(text)} is out of range. It must be from {least:,} to {most:,}.")
