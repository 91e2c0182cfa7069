"""People who play on through every crash, and remember what the bot told them."""

import asyncio
import re
from typing import NamedTuple

from tests.support.stand_in_payloads import words_of


class Table(NamedTuple):
    """A GM and the players, who start another game in a new channel whenever one ends."""

    gm: int
    schedule: str
    options: str
    say_ready: bool = False
    gm_resolves: bool = False
    computers: bool = False
    """Whether the GM plays, against a computer, instead. That keeps the pool of workers busy."""

    @property
    def players(self):
        return (self.gm,) if self.computers else (self.gm + 1, self.gm + 2)


TABLES = (
    Table(100, "manual", "turns=10", say_ready=True),
    Table(200, "manual", "turns=10", gm_resolves=True),
    Table(300, "1 minute", "turns=10"),
    Table(400, "1 minute", "turns=10 orders=open", say_ready=True, gm_resolves=True),
    Table(500, "1 minute", "turns=10 computers=1", say_ready=True, computers=True),
)


class Receipt(NamedTuple):
    request: int
    """The id of the interaction, which also gives its time."""
    channel: int
    user: int
    turn: str | None
    said: str


class Club:
    def __init__(self, stand_in, random):
        self.orders = []
        """A receipt for each order that the bot said it had accepted."""
        self.resolutions = []
        """A receipt for each /gm resolve that it said it had done."""
        self.channels = {table: table.gm * 1000 for table in TABLES}
        self._discord = stand_in
        self._random = random

    async def play(self):
        async with asyncio.TaskGroup() as people:
            for table in TABLES:
                people.create_task(self._gm(table))
                for user in table.players:
                    people.create_task(self._player(table, user))

    async def _player(self, table, user):
        while True:
            await self._pause(1)
            offered = await self._discord.slash(user, self.channels[table], "order", typing=True, text="")
            if choices := (offered or {}).get("choices"):
                receipt = await self._use(table, user, "order", text=self._random.choice(choices)["value"])
                self.orders += [receipt._replace(said=order) for order in re.findall("✅ (.+)", receipt.said)]
            if table.say_ready and self._random.random() < 0.4:
                await self._use(table, user, "ready")

    async def _gm(self, table):
        while True:
            await self._set_up(table)
            await self._pause(5)
            if table.gm_resolves and (receipt := await self._use(table, table.gm, "gm resolve")).turn:
                self.resolutions.append(receipt)

    async def _set_up(self, table):
        """Takes up where a crash left off: any step that is already done is just refused."""
        said = (await self._use(table, table.gm, "game start")).said
        self.channels[table] += "is over" in said
        if "is over" in said or "no game in this channel" in said:
            await self._use(table, table.gm, "game new", options=table.options, deadline=table.schedule)
        if "already started" not in said:
            for user in table.players:
                await self._use(table, user, "game join")
            await self._use(table, table.gm, "game start")

    async def _use(self, table, user, name, **options):
        channel = self.channels[table]
        answer = await self._discord.slash(user, channel, name, **options) or {}
        turn = re.search(r"orders for (Turn \d+)|(Turn \d+) is resolved", said := words_of(answer))
        return Receipt(answer.get("interaction"), channel, user, turn and (turn[1] or turn[2]), said)

    async def _pause(self, most):
        await self._discord.connected.wait()
        await asyncio.sleep(self._random.uniform(0, most))
