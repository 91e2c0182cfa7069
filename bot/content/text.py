"""An upload's text, without what an editor or a chat has added to it."""

import re
import unicodedata

from bot.content.decoding import decoded
from bot.content.formats import TEXT, expect
from bot.content.problems import Problems
from bot.engine.materials import Upload

MOST_CHARACTERS = 1_000_000

_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def read_text(upload: Upload) -> str:
    """With `\\n` for every kind of line end, and without invisible characters."""
    expect(upload, (TEXT,), "Save it as plain text.")
    text = decoded(upload.data).rstrip("\0\x1a")
    if len(text) > MOST_CHARACTERS:
        raise Problems(f"The file has more than the limit of {MOST_CHARACTERS:,} characters.")
    text = tidied(re.sub("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text))
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # pasted from a chat's code block
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Problems(f"The file is not text: line {line} has the control character U+{ord(control[0]):04X}.")
    if not text.strip():
        raise Problems("The file is empty.")
    return text


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u00a0\u2007\u2009\u202f]", " ", _INVISIBLE.sub("", text)))
