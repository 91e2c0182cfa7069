"""A game's options: typed, documented and range-checked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted

Value = int | str | None
Options = Mapping[str, Value]


@dataclass(frozen=True)
class Number:
    name: str
    about: str
    least: int
    most: int
    default: int | None = None

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.least} to {self.most:,}"

    def read(self, text: str) -> int | None:
        if re.fullmatch(r"[0-9]{1,19}", text) and self.least <= int(text) <= self.most:
            return int(text)
        return None


@dataclass(frozen=True)
class OneOf:
    name: str
    about: str
    values: tuple[str, ...]
    """The first is the default."""

    @property
    def default(self) -> str:
        return self.values[0]

    @property
    def allowed(self) -> str:
        return listed(self.values, "or")

    def read(self, text: str) -> str | None:
        return text.lower() if text.lower() in self.values else None


Option = Number | OneOf

SEED = Number("seed", "Practice dice: the same seed gives the same rolls", 0, 10**18)
TRUSTED_GM = OneOf("trusted_gm", "Whether a GM who also plays may look at secrets", ("off", "on"))


def seats_option(least: int, most: int) -> Number:
    return Number("seats", "How many can play", least, most, default=most)


def read_options(known: Sequence[Option], text: str) -> dict[str, Value]:
    """Reads `seats=4 orders=open`, and fills in the defaults."""
    by_name = {option.name: option for option in known}
    given: dict[str, Value] = {}
    for pair in re.sub(r"\s*[=:]\s*", "=", re.sub(r",(?![0-9])|;", " ", text)).split():
        name, equals, typed = pair.partition("=")
        option = by_name.get(name.lower())
        if option is None:
            raise Refusal(f"There is no option {quoted(name)}. The options are {listed(by_name)}, written name=value.")
        if not equals or not typed:
            raise Refusal(f"Write {option.name}=…, with {option.allowed}.")
        value = option.read(typed)
        if value is None:
            raise Refusal(f"The option {option.name} must be {option.allowed}, not {quoted(typed)}.")
        if given.setdefault(option.name, value) != value:
            raise Refusal(f"The option {option.name} is given twice, as {given[option.name]} and as {value}.")
    return {option.name: given.get(option.name, option.default) for option in known}
