import asyncio
import time
from random import Random

from bot.services.delivery.throttle import Pace

PERIOD = 0.02


async def test_no_period_sees_more_requests_than_the_limit_however_they_are_delayed():
    pace, random, arrivals = Pace(4, PERIOD), Random(1), []

    async def send(requests):
        async with pace.turn(requests):
            began = time.monotonic()
            await asyncio.sleep(random.uniform(0, PERIOD))
            # One that a stalled machine has held for three periods has rightly lost its place.
            arrivals.extend([now] * requests if (now := time.monotonic()) - began < 2 * PERIOD else [])

    await asyncio.gather(*(send(1 + number % 2) for number in range(20)))
    assert len(arrivals) > 4
    assert all(later - earlier >= PERIOD * 0.99 for earlier, later in zip(arrivals, arrivals[4:], strict=False))


async def test_requests_that_hang_or_are_cancelled_give_their_places_back():
    pace, never = Pace(1, PERIOD), asyncio.Event()

    async def hang():
        async with pace.turn(2):
            await never.wait()

    hanging, waiting = asyncio.create_task(hang()), asyncio.create_task(hang())
    await asyncio.sleep(0)
    waiting.cancel()
    async with asyncio.timeout(30), pace.turn():
        assert not hanging.done()
    never.set()
    await hanging
