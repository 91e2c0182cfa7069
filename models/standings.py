"""Results, ratings and deadlines. An erased user's placings stay, with no id or name, for the others' sake."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import Base, DiscordId


class ResultRow(Base):
    """The ending of a game in a server. Games are rated in the order of these ids."""

    __tablename__ = "results"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), unique=True)
    ended_at: Mapped[datetime]
    unrated: Mapped[str | None]
    """Why, if it is."""


class PlacingRow(Base):
    """How one person did in one game."""

    __tablename__ = "placings"

    id: Mapped[int] = mapped_column(primary_key=True)
    result_id: Mapped[int] = mapped_column(ForeignKey("results.id", ondelete="CASCADE"), index=True)
    user_id: Mapped[int | None] = mapped_column(DiscordId, index=True)
    name: Mapped[str]
    place: Mapped[int]
    verdict: Mapped[str]
    """won, drew, lost or left."""
    substitute: Mapped[bool]
    mu_before: Mapped[float | None]
    """Their skill and its uncertainty, as openskill has them. All four are None if this game did not rate them."""
    sigma_before: Mapped[float | None]
    mu: Mapped[float | None]
    sigma: Mapped[float | None]


class AttendanceRow(Base):
    """One deadline that one player faced."""

    __tablename__ = "attendance"

    phase_id: Mapped[int] = mapped_column(ForeignKey("phases.id", ondelete="CASCADE"), primary_key=True)
    user_id: Mapped[int] = mapped_column(DiscordId, primary_key=True, index=True)
    missed: Mapped[bool]
