"""Several processes on one database, each played by a Warroom with connections of its own."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.boards.painting import Painting
from bot.engine.errors import Refusal
from bot.services import limits
from bot.services.errors import DatabaseAway, Repeated
from bot.services.library import paintings
from bot.services.operations.shard_lease import take_charge
from bot.services.operations.shards import UNSHARDED, Shards
from bot.services.warroom import Warroom
from models import locks
from tests.support.seated import ANN, BEN, HOST

FIRST, SECOND = Shards(2, (0,)), Shards(2, (1,))
FAR = (1 << 62) + (1 << 22)
"""A server on the second shard."""
FAR_HOST = replace(HOST, server=FAR)


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@pytest.fixture
def process(database_url, clock):
    @asynccontextmanager
    async def run(shards):
        async with take_charge(database_url, shards) as lease, await Warroom.open(database_url, clock, lease) as room:
            room.woken, room.holding = [], asyncio.create_task(lease.run(asyncio.Event().wait()))
            await asyncio.sleep(0.01)
            room.store.on_post = room.store.on_other_queues = room.woken.append
            try:
                yield room
            finally:
                room.holding.cancel()
                await asyncio.wait([room.holding])

    return run


@pytest.mark.parametrize(
    ("count", "ids", "read"),
    [("", "", (1, (0,))), ("3", "", (3, (0, 1, 2))), (" 8 ", "7, 0-2 2", (8, (0, 1, 2, 7)))],
)
def test_reading_the_settings(count, ids, read):
    assert Shards.read(count, ids) == read


@pytest.mark.parametrize(
    ("count", "ids", "reason"),
    [
        ("", "0", "needs SHARD_COUNT"),
        *((count, "", "from 1 to 1024") for count in ("0", "-1", "two", "2.5", "1025", "٢")),
        *(("4", ids, "like 0,1 or 4-7") for ids in ("a", "1,", "3-1", "-1", "[0]")),
        *(("4", ids, "run from 0 to 3") for ids in ("4", "0-4")),
    ],
)
def test_bad_settings(count, ids, reason):
    with pytest.raises(Refusal, match=reason):
        Shards.read(count, ids)


async def test_one_sqlite_file_has_one_bot_and_any_number_of_tables(tmp_path):
    url = f"sqlite:///{tmp_path}/games.db"
    (tmp_path / "alias.db").symlink_to("games.db")
    async with await Warroom.open(url) as table:
        async with take_charge(url, UNSHARDED):
            with pytest.raises(Refusal, match=r"is running on .*alias\.db.*PostgreSQL"):
                async with take_charge(f"sqlite:///{tmp_path}/alias.db", UNSHARDED):
                    pass
            assert await table.store.database.has_bot()
            assert (await table.lobby.start_at_once("empires", "seats=2")).phase.title == "Turn 1"
        assert not await table.store.database.has_bot()
    with pytest.raises(Refusal, match="needs PostgreSQL"):
        async with take_charge(url, FIRST):
            pass


async def test_a_bot_leaves_the_tables_games_alone(process, game, seated):
    in_discord = await seated()
    async with process(UNSHARDED) as bot:
        assert list(bot.store.due) == [in_discord]


async def test_rules_that_span_games_hold_between_processes(warroom, open_warroom, seated, monkeypatch):
    game, rooms = await seated(), (warroom, await open_warroom(), await open_warroom())

    async def survivors(attempts, refused):
        results = await asyncio.gather(*attempts, return_exceptions=True)
        assert all(refused in str(it) for it in results if isinstance(it, Exception)), results
        return sum(not isinstance(it, Exception) for it in results)

    one_channel = [room.lobby.open(HOST, 1, 50, "empires") for room in rooms]
    assert await survivors([*one_channel, rooms[1].admin.move(game, HOST, 50)], "channel") == 1
    assert await survivors((room.lobby.open(FAR_HOST, FAR, 60, "empires") for room in rooms), "channel") == 1
    monkeypatch.setattr(limits, "GAMES_A_SERVER", 3)
    many = (room.lobby.open(FAR_HOST, FAR, channel, "empires") for channel, room in enumerate(rooms * 2, 70))
    assert await survivors(many, "the limit") == 2
    repeats = (room.orders.ready(game, replace(ANN, request=1 << 62)) for room in rooms)
    assert await survivors(repeats, str(Repeated())) == 1


async def test_an_outage_does_not_cost_a_computer_its_turn(warroom, clock, rows, monkeypatch):
    async def away(*_):
        clock.advance(seconds=10)
        raise DatabaseAway("it is restarting")

    with monkeypatch.context() as outage:
        outage.setattr(warroom.computers, "in_worker", away)
        game = await warroom.lobby.start_at_once("empires", "seats=2 computers=1 seed=7", "1 minute")
        await warroom.computers.attend(game.id)
    clock.now = game.deadline
    await warroom.ticker.tick()
    await warroom.computers.attend(game.id)
    kinds = [kind for [kind] in rows("SELECT kind FROM journal WHERE kind IN ('orders', 'result') ORDER BY id")]
    assert kinds[:2] == ["orders", "result"]


async def test_servers_can_store_the_same_painting_at_once(warroom, rows):
    async def stow(server):
        async with warroom.store.database.writing(server=server) as session:
            await paintings.stow(session, b"", [Painting(1, 1, b"picture", b"labels")])
            await asyncio.sleep(0.1)

    await asyncio.gather(*map(stow, (1, 2, 3)))
    assert rows("SELECT count(*) FROM paintings") == [(1,)]


@pytest.mark.postgres
async def test_only_the_owner_acts_and_it_hears_of_what_others_do(process, seated, clock, journal):
    near, far = await seated(2), await seated(2, gm=FAR_HOST)
    async with process(FIRST) as first, process(SECOND) as second:
        assert (list(first.store.due), list(second.store.due)) == ([near], [far])
        await first.press.send(far, ANN, "2", "Peace?")
        await until(lambda: second.woken)
        assert await first.inbox.oldest(far) is None and await second.inbox.oldest(far)
        assert (await first.inbox.games_with_posts(), await second.inbox.games_with_posts()) == ([], [far])

        for player in (ANN, BEN):
            await first.orders.ready(far, player)
        await first.ticker.tick()
        assert journal("result") == []
        await until(lambda: second.store.due[far] <= clock())
        await second.ticker.tick()
        assert len(journal("result")) == 1

        await first.admin.delete(far, FAR_HOST)
        await until(lambda: far not in second.store.due)
        assert far not in first.woken


@pytest.mark.postgres
@pytest.mark.parametrize(
    ("wanted", "reason"), [(Shards(2, (0, 1)), "Another process has shard 1"), (Shards(3, (0,)), "SHARD_COUNT=2")]
)
async def test_a_rival_waits_and_holds_nothing_meanwhile(process, caplog, wanted, reason):
    async def rival():
        async with process(wanted):
            pass

    async with process(SECOND):
        waiting = asyncio.create_task(rival())
        await until(lambda: reason in caplog.text)
        async with asyncio.timeout(60), process(FIRST):
            assert not waiting.done()
    await asyncio.wait_for(waiting, 60)


@pytest.mark.postgres
async def test_a_process_that_has_lost_its_locks_stores_nothing_even_before_it_knows(database_url, seated, rows):
    game = await seated()
    async with take_charge(database_url, UNSHARDED) as old, await Warroom.open(database_url, lease=old) as room:
        rows(f"SELECT pg_terminate_backend(pid, 9000) FROM pg_locks WHERE classid = {locks.HOLDER}")
        async with take_charge(database_url, UNSHARDED):
            assert room.store.database.available
            with pytest.raises(DatabaseAway, match="lost its shards"):
                await room.orders.send(game, ANN, "Rent out Stain")
            assert await old.run(asyncio.Event().wait()) is False
    assert rows("SELECT * FROM drafts") == []


@pytest.mark.postgres
async def test_a_process_that_falls_silent_loses_its_shards(database_url, monkeypatch):
    monkeypatch.setattr("models.locks.SILENCE_ALLOWED", 2)
    async with take_charge(database_url, UNSHARDED), asyncio.timeout(60), take_charge(database_url, UNSHARDED) as heir:
        assert heir.locks.held


@pytest.mark.postgres
async def test_after_a_restart_of_the_database_it_catches_up(process, cluster, warroom, seated, clock, monkeypatch):
    kept, deleted = await seated(2), await seated(2)
    async with process(UNSHARDED) as bot:
        monkeypatch.setattr("bot.services.operations.shard_lease._try", lambda _: asyncio.sleep(0, False))
        await asyncio.to_thread(cluster.stop)
        try:
            for room in (bot, warroom):
                with pytest.raises(DatabaseAway) as away:
                    await asyncio.create_task(room.orders.send(kept, ANN, "Rent out Stain"))
                assert not away.value.maybe_stored
        finally:
            await asyncio.to_thread(cluster.start)
        await warroom.ticker.resolve(kept, HOST)
        await warroom.time_controls.pause(kept, HOST)
        await warroom.admin.delete(deleted, HOST)
        assert (len(bot.store.due), bot.woken, bot.store.database.available) == (2, [], False)
        monkeypatch.undo()
        await until(lambda: bot.woken)
        assert (bot.woken, bot.store.due) == ([kept], {})


@pytest.mark.postgres
async def test_whoever_has_committed_is_never_told_that_nothing_was_stored(warroom, seated, rows):
    game = await seated()

    async def command():
        await warroom.orders.send(game, ANN, "Rent out Stain")
        async with warroom.store.changing(game, ANN) as change:
            rows("SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE state = 'idle in transaction'")
            change.announce("Too late")

    with pytest.raises(DatabaseAway) as away:
        await asyncio.create_task(command())
    assert away.value.maybe_stored
    assert ((await warroom.snapshot(game)).sentences(1), rows("SELECT * FROM outbox")) == (["Rent out Stain"], [])
