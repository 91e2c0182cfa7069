"""People who play on through every crash, and remember what they sent and what the bot told them."""

import asyncio
import re
from collections import Counter, defaultdict
from functools import partial
from itertools import count
from typing import NamedTuple

from tests.support.stand_in_payloads import buttons_of, words_of

# Of each game, its options, and an edit that always fits, with the figures that it may be given.
_GAMES = {
    "empires": ("turns=10", "Set tower_cost to {}", range(20, 40)),
    "turnbased": ("turns=10", "Set move_actions to {}", range(2, 6)),
    "turnspaced": ("turns=10", "Set move_actions to {}", range(2, 6)),
    "duel": ("", "Set speed to {}", range(3, 7)),
    "minewars": ("rounds=10", "Set captures to {}", range(6, 10)),
    "war": ("turns=10", "Set defense_turns to {}", range(1, 5)),
    "own": ("rules=salt-and-iron", "Set Blue's gold to {}", range(20, 90)),
}
_AT_ONCE = 4
"""Requests on their way. With more, a slow machine would take orders faster than it could post their turns."""
_LONGEST_PAUSE = 0.8


class Table(NamedTuple):
    """A kind of game, of which another starts in a new channel, with new people, whenever one ends."""

    game: str
    schedule: str = "manual"
    gm_plays: bool = False
    """Then the others vote on the GM's edits. A GM who does not play rules on free actions."""
    others: int = 2
    options: str = ""
    gm_resolves: bool = False

    def players(self, channel):
        """The GM's id is that of the channel."""
        return range(channel + (not self.gm_plays), channel + self.others + 1)

    @property
    def kinds(self):
        """What can be pending at it. MineWars has no drafts, and so no plans or free actions."""
        drafts = self.game != "minewars"
        gm = ["vote"] * bool(self.others) if self.gm_plays else ["ruling"] * drafts
        return ["proposal", *["plan"] * drafts, *gm]


TABLES = (
    *(Table(game, gm_plays=True, others=1) for game in _GAMES if game != "empires"),
    Table("empires", gm_plays=True, options="orders=open"),
    Table("empires", "3 minutes", gm_plays=True, others=0, options="computers=1"),
    Table("empires", gm_resolves=True),
    Table("turnbased"),
    Table("turnspaced", "3 minutes"),
    Table("duel", "3 minutes", gm_resolves=True),
    Table("minewars", "3 minutes"),
    Table("war", gm_resolves=True),
    Table("own", "3 minutes"),
)


class Receipt(NamedTuple):
    request: int
    """The id of the interaction, which also gives its time."""
    channel: int
    user: int
    kind: str
    text: str
    """What was typed. Of a Confirm, the sentences that were proposed; of a motion or a vote, the GM's reason."""
    said: str | None
    """None if the bot died first."""
    button: str = ""

    @property
    def acknowledged(self):
        return bool(re.search(_ACKNOWLEDGED.get(self.kind, "$^"), self.said or " "))


_ACKNOWLEDGED = {
    "order": "✅",
    "proposal": "Did you mean this",
    "confirm": "✅",
    "plan": r"Plan \d+ joins your draft once",
    "motion": "I have asked",
    "vote": "You (agreed|declined)\\.",
    "action": "✅",
    "ruling": r"\ARuled",
    "resolve": "is resolved",
}
KINDS = tuple(_ACKNOWLEDGED)


