"""A stand-in for Discord on loopback, for what the simulator lacks: a real process, nonces, retries and crashes."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress

import discord
from aiohttp import web

from tests.support.stand_in_launcher import HOST, fast_clock
from tests.support.stand_in_payloads import (
    APPLICATION,
    BOT,
    DMS,
    channel_of,
    command,
    direct_message,
    filled_form,
    is_post,
    message_of,
    press,
    server_on,
    user_of,
)

TOKEN = "good"
"""A process may add a dot and its name, to be told apart."""
FAULTS = ("429", "ban", "502", "503", "drop", "stored 502", "stored 503", "stored drop")
"""What can become of a post. With `stored`, the message is in the channel although the bot is not told so."""
_SUGGESTING_SECONDS = 15
_EPHEMERAL = 1 << 6


def _json(body, status=200, **headers):
    """discord.py wants this content type exactly, with no charset."""
    return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json", **headers})


async def _payload(request):
    if request.content_type == "application/json":
        return await request.json()
    return json.loads((await request.post())["payload_json"])


class StandIn:
    def __init__(self, speed, nonce_seconds, shards=1):
        self.epoch, self.speed = time.time(), speed
        self.now = fast_clock(self.epoch, speed)
        self.channels = defaultdict(list)
        self.logged_in = asyncio.Event()
        self.connected = asyncio.Event()
        """Set while any shard is connected."""
        self.shards = [asyncio.Event() for _ in range(shards)]
        """Each has one server, and is set while it is connected."""
        self.holders = {}
        """The name of the process that is connected to each shard."""
        self.overlaps = 0
        """How often a process connected to a shard that another was still connected to."""
        self.logins, self.syncs, self.sessions = [], 0, 0
        self.commands = []
        self.posters = defaultdict(set)
        """The names of the processes that have posted in each channel."""
        self.latest = {}
        """The id of each user's latest interaction or DM, whether or not it was answered."""
        self.intents = None
        self.faults = Counter()
        self.deferred = 0
        self.unanswered = 0
        """How many messages are stored without the bot having been told yet."""
        self.next_fault = lambda: None
        self.delay = lambda: asyncio.sleep(0)
        """Awaited between storing a message and answering."""
        self._nonce_seconds = nonce_seconds
        self._nonces = {}
        self._answers = {}
        self._new_games = {}
        """By token, the channel of each /game new. Its lobby's card is the one answer that is kept in a channel."""
        self._sockets = {}
        self._last_id = self._sequence = 0

    def routes(self):
        return [
            web.get("/users/@me", self._log_in),
            web.post("/users/@me/channels", self._open_dm),
            web.get("/guilds/{server}", self._server),
            web.get("/channels/{channel}", self._channel),
            web.get("/oauth2/applications/@me", self._application),
            web.put("/applications/{app}/commands", self._sync),
            web.get("/applications/{app}/commands", self._commands),
            web.get("/gateway", self._gateway),
            web.get("/gateway/", self._gateway),
            web.post("/channels/{channel}/messages", self._post),
            web.patch("/channels/{channel}/messages/{message}", self._edit),
            web.get("/channels/{channel}/messages", self._history),
            web.post("/interactions/{id}/{token}/callback", self._callback),
            web.patch("/webhooks/{app}/{token}/messages/@original", self._follow_up),
            web.post("/webhooks/{app}/{token}", self._follow_up),
            web.delete("/webhooks/{app}/{token}/messages/@original", self._delete_answer),
        ]

    async def hang_up(self, shard):
        """Ends the session, so that the bot has to log that shard in afresh."""
        await self._sockets[shard].send_json({"op": 9, "d": False})

    def forget_nonces(self, shard=None):
        """As after an outage of more than a few minutes, of that shard or of all."""
        for nonce, (message, _) in list(self._nonces.items()):
            if shard in (None, self.shard_of(int(message["channel_id"]))):
                del self._nonces[nonce]

    def say(self, channel, user, payload):
        self.channels[channel].append(message_of(self._new_id(), channel, user_of(user), payload))

    def posts(self, channel):
        return [message for message in self.channels[channel] if message["author"] == BOT]

    async def slash(self, user, channel, name, *, typing=False, **options):
        """The bot's answer, or None if it died first. With `typing`, the answer is its suggestions."""
        await self.shards[shard := self.shard_of(channel)].wait()
        interaction = command(self._new_id(), user, channel, name, options, typing, shard)
        if name == "game new":
            self._new_games[interaction["token"]] = channel
        with suppress(TimeoutError):
            async with asyncio.timeout(_SUGGESTING_SECONDS if typing else None):
                return await self._ask(shard, interaction["token"], "INTERACTION_CREATE", interaction)

    async def press(self, user, channel, custom_id, **fields):
        """A button, or with `fields` a form. The answer is as that of `slash`, and may be a form."""
        await self.shards[shard := self.shard_of(channel)].wait()
        which = self._new_id(), user, channel, custom_id
        interaction = filled_form(*which, fields, shard) if fields else press(*which, shard)
        return await self._ask(shard, interaction["token"], "INTERACTION_CREATE", interaction)

    async def dm(self, user, text):
        """The bot's answer, or None if it died first."""
        await self.shards[0].wait()
        return await self._ask(0, DMS + user, "MESSAGE_CREATE", direct_message(self._new_id(), user, text))

    def shard_of(self, channel):
        """Channels go to the servers in turn, a hundred thousand at a time."""
        return channel // 100_000 % len(self.shards)

    async def _ask(self, shard, key, event, data):
        answer = asyncio.get_running_loop().create_future()
        self._answers[key] = shard, answer
        self.latest[int((data.get("author") or data["member"]["user"])["id"])] = int(data["id"])
        try:
            await self._dispatch(shard, event, data)
            return await answer and {**answer.result(), "interaction": int(data["id"])}
        except ConnectionError:
            return None
        finally:
            del self._answers[key]

    def _new_id(self):
        self._last_id = max(self._last_id + 1, discord.utils.time_snowflake(self.now()))
        return self._last_id

    async def _log_in(self, request):
        self.logged_in.set()
        token, _, name = request.headers["Authorization"].partition(".")
        self.logins.append(name)
        return _json(BOT, 200 if token == f"Bot {TOKEN}" else 401)

    async def _server(self, request):
        return _json(server_on(int(request.match_info["server"]) >> 22))

    async def _channel(self, request):
        channel = int(request.match_info["channel"])
        return _json({**channel_of(channel), "guild_id": server_on(self.shard_of(channel))["id"]})

    async def _open_dm(self, request):
        user = int((await request.json())["recipient_id"])
        return _json({"id": str(DMS + user), "type": 1, "recipients": [user_of(user)]})

    async def _application(self, _):
        return _json(APPLICATION)

    async def _sync(self, request):
        self.syncs += 1
        own = {"application_id": request.match_info["app"], "description": ""}
        self.commands = [{"id": str(number), **own, **it} for number, it in enumerate(await request.json(), 1)]
        return _json([])

    async def _commands(self, _):
        return _json(self.commands)

    async def _edit(self, request):
        """Only a lobby's card is edited, and no check reads it."""
        return _json(self._store(0, await _payload(request)))

    async def _delete_answer(self, _):
        return web.Response(status=204)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
            async for frame in socket:
                match frame.json() if frame.type is web.WSMsgType.TEXT else None:
                    case {"op": 1}:
                        await socket.send_json({"op": 11})
                    case {"op": 2, "d": identity}:
                        await self._welcome(socket, identity, f"ws://{request.host}/gateway")
        for shard in [shard for shard, held in self._sockets.items() if held is socket]:
            self.shards[shard].clear()
            del self.holders[shard]
            if not self.holders:
                self.connected.clear()
            for key in [key for key, (asked, _) in self._answers.items() if asked == shard]:
                self._answer(key, None)
        return socket

    async def _welcome(self, socket, identity, url):
        shard, count = identity.get("shard", (0, 1))
        assert count == len(self.shards)
        self.sessions += 1
        self.overlaps += shard in self.holders
        self._sockets[shard], self.intents = socket, identity["intents"]
        self.holders[shard], server = identity["token"].partition(".")[2], server_on(shard)
        session = {"session_id": "session", "resume_gateway_url": url, "application": {"id": BOT["id"], "flags": 0}}
        servers = {"guilds": [{"id": server["id"], "unavailable": True}], "shard": [shard, count]}
        await self._dispatch(shard, "READY", {**session, **servers, "user": BOT})
        await self._dispatch(shard, "GUILD_CREATE", server)
        self.shards[shard].set()
        self.connected.set()

    async def _dispatch(self, shard, event, data):
        self._sequence += 1
        await self._sockets[shard].send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    async def _post(self, request):
        payload, channel = await _payload(request), int(request.match_info["channel"])
        self.posters[channel].add(request.headers["Authorization"].partition(".")[2])
        if channel in self._answers and not is_post(payload):
            self._answer(channel, payload)
            return _json(self._store(channel, payload))
        fault = (is_post(payload) and self.next_fault()) or ""
        self.faults.update([fault] if fault else [])
        if not fault or fault.startswith("stored"):
            message = self._store(channel, payload)
            self.unanswered += 1
            try:
                await self.delay()
            finally:
                self.unanswered -= 1
        match fault.removeprefix("stored "):
            case "":
                return _json(message)
            case "429":
                return _json({"retry_after": 0.05, "global": False}, 429, Via="1.1 google")
            case "ban":  # A 429 that does not come from Discord itself, and that discord.py does not retry.
                return web.Response(status=429, text="error code: 1015")
            case "drop":
                if request.transport:
                    request.transport.abort()
                return web.Response()
            case status:
                return web.Response(status=int(status), text="upstream trouble")

    def _store(self, channel, payload):
        nonce = payload.get("nonce") if payload.get("enforce_nonce") else None
        assert len(nonce or "") <= 25
        earlier, until = self._nonces.get(nonce, (None, 0))
        if nonce and time.monotonic() < until:
            return earlier
        message = message_of(self._new_id(), channel, BOT, payload)
        self.channels[channel].append(message)
        self._nonces[nonce] = message, time.monotonic() + self._nonce_seconds
        return message

    async def _history(self, request):
        """Newest first, and without nonces."""
        limit, query = int(request.query["limit"]), request.query
        after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
        found = [m for m in self.channels[int(request.match_info["channel"])] if after < int(m["id"]) < before]
        return _json((found[:limit] if "after" in query else found[-limit:])[::-1])

    async def _callback(self, request):
        payload = await _payload(request)
        if payload["type"] == discord.InteractionResponseType.deferred_channel_message.value:
            self.deferred += 1
        else:
            self._answer(request.match_info["token"], payload["data"])
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _follow_up(self, request):
        payload = await _payload(request)
        self._answer(token := request.match_info["token"], payload)
        message = message_of(self._new_id(), 0, BOT, payload)
        if request.method == "POST" and not payload.get("flags", 0) & _EPHEMERAL and token in self._new_games:
            self.channels[self._new_games.pop(token)].append(message)
        return _json(message)

    def _answer(self, token, payload):
        if token in self._answers and not self._answers[token][1].done():
            self._answers[token][1].set_result(payload)


@web.middleware
async def _cut_short(request, handler):
    try:
        return await handler(request)
    except ConnectionError:  # The bot died while it was sending, so nothing is stored.
        return web.Response(status=400)


@asynccontextmanager
async def stand_in_for_discord(speed=1, nonce_seconds=20, shards=1):
    """The nonce window is short, but longer than discord.py's own retries, as the real one is."""
    stand_in = StandIn(speed, nonce_seconds, shards)
    application = web.Application(client_max_size=10 * 2**20, middlewares=[_cut_short])
    application.add_routes(stand_in.routes())
    runner = web.AppRunner(application, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, 0).start()
        stand_in.port = runner.addresses[0][1]
        yield stand_in
    finally:
        await runner.cleanup()
