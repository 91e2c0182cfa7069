"""The journal entries that a replay needs, with the fields that it reads. What fog hides has a default."""

from typing import Any

from msgspec import Struct

from bot.engine.dice import Roll
from bot.engine.options import Value
from bot.services.store.journal import Entry


class Start(Struct):
    game: str
    options: dict[str, Value]
    players: list[str]
    commitment: str
    state_version: int
    rules_version: int
    imported: str | None = None
    """The running hash of the export that the game continues."""
    content: list[str] = []
    """The digests of what the export carries."""
    key: str | None = None
    rolls: list[Roll] = []
    state: Any = None


class Opening(Struct):
    opening: int
    title: str
    commitment: str
    state: Any = None
    state_version: int = 0


class Draft(Struct):
    """An `orders` or a `recheck` entry."""

    seat: int
    draft: list[Any]


class Edit(Struct):
    rules_version: int
    edits: list[str] = []
    state: Any = None
    state_version: int = 0


class Withdrawal(Struct):
    seat: int
    events: list[Entry]
    rules_version: int
    before: Any = None
    state_version: int = 0


class Reinstatement(Struct):
    seat: int
    events: list[Entry]
    rules_version: int
    earlier: Any = None
    state_version: int = 0


class Result(Struct):
    events: list[Entry]
    rules_version: int
    orders: dict[int, list[Any]] = {}
    sentences: dict[int, list[str]] = {}
    """The same orders, for people to read."""
    key: str | None = None
    scripted: list[int] = []
    rolls: list[Roll] = []


class Move(Struct):
    seat: int
    orders: list[Any]
    sentences: list[str]
    events: list[Entry]
    rules_version: int


class News(Struct):
    events: list[Entry]


class Undo(Struct):
    to: int
    key: str | None = None


class Restore(Struct):
    commitment: str
    key: str | None = None


class End(Struct):
    outcome: Entry
    key: str | None = None
    rules_version: int = 0


class Draw(Struct):
    seat: int
    offer: bool


class Seat(Struct):
    what: str
    seat: int


class Override(Struct):
    what: str
    seat: int | None = None
    winners: tuple[int, ...] = ()
