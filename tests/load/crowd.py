"""The stand-in, with thousands of servers and Discord's limit of 50 requests a second."""

import asyncio
import time
from collections import Counter, deque

from discord import InteractionResponseType

from bot.services.operations.shards import ID_STEP
from tests.load.world import GAMES_A_SERVER, channel_of, game_in, server_of
from tests.support.stand_in import StandIn, _json
from tests.support.stand_in_payloads import BOT, GUILD, command, message_of

REQUESTS_A_SECOND = 50
SERVERS_A_SHARD = 2500
POST_SECONDS = 0.1
_CHANNELS, _ROLES = 15, 10


class Crowd(StandIn):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.games = 0
        """Set it before the bot connects, which is then told of all their servers."""
        self.limit = REQUESTS_A_SECOND
        self.refused = 0
        """How many requests were over the limit."""
        self.busiest = 0
        """The most requests in any second."""
        self.maps = Counter()
        """How many each game has been sent."""
        self.posted_at = None
        self.delay = lambda: asyncio.sleep(POST_SECONDS)
        self._recent = deque()

    async def use(self, user, game, name, **options):
        """A slash command in a game's channel, and the bot's final answer."""
        interaction = command(self._new_id(), user, channel_of(game), name, options, False)
        interaction["guild_id"] = str(server_of(game))
        return await self._ask(self._shard_for(game), interaction["token"], "INTERACTION_CREATE", interaction)

    def answer_at_once(self, interaction, token, payload):
        """Discord's answer to a defer, or to the edit that follows it and names no `interaction`. Otherwise None."""
        if not interaction:
            self._answer(token, payload)
            return message_of(self._new_id(), 0, BOT, payload)
        deferred = payload["type"] == InteractionResponseType.deferred_channel_message.value
        return {"interaction": {"id": interaction.decode(), "type": 2}} if deferred else None

    def games_on(self, shard):
        """The first game of each of its servers."""
        return [game for game in range(1, self.games + 1, GAMES_A_SERVER) if self._shard_for(game) == shard]

    def _shard_for(self, game):
        return server_of(game) // ID_STEP % len(self.shards)

    async def _dispatch(self, shard, event, data):
        if event == "READY":
            data = {**data, "guilds": [{"id": str(server_of(it)), "unavailable": True} for it in self.games_on(shard)]}
        for each in map(_server, self.games_on(shard)) if event == "GUILD_CREATE" else [data]:
            await super()._dispatch(shard, event, each)

    async def _post(self, request):
        if self._over_limit():
            return self._refusal()
        if request.content_type != "application/json":
            form = await request.post()
            assert form["files[0]"].file.read(4) == b"\x89PNG"
            self.maps[game_in(int(request.match_info["channel"]))] += 1
        answer = await super()._post(request)
        self.posted_at = time.time()
        return answer

    async def _history(self, request):
        return self._refusal() if self._over_limit() else await super()._history(request)

    def _over_limit(self):
        """In any second, which is stricter than fixed ones. As on Discord, answers to interactions do not count."""
        now = time.monotonic()
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) >= self.limit:
            return True
        self._recent.append(now)
        self.busiest = max(self.busiest, len(self._recent))
        return False

    def _refusal(self):
        self.refused += 1
        return _json({"retry_after": self._recent[0] + 1 - time.monotonic(), "global": True}, 429, Via="1.1 google")


def _server(first):
    """A small club's, whose first channels have the games."""
    server = server_of(first)
    games, others = map(channel_of, range(first, first + GAMES_A_SERVER)), range(GAMES_A_SERVER, _CHANNELS)
    channels = [
        {"id": str(number), "type": 0, "name": f"channel{number}", "position": 0, "permission_overwrites": []}
        for number in (*games, *(server + _ROLES + place for place in others))
    ]
    roles = [
        {"id": str(server + place), "name": f"role{place}", "permissions": "8", "colors": {}} for place in range(_ROLES)
    ]
    members = [{"user": BOT, "roles": [], "flags": 0}]
    return {**GUILD, "id": str(server), "channels": channels, "roles": roles, "members": members}
