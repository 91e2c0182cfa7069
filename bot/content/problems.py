"""What a file's maker must hear: all that is wrong with it, in one go, and notes of what was left out or guessed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bot.boards.names import cell_name
from bot.engine.errors import Refusal

MOST_SHOWN = 25
_MOST_KEPT = 500


class Problems(Refusal):
    def __init__(self, *found: str) -> None:
        super().__init__()
        self.found = list(found)
        self.count = len(found)
        self.preface = ""
        self.fit = 0
        """For a table, the columns that its reader knew, less those that it missed."""

    def add(self, what: str, where: str = "") -> None:
        """`what` is a sentence, and `where` goes before it: "Row 3", "Khanid"."""
        line = f"{where}: {what}" if where else what
        if line not in self.found:
            self.count += 1
            if len(self.found) < _MOST_KEPT:
                self.found.append(line)

    def at_cell(self, column: int, row: int, what: str) -> None:
        """Both count from 0."""
        self.add(what, f"Cell {cell_name(column, row)}")

    @contextmanager
    def at(self, where: str = "") -> Iterator[None]:
        """Notes a Refusal that is raised inside it, and goes on."""
        try:
            yield
        except Refusal as refusal:
            if refusal is not self:
                for line in refusal.found if isinstance(refusal, Problems) else [refusal.reason]:
                    self.add(line, where)

    def check(self) -> None:
        if self.count:
            raise self

    def __str__(self) -> str:
        if self.count == 1:
            return self.preface + self.found[0]
        lines = [f"{self.preface}{self.count} problems:", *(f"- {line}" for line in self.found[:MOST_SHOWN])]
        if self.count > MOST_SHOWN:
            lines.append(f"…and {self.count - MOST_SHOWN} more.")
        return "\n".join(lines)


class Misfit(Problems):
    """The file is not a faulty one of this kind, but of some other kind altogether."""


_TAKEN: ContextVar[list[str]] = ContextVar("notes")


@contextmanager
def taking_notes() -> Iterator[list[str]]:
    token = _TAKEN.set(notes := list[str]())
    try:
        yield notes
    finally:
        _TAKEN.reset(token)


def note(sentence: str) -> None:
    if sentence not in (notes := _TAKEN.get([])):
        notes.append(sentence)
