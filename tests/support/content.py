"""Files that users might make, one of each kind."""

from functools import cache
from pathlib import Path

import assets
from bot.engine.materials import Upload
from tests.support.paintings import Style, paint

MUSKETS = Upload("muskets.txt", b"Musketeers: 9,000\n40 cannon")


def example(kind, name=None):
    text = (Path(__file__).parent / f"uploads/{kind}.txt").read_text(encoding="utf-8")
    return Upload(name or f"my {kind}.txt", text.encode())


@cache
def painting(seed=1):
    return Upload("World.png", paint(Style(line=2), seed, areas=12, size=(480, 360)).upload.data)


def mined_island():
    """The shipped island, with one mine, at F3, and no other item."""
    text = assets.read_bytes("minewars/twin-lakes.txt").decode()
    rows = [line.split() for line in text.splitlines() if line.startswith("~")]
    rows[2][5] = "*"
    return Upload("trap.txt", "\n".join([text, "items:", *map(" ".join, rows)]).encode())


async def files_of(message):
    return {file.filename: await file.read() for file in message.attachments}
