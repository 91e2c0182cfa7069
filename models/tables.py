"""The tables. Columns of bytes hold JSON documents, except the dice key."""

from datetime import datetime

from sqlalchemy import JSON, ForeignKey, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import Base, DiscordId

_IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


class ServerRow(Base):
    __tablename__ = "servers"

    id: Mapped[int] = mapped_column(DiscordId, primary_key=True, autoincrement=False)
    first_seen: Mapped[datetime]


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index("one_game_a_channel", "channel_id", unique=True, sqlite_where=text("status IN ('lobby', 'running')")),
        _IDS_NEVER_REUSED,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    status: Mapped[str]
    server_id: Mapped[int | None] = mapped_column(DiscordId, ForeignKey("servers.id"), index=True)
    channel_id: Mapped[int | None] = mapped_column(DiscordId, index=True)
    gm_id: Mapped[int | None] = mapped_column(DiscordId)
    options: Mapped[dict[str, int | str | None]] = mapped_column(JSON)
    schedule: Mapped[str]
    phase_id: Mapped[int | None]
    """The current phase. It is no foreign key, since phases already point here."""
    deadline: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    """When the clock must look at the game: its deadline, or the moment at which the last seat became ready."""
    outcome: Mapped[bytes | None]
    created_at: Mapped[datetime]
    version: Mapped[int] = mapped_column()

    # Every UPDATE names the version that was read, and fails if another writer has moved it on.
    __mapper_args__ = {"version_id_col": version, "version_id_generator": False}  # noqa: RUF012


class SeatRow(Base):
    __tablename__ = "seats"
    __table_args__ = (UniqueConstraint("game_id", "user_id"),)

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int | None] = mapped_column(DiscordId, index=True)
    player: Mapped[str]


class PhaseRow(Base):
    """One opening of a phase."""

    __tablename__ = "phases"
    __table_args__ = (UniqueConstraint("game_id", "opening"), _IDS_NEVER_REUSED)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"))
    opening: Mapped[int]
    """Counts from 1 in each game."""
    title: Mapped[str]
    state: Mapped[bytes]
    state_version: Mapped[int]
    dice_key: Mapped[bytes]
    opened_at: Mapped[datetime]
    closed_at: Mapped[datetime | None]
    events: Mapped[bytes | None]
    """What its resolution brought about."""


class DraftRow(Base):
    __tablename__ = "drafts"

    phase_id: Mapped[int] = mapped_column(ForeignKey("phases.id", ondelete="CASCADE"), primary_key=True)
    seat: Mapped[int] = mapped_column(primary_key=True)
    orders: Mapped[bytes]
    ready: Mapped[bool]
    offers_draw: Mapped[bool]
    dropped: Mapped[list[list[str]]] = mapped_column(JSON)
    """The orders that a change of the state made illegal, each with the reason."""


class JournalRow(Base):
    """Only ever appended to."""

    __tablename__ = "journal"
    __table_args__ = (_IDS_NEVER_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    phase_id: Mapped[int | None]
    at: Mapped[datetime]
    user_id: Mapped[int | None] = mapped_column(DiscordId)
    kind: Mapped[str]
    entry: Mapped[bytes]


class OutboxRow(Base):
    """A post that has not been delivered in full."""

    __tablename__ = "outbox"
    __table_args__ = (_IDS_NEVER_REUSED,)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    post: Mapped[bytes]
    nonce: Mapped[str]
    parts_sent: Mapped[int]
    created_at: Mapped[datetime]


class RequestRow(Base):
    """An interaction or message that has had its effect."""

    __tablename__ = "requests"
    __table_args__ = ({"sqlite_with_rowid": False},)

    id: Mapped[int] = mapped_column(DiscordId, primary_key=True, autoincrement=False)
    at: Mapped[datetime]
    receipt: Mapped[bytes | None]
    """Kept for an order that could not be answered in private."""


class MemoRow(Base):
    """Something that the bot remembers between runs."""

    __tablename__ = "memos"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
