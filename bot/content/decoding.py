"""From bytes to text, for uploads, scripts and settings alike."""

import re

from bot.content.notes import note
from bot.content.problems import Problems
from bot.engine.prose import listed, quoted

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
