import asyncio
import json
import time
from types import SimpleNamespace

import pytest

from bot import health as checks
from bot import settings
from bot.cli.health import ask_health
from bot.engine.errors import Refusal
from bot.health import Health, serving
from bot.services.operations.backups.daily import DailyBackups
from bot.settings import read_settings
from tests.support.ports import free_port, held_port


def health_of(url, bot=None):
    health = Health(url, DailyBackups(url, None, 0))
    health.bot = bot
    return health


async def asked(health):
    response = await health.answer(None)
    body = json.loads(response.body)
    assert (response.status, body["status"] == "failing") == ((503, True) if body["failing"] else (200, False))
    return body


@pytest.fixture
def standby(tmp_path):
    return health_of(f"sqlite:///{tmp_path}/bot.db")


@pytest.fixture
def health(server, standby):
    standby.bot = server.bot
    return standby


async def test_a_gateway_that_stays_away_is_named(server, health):
    assert await asked(health) == {"status": "ok", "failing": [], "gateway": "ok", "database": "ok", "clock": "ok"}
    server.bot.dispatch("disconnect")
    await server.wait(seconds=1)
    assert (body := await asked(health))["status"] == "ok" and "reconnecting" in body["gateway"]
    server.bot.offline_since -= checks.RECONNECT_SECONDS
    server.bot.dispatch("disconnect")  # Each failed try sends another.
    await server.wait(seconds=1)
    assert (await asked(health))["failing"] == ["gateway"]
    server.bot.dispatch("resumed")
    await server.wait(seconds=1)
    assert (await asked(health))["gateway"] == "ok"


async def test_a_stuck_writer_is_named_and_waited_for_only_once(server, health, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(checks, "DATABASE_SECONDS", 0.01)
        async with server.bot.warroom.store.database.writing():
            before = len(asyncio.all_tasks())
            assert [(await asked(health))["failing"] for _ in range(3)] == [["database"]] * 3
            assert len(asyncio.all_tasks()) == before + 1
    assert (await asked(health))["failing"] == []


async def test_a_nearly_full_disk_is_named(health, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=4096))
    assert (body := await asked(health))["failing"] == ["database"] and "disk is full" in body["database"]


async def test_a_clock_that_has_stopped_is_named(server, health):
    server.bot.ticked_at = time.perf_counter() - checks.TICK_SECONDS
    await server.wait(seconds=1)
    assert (await asked(health))["failing"] == []
    server.bot.get_cog("Clock").tick.cancel()
    server.bot.ticked_at = time.perf_counter() - checks.TICK_SECONDS
    await server.wait(seconds=1)
    assert (await asked(health))["failing"] == ["clock"]


async def test_the_command_asks_over_http(standby, monkeypatch, capsys):
    monkeypatch.delenv("HEALTH_HOST", raising=False)
    monkeypatch.setenv("HEALTH_PORT", port := str(free_port()))
    async with serving(standby, read_settings({"HEALTH_PORT": port})):
        assert await asyncio.to_thread(ask_health) == 0
        assert json.loads(capsys.readouterr().out)["status"] == "standby"
        standby.bot = SimpleNamespace(ticked_at=None)
        assert await asyncio.to_thread(ask_health) == 1
        assert json.loads(capsys.readouterr().out)["gateway"] == "not logged in yet"
    assert await asyncio.to_thread(ask_health) == 1
    assert f"No answer on 127.0.0.1, port {port}" in capsys.readouterr().out


@pytest.mark.postgres
async def test_a_standby_is_healthy_only_while_it_could_take_over(database_url):
    assert (await asked(health_of(database_url)))["status"] == "standby"
    gone = await asked(health_of(f"postgresql://warroom:secret@127.0.0.1:{free_port()}/warroom"))
    assert (gone["failing"], gone["database"]) == (["database"], "out of reach")


async def test_a_port_in_use_stops_only_a_bot_that_asked_for_it(standby, monkeypatch, caplog):
    with held_port() as held:
        monkeypatch.setattr(settings, "HEALTH_PORT", port := held.getsockname()[1])
        async with serving(standby, read_settings({})):
            assert "The bot runs without it" in caplog.text
        with pytest.raises(Refusal, match=f"port {port}: Address already in use"):
            async with serving(standby, read_settings({"HEALTH_PORT": str(port)})):
                pass


def test_the_settings():
    usual = read_settings({"HEALTH_PORT": " ", "BACKUP_DIR": ""})
    assert (usual.health_address, usual.backup_keep, usual.backup_folder) == (("127.0.0.1", 8080), 7, None)
    off = read_settings({"HEALTH_PORT": "OFF", "BACKUP_KEEP": "0", "BACKUP_DIR": "off"})
    assert (off.health_address, off.backup_keep, off.backup_folder.name) == (None, 0, "off")
    assert read_settings({"HEALTH_HOST": "[::]"}).health_address == ("::", 8080)
    for name, value in (("HEALTH_PORT", "70000"), ("HEALTH_PORT", "http"), ("BACKUP_KEEP", "-1"), ("BACKUP_KEEP", "²")):
        with pytest.raises(Refusal, match=f"{name} is .* a whole number"):
            read_settings({name: value})
