"""What can be wrong with a database."""

from sqlalchemy.exc import SQLAlchemyError


class UnusableDatabase(Exception):
    """The message says why, for whoever runs the bot."""


class DatabaseInUse(UnusableDatabase):
    """A bot is running on it, and what was asked needs it to stop."""


class DatabaseAway(SQLAlchemyError):
    """It cannot be reached for now, as during a restart."""

    def __init__(self, cause: str, *, maybe_stored: bool = False) -> None:
        super().__init__(cause)
        self.maybe_stored = maybe_stored
        """Whether the task that met this had already asked for a commit."""
