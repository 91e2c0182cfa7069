import asyncio
from functools import partial

from bot.services.caller import Caller
from bot.services.courier import Courier, Undeliverable


class Platform:
    """Takes each post in three parts, until it has taken as many of a game's as `room` allows."""

    def __init__(self):
        self.taken = []
        self.nonces = []
        self.room = {}
        self.stalls = {}

    async def split(self, letter):
        return [partial(self._send, letter, part) for part in range(3)]

    async def _send(self, letter, part, nonce):
        self.nonces.append(nonce)
        if letter.game in self.stalls:
            await self.stalls[letter.game].wait()
        if len(self.of(letter.game)) >= self.room.get(letter.game, 100):
            raise Undeliverable("No room.")
        self.taken.append((letter.game, f"{letter.post.title[-1]}.{part}"))

    def of(self, game):
        return [part for its_game, part in self.taken if its_game == game]


async def two_turns(warroom, channel):
    host = Caller(1, "host")
    game = (await warroom.lobby.open(host, 10, channel, "empires")).id
    for user in (1, 2):
        await warroom.lobby.join(game, Caller(user, "player"))
    await warroom.lobby.start(game, host)
    await warroom.turns.resolve(game, host)
    return game


ALL_PARTS = ["1.0", "1.1", "1.2", "2.0", "2.1", "2.2"]


async def test_delivery_goes_on_after_a_restart_from_the_part_that_failed(warroom, open_warroom, clock):
    game, platform = await two_turns(warroom, 20), Platform()
    for each, room in ((warroom, 2), (await open_warroom(), 100)):
        platform.room[game] = room
        courier = Courier(each.outbox, clock, platform.split)
        await courier.resume()
        await courier.idle()
    assert platform.of(game) == ALL_PARTS
    assert platform.nonces[2] == platform.nonces[3] and len(set(platform.nonces)) == 6
    assert max(map(len, platform.nonces)) <= 25
    assert await warroom.outbox.drain(game) == []


async def test_failures_are_retried_ever_more_slowly(warroom, clock):
    game, platform = await two_turns(warroom, 20), Platform()
    platform.room[game] = 0
    courier, tries = Courier(warroom.outbox, clock, platform.split), []
    for second in range(40):
        courier.wake(game)
        courier.tick()
        await courier.idle()
        tries += [second] * (len(platform.nonces) - len(tries))
        clock.advance(seconds=1)
    assert tries == [0, 5, 15, 35]
    assert courier.trouble == {game: "No room."}


async def test_a_stalled_game_holds_up_no_other(warroom, clock):
    stalled, healthy, platform = await two_turns(warroom, 20), await two_turns(warroom, 21), Platform()
    platform.stalls[stalled] = asyncio.Event()
    courier = Courier(warroom.outbox, clock, platform.split)
    await courier.resume()
    async with asyncio.timeout(60):
        while await warroom.outbox.oldest(healthy):
            pass
    assert (platform.of(stalled), platform.of(healthy)) == ([], ALL_PARTS)
    platform.stalls[stalled].set()
    await courier.idle()
    assert platform.of(stalled) == ALL_PARTS
