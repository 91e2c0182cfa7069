"""What a restore does to the games, and to users who were erased after the backup."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.engine.dice import commitment
from bot.engine.errors import Refusal
from bot.games import registry
from bot.services.operations.backups.daily import DailyBackups
from bot.services.operations.backups.making import back_up
from bot.services.operations.backups.restoring import restore
from bot.services.operations.erasure import ledger
from bot.services.operations.erasure.words import NOBODY
from bot.services.warroom import Warroom
from tests.releases import keep
from tests.support.exports import FoggyEmpires, of_kind, rehashed, verified
from tests.support.seated import ANN, BEN, CAT, HOST, STRANGER, asked, told


@pytest.fixture
def backup(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "vault/it.db"


@pytest.fixture
def go_back(backup, warroom, open_warroom, database_url, clock):
    async def restored():
        await warroom.close()
        await restore(backup, database_url, clock())
        return await open_warroom()

    return restored


@pytest.fixture
def from_scratch(backup, clock, tmp_path):
    """Restores with the database lost, and its folder too. Returns the names in the game's seats."""

    async def players(game, file=backup):
        url = f"sqlite:///{tmp_path}/{file.stem} {clock():%j}/new.db"
        await restore(file, url, clock())
        async with await Warroom.open(url, clock) as restored:
            return [seat.player for seat in (await restored.snapshot(game)).seats.values()]

    return players


async def test_a_turn_opens_again_with_a_key_that_nobody_has_seen(
    warroom, seated, backup, database_url, go_back, clock
):
    game = await seated()
    await warroom.orders.send(game, ANN, "Rent out Stain\ndone")
    await back_up(database_url, backup)
    for _ in range(2):
        await warroom.ticker.resolve(game, HOST)
    seen = await told(warroom, game)
    clock.advance(days=3)

    restored = await go_back()

    said, now = await told(restored, game), await restored.snapshot(game)
    assert "UTC is lost.\nThat includes the result of Turn 1 and Turn 2.\nIt is Turn 1, with new dice." in said
    assert (now.sentences(1), now.awaited, now.deadline) == (["Rent out Stain"], [1, 2, 3], clock() + timedelta(days=1))
    await restored.ticker.resolve(game, HOST)
    document = json.loads(await restored.exports.public_export(game))
    [change], [result] = of_kind(document, "restore"), of_kind(document, "result")
    assert change["key"] in seen and result["key"] not in seen + said
    assert commitment(bytes.fromhex(result["key"])) in said
    verdict = verified(document)
    assert (verdict.mismatch, verdict.unchecked) == (None, [])
    assert verdict.posted[1].title == "Turn 1, after a restore" and verdict.posted[1].hash in said
    for field in ("key", "commitment"):
        true, change[field] = change[field], "0" * 64
        assert "not the one that was committed to" in verified(rehashed(document)).mismatch
        change[field] = true


async def test_under_fog_it_shows_no_key_and_says_if_the_secrets_are_out(
    warroom, seated, backup, database_url, go_back, monkeypatch
):
    monkeypatch.setitem(registry.GAMES, "empires", FoggyEmpires())
    ended, quiet = await seated(), await seated()
    await back_up(database_url, backup)
    await warroom.overrides.end(ended, HOST, "draw")
    restored = await go_back()
    for game in (ended, quiet):
        assert ("the secrets are out" in await told(restored, game)) == (game == ended)
        document = json.loads(await restored.exports.public_export(game))
        assert set(of_kind(document, "restore")[0]) == {"commitment", "had_ended"} and not verified(document).mismatch
    await restored.overrides.end(quiet, HOST, "draw")
    verdict = verified(await restored.exports.public_export(quiet))
    assert (verdict.mismatch, verdict.unchecked) == (None, [])


async def test_every_channel_that_lost_something_is_told(warroom, seated, backup, database_url, go_back, rows):
    over, undone, moved, paused = [await seated(2) for _ in range(4)]
    for game in (over, undone):
        await warroom.overrides.end(game, HOST, "draw")
    await warroom.time_controls.pause(paused, HOST)
    lobby = (await warroom.lobby.open(HOST, 1, 50, "empires")).id
    await back_up(database_url, backup)
    await warroom.overrides.undo(undone, HOST)
    await warroom.admin.move(moved, HOST, 60)
    await warroom.lobby.open(STRANGER, 2, 70, "duel")
    for player in (ANN, BEN):
        await warroom.lobby.join(lobby, player)
    await warroom.lobby.start(lobby, HOST)

    restored = await go_back()

    said = {channel: await told(restored, game) for game, channel in rows("SELECT id, channel_id FROM games")}
    assert [channel for channel, text in said.items() if "gone back to a backup" not in text] == [10]
    for channel, words in ((11, "game is over"), (13, "is paused"), (50, "its start"), (60, "/gm move"), (70, "Duel")):
        assert words in said[channel]
    assert (await restored.snapshot(paused)).deadline is None
    assert (await restored.lobby.open(STRANGER, 2, 70, "duel")).channel == 70


