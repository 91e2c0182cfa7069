"""A handful of the kills that `make chaos` makes by the thousand."""

import sys

import pytest

from tests.chaos import checks, promises
from tests.chaos.run import chaos
from tests.support.databases import rows_of
from tests.support.stand_in_payloads import DMS, is_post

pytestmark = pytest.mark.chaos


def kinds(problems):
    return {" ".join(problem.split()[:2]).rstrip(":,") for problem in problems}


async def test_a_handful_of_kills_lose_nothing_and_any_loss_would_be_noticed(tmp_path):
    run = await chaos(tmp_path, kills=6, seed=1, seconds=240)
    assert await run.problems() == []
    assert run.stops["kills"] == 6
    assert run.stops["kills of a new interpreter with a worker"] or sys.platform != "linux"
    run.pending.clear()
    assert "Never pending at a kill: a vote in duel" in run.gaps()

    damage_the_posts(run)
    damage_the_record(run)

    rows_of(run.bot.url, "DELETE FROM journal WHERE kind = 'result'")
    assert kinds(checks.turns(run.bot.rows)) == {"Turn skipped"}
    assert kinds(await checks.exports(run.bot.url, run.bot.rows)) == {"Export unsound"}
    rows_of(run.bot.url, "DELETE FROM journal WHERE kind = 'orders'")
    rows_of(run.bot.url, "UPDATE phases SET events = '[]' WHERE game_id IN (SELECT id FROM games WHERE had_computer)")
    assert kinds(checks.computers(run.bot.rows)) == {"Computer moved"}


def damage_the_posts(run):
    def found(channel, messages):
        return kinds(checks.posts(run.bot.rows, lambda it: messages if it == channel else run.discord.posts(it)))

    channels = sorted(run.discord.channels, key=lambda channel: -len(run.discord.channels[channel]))
    public, private = next(it for it in channels if 0 < it < DMS), next(it for it in channels if it > DMS)
    for channel in (public, private):
        posts = list(filter(is_post, run.discord.posts(channel)))
        assert found(channel, posts[1:]) == {"Post missing"}
        assert found(channel, [posts[0], *posts]) == {"Post doubled"}
    first, second, *rest = filter(is_post, run.discord.posts(public))
    assert found(public, [second, first, *rest]) == {"Post out"}
    card = {"embeds": [{"title": "Space Empires: lobby"}]}
    assert found(public, [card, card, *run.discord.posts(public)]) == {"Card doubled"}


def damage_the_record(run):
    """Each check is given a database in which something was lost, or was done twice."""

    def found(check, change, kind, **fields):
        def rows(query):
            stored = run.bot.rows(query)
            if "FROM journal" not in query:
                return stored
            words = [f'"{name}":"{start}'.encode() for name, start in fields.items()]
            return [new for row in stored for new in (change(row) if is_meant(row, kind, words) else [row])]

        return kinds(check(promises.Record(rows, run.club.receipts)))

    def is_meant(row, kind, words):
        return row[-2] == kind and all(it in row[-1] for it in words)

    def lost(_):
        return []

    def doubled(row):
        return [row, row]

    def changed(old, new):
        return lambda row: [(*row[:-1], row[-1].replace(old, new))]

    def moved(row):
        return [(row[0], -row[1], *row[2:])]

    def one_more_plan(row):
        return [row, *changed(b'"orders":[', b'"orders":["a","b"],"was":[')(row)]

    for problem, check, change, kind, fields in [
        ("Order lost", promises.orders, lost, "orders", {}),
        ("Order doubled", promises.orders, doubled, "orders", {}),
        ("Order slipped", promises.orders, moved, "orders", {}),
        ("Order unsent", promises.orders, changed(b'"text":"', b'"text":"Other '), "orders", {}),
        ("Draft changed", promises.drafts, changed(b'"orders":{', b'"orders":{},"was":{'), "result", {}),
        ("Plan lost", promises.plans_kept, lost, "standing", {}),
        ("Plan doubled", promises.plans_kept, one_more_plan, "standing", {}),
        ("Plan changed", promises.plans_kept, one_more_plan, "standing", {}),
        ("Plan skipped", promises.plans_followed, lost, "orders", {"text": "every turn"}),
        ("Plan repeated", promises.plans_followed, lambda row: [row] * 20, "orders", {"text": "every turn"}),
        ("Motion lost", promises.votes, lost, "override", {"what": "propose"}),
        ("Motion doubled", promises.votes, doubled, "override", {"what": "propose"}),
        ("Vote lost", promises.votes, lost, "override", {"what": "consent"}),
        ("Vote doubled", promises.votes, doubled, "override", {"what": "consent"}),
        ("Override lost", promises.motions, lost, "edit", {}),
        ("Override doubled", promises.motions, doubled, "edit", {}),
        ("Override unagreed", promises.motions, lost, "override", {"what": "consent"}),
        ("Action lost", promises.actions, lost, "aside", {}),
        ("Action doubled", promises.actions, doubled, "aside", {}),
        ("Ruling lost", promises.rulings, lost, "queue", {}),
        ("Ruling doubled", promises.rulings, doubled, "ruling", {}),
        ("Ruling mistold", promises.rulings, lost, "aside", {}),
        ("Ruling's edits", promises.rulings, doubled, "edit", {}),
        ("Resolution lost", promises.resolutions, lost, "result", {}),
        ("Resolution doubled", promises.resolutions, doubled, "result", {}),
        ("Resolution slipped", promises.resolutions, moved, "result", {}),
    ]:
        assert problem in found(check, change, kind, **fields)

    record = promises.Record(run.bot.rows, run.club.receipts)
    taken = next(receipt for receipt in record.sent("confirm") if receipt.acknowledged)
    for problem, presses in [
        ("Proposal doubled", [taken, taken]),
        ("Proposal lost", [taken._replace(request=0, said="That is not waiting for you")]),
    ]:
        record.receipts = presses
        assert kinds(promises.proposals(record)) == {problem}


def test_only_an_orphaned_workers_traceback_is_overlooked(tmp_path):
    start = 'Traceback (most recent call last):\n  File "spawn.py", line 130, in _main\n'
    orphan = f"{start}    data = reduction.pickle.load(from_parent)\n           ^^^^\nEOFError: Ran out of input\n"
    ours = f"{start}    work()\nEOFError: Ran out of input\n"
    (log := tmp_path / "log.txt").write_text(ours + orphan + ours)
    assert list(checks.errors_in(log)) == ours.splitlines()[:1] * 2
