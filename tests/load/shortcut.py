"""Serving the crowd cheaply, since it shares the cores with the bot. An order's two requests go round aiohttp."""

import asyncio
import json
import re
from contextlib import asynccontextmanager, closing

from aiohttp import web

from tests.load.crowd import Crowd
from tests.support.stand_in_launcher import HOST

_REQUEST = re.compile(rb"(?:POST /interactions/(\d+)|PATCH /webhooks/\d+)/(?>(\w+).*?\r\n\r\n)({.*})", re.DOTALL)
_ANSWER = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"


class _Connection(asyncio.Protocol):
    """Whatever is not such a request, whole and without a file, is left to the usual handler."""

    def __init__(self, crowd, usual):
        self._crowd, self._usual = crowd, usual
        self.connection_lost, self.eof_received = usual.connection_lost, usual.eof_received
        self.pause_writing, self.resume_writing = usual.pause_writing, usual.resume_writing

    def connection_made(self, transport):
        self._transport = transport
        self._usual.connection_made(transport)

    def data_received(self, data):
        found = _REQUEST.fullmatch(data)
        if found and b"\r\nContent-Length: %d\r\n" % len(found[3]) in data:
            interaction, token, payload = found.groups()
            if answer := self._crowd.answer_at_once(interaction, token.decode(), json.loads(payload)):
                self._transport.write(_ANSWER % (len(body := json.dumps(answer).encode()), body))
                return
        self._usual.data_received(data)


@asynccontextmanager
async def crowd_of(shards):
    crowd, application = Crowd(1, 20, shards), web.Application(client_max_size=10 * 2**20)
    application.add_routes(crowd.routes())
    await (runner := web.AppRunner(application, shutdown_timeout=0.1)).setup()
    try:
        server = await asyncio.get_running_loop().create_server(lambda: _Connection(crowd, runner.server()), HOST, 0)
        with closing(server):
            crowd.port = server.sockets[0].getsockname()[1]
            yield crowd
    finally:
        await runner.cleanup()
