"""SQLite is told that its file may not grow, which it reports just as it does a full disk."""

import subprocess
import sys

from sqlalchemy import text

from tests.support.discord_server import text_of

LONG = "Rent out Querious. " + "Thanks. " * 720
# The kernel refuses the write itself, as it does on a real disk.
LIMITED = """
import asyncio, resource, sys
from bot.cli.table import open_table

def limit(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

async def main():
    async with open_table(sys.argv[1]) as table:
        await table.answer("/new empires seats=2")
        await table.answer("1: Rent out Stain")
        limit(1)
        print((await table.answer("1: Rent out Querious")).refused[0].reason)
        async with open_table(sys.argv[1]) as restarted:
            print((await restarted.warroom.snapshot(1)).sentences(1))
        limit(resource.RLIM_INFINITY)
        print((await table.answer("1: Rent out Querious")).game.sentences(1))

asyncio.run(main())
"""


async def allow(server, pages):
    for game in (None, 1):  # The limit is a connection's own, and a game's writer has another.
        async with server.bot.warroom.store.database.writing(game=game) as session:
            await session.execute(text(f"PRAGMA max_page_count = {pages}"))
            while pages == 1 and await session.scalar(text("PRAGMA freelist_count")):
                await session.execute(text("INSERT INTO memos VALUES (hex(randomblob(8)), hex(randomblob(500)))"))


async def test_an_order_is_refused_and_the_turn_waits_for_it(server, fault, caplog, monkeypatch):
    monkeypatch.setattr("models.columns._SHORT", 10**6)  # Compressed, the long order would fit into a used page.
    blue, _ = await server.start_game(deadline="24h")
    await blue.order("Rent out Stain")
    await allow(server, 1)

    assert (await blue.order(LONG)).refuses("disk is full or cannot be written to, so that was not stored")
    assert await server.draft(1) == ["Rent out Stain"]
    assert "the disk is full" in caplog.text and "Traceback" not in caplog.text
    await server.wait(hours=25)
    assert (await server.game()).phase.title == "Turn 1" and not (await server.game()).paused

    await allow(server, 10**6)
    await server.wait(hours=1)
    assert "Turn 1 has more time" in text_of(server.public()[-1])
    await blue.order(LONG)
    assert await server.draft(1) == ["Rent out Stain", "Rent out Querious"]
    await server.wait(hours=13)
    assert (await server.game()).phase.title == "Turn 2"


def test_a_write_that_the_system_refuses_loses_nothing(tmp_path, pytestconfig):
    command = [sys.executable, "-B", "-c", LIMITED, f"sqlite:///{tmp_path}/games.db"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    refusal, kept, afterwards = done.stdout.splitlines()
    assert "disk is full" in refusal and kept == "['Rent out Stain']"
    assert afterwards == "['Rent out Stain', 'Rent out Querious']"
