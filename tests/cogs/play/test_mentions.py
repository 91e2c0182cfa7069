"""Messages whose text Discord hides from the bot, and Use as orders."""

import pytest

from tests.support.discord_server import text_of
from tests.support.small_games import Heap, install


@pytest.fixture
def heap(monkeypatch):
    install(monkeypatch, Heap())


async def an_order(server):
    return (await server.game()).choices(1)[0].sentence


async def test_an_order_to_the_bots_role_is_answered_and_can_be_used_as_orders_once(server):
    blue, red = await server.start_game()
    role, order = await server.bot_role(), await an_order(server)
    message = await blue.say(f"{role.mention}, {order}")
    assert "mentions my role" in (hint := server.public()[-1].content) and "Use as orders" in hint
    assert (await red.use_as_orders(message)).refuses("that you wrote")
    assert await server.draft(1) == await server.draft(2) == []

    receipt = await blue.use_as_orders(message)
    assert receipt.private and f"✅ {order}" in receipt.text and "Everyone here could read" in receipt.text
    assert (await blue.use_as_orders(message)).refuses("each counts once")
    assert await server.draft(1) == [order]
    await blue.edit(message, "cancel all")
    assert "Editing a message changes no orders" in server.public()[-1].content


async def test_another_role_is_none_of_the_bots_business_and_both_mentions_together_are_an_order(server, heap):
    blue, _ = await server.start_game()
    other, role = server.guild.create_role("fans", mentionable=True), await server.bot_role()
    talk = await blue.say(f"<@&{other.id}> take 1")
    assert server.public()[-1].id == talk.id and not blue.dms()
    message = await blue.tell_bot(f"{role.mention} take 2")
    assert (await blue.use_as_orders(message)).refuses("read that message already")
    assert await server.draft(1) == ["Take 2"]


async def test_only_a_players_own_text_of_this_turn_can_be_used(server, heap):
    blue, red = await server.start_game()
    old = await blue.say("take 3")
    await server.wait(seconds=5)
    await blue.order("take 1; done")
    await red.order("take 1; done")
    assert (await blue.use_as_orders(old)).refuses("too late")
    assert (await blue.use_as_orders(server.turn_post())).refuses("that you wrote")
    assert (await server.gm.use_as_orders(await server.gm.say("take 1"))).refuses("not playing")
    assert (await blue.use_as_orders(await blue.tell_bot(""))).refuses("as text")
    assert await server.draft(1) == []


async def test_a_reply_that_arrives_without_its_text_is_explained_to_a_player_who_may_act(server, heap):
    blue, red = await server.start_game()
    for person in (blue, red, server.gm):
        await person.reply_unread(server.turn_post())
        assert ("Use as orders" in text_of(*person.dms())) == (person is blue)
