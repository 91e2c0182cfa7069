"""Sets aside story, questions and whatever is not to be done, and refuses what its surroundings put in doubt."""

import re
from collections.abc import Sequence

from bot.engine.errors import Ambiguous, Unreadable
from bot.engine.prose import listed, quoted
from bot.engine.reading import hedges
from bot.engine.reading.admission import Wish, wishes
from bot.engine.reading.commands import Commands, described
from bot.engine.reading.grammar import Grammar
from bot.engine.reading.message import Message, Span
from bot.engine.reading.parts import Part
from bot.engine.reading.scanner import scan
from bot.engine.reading.words import Hedge, Role, named

_THE_REST = ("rest", "remaining", "remainder", "all remaining")
_LEAVING_OUT = (Hedge.NEGATION, Hedge.KEEP, Hedge.EXCEPTION)
_OUTRIGHT = ("instead", "rather", "replace", "change", "correction")
"""These replace an order of any kind. Milder words, such as "actually", replace only one with the same verb."""


class Sieve:
    def __init__(self, message: Message, commands: Commands, draft: Sequence[str], grammar: Grammar) -> None:
        self._message = message
        self._commands = commands
        self._draft = draft
        self._grammar = grammar

    def sift(self) -> list[Wish]:
        """The wishes that get an answer, some of them refused already."""
        message, commands = self._message, self._commands
        found = [wish for sentence in message.sentences for wish in wishes(sentence, self._grammar)]
        found.sort(key=lambda wish: wish.part.start)
        only_story = not message.commands and all(wish.part.story for wish in found)
        pending: list[Wish] = []
        for wish, after in zip(found, [*found[1:], None], strict=False):
            part, hedge = wish.part, wish.part.segment.hedge
            imperative = part.segment.words[0] is part.segment.verb and not hedge
            wish.refusal = part.fault
            if part in commands.taken_back or (part.story and not (only_story and imperative)) or self._is_idle(wish):
                message.ignored.append(Span(part.start, part.end))
                continue
            if hedge and hedge.value is not Hedge.NEGATION:
                wish.refusal = Unreadable(hedges.reason(hedge))
            elif part.segment.standing and not self._grammar.commands:
                wish.refusal = Unreadable("This can be done only once, now.")
            elif self._follows_a_cancel(part):
                self._contradicts(wish)
            elif not commands.cancelled and not commands.taken_back:
                self._refuse_replacement(wish, pending)
            self._check_the_rest(wish, pending)
            self._check_the_sequence(wish, pending)
            if after and part.shape.final and self._names_a_return(part, after.part):
                wish.refusal = wish.refusal or Ambiguous(part.shape.final)
            pending.append(wish)
        self._check_for_exceptions(pending)
        return pending

    def _check_for_exceptions(self, pending: Sequence[Wish]) -> None:
        """ "Don't move Bravo" asks for nothing by itself, but it narrows "all ships move 2"."""
        nouns = self._grammar.collective
        if not (collective := [wish for wish in pending if nouns and wish.named & nouns and not wish.refusal]):
            return
        for span in (*self._message.ignored, *(Span(it.part.start, it.part.end) for it in pending if it.refusal)):
            words = scan(text := self._message.quote(span), self._grammar.vocabulary)
            if named(words) and any(word.is_a(Role.HEDGE, *_LEAVING_OUT) for word in words):
                reason = f"I cannot tell whom {quoted(text)} leaves out of this. Write only what should happen."
                for wish in collective:
                    wish.refusal = Ambiguous(reason)
                return

    def _is_idle(self, wish: Wish) -> bool:
        """It asks for nothing to happen. "Move all, but keep one" does ask for something."""
        hedge = wish.part.segment.hedge
        if hedge is None:
            return False
        if hedge.value is Hedge.QUESTION:
            self._message.notes.append("A question is not an order. To give it, say it plainly.")
            return True
        if hedge.value is Hedge.NEGATION:
            return not self._contradicts(wish)
        return hedge.value is Hedge.KEEP and wish.part.segment.verb is None

    def _contradicts(self, wish: Wish) -> bool:
        if found := described(wish.part.segment.words, self._draft, self._grammar):
            numbers = listed((str(at + 1) for at in found), most=8)
            wish.refusal = Unreadable(
                f"Your draft has that as order {numbers}. To take it back, say “cancel {numbers}”."
            )
        return bool(found)

    def _follows_a_cancel(self, part: Part) -> bool:
        """In "cancel give red 10 and give green 10", the second may be meant as cancelled too."""
        return any(
            command.verb
            and command.end < part.start
            and not re.search(r"[.;!\n]", self._message.text[command.end : part.start])
            for command in self._message.commands
        )

    def _refuse_replacement(self, wish: Wish, earlier: Sequence[Wish]) -> None:
        """A correction adds nothing while the order that it corrects still stands."""
        segment, word = wish.part.segment, wish.part.segment.replaces
        if word is None:
            return
        standing = [other for other in earlier if not other.refusal and other.part.segment.replaces is not word]
        alike = [other for other in standing if other.part.shape is wish.part.shape]
        outright = word.text.lower().startswith(_OUTRIGHT)
        if self._draft and (outright or described([segment.verb] if segment.verb else [], self._draft, self._grammar)):
            wish.refusal = Unreadable(hedges.reason(word))
        for other in (alike or (standing if outright else []))[-1:]:
            other.refusal = wish.refusal = Unreadable(
                f"With {quoted(word.text)}, one of two orders is meant. Send that one."
            )

    def _check_the_rest(self, wish: Wish, earlier: Sequence[Wish]) -> None:
        """What "the rest" is depends on the clause before, so that one has to be carried out."""
        part = wish.part
        if not any(word.role is Role.NUMBER and word.text.lower() in _THE_REST for word in part.segment.words):
            return
        unread = max((span.end for span in self._message.ignored if span.end <= part.start), default=-1)
        if unread > (earlier[-1].part.end if earlier else -1):
            wish.refusal = wish.refusal or Ambiguous("I cannot tell how many “the rest” is. Give the number.")
        elif earlier:
            wish.follows = earlier[-1]

    def _check_the_sequence(self, wish: Wish, earlier: Sequence[Wish]) -> None:
        """Where orders apply as they are written, "move 4, but fire first" would be carried out backwards."""
        segment = wish.part.segment
        if not (self._grammar.relies and earlier and wish.clauses and wish.clauses[0].earlier):
            return
        if earlier[-1].part.segment is segment or wish.part.shares:
            return
        if any(word.text.lower() == "first" for word in (segment.words[0], segment.words[-1])):
            refusal = Unreadable("Orders apply in the order that you write them. Write the “first” one first.")
            for each in (earlier[-1], wish):
                each.refusal = each.refusal or refusal

    def _names_a_return(self, part: Part, after: Part) -> bool:
        """The next clause cannot be read, and speaks of the same kind of thing: "give 10 cash and get 2 tech"."""
        kinds = {phrase.kind for phrase in part.slots.values()} & self._grammar.countable
        nouns = after.segment.having(Role.NOUN)
        counted = bool(after.segment.having(Role.NUMBER))
        return (
            after.fault is not None
            and not after.shares
            and counted
            and any(word.value[0].kind in kinds for word in nouns)
        )
