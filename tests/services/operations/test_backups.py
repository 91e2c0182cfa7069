import asyncio
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from random import Random
from types import SimpleNamespace

import pytest

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.operations.backups import files
from bot.services.operations.backups.daily import DailyBackups
from bot.services.operations.backups.making import back_up
from bot.services.operations.backups.restoring import restore
from bot.services.operations.erasure.words import NOBODY
from bot.services.operations.shard_lease import take_charge
from bot.services.operations.shards import UNSHARDED
from bot.services.warroom import Warroom
from models import checksums
from tests.support.seated import ANN, STRANGER

ONE = Caller(seat=1)


def run_on(file, *statements):
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        return [database.execute(statement).fetchall() for statement in statements][-1]


async def draft_in(url, game):
    async with await Warroom.open(url) as warroom:
        return (await warroom.snapshot(game)).sentences(1)


@pytest.fixture
def vault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "vault").mkdir()
    return tmp_path / "vault"


@pytest.fixture
def live(database_url, tmp_path):
    if not database_url.startswith("sqlite"):
        pytest.skip("It is about SQLite's files")
    return tmp_path / "games.db"


@pytest.fixture
async def backup(warroom, game, database_url, vault):
    await warroom.orders.send(game, ONE, "Rent out Stain")
    assert await back_up(database_url, vault / "it.db") == 1
    return vault / "it.db"


@pytest.fixture
def disk_of(monkeypatch, vault):
    """A small disk that holds only the vault, as the bot is told."""

    def size(capacity):
        def usage(_):
            return SimpleNamespace(free=capacity - sum(file.stat().st_size for file in vault.glob("*.db")))

        monkeypatch.setattr(shutil, "disk_usage", usage)

    return size


async def test_a_backup_among_writes_is_of_one_moment(warroom, game, database_url, vault):
    making = asyncio.create_task(back_up(database_url, vault / "it.db"))
    while not making.done():
        await warroom.ticker.resolve(game)
    await making
    [(phases, openings)] = run_on(
        vault / "it.db", "SELECT (SELECT count(*) FROM phases), count(*) FROM journal WHERE kind = 'opening'"
    )
    assert phases == openings > 0
    assert [(file.name, file.stat().st_mode & 0o777) for file in vault.iterdir()] == [("it.db", 0o600)]


async def test_a_restore_goes_back_keeps_what_it_replaced_and_plays_on(backup, warroom, game, database_url, clock):
    await warroom.orders.send(game, ONE, "Rent out Querious")
    await warroom.close()

    games, kept, _ = await restore(backup, database_url, clock())
    again = await restore(backup, database_url, clock())

    assert games == 1 and again.kept != kept
    assert await draft_in(f"sqlite:///{kept}", game) == ["Rent out Stain", "Rent out Querious"]
    assert await draft_in(database_url, game) == ["Rent out Stain"]
    async with await Warroom.open(database_url) as restored:
        assert (await restored.ticker.resolve(game)).phase.title == "Turn 2"


async def test_the_buttons_of_lost_turns_fit_no_new_one(backup, warroom, game, database_url, clock):
    lost = (await warroom.ticker.resolve(game)).phase_id
    await warroom.close()
    await restore(backup, database_url, clock())
    async with await Warroom.open(database_url) as restored:
        assert (await restored.ticker.resolve(game)).phase_id > lost


async def test_a_restore_brings_back_nobody_who_was_erased(warroom, seated, database_url, vault, clock, rows):
    game = await seated()
    await warroom.time_controls.reminders(STRANGER.user, False)
    await back_up(database_url, vault / "before.db")
    for user in (ANN.user, STRANGER.user, 404):
        await warroom.erasure.erase(user)
    await warroom.time_controls.reminders(STRANGER.user, False)  # This one has come back.
    await back_up(database_url, vault / "after.db")
    await warroom.close()

    for file, erased, settings in (("before.db", 2, []), ("after.db", 0, [(STRANGER.user,)]), ("before.db", 2, [])):
        clock.advance(days=1)
        assert (await restore(vault / file, database_url, clock())).erased == erased
        assert rows("SELECT id FROM users") == settings
        async with await Warroom.open(database_url, clock) as restored:
            after = await restored.snapshot(game)
        assert (after.offered, [seat.player for seat in after.seats.values()]) == ([1], [NOBODY, "Ben", "Cat"])
    clock.advance(days=88)
    await (await Warroom.open(database_url, clock)).close()
    assert rows("SELECT * FROM memos WHERE name LIKE 'erased%'") == []


