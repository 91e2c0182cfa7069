"""What has lately happened to each side, as one reader may know it: for the turn post, and for My turn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncSession

from bot.engine import headlines
from bot.engine.contract import Statblock
from bot.engine.events import Event, addressed_to
from bot.engine.headlines import Headline
from bot.services.caller import Caller
from bot.services.delivery.posts import Post, Summary
from bot.services.errors import log_fault
from bot.services.rulings import verdicts
from bot.services.store import journal
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Store, read_journal
from models.tables import JournalRow, PhaseRow

_MOST_PHASES = 40


@dataclass
class Recap:
    game: Snapshot
    reader: int | None
    titles: Sequence[str]
    """Of the phases that it covers, oldest first."""
    before: Any
    after: Any
    """This and `before` are the reader's views."""
    events: Sequence[Event]
    """Only those addressed to the reader."""
    seats: Sequence[int]
    """Those that were in the game when it began."""
    rulings: Sequence[verdicts.Told] = ()

    def title(self, seat: int | None = None) -> str:
        when = f"since {self.titles[0]} began" if self.titles[1:] else f"in {self.titles[0]}"
        return f"{self.game.sides[seat].name if seat else 'Each side'} {when}"

    @cached_property
    def _headlines(self) -> list[Headline]:
        return self.game.rules.headlines(self.before, self.after, self.events)

    def headlines(self, seat: int) -> list[Headline]:
        return headlines.worst_first(self._headlines, seat)

    def failures(self, seat: int) -> list[Event]:
        return headlines.failures(self.events, seat, self.game.sides[seat].name)

    def ruled(self, seat: int) -> list[Event]:
        """The rulings that concern it, as far as the reader may know them."""
        return addressed_to(self.reader, verdicts.events_of(self.game, (it for it in self.rulings if seat in it.seats)))

    def summaries(self) -> tuple[Summary, ...]:
        """The side that fared worst comes first, since a notification shows only the start of a message."""
        news = [*verdicts.headlines(self.rulings), *self._headlines]
        told = {
            seat: headlines.worst_first([*news, *headlines.of_failures(self.failures(seat), seat)], seat)
            for seat in self.seats
        }
        return tuple(
            Summary(seat, self.game.sides[seat].name, self.game.seats[seat].player, headlines.phrases(told[seat]))
            for seat in sorted(told, key=lambda seat: [it.gravity for it in told[seat] if it.gravity], reverse=True)
        )

    def changes(self, blocks: Sequence[Statblock], whole: Sequence[Statblock]) -> dict[int, dict[str, str]]:
        """By seat, the lines of these posted statblocks that have changed. `whole` is what they were cut from."""
        rules, players = self.game.rules, {seat: held.player for seat, held in self.game.seats.items()}
        full = rules.statblocks(self.before, players)
        was, posted, now = (
            defaultdict(dict[str, str], {block.seat: block.compact for block in each})
            for each in (full, rules.bulletin(self.before, full), whole)
        )
        found = {}
        for block in blocks:  # A line that a bulletin has merely left out, then or now, has not changed by that.
            seat, shown = block.seat, block.compact
            kept = [label.split()[:2] for label in now[seat]]  # “1st Army in 9” goes on as “1st Army in 7”.
            gone = {label: "" for label in posted[seat] if label in was[seat] and label.split()[:2] not in kept}
            old = {label: value for label, value in (was[seat] | posted[seat]).items() if label in shown}
            found[seat] = headlines.changes(gone | old, shown)
        return found


async def recap(
    session: AsyncSession, game: Snapshot, reader: int | None, parent: int | None, after: Any
) -> Recap | None:
    """From the phase `parent` back to the reader's last turn, and on to the state `after`. None if there was none.

    A player may sleep through an optional phase, such as a round of a battle, so the next turn tells of it again.
    """
    rules, rows = game.rules, list[PhaseRow]()
    while parent and len(rows) < _MOST_PHASES:
        rows.insert(0, row := await session.get_one(PhaseRow, parent))
        before = game.decoded(row.start or row.state, row.start_version or row.state_version)
        phase, parent = rules.phase(before), row.parent_id
        had_a_say = reader is None or reader in phase.awaited or reader not in phase.playing
        if had_a_say and (game.phase.optional or not phase.optional):
            break
    if not rows:
        return None
    events, rulings = list[Event](), list[verdicts.Told]()
    for row in rows:
        rulings += (
            await read_journal(session, game.id, verdicts.KINDS, JournalRow.phase_id == row.id) if row.docket else []
        )
        moves = await read_journal(session, game.id, [journal.Move], JournalRow.phase_id == row.id) if row.start else []
        events += [event for move in moves for event in move.events]
        events += msgspec.json.decode(row.events, type=list[Event]) if row.events else []
    views = rules.view(before, reader, {}), rules.view(after, reader, {})
    return Recap(
        game, reader, [row.title for row in rows], *views, addressed_to(reader, events), phase.playing, rulings
    )


def with_statblocks(game: Snapshot, post: Post, told: Recap | None = None) -> Post:
    blocks = tuple(game.rules.bulletin(game.view(), whole := game.statblocks()))
    summaries, changes = (told.summaries(), told.changes(blocks, whole)) if told else ((), {})
    return replace(post, summaries=summaries, statblocks=blocks, changes=changes, bare=False)


async def with_news(session: AsyncSession, game: Snapshot, post: Post, parent: int | None) -> Post:
    """The post of a phase that has just opened."""
    told = await recap(session, game, None, parent, game.state) if post.report_title else None
    return with_statblocks(game, post, told)


async def filled_in(session: AsyncSession, game: Snapshot, post: Post) -> Post:
    """A bare post as it would have been written, however far the game has gone on since."""
    try:
        row = await session.get_one(PhaseRow, post.phase)
        return await with_news(session, game.as_opened(await _opening(session, game, row)), post, row.parent_id)
    except SQLAlchemyError:
        raise
    except Exception as error:  # The turn has resolved, so its report must go out.
        line = f"The statblocks could not be made. Error id: {log_fault(error, f'writing a post of game {game.id}')}"
        return replace(post, lines=(*post.lines, line), bare=False)


async def _opening(session: AsyncSession, game: Snapshot, row: PhaseRow) -> Any:
    """The row has its phase's edits and live orders in it, and its `opening` entry has none."""
    opened = await read_journal(session, game.id, [journal.Opening], JournalRow.phase_id == row.id)
    first = opened[0] if opened else row
    return game.decoded(first.state, first.state_version)


def threats(game: Snapshot, seat: int) -> list[str]:
    """But for those that the draft warns of already."""
    warned = game.warnings(seat) if game.may_act(seat) else ()
    return [threat for threat in game.rules.threats(game.view(seat)) if threat not in warned]


def treaties(game: Snapshot, seat: int) -> list[str]:
    """The seat's own, secret or not, and the offers that it has made or been made."""
    return talks.lines(seat, [seat]) if (talks := game.rules.talks(game.view(seat))) else []


class Recaps:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def latest(self, game: Snapshot, reader: int | None) -> Recap | None:
        """Up to the opening of the phase that is open."""
        async with self._store.reading(game.id, Caller()) as seen:
            row = await seen.session.get_one(PhaseRow, game.phase_id)
            return await recap(seen.session, game, reader, row.parent_id, await _opening(seen.session, game, row))
