"""The people of a game in a server, for tests of the services."""

from bot.services.caller import Caller

HOST, ANN, BEN, CAT, STRANGER = (
    Caller(user, name, server=1) for user, name in enumerate(("Host", "Ann", "Ben", "Cat", "Stranger"), 100)
)


async def told(warroom, game):
    """What the channel has been told since this was last asked."""
    return "\n".join(post.text() for post in await warroom.outbox.drain(game) if post.private_to is None)
