import json
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from bot.cli.table import open_table
from bot.games import registry
from bot.services.caller import GM
from bot.services.warroom import Warroom
from tests.support.exports import FoggyEmpires
from tests.support.seated import ANN, BEN, CAT, HOST


class Clock:
    def __init__(self):
        self.now = datetime(2030, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def open_warroom(database_url, clock):
    """Opens the same database each time, as a restart or a second process would."""
    opened = []

    async def open_():
        opened.append(await Warroom.open(database_url, clock))
        return opened[-1]

    yield open_
    for warroom in opened:
        await warroom.close()


@pytest.fixture
async def warroom(open_warroom):
    return await open_warroom()


@pytest.fixture
async def game(warroom):
    """The id of a game of The Empire, The Coalition and The Alliance, with an empty outbox."""
    started = await warroom.lobby.start_at_once("empires", "seats=3 seed=7", "24h")
    await warroom.outbox.drain(started.id)
    return started.id


@pytest.fixture
def journal(rows):
    query = "SELECT entry FROM journal WHERE kind = '{}' ORDER BY id"
    return lambda kind: [json.loads(entry) for [entry] in rows(query.format(kind))]


@pytest.fixture
def seated(warroom):
    """Starts a game of Ann, Ben and Cat in a channel of its own, and returns its id with the outbox empty."""
    channels = count(10)

    async def start(seats=3, options="", gm=HOST, schedule="24h"):
        game = await warroom.lobby.open(gm, gm.server, next(channels), "empires", options, schedule)
        for player in (ANN, BEN, CAT)[:seats]:
            await warroom.lobby.join(game.id, player)
        await warroom.lobby.start(game.id, gm)
        await warroom.outbox.drain(game.id)
        return game.id

    return start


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
        archive, game = table.warroom.exports, table.game.id
        return json.loads(await (archive.complete_export(game, GM) if complete else archive.public_export(game)))

    return as_json
