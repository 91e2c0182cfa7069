"""TOML, as it comes out of an editor or a word processor."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from bot.content.names import Names
from bot.content.problems import Misfit, Problems
from bot.content.text import read_text
from bot.engine.materials import Upload
from bot.engine.prose import quoted, shortened

_MOST_CHARACTERS = 300_000


def read_toml(upload: Upload) -> dict[str, Any]:
    text = read_text(upload)
    if len(text) > _MOST_CHARACTERS:
        raise Problems(f"The file has more than the limit of {_MOST_CHARACTERS:,} characters.")
    if re.search(r"(?m)^(?:[^.\n=#]*\.){50}", text):  # the parser's memory grows with the square of a key's depth
        raise Problems("The file is nested too deeply.")
    errors = []
    for attempt in dict.fromkeys((text, re.sub("[“”„]", '"', text))):
        try:
            return tomllib.loads(attempt)
        except RecursionError:
            raise Problems("The file is nested too deeply.") from None
        except ValueError as error:
            errors.append(str(error))
    what, _, where = errors[-1].removesuffix(")").partition(" (at ")
    advice = " Put names in quotation marks." if what.startswith(("Invalid value", "Expected '")) else ""
    problems = Problems() if re.search(r"(?m)^\s*\[.*\]\s*$", text) else Misfit()
    problems.add(f"This is not valid TOML: {shortened(what, 120)}.{advice}", where.capitalize())
    raise problems


def fields(table: object, keys: Names[str], problems: Problems, where: str = "") -> dict[str, Any]:
    """A table's values by their proper keys. A key that is not known is a problem, for it may be a slip."""
    found: dict[str, Any] = {}
    if not isinstance(table, Mapping):
        problems.add("It must be a table of key = value lines.", where)
        return found
    for key, value in table.items():
        with problems.at(where):
            if keys(key) in found:
                raise Problems(f"{quoted(key)} is given twice.")
            found[keys(key)] = value
    return found
