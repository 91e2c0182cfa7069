import asyncio
import errno
import gzip
import json
import os
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.exports import service
from bot.services.exports.document import MOST_UPLOADED, for_upload, read_export
from bot.services.exports.service import MOST_IN_LINE
from tests.support.exports import BATTLE, EVENTFUL, of_kind, play, verified


def keys_of(opening):
    with closing(sqlite3.connect("games.db")) as database:
        return [row[0].hex() for row in database.execute("SELECT dice_key FROM phases WHERE opening = ?", [opening])]


async def test_both_exports_give_the_hashes_of_the_turn_posts(table, export):
    said = await play(table, f"/new empires seats=3\n{EVENTFUL}")
    posted = re.findall("Journal hash: (.*)", said)
    assert len(set(posted)) == 8
    for document in (await export(), await export(complete=True)):
        verdict = verified(document)
        assert (verdict.mismatch, verdict.unchecked, verdict.tally.phases) == (None, [], 3)
        assert [post.hash for post in verdict.posted] == posted


async def test_a_public_export_has_no_draft_no_open_key_and_no_user(table, export):
    await play(table, f"/new empires seats=3\n{EVENTFUL}\n/undo")
    public, complete = json.dumps(await export()), json.dumps(await export(complete=True))
    unresolved = ['"region": "Querious"', '"region": "Branch"', "Rent out Querious", *keys_of(9)]
    assert [secret in complete for secret in unresolved] == [True] * 4
    assert [secret in public for secret in unresolved] == [False] * 4
    assert "ask @someone" in public and "123456789012345678" not in public + complete


async def test_sealed_orders_move_neither_the_hash_nor_the_public_export(table, export):
    await play(table, "/new empires seats=2")
    before = await export()
    await play(table, "1: Rent out Stain\n1: every turn: Rent out Querious\n1: done")
    assert await export() == before


async def test_under_fog_a_hidden_fact_changes_nothing_public(fog, table, export):
    seen = []
    for cash, region in ((111, "Stain"), (222, "Querious")):
        script = f"/new empires seats=3 seed=987654321\ngm: Set The Empire's cash to {cash}\n1: Rent out {region}"
        await play(table, f"{script}\n/resolve\n/remove 3\n/addback 3\n/resolve\n/undo")
        seen.append(re.sub(r'"at": "[^"]*"', "", json.dumps(await export())))
    assert seen[0] == seen[1]
    for secret in ("987654321", "seed", "cash", "purse", "rolls", '"orders": {', *keys_of(1), *keys_of(3)):
        assert secret not in seen[0]


async def test_fog_lifts_when_the_game_ends_and_the_hashes_stay(fog, table, export):
    await play(table, f"/new empires seats=3\n{BATTLE}")
    during = verified(await export())
    assert (during.mismatch, during.tally.keys) == (None, 0)
    assert during.unchecked == ["Fog hides the states, orders, dice keys and rolls until the game ends."]
    await play(table, "/end draw")
    document = await export()
    after = verified(document)
    assert (after.mismatch, after.unchecked, after.tally.phases) == (None, [], 1)
    assert after.posted[:-1] == during.posted
    assert {event["topic"] for event in of_kind(document, "result")[0]["events"]} == {"Battle in Khanid"}


async def test_a_big_export_is_compressed_and_reads_the_same(table, export):
    await play(table, "/new empires seats=2")
    data = json.dumps(await export()).encode()
    assert for_upload("game.json", data) == ("game.json", data)
    name, packed = for_upload("game.json", data + b" " * MOST_UPLOADED)
    assert name == "game.json.gz" and len(packed) < MOST_UPLOADED
    assert read_export(packed) == read_export(data)


def test_what_is_too_big_even_so_is_refused():
    with pytest.raises(Refusal, match=r"is 8\.1 MB, which is too big to send: the limit is 8 MB"):
        for_upload("game.json", Random(1).randbytes(MOST_UPLOADED + 1))
    with pytest.raises(Refusal, match="unpacks to more than 64 MB"):
        read_export(gzip.compress(b" " * 13_000_000, 1) * 5)


async def test_an_export_is_of_one_moment_however_it_is_cut_into_batches(table, monkeypatch):
    await play(table, f"/new empires seats=3\n{BATTLE}")
    store, game = table.warroom.store, table.game.id
    whole = await table.warroom.exports.public_export(game)
    monkeypatch.setattr(service, "_BYTES_AT_ONCE", 1)
    async with store.database.reading() as session:
        outline = await service.outline_of(await store.load(session, game, Caller()), complete=False)
    await play(table, "/resolve")
    assert await service.written(store.database, outline) == whole
    assert whole.count(b'\n{"kind":') == len(outline.batches) == len(json.loads(whole)["journal"])
    with closing(sqlite3.connect("games.db", isolation_level=None)) as database:
        database.execute("DELETE FROM journal")
    with pytest.raises(Refusal, match="just been deleted"):
        await service.written(store.database, outline)


async def test_exports_take_turns_and_the_line_has_an_end(table):
    archive, at_work, go_on = table.warroom.exports, [], asyncio.Event()

    async def ask(user):
        async with archive.turn_of(user):
            at_work.append(user)
            await go_on.wait()

    line = [asyncio.create_task(ask(user)) for user in range(MOST_IN_LINE)]
    await asyncio.sleep(0)
    for user, words in ((5, "your last export"), (99, "20 exports and imports in line")):
        with pytest.raises(Refusal, match=words):
            await ask(user)
    assert at_work == [0, 1]
    go_on.set()
    await asyncio.gather(*line)
    await ask(5)
    assert at_work == [*range(MOST_IN_LINE), 5]


async def test_an_export_that_runs_out_of_room_leaves_the_file_that_was_there(table, monkeypatch, tmp_path):
    def half(path, data):
        with path.open("wb") as file:
            file.write(data[: len(data) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    await play(table, "/new empires seats=2\n/export real.json")
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.chmod(0o600)
    link.symlink_to(real)
    good, before = real.read_bytes(), set(tmp_path.iterdir())
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", half)
        assert "No space left" in (await table.answer("/export link.json")).text
    assert (real.read_bytes(), set(tmp_path.iterdir())) == (good, before)
    await play(table, "/export link.json")
    assert link.is_symlink() and len(real.read_bytes()) > len(good) and real.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="It needs named pipes")
async def test_an_export_to_a_pipe_goes_through_it(table, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.json")
    reading = asyncio.create_task(asyncio.to_thread(pipe.read_bytes))
    await play(table, "/new empires seats=2\n/export pipe.json")
    assert pipe.is_fifo() and verified(await reading).mismatch is None
