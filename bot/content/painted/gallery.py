"""The paintings that this process has at hand. A state names its painting by digest, and finds it here."""

import threading
from collections import OrderedDict

from bot.boards.painting import Painting

MOST_BYTES = 32 * 1024 * 1024

_hung: OrderedDict[str, Painting] = OrderedDict()
_lock = threading.Lock()  # pictures are drawn in threads


def hang(painting: Painting) -> str:
    """Its digest. The paintings that were used longest ago make room."""
    digest = painting.digest
    with _lock:
        _hung[digest] = painting
        _hung.move_to_end(digest)
        while len(_hung) > 1 and sum(len(each.picture) + len(each.labels) for each in _hung.values()) > MOST_BYTES:
            _hung.popitem(last=False)
    return digest


def find(digest: str) -> Painting | None:
    with _lock:
        if digest in _hung:
            _hung.move_to_end(digest)
        return _hung.get(digest)


def clear() -> None:
    with _lock:
        _hung.clear()
