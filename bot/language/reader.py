"""Reads a message against a draft: its likely meaning, and any words that put that in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from bot.engine.errors import Illegal, Needless, Refusal
from bot.engine.plans import Planned, When
from bot.engine.prose import listed, quoted, shortened
from bot.engine.receipts import Receipt, Refused
from bot.language.canonical import order_written
from bot.language.forms import Account, Language
from bot.language.search.cheapest import Search
from bot.language.search.meanings import Clause, Horizon, after, refusal_of
from bot.language.search.steps import Reading
from bot.language.text.layout import without_tables, without_titles
from bot.language.text.normalise import normalise
from bot.language.text.sentences import phrased
from bot.language.words import Message, Role, Sense, Share, Span

MOST_ORDERS = 200
"""In a draft."""
NOTHING_TO_DO = "I found nothing to do in that."
_MOST_SENTENCES = 250
FOLLOWS_A_REFUSAL = "It comes after an order that was refused, and might not mean the same without it."
_NO_DRAFT = "Each order takes effect at once here, so there is nothing to cancel or repeat."


@dataclass
class Reader:
    """`str` of an order is its canonical sentence."""

    language: Language
    plan: Account
    """With nothing drafted. It is never changed."""
    example: str
    me: Sense | None = None
    turn: int | None = None
    commands: bool = True
    """Whether `cancel` and `done` mean anything."""
    live: bool = False
    """Whether there is no draft."""
    act: Callable[[Any, Any], Account] | None = None
    """Given a plan and an order of an exact message, carries it out and gives the plan by which the next is judged."""
    horizon: Horizon = Horizon.NOW

    def read(self, draft: Sequence[Any], text: str) -> Receipt[Any]:
        """A new answer to a question takes the place of the old one."""
        receipt, settles = self._read(draft, text), self.language.settles
        if not settles or receipt.cancelled or not (answers := [order for order in draft if settles(order)]):
            return receipt
        asked = set(map(settles, self._read([order for order in draft if order not in answers], text).accepted))
        if replaced := [order for order in answers if settles(order) in asked]:
            receipt = self._read([order for order in draft if order not in replaced], text)
            receipt.cancelled += [order for order in replaced if order not in receipt.accepted]
        return receipt

    def _read(self, draft: Sequence[Any], text: str) -> Receipt[Any]:
        if self.commands and not self.act and self.horizon is Horizon.NOW and len(draft) < MOST_ORDERS:
            order = order_written(text, self.language, self.plan, draft)
            if order is not None:
                return Receipt([*draft, order], [order], sentences=[text])
        return self._searched(draft, text)

    def _searched(self, draft: Sequence[Any], text: str) -> Receipt[Any]:
        text = self.language.vocabulary.respelt(text)
        rows = without_tables(text, self.language.vocabulary) if "\n" in text else text
        plain, withdrawn, unread = normalise(rows)
        plain, titles = without_titles(plain, self.turn)
        unread += titles
        message = phrased(plain, self.language, self.me, edits=not self.commands)
        verbs = sum(any(word.verbs.values()) for sentence in message.sentences for word in sentence)
        if max(len(message.sentences), verbs // 2) > _MOST_SENTENCES:
            return _refused(draft, text, f"A message holds at most {_MOST_SENTENCES} sentences or orders.")
        search = Search(self.language, message, self.plan, draft, self.commands, self.horizon)
        reading = search.best()
        receipt = self._receipt(message, reading, self._admitted(search, reading), draft)
        spans = [
            *message.doubts,
            *reading.doubts,
            *_run_together(message, reading.clauses),
            *self._obey(reading, receipt, message),
        ]
        left_over = [span for span in spans if not any(_within(span, it.span) for it in reading.clauses)]
        receipt.ignored = withdrawn + [message.quote(span) for span in _merged(message.text, left_over)]
        guesses = [span for span in spans if _given_a_meaning(span, message, reading)]
        receipt.guessed = [message.quote(span) for span in _merged(message.text, guesses)]
        unknown = _merged(message.text, [span for span in spans if span not in guesses])
        receipt.doubts = unread + [message.quote(span) for span in unknown] + receipt.guessed
        receipt.doubts += [shortened(text, 40)] * (rows != text and not receipt.doubts)
        if receipt.doubts and receipt.sentences and text.removesuffix("\nDone") == "\n".join(receipt.sentences):
            receipt.doubts = []  # An uploaded name may have a bracket or a star, and its canonical sentence is exact.
        if self.act and receipt.doubts:
            return Receipt(
                [], refused=receipt.refused, ignored=receipt.ignored, doubts=receipt.doubts, guessed=receipt.guessed
            )
        if self.act:
            receipt = self._receipt(message, reading, self._in_turn(search, reading.clauses, acting=True), draft)
            self._obey(reading, receipt, message)
            receipt.ignored = withdrawn
        if receipt.doubts:
            receipt.notes = [note for note in receipt.notes if not note.startswith("I read")]
        receipt.notes += [
            f"You wrote {quoted(title)}, but this is turn {self.turn}." for title in titles[:1] if self.turn
        ]
        receipt.hold_ready_if_refused()
        if not (receipt.asks_anything or reading.revised):
            finish = " To end your turn, say “done”." if self.commands else ""
            receipt.notes.append(f"{NOTHING_TO_DO} An example is “{self.example}”.{finish}")
        return receipt

    def _admitted(self, search: Search, reading: Reading) -> list[Clause]:
        """Judges the clauses again where the search could not know what they follow."""
        clauses = list(reading.clauses)
        barred = any(it.refusal or (self.live and it.standing) for it in clauses)
        if not (reading.revised or barred or sum(len(it.orders) for it in clauses) > MOST_ORDERS):
            return clauses
        judged = self._in_turn(search, clauses)
        early = sorted(clauses, key=lambda it: not it.place and not (it.form and it.form.early))
        if early != clauses and not self.live and _refusals(judged):
            return min(
                judged, self._in_turn(search, early), key=lambda it: [-start for start, _ in sorted(_refusals(it))]
            )
        return judged

    def _in_turn(self, search: Search, clauses: Sequence[Clause], *, acting: bool = False) -> list[Clause]:
        plan, judged, room = self.plan, list[Clause](), MOST_ORDERS
        talk = bool(search.scene.message.doubts)
        queue = sorted(clauses, key=lambda clause: not clause.place)
        for clause in queue:
            if clause.place or clause.form is None:
                refusal = clause.refusal or refusal_of(clause.orders, plan)
                if refusal and clause.place:  # It may rely on an order that has been given again.
                    queue.append(replace(clause, place=0, form=None))
                    continue
                clause = replace(clause, refusal=refusal) if refusal else clause
            elif self.live and clause.standing:
                clause = replace(clause, orders=(), refusal=Refusal(_NO_DRAFT))
            elif isinstance(clause.refusal, Illegal) or (clause.orders and not acting):
                again = self._again(search, clause, plan)
                # What has happened since may make a refused order legal, but never another order.
                clause = clause if acting and again.orders and again.said != clause.said else again
            relies = self.language.relies
            # Amid talk, a refused clause of which nothing could be made is likely to be talk too.
            fallen = (
                it
                for it in judged
                if it.refusal and it.form and (not talk or (it.said and isinstance(it.refusal, Illegal)))
            )
            if relies and clause.form and any(relies(clause.said, it.said) for it in fallen):
                clause = replace(clause, orders=(), refusal=Refusal(FOLLOWS_A_REFUSAL))
            elif len(clause.orders) > room:
                clause = replace(clause, orders=(), refusal=Refusal(f"A draft holds at most {MOST_ORDERS} orders."))
            for at, order in enumerate(() if clause.refusal else clause.orders):
                if acting and (refusal := refusal_of([order], plan)):
                    judged += [replace(clause, orders=clause.orders[:at])] * bool(at)
                    clause = replace(clause, orders=(), refusal=refusal)
                    break
                plan, room = self.act(plan, order) if self.act and acting else after(plan, [order]), room - 1
            judged.append(clause)
        return judged

    def _again(self, search: Search, clause: Clause, plan: Account) -> Clause:
        assert clause.form
        try:
            clause.form.in_season(plan)
        except Illegal as refusal:
            return replace(clause, orders=(), refusal=refusal.bare())
        if any(len(words) > 1 and not clause.form.slots[name].many for name, words in clause.slots.items()):
            return clause
        search.scene.judge.work = 0  # It is no more than the search has done once.
        again = search.scene.judge.judged(replace(clause, orders=(), refusal=None), plan)
        return clause if again.guessed and not clause.guessed else again

    def _receipt(
        self, message: Message, reading: Reading, clauses: Sequence[Clause], draft: Sequence[Any]
    ) -> Receipt[Any]:
        kept = {clause.place for clause in clauses}
        receipt = Receipt([order for at, order in enumerate(draft, 1) if at in kept])
        receipt.cancelled = [order for at, order in enumerate(draft, 1) if at not in kept]
        receipt.ready = False if receipt.cancelled else None
        for clause in clauses:
            if clause.refusal and clause.orders:
                receipt.cancelled = [order for order in receipt.cancelled if order not in clause.orders]
                receipt.refused.append(
                    Refused(str(clause.orders[0]), f"This no longer stands. {clause.refusal.reason}")
                )
            elif isinstance(clause.refusal, Needless):
                receipt.notes.append(clause.refusal.reason)
                if clause.form and clause.form.chore:
                    self._write(receipt, message, clause, clauses)
            elif clause.refusal:
                reason = _NO_DRAFT if self.live and clause.form is None else clause.refusal.reason
                receipt.refused.append(Refused(message.quote(clause.span), reason))
            elif not clause.place:
                receipt.accepted += clause.orders
                self._write(receipt, message, clause, clauses)
                if clause.supplied and not clause.journey:
                    meant = listed(map(str, clause.orders), "and then")
                    if meant != (written := message.quote(clause.span)):
                        receipt.notes.append(f"I read {quoted(written)} as: {meant}.")
        receipt.refused = list(dict.fromkeys(receipt.refused))
        receipt.draft += receipt.accepted
        return receipt

    def _write(self, receipt: Receipt[Any], message: Message, clause: Clause, clauses: Sequence[Clause]) -> None:
        """Enters the sentences that would say it again, and the plans that it makes."""
        lines = [clause.journey.as_journey()] if clause.journey else list(map(str, clause.orders))
        if clause.journey and self.horizon is Horizon.JOURNEYS:
            receipt.plans.append(Planned(When.UNDER_WAY, lines[0], step=str(clause.orders[0])))
        if (clause.standing or self.horizon is Horizon.LATER) and (words := self._as_said(message, clause)):
            first = next(it for it in clauses if it.span == clause.span and (it.orders or it is clause))
            lines = [words] * (clause is first)
        every_turn = [Planned(When.EVERY_TURN, line) for line in lines] * clause.standing
        receipt.plans += every_turn
        receipt.sentences += map(str, every_turn or lines)

    def _as_said(self, message: Message, clause: Clause) -> str:
        """Its words, if what they mean has to follow the game from turn to turn, as "all" and "forward" do."""
        if clause.form and clause.form.chore:
            return clause.form.sentence
        words = [word for some in clause.slots.values() for word in some]
        own = [word for word in message.words if _within(word.span, clause.span)]
        if len(clause.orders) != 1 or not all(_within(word.span, clause.span) for word in words):
            return ""
        plain = not clause.guessed and not any(it.guessed or it.role is Role.PRONOUN for it in own)
        relative = self.language.relies and plain and any(word.is_a_verb for word in own)
        share = any(isinstance(word.count, Share) and not word.guessed for word in words)
        return message.quote(clause.span) if relative or (share and not (clause.journey and clause.guessed)) else ""

    def _obey(self, reading: Reading, receipt: Receipt[Any], message: Message) -> list[Span]:
        """Returns the commands that may not be meant."""
        doubts = []
        ends = [clause.span[1] for clause in reading.clauses if not clause.place]
        for word, numbers in reading.commands:
            if word.value in ("ready", "pass", "unready"):
                receipt.ready = word.value != "unready"
                # "Fire. Pass" may take the shot back, and after "your move" the orders may be for someone else.
                doubts += [word.span] * (
                    receipt.ready and bool(ends) and (word.value == "pass" or max(ends) > word.start)
                )
            elif self.live:
                receipt.refused.append(Refused(message.quote(word.span), _NO_DRAFT))
            elif word.value == "repeat":
                receipt.repeat = True
            else:
                some = [it.count for it in numbers] or [0] * (word.value == "stop plan")
                receipt.only_every_turn = word.value == "stop standing" and (
                    receipt.only_every_turn or receipt.stop_plans is None
                )
                receipt.stop_plans = [*(receipt.stop_plans or ()), *some] if some else []
        return doubts


def _given_a_meaning(span: Span, message: Message, reading: Reading) -> bool:
    """Whether a doubt is about how words were taken, and not about words that were passed over."""
    words = [word for sentence in message.sentences for word in sentence if _within(word.span, span)]
    if any(_within(span, clause.span) or _within(clause.span, span) for clause in reading.clauses if not clause.place):
        return bool(words)
    obeyed = [word for word, _ in reading.commands]
    return any(word in obeyed or (reading.revised and word.role in (Role.COMMAND, Role.CUE)) for word in words)


def _refused(draft: Sequence[Any], text: str, reason: str) -> Receipt[Any]:
    return Receipt(list(draft), refused=[Refused(shortened(text, 80), reason)], doubts=[text[:79]])


def _run_together(message: Message, clauses: Sequence[Clause]) -> list[Span]:
    """With nothing to part a refused clause from an order, the cut between them may be wrong."""
    return [
        (one if one.refusal else other).span
        for one, other in pairwise(clauses)
        if bool(one.refusal) != bool(other.refusal) and message.quote((one.span[1], other.span[0])) == " "
    ]


def _refusals(clauses: Sequence[Clause]) -> list[Span]:
    return [clause.span for clause in clauses if clause.refusal]


def _within(span: Span, other: Span) -> bool:
    return other[0] <= span[0] and span[1] <= other[1]


def _merged(text: str, spans: Sequence[Span]) -> list[Span]:
    """Neighbours on one line become one."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and len(text[merged[-1][1] : start].strip(" ,:'")) < 4 and "\n" not in text[merged[-1][1] : start]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged
