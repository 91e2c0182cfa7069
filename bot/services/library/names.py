"""What uploads are called. A name is typed in options and shown in posts, so it is one plain word."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from bot.content.names import folded
from bot.engine.errors import Refusal
from bot.engine.prose import listed, quoted

LONGEST = 32
_SUFFIX = re.compile(r"\.[A-Za-z0-9]{1,5}$")
# A browser adds " (1)" to a second download, and Discord turns that into "_1".
_SHEET = re.compile(r"(.+)[-_ ]corrections[-_ ()0-9]*", re.IGNORECASE)


def plain(text: str) -> str:
    """“My Europe!” is my-europe."""
    letters = unicodedata.normalize("NFKC", text).lower()
    return "-".join("".join(each if unicodedata.category(each)[0] in "LMN" else " " for each in letters).split())


def checked(text: str) -> str:
    name = plain(text)
    if not any(letter.isalnum() for letter in name):
        raise Refusal(f"The name {quoted(text)} needs a letter or a digit.")
    if len(name) > LONGEST:
        raise Refusal(f"The name {quoted(name)} is longer than the limit of {LONGEST} characters. Give a shorter one.")
    return name


def split(file_name: str) -> tuple[str, str]:
    """Its stem, and a suffix that is safe to write again."""
    found = _SUFFIX.search(file_name)
    return (file_name[: found.start()], found[0].lower()) if found else (file_name, "")


def of_file(file_name: str) -> str:
    """For a file that joins a game without a library. It is never a shipped name, since those have no dot."""
    stem, suffix = split(file_name)
    return f"{plain(stem)[:LONGEST].rstrip('-') or 'own'}{suffix or '.txt'}"


def is_ours(name: str) -> bool:
    """Whether `checked` or `of_file` could have made it."""
    return 0 < len(name) <= LONGEST + 6 and name in (plain(name), of_file(name))


def sheet_for(name: str) -> str:
    return f"{name}-corrections.csv"


def corrected_by(file_name: str) -> str | None:
    """The entry whose correction sheet has this name."""
    found = _SHEET.fullmatch(split(file_name)[0])
    return found[1] if found else None


def hint(typed: str, names: Iterable[str]) -> str:
    """What to say after a miss: the nearest name, or else a few."""
    known = {folded(name): name for name in names}
    scorer = fuzz.WRatio if len(typed) > 2 else fuzz.ratio
    if near := process.extractOne(folded(typed)[:80], list(known), scorer=scorer, score_cutoff=60):
        return f"The nearest is {known[near[0]]}."
    return f"There is {listed(known.values(), most=8)}." if known else ""
