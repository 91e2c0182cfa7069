"""Messages between seats. They are no part of a game's journal."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import Base, DiscordId


class PressRow(Base):
    __tablename__ = "press"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    sender: Mapped[int]
    user_id: Mapped[int | None] = mapped_column(DiscordId)
    """Who wrote it, so that it can be erased with them. Access goes by seat."""
    recipients: Mapped[list[int]] = mapped_column(JSON)
    phase_title: Mapped[str]
    text: Mapped[str]
    sent_at: Mapped[datetime]


class CopyRow(Base):
    """A message in the inbox of one seat that it was sent to."""

    __tablename__ = "press_copies"

    press_id: Mapped[int] = mapped_column(ForeignKey("press.id", ondelete="CASCADE"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    muted: Mapped[bool] = mapped_column(default=False)
    """It came from a muted sender, and is out of sight until they are unmuted."""
    undelivered: Mapped[bool] = mapped_column(default=False, index=True)
    """Its DM failed, and the seat's player has not been told."""


class MuteRow(Base):
    """It is one player's choice about another, so it goes when either seat changes hands."""

    __tablename__ = "press_mutes"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    sender: Mapped[int] = mapped_column(primary_key=True)
