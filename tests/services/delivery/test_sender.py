import asyncio
from functools import partial

import pytest
from aiolimiter import AsyncLimiter

from bot.services.caller import Caller
from bot.services.delivery.posts import Post
from bot.services.delivery.sender import Rejected, Sender, Unreachable

HOST = Caller(9, "host", server=10)


class Platform:
    """Takes each post in three parts, until it has taken as many of a game's as `room` allows."""

    def __init__(self):
        self.taken = []
        self.references = []
        self.arrived = set()
        self.room = {}
        self.stalls = {}
        self.closed = set()
        self.after_taking = None

    async def split(self, letter):
        return [partial(self._send, letter, part) for part in range(1 if letter.gm else 3)]

    async def has_arrived(self, letter, reference):
        return reference in self.arrived

    async def _send(self, letter, part, reference):
        self.references.append(reference)
        if letter.game in self.stalls:
            await self.stalls[letter.game].wait()
        if letter.address in self.closed:
            raise Rejected("Closed.")
        if len(self.of(letter.game)) >= self.room.get(letter.game, 100):
            raise Unreachable("No room.")
        self.taken.append((letter.game, letter.address, f"{letter.post.title[-1]}.{part}"))
        self.arrived.add(reference)
        if self.after_taking:
            await self.after_taking()

    def of(self, game):
        return [part for its_game, _, part in self.taken if its_game == game]

    def at(self, address):
        return [part for _, its_address, part in self.taken if its_address == address]


async def deliver(warroom, platform):
    """As a new run of the bot does."""
    sender = Sender(warroom.outbox, warroom.store.clock, platform)
    await sender.resume()
    await sender.idle()
    return sender


async def two_turns(warroom, channel):
    game = (await warroom.lobby.open(HOST, 10, channel, "empires")).id
    for user in (1, 2):
        await warroom.lobby.join(game, Caller(user, "player"))
    await warroom.lobby.start(game, HOST)
    await warroom.ticker.resolve(game, HOST)
    return game


ALL_PARTS = ["1.0", "1.1", "1.2", "2.0", "2.1", "2.2"]


async def test_delivery_goes_on_after_a_restart_from_the_part_that_failed(warroom, open_warroom, clock):
    game, platform = await two_turns(warroom, 20), Platform()
    for each, room in ((warroom, 2), (await open_warroom(), 100)):
        platform.room[game] = room
        await deliver(each, platform)
    assert platform.of(game) == ALL_PARTS
    assert platform.references[2] == platform.references[3] and len(set(platform.references)) == 6
    assert max(map(len, platform.references)) <= 25
    assert await warroom.outbox.drain(game) == []


async def test_failures_are_retried_ever_more_slowly(warroom, clock):
    game, platform = await two_turns(warroom, 20), Platform()
    platform.room[game] = 0
    sender, tries = Sender(warroom.outbox, clock, platform), []
    for second in range(40):
        sender.wake(game)
        sender.tick()
        await sender.idle()
        tries += [second] * (len(platform.references) - len(tries))
        clock.advance(seconds=1)
    assert tries == [0, 5, 15, 35]
    assert sender.trouble == {game: "No room."}


async def test_a_stalled_game_holds_up_no_other(warroom, clock):
    stalled, healthy, platform = await two_turns(warroom, 20), await two_turns(warroom, 21), Platform()
    platform.stalls[stalled] = asyncio.Event()
    sender = Sender(warroom.outbox, clock, platform)
    await sender.resume()
    async with asyncio.timeout(60):
        while await warroom.outbox.oldest(healthy):
            pass
    assert (platform.of(stalled), platform.of(healthy)) == ([], ALL_PARTS)
    platform.stalls[stalled].set()
    await sender.idle()
    assert platform.of(stalled) == ALL_PARTS


async def test_a_part_whose_answer_was_lost_is_not_sent_again(warroom):
    game, platform = await two_turns(warroom, 20), Platform()

    async def lose_the_answer():
        raise Unreachable("Cut off.")

    platform.after_taking = lose_the_answer
    for _ in range(len(ALL_PARTS) + 1):
        await deliver(warroom, platform)
    assert platform.of(game) == ALL_PARTS
    assert await warroom.outbox.oldest(game) is None


async def test_parked_posts_get_no_try_unasked_and_each_gm_is_told_once(warroom, open_warroom, clock):
    game, platform = await two_turns(warroom, 20), Platform()
    await warroom.admin.set_co_gm(game, HOST, 5, "deputy")
    platform.closed = {20}
    await deliver(warroom, platform)
    tries = len(platform.references)
    sender = await deliver(await open_warroom(), platform)
    clock.advance(days=1)
    sender.wake(game)
    sender.tick()
    await sender.idle()
    assert (len(platform.references), sender.trouble) == (tries, {game: "Closed."})
    sender.retry(game)
    await sender.idle()
    assert (len(platform.references), len(platform.at(HOST.user)), len(platform.at(5))) == (tries + 1, 1, 1)

    platform.closed = set()
    sender.retry(game)
    await sender.idle()
    assert (platform.at(20)[:6], sender.trouble) == (ALL_PARTS, {})
    platform.closed = {20}
    await warroom.ticker.resolve(game, HOST)
    await deliver(warroom, platform)
    assert len(platform.at(HOST.user)) == 2


