"""Verifying an export, which needs no database."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.prose import counted, listed, quoted, shortened
from bot.games import registry
from bot.services.exports.checks import Mismatch, require, same
from bot.services.exports.document import Export
from bot.services.exports.replay import Replay, Tally
from bot.services.store.journal import canonical, chained


class Posted(NamedTuple):
    """A turn post or an end post, and the running hash in its footer."""

    title: str
    hash: str


@dataclass
class Verdict:
    rules: AnyGame
    tally: Tally
    posted: list[Posted] = field(default_factory=list)
    """Up to the mismatch, if there is one."""
    notes: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    mismatch: str | None = None


def rules_of(export: Export) -> AnyGame:
    if export.game not in registry.GAMES:
        raise Refusal(f"That export is of a game called {quoted(export.game)}, which this Warroom does not have.")
    return registry.GAMES[export.game]


def verify(export: Export) -> Verdict:
    rules = rules_of(export)
    hidden = rules.fog and not export.complete and export.current.outcome is None
    replay = Replay(rules, export.content, complete=export.complete, hidden=hidden)
    verdict, running, mark = Verdict(rules, replay.tally), "", ""
    try:
        for number, record in enumerate(export.journal, 1):
            with _at(f"Entry {number} ({shortened(record.kind, 40)}, {shortened(replay.title, 80)})"):
                replay.step(record)
                running = chained(running, record.kind, canonical(record.entry), rules.fog)
            if record.kind == "undo":
                mark = ", after an undo"
            elif record.kind == "restore":
                verdict.posted.append(Posted(f"{replay.title}, after a restore", running))
            elif record.kind in ("opening", "end"):
                verdict.posted.append(Posted(replay.title + mark if record.kind == "opening" else "Game over", running))
                mark = ""
        with _at("The current position"):
            require(replay.start, "the journal has no start")
            replay.finish(export.current)
        with _at("The heading"):
            same("the journal hash", export.hash, running, "the journal")
    except Mismatch as mismatch:
        verdict.mismatch = str(mismatch)
    verdict.unchecked, verdict.notes = replay.unchecked, list(_notes(replay, export))
    return verdict


def _notes(replay: Replay, export: Export) -> Iterator[str]:
    if export.content:
        whose = (f"{each.option}={each.name}{f' for seat {each.seat}' if each.seat else ''}" for each in export.content)
        yield f"It carries content of its own: {listed((shortened(each, 80) for each in whose), most=10)}."
    if replay.start and replay.start.options.get("seed") is not None:
        yield f"Practice dice (seed {replay.start.options['seed']}): anyone could foresee the rolls."
    if restores := sum(record.kind == "restore" for record in export.journal):
        yield (
            f"Its host went back to a backup {counted(restores, 'time')}. The hashes of the turn posts between a "
            "backup and its restore are not in this record."
        )
    if replay.start and replay.start.imported is not None:
        yield f"It began from an imported position, of an export whose journal hash was {replay.start.imported}."


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except (Mismatch, Refusal) as error:
        raise Mismatch(f"{place}: {str(error).removesuffix('.')}.") from None
    except msgspec.ValidationError as error:
        raise Mismatch(f"{place}: it is malformed: {shortened(str(error), 200)}.") from None
    except Exception as error:  # The rules take a sound state for granted, and an edited file need not hold one.
        raise Mismatch(f"{place}: the rules cannot make sense of it ({shortened(repr(error), 200)}).") from None
