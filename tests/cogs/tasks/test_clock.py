"""The clock on a host that has faults, sleeps, or keeps the wrong time."""

from datetime import timedelta

import discord
import pytest

from cogs.host import Skew
from cogs.tasks import retention
from tests.support.discord_server import text_of


@pytest.fixture
def set_clock(server, monkeypatch):
    """Moves the host's wall clock, and leaves Discord's as it is."""
    with monkeypatch.context() as patch:

        def move(**duration):
            before = discord.utils.utcnow
            patch.setattr(discord.utils, "utcnow", lambda: before() + timedelta(**duration))

        yield move


async def title_of(server):
    return (await server.game()).phase.title


@pytest.mark.parametrize("part", ["sender", "computers", "presence", "turns", "outage"])
async def test_no_fault_stops_the_clock_for_good(server, fault, monkeypatch, caplog, part):
    await server.start_game()
    bot = server.bot
    owner, name = {
        "sender": (bot.sender, "tick"),
        "computers": (bot.warroom.computers, "tick"),
        "presence": (retention, "note_servers"),
        "turns": (bot.warroom.ticker, "tick"),
        "outage": (bot.warroom.ticker, "back_from_outage"),
    }[part]
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, lambda *_: 1 / 0)
        with server.its_time():
            bot.dispatch("disconnect")
            bot.dispatch("resumed")
        await server.wait(seconds=1)
        healthy_at = bot.ticked_at
        await server.wait(hours=24)
        assert await title_of(server) == ("Turn 1" if part in ("turns", "outage") else "Turn 2")
        assert (bot.ticked_at == healthy_at) == (part != "presence")
    await server.wait(seconds=1)
    await server.wait(hours=12)
    assert await title_of(server) == "Turn 2" and bot.ticked_at > healthy_at
    assert sum(record.levelname == "ERROR" for record in caplog.records) == 1


async def test_a_host_that_slept_gives_time_and_charges_no_missed_turn(server, set_clock):
    await server.start_game()
    await server.wait(seconds=1)
    set_clock(hours=30)
    with server.its_time():
        await server.bot.warroom.ticker.attend((await server.game()).id)  # As a computer does that was deciding.
    await server.wait(seconds=1)
    game = await server.game()
    assert (game.phase.title, [seat.missed for seat in game.seats.values()]) == ("Turn 1", [0, 0])
    assert "Turn 1 has more time" in text_of(server.public()[-1])
    await server.wait(hours=11, minutes=59)
    assert await title_of(server) == "Turn 1"
    await server.wait(minutes=1)
    assert await title_of(server) == "Turn 2"


@pytest.mark.parametrize("seconds", [90, -90, 3600])
async def test_a_wrong_clock_takes_fresh_orders_and_refuses_old_ones(server, set_clock, seconds, caplog):
    set_clock(seconds=seconds)
    blue, _ = await server.start_game()
    await server.start_game(channel=server.new_channel("other"))
    question = await blue.dm("Rent out Querious")
    await server.wait(seconds=1)
    await server.resolve()
    await blue.order("Rent out Stain")
    assert "too late" in (await blue.pick(question, "#war")).text
    assert await server.draft(1) == ["Rent out Stain"]
    assert caplog.text.count(f"clock is off by {seconds:+} seconds") == 1


async def test_a_fast_clock_takes_orders_after_a_restart_and_after_it_is_put_right(server, set_clock):
    set_clock(hours=1)
    blue, _ = await server.start_game()
    await server.restart()
    await blue.order("Rent out Stain")
    set_clock(hours=-1)
    await server.wait(seconds=1)
    await blue.tell_bot("Rent out Querious")
    assert await server.draft(1) == ["Rent out Stain", "Rent out Querious"]


def test_a_message_that_was_held_up_is_not_taken_for_a_fast_clock(monkeypatch):
    skew, start = Skew(), discord.utils.utcnow()
    monkeypatch.setattr(discord.utils, "utcnow", lambda: start)
    skew.hear(None)
    monkeypatch.setattr(discord.utils, "utcnow", lambda: start + timedelta(seconds=100))
    skew.hear(sent := start + timedelta(seconds=10))
    assert skew.age_of(sent) == timedelta(seconds=90)


async def test_no_deadline_passes_until_every_shard_is_back(server):
    await server.start_game()

    def tell(*events):
        with server.its_time():
            for event in events:
                server.bot.dispatch(*event)

    tell(("disconnect",), ("shard_disconnect", 0), ("disconnect",), ("shard_disconnect", 1))
    tell(("resumed",), ("shard_resumed", 0))
    await server.wait(hours=25)
    assert server.bot.offline_since and await title_of(server) == "Turn 1"
    tell(("shard_ready", 1))  # It had to log in afresh, so there is no `resumed`.
    await server.wait(seconds=1)
    await server.wait(hours=13)
    assert not server.bot.offline_since and await title_of(server) == "Turn 2"
