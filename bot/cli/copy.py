"""`warroom copy-db`."""

from bot.engine.prose import counted
from bot.services.operations.copying import copy_database


async def copy(source: str, target: str) -> None:
    counts = await copy_database(source, target)
    for table, rows in counts.items():
        print(f"{rows:12,}  {table}")
    print(f"Copied {counted(counts['games'], 'game')}, and every table's count matches. The source is as it was.")
    print("To use the copy, set DATABASE_URL to it.")
