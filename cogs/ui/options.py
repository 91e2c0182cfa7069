"""Autocomplete for a game's options."""

from collections.abc import Sequence

from bot.engine.contract import AnyGame
from bot.engine.options import Content, Number, OneOf, Option
from bot.services.library.entries import Entry
from cogs.ui.controls import PAGE

_LENGTHS = ("15s", "1m", "2m", "10m", "1h", "12h")


def completions(rules: AnyGame, typed: str, library: Sequence[Entry] = ()) -> list[str]:
    """The text, with each way to finish its last word: the options not yet given, and then the values of one."""
    finished, _, last = typed.rpartition(" ")
    given, last = {pair.partition("=")[0].lower() for pair in finished.split()}, last.lower()
    options = [option for option in rules.options if option.name not in given]
    names = [f"{option.name}=" for option in options if option.name.startswith(last)]
    pairs = [
        pair
        for option in options
        for value in (_values(option, library) if "=" in last or isinstance(option, OneOf | Content) else [""])
        if (pair := f"{option.name}={value}").startswith(last)
    ]
    return [f"{finished} {pair}".strip() for pair in (pairs if len(pairs) < PAGE or not names else names)]


def _values(option: Option, library: Sequence[Entry]) -> list[str]:
    if isinstance(option, OneOf):
        return list(option.values)
    if isinstance(option, Content):
        return [*(entry.name for entry in library if entry.material is option.material), *option.material.shipped]
    if isinstance(option, Number):
        few = range(option.least, option.most + 1) if option.most - option.least < PAGE - 1 else ()
        return [str(value) for value in dict.fromkeys((option.default, *few)) if value is not None]
    return list(_LENGTHS)
