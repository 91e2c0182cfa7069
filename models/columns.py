"""The base of every table, and the column types that behave alike on SQLite and PostgreSQL."""

import re
import zlib
from datetime import UTC, datetime

from sqlalchemy import (
    BigInteger,
    DateTime,
    Dialect,
    Double,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    TypeDecorator,
)
from sqlalchemy.orm import DeclarativeBase

DiscordId = BigInteger
Whole = BigInteger().with_variant(Integer, "sqlite")
"""64 bits on both. SQLite numbers rows only in a column that is called INTEGER."""
_SHORT = 200
_ID = re.compile(rb"(?<![0-9])[1-9][0-9]{16,19}(?![0-9])")
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class Words(TypeDecorator[str]):
    """PostgreSQL cannot store a NUL, and neither database half of a surrogate pair. A user can send both."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.encode(errors="replace").decode().replace("\0", "\N{REPLACEMENT CHARACTER}")


class Packed(TypeDecorator[bytes]):
    """JSON, compressed if that pays. Whatever may name a Discord user is left plain, so that erasure can search it."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return zlib.compress(value) if value and len(value) > _SHORT and not _may_name_a_user(value) else value

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> bytes | None:
        return zlib.decompress(value) if value and value.startswith(b"x") else value  # No JSON begins so.


def _may_name_a_user(value: bytes) -> bool:
    """Looking for a long run of digits first is ten times as quick as the pattern."""
    return b"<@" in value or (b"0" * 17 in value.translate(_ZEROS) and bool(_ID.search(value)))


class UtcTime(TypeDecorator[datetime]):
    """SQLite keeps no time zone, so a naive time would be stored without complaint and come back wrong."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        if value.utcoffset() is None:
            raise ValueError("A time without a zone cannot be stored")
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # A migration can alter only the constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map = {datetime: UtcTime, int: Whole, str: Words, float: Double}  # noqa: RUF012


def table_of(rows: type[Base]) -> Table:
    """A statement on it skips the ORM's bookkeeping, which costs more than a simple statement does."""
    return Base.metadata.tables[rows.__tablename__]
