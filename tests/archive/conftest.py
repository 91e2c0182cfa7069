import json

import pytest

from bot.cli.table import open_table
from bot.games import registry
from bot.services.caller import GM
from tests.support.exports import FoggyEmpires


@pytest.fixture
async def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with open_table(f"sqlite:///{tmp_path}/games.db") as opened:
        yield opened


@pytest.fixture
def fog(monkeypatch):
    monkeypatch.setitem(registry.GAMES, "empires", FoggyEmpires())


@pytest.fixture
def export(table):
    async def as_json(complete=False):
        archive, game = table.warroom.archive, table.game.id
        return json.loads(await (archive.complete_export(game, GM) if complete else archive.public_export(game)))

    return as_json