async def test_a_half_sent_post_follows_its_game_whole(warroom):
    game, platform = await two_turns(warroom, 20), Platform()

    async def close_the_channel():
        platform.closed = {20}

    platform.after_taking = close_the_channel
    await deliver(warroom, platform)
    await warroom.admin.move(game, HOST, 21)
    await deliver(warroom, platform)
    assert (platform.at(20), platform.at(21)[:6]) == (["1.0"], ALL_PARTS)
    assert len(set(platform.references)) == len(platform.references)


async def test_the_rest_of_a_private_post_does_not_reach_a_replaced_player(warroom):
    game, platform = await two_turns(warroom, 20), Platform()
    await warroom.outbox.drain(game)
    async with warroom.store.changing(game, HOST) as change:
        change.post(Post("notice", "Secret S", private_to=2))

    async def replace():
        platform.after_taking = None
        await warroom.seats.replace(game, HOST, "2", 3, "substitute")

    platform.after_taking = replace
    await deliver(warroom, platform)
    assert (platform.at(2), platform.at(3)[:3]) == (["S.0"], ["S.0", "S.1", "S.2"])


@pytest.mark.parametrize("rejected", [False, True])
async def test_a_deleted_game_ends_its_delivery_quietly(warroom, caplog, rejected):
    game, platform = await two_turns(warroom, 20), Platform()
    post = (await warroom.outbox.oldest(game)).post

    async def delete():
        await warroom.admin.delete(game, HOST)
        if rejected:
            raise Rejected("Gone.")

    platform.after_taking = delete
    sender = await deliver(warroom, platform)
    assert (platform.of(game), sender.trouble) == (["1.0"], {})
    assert await warroom.outbox.picture(post) is None
    assert "ERROR" not in caplog.text


async def test_a_post_waits_for_the_limit_before_its_attempt_is_noted(warroom, clock, monkeypatch):
    game, platform, asked, gate = await two_turns(warroom, 20), Platform(), asyncio.Event(), asyncio.Event()
    sender, acquire = Sender(warroom.outbox, clock, platform, requests_a_second=100), AsyncLimiter.acquire

    async def gated(limiter, requests):
        asked.set()
        await gate.wait()
        await acquire(limiter, requests)

    monkeypatch.setattr(AsyncLimiter, "acquire", gated)
    await sender.resume()
    await asked.wait()
    assert (await warroom.outbox.oldest(game)).attempted_at is None and not platform.taken
    gate.set()
    await sender.idle()
    assert platform.of(game) == ALL_PARTS


async def test_a_backlog_puts_only_a_few_calls_ahead_of_an_order(warroom, clock, monkeypatch):
    games, platform = [await two_turns(warroom, channel) for channel in range(20, 26)], Platform()
    waiting, most, note = set(), [], warroom.outbox.note_attempt

    async def counted(letter, part):
        waiting.add(letter.game)
        most.append(len(waiting))
        try:
            await asyncio.sleep(0.02 if not part else 0)
            return await note(letter, part)
        finally:
            waiting.remove(letter.game)

    monkeypatch.setattr(warroom.outbox, "note_attempt", counted)
    await deliver(warroom, platform)
    assert max(most) <= 3 and all(platform.of(game) == ALL_PARTS for game in games)


async def test_few_maps_are_drawn_ahead_and_one_that_is_stuck_makes_room(warroom, clock, monkeypatch):
    monkeypatch.setattr("bot.services.delivery.sender.MAPS_IN_HAND", 1)
    games, platform = [await two_turns(warroom, channel) for channel in range(20, 23)], Platform()
    await deliver(warroom, platform)
    order = [game for game, _, _ in platform.taken]
    assert all(len(set(order[at : at + 3])) == 1 for at in range(0, 18, 3))  # Each post is gone before the next begins.

    monkeypatch.setattr("bot.services.delivery.sender.STUCK_SECONDS", 0.01)
    stalled, healthy = games[:2]
    platform.stalls[stalled], sender = asyncio.Event(), Sender(warroom.outbox, clock, platform)
    async with asyncio.timeout(60):
        for game in (stalled, healthy):
            await warroom.ticker.resolve(game, HOST)
            sender.wake(game)
            while not (letter := await warroom.outbox.oldest(stalled)).attempted_at:
                pass
        while await warroom.outbox.oldest(healthy):
            pass
    assert letter.parts_sent == 0 and len(platform.of(healthy)) == 9
    platform.stalls[stalled].set()
    await sender.idle()


async def test_maps_wait_while_the_clock_resolves_a_wave(warroom, clock, monkeypatch):
    monkeypatch.setattr("bot.services.clock.ticker.WAVE", 2)
    games, seen = [await two_turns(warroom, channel) for channel in (20, 21)], []

    async def attend(_):
        seen.append(warroom.store.calm.is_set())

    monkeypatch.setattr(warroom.ticker, "attend", attend)
    for due in (games[:1], games):
        warroom.store.due = dict.fromkeys(due, clock())
        await warroom.ticker.tick()
    assert seen == [True, False, False] and warroom.store.calm.is_set()
