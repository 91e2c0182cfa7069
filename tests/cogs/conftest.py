import logging
import shutil

import pytest

from tests.support.discord_server import simulated_server


@pytest.fixture
async def server(tmp_path, caplog, request, empty_file):
    shutil.copy(empty_file, tmp_path / "bot.db")
    async with simulated_server(f"sqlite:///{tmp_path}/bot.db") as running:
        yield running
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == ("fault" in request.fixturenames), [record.getMessage() for record in errors]


@pytest.fixture
def fault(monkeypatch):
    """Makes one method of the game raise, as a bug would. Only a test that uses this may log an error."""
    from bot.games.registry import GAMES

    def break_method(name):
        monkeypatch.setattr(type(GAMES["empires"]), name, lambda *_: 1 / 0)

    return break_method
