from functools import cache

import msgspec
import pytest
from sqlalchemy import func, select

from bot.cli.table import open_table
from bot.content.painted import gallery
from bot.services.library import inspection
from bot.services.library.uploads import Uploads
from models.tables import CopyRow, LibraryRow, PaintingRow
from tests.cogs.conftest import server as server

_answer = cache(inspection.answer)


@pytest.fixture(autouse=True)
def read_in_this_process(monkeypatch, request):
    """A process for each upload would take most of these tests' time. Those that use `real_reader` have one."""

    async def run(self, asked):
        return _answer(msgspec.msgpack.encode(asked))

    if "real_reader" not in request.fixturenames:
        monkeypatch.setattr(Uploads, "_run", run)
    monkeypatch.setattr("bot.services.limits.COMMANDS", 1000)
    gallery.clear()


@pytest.fixture
def real_reader():
    pass


@pytest.fixture
def stored(server):
    async def count():
        """Entries, games' copies, and paintings."""
        async with server.bot.warroom.store.database.reading() as session:
            tables = (LibraryRow, CopyRow, PaintingRow)
            return tuple([await session.scalar(select(func.count()).select_from(table)) for table in tables])

    return count


@pytest.fixture
async def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_table() as opened:
        yield opened
