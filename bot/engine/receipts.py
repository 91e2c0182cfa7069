"""The answer to a message of orders."""

from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

OrderT = TypeVar("OrderT")


class Refused(NamedTuple):
    text: str
    reason: str


@dataclass
class Receipt(Generic[OrderT]):
    draft: list[OrderT]
    """The whole draft after the message."""
    accepted: list[OrderT] = field(default_factory=list)
    cancelled: list[OrderT] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ready: bool | None = None
    """True to finish the turn, False to take Ready back, None to leave it as it is."""
