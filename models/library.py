"""The tables of uploaded content. In `content`, which is JSON, a painting is replaced by its digest."""

from datetime import datetime

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from models.columns import Base, DiscordId


class PaintingRow(Base):
    """Kept once, for as long as any library or game refers to it."""

    __tablename__ = "paintings"

    digest: Mapped[str] = mapped_column(primary_key=True)
    width: Mapped[int]
    height: Mapped[int]
    picture: Mapped[bytes]
    labels: Mapped[bytes]


class LibraryRow(Base):
    """An entry of a server's library. Each change makes a new row."""

    __tablename__ = "library"
    __table_args__ = (UniqueConstraint("server_id", "key"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    server_id: Mapped[int] = mapped_column(DiscordId, ForeignKey("servers.id", ondelete="CASCADE"))
    key: Mapped[str]
    """The name, without what makes no difference to it."""
    name: Mapped[str]
    kind: Mapped[str]
    user_id: Mapped[int | None] = mapped_column(DiscordId)
    """Who added it."""
    added_at: Mapped[datetime]
    secret: Mapped[bool]
    playable: Mapped[bool]
    size: Mapped[int]
    """In bytes, as the quotas count it."""
    painting: Mapped[str | None] = mapped_column(ForeignKey("paintings.digest"), index=True)
    suffix: Mapped[str]
    content: Mapped[bytes]
    file: Mapped[bytes]
    """As it was uploaded."""


class CopyRow(Base):
    """A game's own copy of something that it is set up from."""

    __tablename__ = "copies"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    option: Mapped[str]
    name: Mapped[str]
    kind: Mapped[str]
    personal: Mapped[bool]
    """Whether it is one player's. In a lobby that is `user_id`, since seats move up; from the start it is `seat`."""
    user_id: Mapped[int | None] = mapped_column(DiscordId)
    seat: Mapped[int | None]
    approved: Mapped[bool]
    secret: Mapped[bool]
    painting: Mapped[str | None] = mapped_column(ForeignKey("paintings.digest"), index=True)
    content: Mapped[bytes]
