"""A drawn picture, for those who only pass it on and need no Pillow."""

from typing import NamedTuple


class Picture(NamedTuple):
    png: bytes
    alt: str
