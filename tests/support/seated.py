"""The people of a game in a server, for tests of the services."""

import pytest

from bot.services.caller import Caller
from bot.services.errors import Postponed

HOST, ANN, BEN, CAT, STRANGER = (
    Caller(user, name, server=1) for user, name in enumerate(("Host", "Ann", "Ben", "Cat", "Stranger"), 100)
)


async def told(warroom, game):
    """What the channel has been told since this was last asked."""
    return "\n".join(post.text() for post in await warroom.outbox.drain(game) if post.private_to is None)


async def asked(warroom, game, act):
    """The id of the motion that a playing GM's act has to wait for."""
    with pytest.raises(Postponed, match="I have asked"):
        await act
    return int((await warroom.outbox.drain(game))[-1].buttons[0].argument)


async def agreed(warroom, game, act, *voters):
    motion = await asked(warroom, game, act)
    for voter in voters:
        await warroom.votes.vote(game, voter, motion, True)
