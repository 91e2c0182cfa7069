"""From bytes to text, for uploads, scripts and settings alike, without what an editor or a chat has added."""

import re
import unicodedata

from bot.content.formats import TEXT, expect
from bot.content.problems import Problems, note
from bot.engine.materials import Upload
from bot.engine.prose import listed, quoted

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


_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WINDOWS = (*(f"cp{page}" for page in range(1250, 1258)), "cp874", "cp932", "cp949", "gb18030", "big5")
"""What Excel and Notepad write. Each further code page is one more for which these can be mistaken."""


def decoded(data: bytes) -> str:
    import chardet  # here, so that a command that reads no file does not load it

    encoding = chardet.detect(_telling(data), include_encodings=_UNICODE + _WINDOWS, prefer_superset=True)["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise Problems("The file is not text that I can read. Save it again as UTF-8.") from None
    if encoding and not encoding.lower().startswith("utf"):
        words = dict.fromkeys(word for word in re.split(r'[\n\r\t ,;|"]', text) if not word.isascii())
        note(
            f"The file is not UTF-8, so I took it for {encoding}, and read {listed(map(quoted, words), most=3)}. "
            "If that is wrong, save it as UTF-8 (“CSV UTF-8” in Excel)."
        )
    return text


def _telling(data: bytes) -> bytes:
    """The cells that are not ASCII, since a table's English would outvote its few names. UTF-16 cannot be cut so."""
    if b"\0" in data.rstrip(b"\0"):
        return data
    return b" ".join(cell for cell in re.split(rb"[\n\r\t,;|]", data) if not cell.isascii())
