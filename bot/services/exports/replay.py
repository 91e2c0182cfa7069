"""Playing a journal again, entry by entry, and holding each against the keys and the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from bot.engine.contract import AnyGame
from bot.engine.dice import Dice
from bot.engine.prose import listed
from bot.services.exports import entries
from bot.services.exports.board import Board
from bot.services.exports.checks import check_rolls, checked_key, require, same
from bot.services.exports.content import supplies_of
from bot.services.exports.document import Current, Record
from bot.services.exports.grounds import Grounds
from bot.services.library.supplies import Carried, gathered
from bot.services.store.journal import MOVE, PUBLIC_KINDS, SECRET_KINDS, Entry, canonical, erased_digests


@dataclass
class Tally:
    keys: int = 0
    rolls: int = 0
    phases: int = 0
    unchecked: dict[str, list[str]] = field(default_factory=dict)
    """For each reason, where it applies."""


class Replay:
    def __init__(self, rules: AnyGame, content: Sequence[Carried], *, complete: bool, hidden: bool) -> None:
        self.tally = Tally()
        self.title = "Set-up"
        self.start: entries.Start | None = None
        self._rules, self._complete, self._hidden = rules, complete, hidden
        self._content = content
        self._board = Board(rules, complete, self._skip)
        self._seed: int | None = None
        self._opening = 0
        self._commitment: str | None = None
        """That of the open phase; None between phases."""
        self._outcome: Entry | None = None
        self._drafts: dict[int, list[Any]] = {}
        self._grounds = Grounds()
        self._closed: dict[int, tuple[bytes | None, dict[int, list[Any]]]] = {}
        """For each opening, the state and the drafts to which an undo returns."""
        self._untold: list[Entry] = []
        """The public events of a move, until the entry that puts them in the hash."""
        self._steps: dict[str, tuple[type, Callable[[Any], None]]] = {
            "start": (entries.Start, self._start),
            "opening": (entries.Opening, self._open),
            "orders": (entries.Draft, self._draft),
            "recheck": (entries.Draft, self._draft),
            "edit": (entries.Edit, self._edit),
            "withdrawal": (entries.Withdrawal, self._withdraw),
            "reinstatement": (entries.Reinstatement, self._reinstate),
            MOVE: (entries.Move, self._move),
            "news": (entries.News, self._news),
            "result": (entries.Result, self._resolve),
            "undo": (entries.Undo, self._undo),
            "restore": (entries.Restore, self._restore),
            "end": (entries.End, self._end),
            "draw": (entries.Draw, self._grounds.draw),
            "seat": (entries.Seat, self._grounds.seat),
            "override": (entries.Override, self._grounds.override),
        }

    def step(self, record: Record) -> None:
        require(record.kind in PUBLIC_KINDS | SECRET_KINDS | {MOVE}, "there is no such kind of entry")
        shown = record.kind in PUBLIC_KINDS or (record.kind == MOVE and not self._hidden)
        require(self._complete or shown, "a public export holds no such entry")
        require(not self._untold or record.kind == "news", "the news of the move before it is missing")
        if erased_digests(record.entry):
            self._skip("The wording of a GM's reason or announcement, which was erased at a user's request")
        if record.kind in self._steps:
            in_place = (self.start is None) == (record.kind == "start") or record.kind in ("override", "seat")
            require(in_place, "a game starts once, before it is played")
            shape, carry_out = self._steps[record.kind]
            carry_out(msgspec.json.decode(canonical(record.entry), type=shape))

    def finish(self, current: Current) -> None:
        require(self._commitment or self._outcome, "the journal stops with no phase open and no ending")
        require(not self._untold, "the news of the last move is missing")
        same("the opening", current.opening, self._opening, "the journal")
        same("the outcome", current.outcome, self._outcome, "the journal")
        if self._complete and self._commitment:
            self._key(current.key)
        else:
            require(current.key is None, "it has a key that nothing was committed to")
        if not self._hidden:
            self._board.confirm("the state", current.state, current.state_version)

    def _start(self, start: entries.Start) -> None:
        self.start, self._commitment = start, start.commitment
        same("the game", start.game, self._rules.key, "the heading")
        self._seed = msgspec.convert(start.options.get("seed"), int | None)
        carried = [each.digest for each in self._content]
        require(carried == start.content, "the content that it carries is not what the game was set up from")
        if self._hidden:
            self._skip("Fog hides the states, orders, dice keys and rolls until the game ends")
        else:
            key = self._key(start.key)
            check_rolls(key, start.rolls)
            self.tally.rolls += len(start.rolls)
            self._board.set_up(start, Dice(key), gathered(supplies_of(self._rules, self._content)))
        self._commitment = None

    def _open(self, opening: entries.Opening) -> None:
        require(not self._commitment and not self._outcome, "no result or undo led to this opening")
        self._opening += 1
        same("the opening", opening.opening, self._opening, "counting")
        require(opening.commitment, "it has no commitment")
        self.title, self._commitment = opening.title, opening.commitment
        self._grounds.new_phase()
        if not self._hidden:
            self._board.open(opening)

    def _draft(self, draft: entries.Draft) -> None:
        self._drafts[draft.seat] = draft.draft

    def _edit(self, edit: entries.Edit) -> None:
        self._require_open()
        if not self._hidden:
            self._board.edit(edit)

    def _withdraw(self, withdrawal: entries.Withdrawal) -> None:
        self._require_open()
        if not self._hidden:
            self._board.withdraw(withdrawal)

    def _reinstate(self, reinstatement: entries.Reinstatement) -> None:
        self._require_open()
        self._drafts.pop(reinstatement.seat, None)  # It was emptied when the seat left.
        if not self._hidden:
            self._board.reinstate(reinstatement)

    def _move(self, move: entries.Move) -> None:
        self._require_open()
        self._closed.setdefault(self._opening, (self._board.document, {}))  # An undo returns to the round's start.
        self._board.move(move)
        self._untold = [event for event in move.events if event.get("audience") is None]

    def _news(self, news: entries.News) -> None:
        self._require_open()
        if not self._hidden:
            same("the events", news.events, self._untold, "the move before it")
        self._untold = []

    def _resolve(self, result: entries.Result) -> None:
        self._require_open()
        self._closed.setdefault(self._opening, (self._board.document, self._drafts))
        if not self._hidden:
            key = self._key(result.key)
            check_rolls(key, result.rolls, result.scripted)
            self.tally.rolls += len(result.rolls[len(result.scripted) :])
            if result.scripted and result.rolls:
                self._skip("Scripted dice, which follow from no key")
            drafts = self._drafts if self._complete else None
            self.tally.phases += self._board.resolve(result, Dice(key, result.scripted), drafts)
        self._commitment, self._drafts = None, {}

    def _undo(self, undo: entries.Undo) -> None:
        require(self._commitment or self._outcome, "there is nothing to undo yet")
        if self._hidden and self._commitment:  # Fog hides whether the open phase is a live round that had begun.
            self._closed.setdefault(self._opening, (None, {}))
        require(undo.to in self._closed, f"opening {undo.to} is not one that has closed")
        self._abandon(undo.key)
        document, drafts = self._closed[undo.to]
        self._board.return_to(document)
        self._outcome, self._drafts = None, dict(drafts)

    def _restore(self, restore: entries.Restore) -> None:
        self._require_open()
        self._abandon(restore.key)
        require(restore.commitment, "it has no commitment")
        self._commitment = restore.commitment

    def _end(self, end: entries.End) -> None:
        require(not self._outcome, "the game had already ended")
        if mid_phase := bool(self._commitment):
            self._closed.setdefault(self._opening, (self._board.last_playable, self._drafts))
        self._abandon(end.key)
        if not self._hidden:
            self._board.end(end, self._grounds if mid_phase else Grounds())
        self._opening += 1
        self._outcome, self._drafts = end.outcome, {}

    def _abandon(self, key: str | None) -> None:
        """A phase that closes without a result still reveals its key."""
        if self._commitment and not self._hidden:
            self._key(key)
        else:
            require(key is None, "it has a key that nothing was committed to")
        self._commitment = None

    def _key(self, key: str | None) -> bytes:
        revealed = checked_key(key, self._commitment or "", self._seed, self._opening)
        self.tally.keys += 1
        return revealed

    def _require_open(self) -> None:
        require(self._commitment, "no phase is open")

    def _skip(self, reason: str) -> None:
        places = self.tally.unchecked.setdefault(reason, [])
        if not self._hidden and self.title not in places:
            places.append(self.title)

    @property
    def unchecked(self) -> list[str]:
        found = self.tally.unchecked.items()
        return [f"{reason}: {listed(places)}." if places else f"{reason}." for reason, places in found]
