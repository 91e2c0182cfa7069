"""From bytes to text, however the file was saved."""

import codecs
import re
import unicodedata

from bot.engine.content.formats import TEXT, expect
from bot.engine.content.materials import Upload
from bot.engine.content.problems import Problems

MOST_CHARACTERS = 1_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")


def read_text(upload: Upload) -> str:
    """With `\\n` for every kind of line end, and without invisible characters."""
    expect(upload, (TEXT,), "Save it as plain text.")
    text = _decoded(upload.data).rstrip("\0\x1a")
    if len(text) > MOST_CHARACTERS:
        raise Problems(f"The file has more than the limit of {MOST_CHARACTERS:,} characters.")
    text = tidied(re.sub("\r*\n|[\r\x0b\x0c\x85\u2028\u2029]", "\n", text))
    text = re.sub(r"(?m)^```\w*[ \t]*$", "", text)  # pasted from a chat's code block
    if _CONTROL.search(text):
        raise Problems(_NOT_TEXT)
    if not text.strip():
        raise Problems("The file is empty.")
    return text


def tidied(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u00a0\u2007\u2009\u202f]", " ", _INVISIBLE.sub("", text)))


def _decoded(data: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings:
        even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
        wide = max(even, odd) * 8 > len(data[:2000]) and abs(even - odd) > min(even, odd)
        encodings = ["utf-16-le" if odd > even else "utf-16-be"] if wide else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Problems(_NOT_TEXT)


_NOT_TEXT = "The file is not text that I can read. Save it again as UTF-8."
