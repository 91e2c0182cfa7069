"""Every value that bears on a result is changed in turn, and the hash is made to fit."""

import re

import pytest

from tests.support.exports import BATTLE, EVENTFUL, of_kind, play, rehashed, verified

GUARDED = {
    "start": ("commitment", "key", "rolls", "state"),
    "opening": ("opening", "commitment", "state"),
    "edit": ("edits", "state"),
    "withdrawal": ("seat", "events", "before"),
    "reinstatement": ("seat", "events", "earlier"),
    "result": ("orders", "sentences", "key", "rolls", "events"),
    "undo": ("to", "key"),
    "end": ("outcome", "key"),
}


def leaves(holder, name, path):
    value = holder[name]
    if value and isinstance(value, dict | list):
        for inner in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value, inner, f"{path}/{inner}")
    else:
        yield holder, name, path


def changed(value):
    """As plausibly as possible, so that what catches it is a comparison and not the parser."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value - 1 if value > 1 else value + 1
    if not isinstance(value, str):
        return "0" * 64 if value is None else [1] if value == [] else {"1": []}
    if re.fullmatch("[0-9a-f]{64}", value):
        return f"{int(value[0], 16) ^ 1:x}{value[1:]}"
    if re.search(r"\d", value):
        return re.sub(r"\d", lambda digit: str(int(digit[0]) + 1), value, count=1)
    return "Venal" if value != "Venal" else "Tenal"


def guarded_values(document, kinds):
    last_drafts = {}
    for number, record in enumerate(document["journal"], 1):
        kind, entry = record["kind"], record["entry"]
        if kind in ("orders", "recheck"):
            last_drafts[entry["seat"]] = leaves(entry, "draft", f"{number}/{kind}/draft")
        elif kind == "withdrawal":
            last_drafts.pop(entry["seat"], None)
        elif kind == "result":
            yield from (leaf for draft in last_drafts.values() for leaf in draft)
        if kind == "opening":
            last_drafts = {}
        for name in GUARDED[kind] if kind in kinds else ():
            yield from leaves(entry, name, f"{number}/{kind}/{name}")
    for name in ("opening", "state", "key", *(["outcome"] if document["current"]["outcome"] else [])):
        yield from leaves(document["current"], name, f"current/{name}")


def unnoticed(document, kinds=tuple(GUARDED), fog=False):
    """How many values were changed, and those whose change passed."""
    verdict = verified(rehashed(document, fog))
    assert (verdict.mismatch, verdict.unchecked) == (None, [])
    passed, values = [], list(guarded_values(document, kinds))
    for holder, name, path in values:
        holder[name], original = changed(holder[name]), holder[name]
        if not verified(rehashed(document, fog)).mismatch:
            passed.append(path)
        holder[name] = original
    return len(values), passed


@pytest.mark.slow
async def test_no_value_of_a_complete_export_can_be_changed(table, export):
    await play(table, f"/new empires seats=3\n{EVENTFUL}")
    document = await export(complete=True)
    assert {record["kind"] for record in document["journal"]} >= {*GUARDED, "orders", "recheck", "standing"}
    count, passed = unnoticed(document)
    assert count > 900
    assert passed == []


async def test_no_result_in_the_public_export_of_a_running_game_can_be_changed(table, export):
    without_effect = "3: Stay out of any battle in Geminate\n3: Trade 10 cash for 2 technetium with The Empire"
    await play(table, f"/new empires seats=3\n{BATTLE}\n{without_effect}\n/resolve")
    count, passed = unnoticed(await export(), ["result"])
    assert count > 100
    assert passed == []


async def test_no_roll_or_default_order_under_fog_can_be_changed(fog, table, export):
    await play(table, "/new empires seats=2\n/resolve\n/resolve")
    document = await export(complete=True)
    assert of_kind(document, "start")[0]["rolls"] and of_kind(document, "result")[1]["orders"]
    assert unnoticed(document, ["start", "result"], fog=True)[1] == []


async def test_no_step_can_be_dropped_or_doubled(table, export):
    await play(table, f"/new empires seats=3 seed=7\n{EVENTFUL}")
    document = await export()
    journal = document["journal"]
    # An edit may be undone or repeated without a trace in any state, and then only the hash tells.
    for at in [at for at, record in enumerate(journal) if record["kind"] in GUARDED.keys() - {"edit"}]:
        assert verified(rehashed(document | {"journal": journal[:at] + journal[at + 1 :]})).mismatch, at
        assert verified(rehashed(document | {"journal": journal[: at + 1] + journal[at:]})).mismatch, at


async def test_words_that_no_rule_reads_are_guarded_by_the_hash(table, export):
    await play(table, "/new empires seats=2\n/resolve -- all agreed")
    document = await export()
    of_kind(document, "override")[0]["reason"] = "I was losing"
    assert "the journal hash" in verified(document).mismatch


async def test_a_practice_key_must_follow_from_the_seed(table, export):
    await play(table, "/new empires seats=2 seed=7")
    document = await export()
    of_kind(document, "start")[0]["options"]["seed"] = 8
    assert "does not follow from the seed" in verified(rehashed(document)).mismatch
