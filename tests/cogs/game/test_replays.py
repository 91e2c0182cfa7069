"""Replays in the simulator, drawn by a real worker."""

from tests.support.discord_server import text_of


def files(messages):
    return [file.filename for message in messages for file in message.attachments]


async def test_a_replay_is_private_until_it_follows_the_ending(server):
    server.post_replays()
    blue, _ = await server.start_game(2)
    asked = await blue.slash("game replay")
    assert asked.private and "As The Empire saw it" in asked.text
    assert files(asked.messages) == ["replay.gif", "chart.png"]
    assert (await blue.slash("game replay")).refuses("Ask again in")

    server.fail_posts(server.channel, 503, times=2)
    await server.gm.insist(await server.gm.slash("gm end", result="blue"))
    for _ in range(2):
        await server.wait(seconds=20)
        await server.bot.sender.idle()
    assert files(server.public()) == ["map.png", "map.png", "replay.gif", "chart.png"]
    assert "victory for The Empire" in text_of(server.public()[-3])
    assert "2 positions" in (await blue.slash("game replay")).text


async def test_a_replay_that_fails_costs_the_ending_nothing(server, fault, monkeypatch):
    server.post_replays()
    blue, _ = await server.start_game(2)
    monkeypatch.setattr("bot.services.workers.pool.run", lambda *_: 1 / 0)
    await server.gm.insist(await server.gm.slash("gm end", result="blue"))
    await server.bot.sender.idle()
    assert "victory for The Empire" in text_of(server.public()[-1])
    assert "held up" not in (await blue.slash("game status")).text