async def test_the_copies_from_upgrades_and_restores_go_after_30_days(game, database_url, vault, tmp_path):
    stem = "games" if database_url.startswith("sqlite") else "warroom"
    old = [f"{stem}.db.v1.backup", *(f"{stem}.before-restore-20291231-235959{end}" for end in (".db", "-2.db-wal"))]
    kept = [f"{stem}.db.v2.backup", f"{stem}.before-restore-20300101-000000.db", f"{stem}.db.mine.backup"]
    for name in (*old, *kept):
        (tmp_path / name).touch()
    os.utime(tmp_path / kept[0], (datetime(2030, 1, 1, tzinfo=UTC).timestamp(),) * 2)
    await DailyBackups(database_url, vault, 1).attend(date(2030, 1, 31))
    assert [name for name in (*old, *kept) if (tmp_path / name).exists()] == kept


async def test_a_running_bot_is_refused(backup, database_url, game, clock, tmp_path):
    async with take_charge(database_url, UNSHARDED):
        assert await back_up(database_url, backup) == 1
        with pytest.raises(Refusal, match="bot is running"):
            await restore(backup, database_url, clock())
    assert not list(tmp_path.glob("*before-restore*"))


def scribble(file):
    [(page, size)] = run_on(
        file, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'seats'"
    )
    with file.open("rb+") as opened:
        opened.seek((page - 1) * size)
        opened.write(b"\xff" * 200)


