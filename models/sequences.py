"""The counters that number rows. An id is never given twice, even after its row has gone, since buttons carry ids."""

from sqlalchemy import Table, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

_SEQUENCE = "CAST(pg_get_serial_sequence(:table, :column) AS regclass)"


async def last_id(connection: AsyncConnection, table: Table) -> int:
    """The highest that the table has ever had; 0 if it has had none, or does not number its rows."""
    if (column := table.autoincrement_column) is None:
        return 0
    if connection.dialect.name == "postgresql":
        query = text(f"SELECT pg_sequence_last_value({_SEQUENCE})").bindparams(column=column.name)
    else:
        query = text("SELECT seq FROM sqlite_sequence WHERE name = :table")
    given = await connection.scalar(query, {"table": table.name})
    return max(given or 0, await connection.scalar(select(func.max(column))) or 0)


async def go_on_from(connection: AsyncConnection, table: Table, last: int) -> None:
    """Never back: a restored database keeps clear of the ids that it gave after the backup was made."""
    if (column := table.autoincrement_column) is None or not (last := max(last, await last_id(connection, table))):
        return
    values = {"table": table.name, "column": column.name, "last": last}
    if connection.dialect.name == "postgresql":
        await connection.execute(text(f"SELECT setval({_SEQUENCE}, :last)"), values)
    else:
        await connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :table"), values)
        await connection.execute(text("INSERT INTO sqlite_sequence VALUES (:table, :last)"), values)
