"""The command tree in the simulator, and the real process against a stand-in for Discord on loopback."""

import asyncio
import json
import signal
import sys

import pytest
from aiohttp import web

LAUNCHER = """
import asyncio, sys
import discord, yarl
from bot.client import run
from bot.engine.errors import Refusal

port, token, database = sys.argv[1:]

def only_loopback(event, args):
    host = args[1][0] if event == "socket.connect" else args[0] if event == "socket.getaddrinfo" else "127.0.0.1"
    if host != "127.0.0.1":
        raise RuntimeError(f"The test tried to reach {host}")

sys.addaudithook(only_loopback)
discord.http.Route.BASE = f"http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
try:
    asyncio.run(run(token, database))
except Refusal as refusal:
    sys.exit(refusal.reason)
print("Pillow loaded:", "PIL" in sys.modules)
"""
USER = {"id": "42", "username": "warroom", "discriminator": "0", "avatar": None}
APPLICATION = {"id": "42", "name": "warroom", "description": "", "icon": None, "owner": USER, "verify_key": ""}


@pytest.fixture
async def stand_in(tmp_path):
    identified = asyncio.Future()

    async def handle(request):
        if request.path.startswith("/gateway"):
            socket = web.WebSocketResponse()
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for frame in socket:
                if frame.json()["op"] == 2:
                    identified.set_result(frame.json()["d"])
            return socket
        application = {**APPLICATION, "bot_public": True, "bot_require_code_grant": False}
        body = {"/users/@me": USER, "/oauth2/applications/@me": application}.get(request.path, [])
        status = 200 if request.headers["Authorization"] == "Bot good" else 401
        return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json"})

    runner = web.ServerRunner(web.Server(handle))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()

    async def launch(token):
        arguments = ("-c", LAUNCHER, str(runner.addresses[0][1]), token, f"sqlite:///{tmp_path}/bot.db")
        pipe = asyncio.subprocess.PIPE
        launched.append(await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=pipe, stderr=pipe))
        return launched[-1], identified

    launched = []
    yield launch
    for process in launched:
        if process.returncode is None:
            process.kill()
    await runner.cleanup()


async def test_it_prints_its_invite_link_and_ends_cleanly_on_sigterm(stand_in, tmp_path):
    process, identified = await stand_in("good")
    intents = (await asyncio.wait_for(identified, 60))["intents"]
    assert intents & (1 << 1 | 1 << 8 | 1 << 15) == 0  # The privileged ones.
    process.send_signal(signal.SIGTERM)
    out, errors = await asyncio.wait_for(process.communicate(), 60)
    assert (process.returncode, errors.decode()) == (0, "")
    assert "client_id=42&scope=bot+applications.commands&permissions=274877959168" in out.decode()
    assert "Pillow loaded: False" in out.decode()
    assert [file.name for file in tmp_path.iterdir()] == ["bot.db"]  # SQLite removes its log on a clean close.


@pytest.mark.parametrize("token", ["bad", "two\nlines"])
async def test_a_bad_token_gets_one_line(stand_in, token):
    process, _ = await stand_in(token)
    _, errors = await asyncio.wait_for(process.communicate(), 60)
    [line] = errors.decode().splitlines()
    assert "did not accept DISCORD_TOKEN" in line


def size_of(part):
    own = sum(len(str(part.get(field, ""))) for field in ("name", "description", "value"))
    return own + sum(size_of(child) for child in (*part.get("options", ()), *part.get("choices", ())))


def parts_of(command):
    return [command, *(part for option in command.get("options", ()) for part in parts_of(option))]


async def test_the_commands_fit_discords_limits_and_are_synced_only_when_changed(server):
    await server.restart()
    [commands] = server.requests("PUT", "/commands")
    names = {"game", "order", "orders", "ready", "map", "statblock", "rules", "help", "empires", "gm"}
    assert {command["name"] for command in commands} == names
    for command in commands:
        assert size_of(command) <= 8000
        for part in parts_of(command):
            assert 1 < len(part["description"]) <= 100 and not part["description"].endswith("…"), part
            assert len(part.get("options", ())) <= 25 and len(part.get("choices", ())) <= 25

    await server.bot.warroom.remember(f"commands of {server.bot.application_id}", "an older release's")
    await server.restart()
    assert len(server.requests("PUT", "/commands")) == 2