async def test_what_is_no_sound_backup_is_refused(backup, warroom, game, database_url, clock, tmp_path):
    await warroom.orders.send(game, ONE, "Rent out Querious")
    sound = backup.read_bytes()
    for words, spoil in (
        ("no file at", lambda: backup.unlink()),
        ("not a Warroom backup", lambda: backup.write_bytes(b"")),
        ("not a Warroom backup", lambda: backup.write_text('{"format": "warroom export"}')),
        ("damaged", lambda: backup.write_bytes(sound[: len(sound) // 2])),
        ("damaged", lambda: scribble(backup)),
        ("points to none", lambda: run_on(backup, "DELETE FROM games")),
        ("not one of Warroom's", lambda: run_on(backup, "DROP TABLE alembic_version")),
        ("newer Warroom", lambda: run_on(backup, "UPDATE alembic_version SET version_num = 'v999'")),
    ):
        backup.write_bytes(sound)
        checksums.unseal(backup)  # As the first release wrote it.
        spoil()
        with pytest.raises(Refusal, match=words):
            await restore(backup, database_url, clock())
    assert await draft_in(database_url, game) == ["Rent out Stain", "Rent out Querious"]
    assert not list(tmp_path.glob("*before-restore*"))


async def test_any_flipped_bit_and_any_cut_is_refused(backup, game, database_url, clock):
    sound, chance = backup.read_bytes(), Random(1)
    in_the_header = [*range(18 * 8, 20 * 8), *range(60 * 8, 72 * 8, 3)]
    in_an_order = sound.index(b"Rent out Stain") * 8
    spoiled = [sound[:-1], sound[:-4096], sound + b"\0"]
    for bit in (*in_the_header, in_an_order, *chance.sample(range(800, len(sound) * 8), 40)):
        spoiled.append(flipped := bytearray(sound))
        flipped[bit // 8] ^= 1 << bit % 8
    for data in spoiled:
        backup.write_bytes(data)
        with pytest.raises(Refusal, match="no longer fits its checksum"):
            await restore(backup, database_url, clock())


async def test_a_backup_that_was_put_to_work_is_not_taken_for_damaged(live, backup, game, clock, vault):
    assert await back_up(f"sqlite:///{backup}", vault / "second.db") == 1 and checksums.holds(backup)
    async with await Warroom.open(f"sqlite:///{backup}") as copied:
        await copied.orders.send(game, ONE, "Rent out Querious")
    await restore(backup, url := f"sqlite:///{vault}/new.db", clock())
    assert await draft_in(url, game) == ["Rent out Stain", "Rent out Querious"]
    assert run_on(vault / "new.db", "SELECT * FROM pragma_application_id, pragma_user_version") == [(0, 0)]


@pytest.mark.parametrize("wreck", ["as it was", "damaged", "gone"])
async def test_the_log_of_a_crashed_bot_is_not_played_into_the_backup(live, backup, warroom, game, clock, vault, wreck):
    await warroom.orders.send(game, ONE, "Rent out Querious")
    crashed = vault / "crashed.db"
    shutil.copy(f"{live}-wal", f"{crashed}-wal")
    if wreck != "gone":
        crashed.write_bytes(live.read_bytes() if wreck == "as it was" else b"?" * 9000)

    _, kept, _ = await restore(backup, f"sqlite:///{crashed}", clock())

    assert await draft_in(f"sqlite:///{crashed}", game) == ["Rent out Stain"]
    assert (kept is None) == (wreck == "gone")
    if wreck == "as it was":
        assert await draft_in(f"sqlite:///{kept}", game) == ["Rent out Stain", "Rent out Querious"]


async def test_an_older_backup_is_upgraded_in_a_copy(live, backup, clock, vault, next_release):
    next_release("op.execute('ALTER TABLE games ADD COLUMN motto TEXT')")
    before = backup.read_bytes()

    await restore(backup, f"sqlite:///{vault}/new.db", clock())

    assert run_on(vault / "new.db", "SELECT version_num, motto FROM alembic_version, games") == [("v900", None)]
    assert backup.read_bytes() == before
    assert {file.name for file in vault.glob("[!.]*")} == {"it.db", "new.db"}


async def test_nothing_but_an_earlier_backup_is_overwritten(live, backup, database_url, game, vault):
    (vault / "soft.db").symlink_to(live)
    (vault / "hard.db").hardlink_to(live)
    (vault / "notes.txt").write_text("mine")
    await (await Warroom.open(f"sqlite:///{vault}/other.db")).close()
    for file in (live, vault / "../games.db", vault / "soft.db", vault / "hard.db", live.with_name("games.db-wal")):
        with pytest.raises(Refusal, match="is the live database"):
            await back_up(database_url, file)
    for file, words in ((vault / "notes.txt", "left alone"), (vault / "other.db", "left alone"), (vault, "a folder")):
        with pytest.raises(Refusal, match=words):
            await back_up(database_url, file)
    assert (vault / "notes.txt").read_text() == "mine" and await draft_in(database_url, game) == ["Rent out Stain"]


async def test_a_copy_that_fails_its_check_leaves_the_earlier_backup(live, backup, database_url, vault):
    before = backup.read_bytes()
    run_on(live, "DELETE FROM games")
    with pytest.raises(Refusal, match="database is damaged"):
        await back_up(database_url, backup)
    assert list(vault.iterdir()) == [backup] and backup.read_bytes() == before


async def test_a_backup_leaves_room_for_the_games(game, database_url, vault, disk_of):
    disk_of(files.RESERVE + 1000)
    with pytest.raises(Refusal, match=r"no room in .*vault, .* 100 MB must stay free"):
        await back_up(database_url, vault / "it.db")
    assert not list(vault.iterdir())


async def test_a_backup_that_is_stopped_leaves_nothing(game, database_url, vault):
    making = asyncio.create_task(back_up(database_url, vault / "it.db"))
    while not list(vault.iterdir()):  # noqa: ASYNC110
        await asyncio.sleep(0)
    making.cancel()
    await asyncio.wait([making])
    assert making.cancelled() and not list(vault.iterdir())


async def test_one_backup_a_day_and_the_newest_are_kept(game, database_url, vault):
    daily, stem = DailyBackups(database_url, vault, 2), "games" if database_url.startswith("sqlite") else "warroom"
    (vault / f"{stem}-mine.db").write_text("the host's own")
    (vault / f".{stem}-2029-01-01.db.crash.partial").mkdir()
    for day in (1, 2, 3):
        await daily.attend(date(2030, 1, day))
    made = (vault / f"{stem}-2030-01-03.db").stat().st_ino
    await daily.attend(date(2030, 1, 3))
    assert {file.stem for file in vault.iterdir()} == {f"{stem}-2030-01-02", f"{stem}-2030-01-03", f"{stem}-mine"}
    assert (vault / f"{stem}-2030-01-03.db").stat().st_ino == made


async def test_old_backups_make_way_but_never_the_last(live, game, database_url, vault, disk_of, caplog):
    daily = DailyBackups(database_url, vault, 7)
    for day in (1, 2, 3):
        await daily.attend(date(2030, 1, day))
    size = (vault / "games-2030-01-03.db").stat().st_size
    disk_of(files.RESERVE + size * 3.5)
    await daily.attend(date(2030, 1, 4))
    assert sorted(file.stem[-1] for file in vault.iterdir()) == ["2", "3", "4"] and not daily.trouble
    disk_of(files.RESERVE + size * 1.5)
    await daily.attend(date(2030, 1, 5))
    assert sorted(file.stem[-1] for file in vault.iterdir()) == ["2", "3", "4"]
    assert "no room" in daily.trouble and "daily backup failed" in caplog.text


def test_daily_backups_are_on_where_they_have_a_place(tmp_path):
    sqlite, postgres = f"sqlite:///{tmp_path}/games.db", "postgresql://user@database.invalid/warroom"
    assert DailyBackups(sqlite, None, 7).folder == tmp_path / "backups"
    assert DailyBackups(sqlite, tmp_path, 0).folder is None
    assert DailyBackups(postgres, None, 7).folder is None
    assert DailyBackups(postgres, tmp_path, 7).folder == tmp_path
