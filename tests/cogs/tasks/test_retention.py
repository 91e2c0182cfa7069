import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from discord.ext import tasks

from bot.services.operations.shards import ID_STEP, Shards
from bot.services.store.values import Pause
from cogs.tasks.retention import Retention
from models.tables import GameRow
from tests.support.discord_server import text_of


@pytest.fixture
def stored(tmp_path):
    """The tables that have rows."""

    def tables():
        with closing(sqlite3.connect(tmp_path / "bot.db")) as database:
            found = {name for name in GameRow.metadata.tables if database.execute(f"SELECT 1 FROM {name}").fetchone()}
        return found - {"memos", "requests"}

    return tables


@pytest.fixture(autouse=True)
def sweep_at_every_tick(monkeypatch):
    monkeypatch.setattr(Retention, "sweep", tasks.loop(seconds=1)(Retention.sweep.coro))


async def test_a_server_is_deleted_after_30_days_and_is_silent_until_then(server, stored):
    blue, _ = await server.start_game(deadline="24h")
    await blue.slash("press", to="2", text="Peace?")
    server.fail_posts(server.channel, 503, times=5)
    await server.gm.slash("gm announce", text="Held up")
    sent = len(server.requests("POST", "/messages"))
    await server.remove_bot()

    await server.wait(days=29, hours=23)
    game = await server.game()
    assert (game.paused, game.phase.title) == (Pause.REMOVED, "Turn 1") and {"press", "outbox"} <= stored()
    assert len(server.requests("POST", "/messages")) == sent
    assert "not playing in any" in (await blue.dm("Rent out Stain")).content
    await server.wait(hours=2)
    assert stored() == set()


async def test_being_added_back_keeps_everything(server):
    blue, _ = await server.start_game(deadline="24h")
    await server.start_game(channel=(other := server.new_channel("other")))
    await server.gm.slash("gm pause", other)
    await blue.order("Rent out Stain")
    first_deadline = (await server.game()).deadline
    await server.remove_bot()
    await server.wait(days=29)
    await server.add_bot_back()

    game = await server.game()
    assert not game.paused and game.deadline > first_deadline + timedelta(days=29)
    assert "I am back" in text_of(server.public()[-1]) and await server.draft(1) == ["Rent out Stain"]
    await server.wait(days=2)
    assert (await server.game()).phase.title == "Turn 2" and (await server.game(other)).paused is Pause.GM


async def test_comings_and_goings_while_the_bot_is_down_are_found(server, stored):
    await server.start_game(deadline="24h")
    sent = len(server.requests("POST", "/messages"))
    await server.remove_bot(unseen=True)
    await server.restart(down_for=timedelta(days=40))
    await server.wait(days=1)
    assert (await server.game()).paused is Pause.REMOVED and len(server.requests("POST", "/messages")) == sent
    await server.add_bot_back(unseen=True)
    await server.restart(down_for=timedelta(days=40))
    await server.wait(seconds=1)
    assert not (await server.game()).paused


async def test_an_outage_of_the_server_is_no_removal(server):
    await server.start_game(deadline="manual")
    await server.remove_bot(outage=True)
    await server.wait(seconds=1)
    await server.wait(days=31)
    assert server.bot.get_guild(server.guild.id).unavailable and not (await server.game()).paused


async def test_another_shards_server_is_not_judged(server):
    await server.start_game(deadline="manual")
    store = server.bot.warroom.store
    own, others = store.shards, Shards(2, (1 - server.guild.id // ID_STEP % 2,))
    store.shards = others
    await server.remove_bot()
    await server.wait(seconds=1)
    assert not (await server.game()).paused
    store.shards = own
    await server.wait(seconds=1)
    store.shards = others
    await server.wait(days=31)
    assert (await server.game()).paused is Pause.REMOVED


async def test_nothing_is_deleted_while_discord_is_out_of_reach(server):
    await server.start_game(deadline="manual")
    await server.remove_bot()
    server.bot.dispatch("disconnect")
    await server.wait(days=31)
    assert (await server.game()).paused is Pause.REMOVED


async def test_a_user_erases_themselves_after_a_confirmation(server, tmp_path):
    server.players.append(server.person("Quillfeather"))
    quill, red, _ = await server.start_game(3)
    await quill.order("Rent out Stain")
    question = await quill.slash("erase")
    assert question.private and "You resign from 1 running game" in question.text
    assert (await server.game()).seats[1].user == quill.id

    assert "are erased, from 1 game" in (await quill.press(question.message, "Erase me")).text

    held = b"".join(file.read_bytes() for file in tmp_path.glob("bot.db*"))
    assert [trace in held for trace in (b"Quillfeather", str(quill.id).encode(), quill.id.to_bytes(8))] == [False] * 3
    assert red.id.to_bytes(8) in held
    assert "The Empire (An erased user) has resigned" in text_of(server.public()[-1])
    assert "Quillfeather" not in (await red.slash("game history")).text + (await red.slash("game status")).text