async def test_a_game_whose_rules_are_at_fault_still_gets_a_key(
    game, seated, backup, database_url, go_back, monkeypatch
):
    broken = await seated()
    await back_up(database_url, backup)
    with monkeypatch.context() as patch:
        patch.setattr(type(registry.GAMES["empires"]), "decode_state", lambda *_: 1 / 0)
        restored = await go_back()
    assert "with new dice" in await told(restored, broken)
    assert "It is Turn 1. " in await told(restored, game)  # Practice dice follow from the seed.
    for each in (game, broken):
        assert verified(await restored.exports.public_export(each)).mismatch is None


async def test_a_backup_of_the_first_release_restores_and_every_game_plays_on(tmp_path):
    release, url = keep.HERE / "0.1.0", f"sqlite:///{tmp_path}/new.db"
    (tmp_path / "old.db").write_bytes(gzip.decompress((release / "warroom.db.gz").read_bytes()))
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        keys = {key.hex() for (key,) in old.execute("SELECT dice_key FROM phases")}
        old.execute("VACUUM INTO ?", [str(tmp_path / "backup.db")])
    assert (await restore(tmp_path / "backup.db", url, keep.THEN)).games == 8
    async with await Warroom.open(url, lambda: keep.THEN) as warroom:
        for kept in json.loads((release / "contents.json").read_text()).values():
            assert "after the backup was made is lost" in await told(warroom, kept["id"])
            assert json.loads(await warroom.exports.complete_export(kept["id"], keep.GM))["current"]["key"] not in keys
            await keep.play_phase(warroom, kept["id"])
            assert verified(await warroom.exports.complete_export(kept["id"], keep.GM)).mismatch is None


async def test_an_erasure_outlasts_the_database(warroom, seated, backup, database_url, from_scratch, clock, tmp_path):
    game = await seated()
    await back_up(database_url, backup)
    await DailyBackups(database_url, tmp_path / "daily", 7).attend(clock().date())
    await warroom.erasure.erase(BEN.user)
    [copy] = backup.parent.glob("*.erased")
    assert await from_scratch(game) == ["Ann", NOBODY, "Cat"]

    elsewhere = (tmp_path / "daily").rename(tmp_path / "another machine")
    copy.unlink()
    daily = next(elsewhere.glob("*.db"))
    assert await from_scratch(game, daily) == ["Ann", NOBODY, "Cat"]

    with closing(sqlite3.connect(daily, isolation_level=None)) as as_the_first_release_wrote_it:
        as_the_first_release_wrote_it.executescript("DELETE FROM memos; PRAGMA application_id=0; PRAGMA user_version=0")
    clock.advance(days=1)
    assert await from_scratch(game, daily) == ["Ann", NOBODY, "Cat"]


async def test_it_is_kept_for_as_long_as_an_older_backup(warroom, seated, backup, database_url, from_scratch, clock):
    game = await seated()
    await back_up(database_url, backup)
    os.utime(backup, (clock().timestamp() - 1,) * 2)
    await warroom.erasure.erase(CAT.user)
    clock.advance(days=400)
    await warroom.tidy()
    await ledger.update_copies(warroom.store)
    assert await from_scratch(game) == ["Ann", "Ben", NOBODY]
    backup.unlink()
    await ledger.update_copies(warroom.store)
    assert not list(backup.parent.iterdir())


async def test_one_who_came_back_long_ago_is_not_erased_again(
    warroom, seated, backup, database_url, from_scratch, clock
):
    clock.now = clock.now.replace(year=2020)
    await back_up(database_url, backup.with_name("older.db"))
    await warroom.erasure.erase(ANN.user)
    clock.advance(days=100)
    await warroom.tidy()
    game = await seated()
    await back_up(database_url, backup)
    assert list(backup.parent.glob("*.erased")) and await from_scratch(game) == ["Ann", "Ben", "Cat"]


async def test_a_folder_that_was_away_catches_up_and_a_damaged_list_is_refused(
    warroom, seated, backup, database_url, from_scratch, tmp_path
):
    game = await seated()
    await back_up(database_url, backup)
    backup.parent.rename(tmp_path / "unplugged")
    await warroom.erasure.erase(ANN.user)
    (tmp_path / "unplugged").rename(backup.parent)
    await ledger.update_copies(warroom.store)
    [copy] = backup.parent.glob("*.erased")
    sound = copy.read_text()
    copy.write_text(sound[:12])
    with pytest.raises(Refusal, match=r"Line 1 of .*erased, which lists the erased users, is damaged"):
        await from_scratch(game)
    copy.write_text(f"\n{sound}", "utf-8-sig", newline="\r\n")
    assert await from_scratch(game) == [NOBODY, "Ben", "Cat"]


async def test_a_vote_that_had_just_carried_resolves_nothing_afterwards(warroom, seated, backup, database_url, go_back):
    game = await seated(2, gm=ANN)
    motion = await asked(warroom, game, warroom.ticker.resolve(game, ANN))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(warroom.votes, "_carry_out_as_agreed", lambda *_: back_up(database_url, backup))
        await warroom.votes.vote(game, BEN, motion, True)
    restored = await go_back()
    await restored.votes.resume()
    assert (await restored.snapshot(game)).phase.title == "Turn 1"
