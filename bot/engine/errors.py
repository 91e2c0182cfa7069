"""The ways of saying no. Each message is written for the person who asked."""

from typing import Self


class Refusal(Exception):
    """Something that a user asked for cannot be done, and nothing has changed."""

    @property
    def reason(self) -> str:
        return str(self)

    def bare(self) -> Self:
        """For one that is kept. Its traceback would keep every frame with it, in a cycle that is slow to collect."""
        return self.with_traceback(None)


class Unreadable(Refusal):
    """The words are not an order that we know."""


class Ambiguous(Refusal):
    """The words have more than one legal meaning."""


class Illegal(Refusal):
    """The order is clear, and the rules forbid it."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(f"{reason} (Rule {rule})" if rule else reason)


class Impossible(Illegal):
    """No later turn could make the order legal, so a plan cannot hold it either."""


class Needless(Illegal):
    """An earlier order of the message has done what this one asks. It is passed over with a note."""
