"""Reads a message against a draft. An order is understood as meant, or refused with the reason."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from bot.engine.errors import Unreadable
from bot.engine.prose import listed, quoted
from bot.engine.reading import hedges
from bot.engine.reading.admission import MOST_ORDERS, Admission, Plan, Wish, wishes
from bot.engine.reading.clauses import Message, Span, parse
from bot.engine.reading.commands import Commands, described, obey
from bot.engine.reading.grammar import Grammar
from bot.engine.reading.parts import Part
from bot.engine.reading.words import Hedge, Role, Sense
from bot.engine.receipts import OrderT, Receipt, Refused


@dataclass
class Reader(Generic[OrderT]):
    """`str` of an order is its canonical sentence."""

    grammar: Grammar
    new_plan: Callable[[], Plan]
    me: Sense | None = None
    turn: int | None = None

    def read(self, draft: Sequence[OrderT], text: str) -> Receipt[OrderT]:
        receipt = Receipt(list(draft))
        message = parse(text, self.grammar, self.me, self.turn)
        commands = obey(message, [str(order) for order in draft], self.grammar) if message.commands else Commands()
        if commands.cancelled:
            self._cancel(receipt, commands.cancelled)
        pending = self._sift(message, commands, receipt)
        plan = self.new_plan()
        for order in receipt.draft:
            plan.take(order)
        Admission(plan, MOST_ORDERS - len(receipt.draft)).admit(pending)
        self._report(message, commands, pending, receipt)
        return receipt

    def _cancel(self, receipt: Receipt[OrderT], places: set[int]) -> None:
        """What is left is checked again, since it may have relied on what went."""
        receipt.cancelled = [order for at, order in enumerate(receipt.draft) if at in places]
        again = self.read([], "\n".join(str(order) for at, order in enumerate(receipt.draft) if at not in places))
        receipt.draft = again.draft
        receipt.refused = [Refused(text, f"This no longer stands. {reason}") for text, reason in again.refused]
        receipt.ready = False

    def _sift(self, message: Message, commands: Commands, receipt: Receipt[OrderT]) -> list[Wish]:
        """Sets aside story, questions and whatever is not to be done, and refuses what cannot be read."""
        found = [wish for sentence in message.sentences for wish in wishes(sentence, self.grammar)]
        found.sort(key=lambda wish: wish.part.start)
        only_story = not message.commands and all(wish.part.story for wish in found)
        pending: list[Wish] = []
        for wish in found:
            part, hedge = wish.part, wish.part.segment.hedge
            imperative = part.segment.words[0] is part.segment.verb and not hedge
            if part in commands.taken_back or (part.story and not (only_story and imperative)):
                message.ignored.append(Span(part.start, part.end))
                continue
            wish.refusal = part.fault
            if hedge and hedge.value in (Hedge.QUESTION, Hedge.NEGATION, Hedge.KEEP) and self._is_idle(part):
                if not (hedge.value is Hedge.NEGATION and self._contradicts(wish, receipt.draft)):
                    message.ignored.append(Span(part.start, part.end))
                    if hedge.value is Hedge.QUESTION and not receipt.notes:
                        receipt.notes.append("A question is not an order. To give it, say it plainly.")
                    continue
            elif hedge:
                wish.refusal = Unreadable(hedges.reason(hedge))
            elif not commands.cancelled and not commands.taken_back:
                self._refuse_replacement(wish, pending, receipt.draft)
            pending.append(wish)
        return pending

    def _is_idle(self, part: Part) -> bool:
        """It asks for nothing to happen. "Move all, but keep one" does ask for something."""
        assert part.segment.hedge
        return part.segment.hedge.value is not Hedge.KEEP or part.segment.verb is None

    def _contradicts(self, wish: Wish, draft: Sequence[OrderT]) -> bool:
        found = described(wish.part.segment.words, [str(order) for order in draft], self.grammar)
        if found:
            numbers = listed((str(at + 1) for at in found), most=8)
            wish.refusal = Unreadable(
                f"Your draft has that as order {numbers}. To take it back, say “cancel {numbers}”."
            )
        return bool(found)

    def _refuse_replacement(self, wish: Wish, earlier: Sequence[Wish], draft: Sequence[OrderT]) -> None:
        """ "…instead" adds nothing while the order that it replaces still stands."""
        segment = wish.part.segment
        word = next((word for word in segment.words if word.is_a(Role.HEDGE, Hedge.REPLACEMENT)), None)
        if word is None:
            return
        alike = [other for other in earlier if other.part.shape is wish.part.shape and not other.refusal]
        drafted = described([segment.verb] if segment.verb else [], [str(order) for order in draft], self.grammar)
        replaces = word.text.lower() != "actually" and (draft or any(not other.refusal for other in earlier))
        if alike or drafted or replaces:
            wish.refusal = Unreadable(hedges.reason(word))
        for other in (alike or (earlier if replaces else []))[-1:]:
            other.refusal = wish.refusal = Unreadable(
                f"With {quoted(word.text)}, one of two orders is meant. Send that one."
            )

    def _report(self, message: Message, commands: Commands, pending: Sequence[Wish], receipt: Receipt[OrderT]) -> None:
        refusals = list(commands.refused)
        for wish in pending:
            part = wish.part
            if wish.refusal:
                hedge = part.segment.hedge
                start = min(part.start, hedge.start) if hedge and hedge.value is Hedge.CONDITION else part.start
                refusals.append((Span(start, part.end), wish.refusal.reason))
                continue
            receipt.accepted += wish.orders
            left_out = any(slot.spelled and slot.name not in part.slots for slot in part.shape.slots)
            guessed = any(word.guessed for word in part.segment.words) or any(p.guessed for p in part.slots.values())
            if wish.assumed or left_out or guessed or len(wish.clauses) > 1:
                meant = listed(map(str, wish.orders), "and then")
                receipt.notes.append(f"I read {quoted(message.quote(Span(part.start, part.end)))} as: {meant}.")
        receipt.draft += receipt.accepted
        refused = _merged(message.text, refusals)
        receipt.refused += [Refused(message.quote(span), reason) for span, reason in refused]
        ignored = [
            (span, "")
            for span in message.ignored
            if not any(other.start <= span.start and span.end <= other.end for other, _ in refused)
        ]
        receipt.ignored = message.withdrawn + [message.quote(span) for span, _ in _merged(message.text, ignored)]
        if commands.ready and receipt.refused:
            receipt.notes.append("You are not marked ready, because something was refused.")
        elif commands.ready is not None:
            receipt.ready = commands.ready
        if not (pending or message.commands or receipt.notes):
            finish = " To end your turn, say “done”." if self.grammar.commands else ""
            receipt.notes.append(
                f"I found nothing to do in that. An example is “{self.grammar.shapes[0].example}”.{finish}"
            )


def _merged(text: str, spans: Sequence[tuple[Span, str]]) -> list[tuple[Span, str]]:
    """Neighbours on one line that have the same reason become one."""
    merged: list[tuple[Span, str]] = []
    for span, reason in sorted(spans):
        if merged and merged[-1][1] == reason:
            last = merged[-1][0]
            if text[last.end : span.start].lower().strip(" ,:") in ("", "and", "but", "then", "and then"):
                merged[-1] = (Span(last.start, max(last.end, span.end)), reason)
                continue
        merged.append((span, reason))
    return merged