class Club:
    def __init__(self, stand_in, random):
        self.receipts = []
        self.acknowledged = Counter()
        """By game and kind."""
        self.in_flight = Counter()
        """By kind, what is sent and not answered yet."""
        self.late_confirms = 0
        """Those that took effect in a later life than their proposal."""
        self.channels = {table: number * 100_000 for number, table in enumerate(TABLES, 1)}
        self._discord, self._random = stand_in, random
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._floors = defaultdict(asyncio.Lock)
        """A GM who asked again for the very edit that a vote was carrying would have it made under the new reason."""
        self._numbers = count(1)
        self._over, self._with_actions, self._ballots_seen = set(), set(), Counter()

    def done(self, kind):
        return sum(self.acknowledged[game, kind] for game in _GAMES)

    async def play(self):
        async with asyncio.TaskGroup() as tables:
            for table in TABLES:
                tables.create_task(self._host(table))

    async def go_home(self):
        """Or else deadlines would go on making posts."""
        for table, gm in self.channels.items():
            await self._slash(table, gm, "gm pause")

    async def _host(self, table):
        for channel in count(self.channels[table], 10):
            self.channels[table] = channel
            await self._set_up(table, channel)
            async with asyncio.TaskGroup() as people:
                for user in table.players(channel):
                    people.create_task(self._player(table, user))
                if not table.gm_plays:
                    people.create_task(self._referee(table, channel))

    async def _set_up(self, table, gm):
        """A step that a crash cut short is taken again, and is just refused if it was done."""
        options = f"{_GAMES[table.game][0]} {table.options}"
        await self._insist(table, gm, "game new", game=table.game, options=options, deadline=table.schedule)
        for user in table.players(gm):
            await self._insist(table, user, "game join")
        await self._insist(table, gm, "game start")
        if "ruling" in table.kinds and table.game != "own":
            await self._insist(table, gm, "gm edit", text="Set free_actions to 1")
            await self._insist(table, gm, "gm clock", rulings="5m")

    async def _insist(self, table, user, name, **options):
        while (said := (await self._slash(table, user, name, **options))[0].said) is None or "was stored" in said:
            await self._pause()

    async def _player(self, table, user):
        acts = [self._order, self._ready, self._propose] * 2
        acts += [self._plan] * ("plan" in table.kinds) + [self._act] * 2 * ("ruling" in table.kinds)
        acts += [self._move] * 3 * ("vote" in table.kinds and user == self.channels[table])
        while self.channels[table] not in self._over:
            await self._pause()
            if "vote" in table.kinds and user != self.channels[table]:
                await self._vote(table, user)
            await self._random.choice(acts)(table, user)

    async def _order(self, table, user):
        if order := await self._suggestion(table, user):
            await self._slash(table, user, "order", "order", text=order)

    async def _ready(self, table, user):
        await self._slash(table, user, "ready", "ready")

    async def _plan(self, table, user):
        """Of one order, and not of a list, so that the checks can count what it comes to."""
        if (order := await self._suggestion(table, user)) and ", " not in order:
            await self._slash(table, user, "order", "plan", text=f"next turn: {order}")

    async def _act(self, table, user):
        self._with_actions.add(self.channels[table])
        verb = "Decree" if table.game == "own" else "Action"
        await self._slash(table, user, "order", "action", text=f"{verb}: I send envoy {next(self._numbers)}")

    async def _propose(self, table, user):
        """A loose order. Its Confirm often waits for the next life, and is sometimes pressed twice."""
        if not (order := await self._suggestion(table, user)):
            return
        receipt, answer = await self._slash(table, user, "order", "proposal", text=f"{order} zzyzx")
        if not receipt.acknowledged:
            return
        life, meaning = self._discord.sessions, "\n".join(re.findall(r"❓ \*\*(.+)\*\*", receipt.said))
        meaning = re.sub(r"(?m)^(Cancel \d+) .*", r"\1", meaning)  # It is shown with the order that it cancels.
        for _ in range(self._random.choice([0, 5])):
            if self._discord.sessions == life:
                await self._pause()
        for _ in range(self._random.choice([1, 1, 2])):
            pressed = await self._press(table, user, "confirm", meaning, buttons_of(answer)["Confirm"])
            self.late_confirms += pressed.acknowledged and self._discord.sessions > life

    async def _move(self, table, gm):
        async with self._floors[table]:
            reason = f"No {next(self._numbers)}"
            await self._slash(table, gm, "gm edit", "motion", text=self._edit(table), reason=reason)

    async def _vote(self, table, user):
        """On each motion that has been posted since they last looked."""
        posts = self._discord.channels[self.channels[table]]
        new, self._ballots_seen[user] = posts[self._ballots_seen[user] :], len(posts)
        for post in (it for it in new if "Agree" in buttons_of(it)):
            button = buttons_of(post)["Agree" if self._random.random() < 0.85 else "Decline"]
            async with self._floors[table]:
                await self._press(table, user, "vote", re.search(r"Reason: (No \d+)", words_of(post))[1], button)

    async def _referee(self, table, gm):
        while gm not in self._over:
            await self._pause()
            if table.gm_resolves and self._random.random() < 0.05:
                await self._slash(table, gm, "gm resolve", "resolve")
            elif gm in self._with_actions:
                await self._rule(table, gm)

    async def _rule(self, table, gm):
        queue, answer = await self._slash(table, gm, "rulings")
        if not re.match(r"Rulings: \d+ to make", queue.said or ""):
            self._with_actions -= {gm} if queue.said else set()
            return
        first = next(button for label, button in buttons_of(answer).items() if label.startswith("Rule on"))
        if form := (await self._discord.press(gm, gm, first) or {}).get("custom_id"):
            text = f"Verdict {next(self._numbers)}"
            fields = {"dice": "1d20", "text": text, "aside": f"{text}, in private", "edits": self._edit(table)}
            await self._send(table, gm, "ruling", text, partial(self._discord.press, gm, gm, form, **fields), form)

    def _edit(self, table):
        _, sentence, figures = _GAMES[table.game]
        return sentence.format(self._random.choice(figures))

    async def _suggestion(self, table, user):
        async with self._room:
            offered = await self._discord.slash(user, self.channels[table], "order", typing=True, text="")
        return self._random.choice((offered or {}).get("choices") or [{"value": ""}])["value"]

    async def _slash(self, table, user, name, kind="", **options):
        asking = partial(self._discord.slash, user, self.channels[table], name, **options)
        return await self._send(table, user, kind, options.get("reason") or options.get("text", ""), asking)

    async def _press(self, table, user, kind, text, button):
        """Until there is an answer."""
        while True:
            asking = partial(self._discord.press, user, self.channels[table], button)
            if (receipt := (await self._send(table, user, kind, text, asking, button))[0]).said is not None:
                return receipt
            await self._pause()

    async def _send(self, table, user, kind, text, asking, button=""):
        """Returns the receipt and the answer. Nobody has two on their way, so what is stored tells its request."""
        channel, before, answer = self.channels[table], self._discord.latest.get(user), None
        await self._room.acquire()
        self.in_flight[kind] += 1
        try:
            answer = await asking()
        finally:
            self.in_flight[kind] -= 1
            self._room.release()
            said = words_of(answer) if answer and "may or may not be stored" not in words_of(answer) else None
            receipt = Receipt(self._discord.latest.get(user), channel, user, kind, text, said, button)
            self.receipts += [receipt] * (receipt.request != before)
        self.acknowledged[table.game, kind] += receipt.acknowledged
        if "game is over" in (said or ""):
            self._over.add(channel)
        return receipt, answer

    async def _pause(self):
        await self._discord.connected.wait()
        await asyncio.sleep(self._random.uniform(0, _LONGEST_PAUSE))
        await self._discord.connected.wait()
