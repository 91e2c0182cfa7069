"""A reading of a message so far, and the steps by which it can go on.

A reading pays for each liberty that it takes and for each clause that the rules refuse, so that the legal one wins.
Costs are set against WEIGHT, the cost of passing over a name. Any liberty is also a doubt.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.language.forms import Account, Language
from bot.language.search.meanings import Clause, Judge, after
from bot.language.words import Message, Role, Span, Word

REFUSED = 7.0
"""Less than passing over a name, so that an illegal order is refused, and not bent into a legal one."""
NEVER = 1000.0


class Reading(Struct, frozen=True):
    plan: Account
    clauses: tuple[Clause, ...] = ()
    """The draft's orders that stand so far, and then the message's."""
    cost: float = 0
    doubts: tuple[Span, ...] = ()
    group: tuple[Clause, ...] = ()
    """What the last clause came to: several, if it had a list."""
    commands: tuple[tuple[Word, Sequence[Word]], ...] = ()
    revised: bool = False

    def plus(self, cost: float, *doubts: Span) -> "Reading":
        return replace(self, cost=self.cost + cost, doubts=self.doubts + doubts)

    def then(self, clauses: Sequence[Clause], plan: Account) -> "Reading":
        return replace(self, plan=plan, clauses=(*self.clauses, *clauses), group=tuple(clauses))


class Step(Struct, frozen=True):
    least: float
    """What it costs before the rules are asked."""
    end: int | None
    """None for further steps, which are not worth listing until every cheaper one has been tried."""
    take: Callable[[], "Reading | Iterator[Step]"]


@dataclass
class Scene:
    """What every step of one search shares."""

    language: Language
    message: Message
    opening: Account
    """The plan with nothing drafted."""
    draft: tuple[Clause, ...]
    judge: Judge
    words: Sequence[Word] = ()
    """Of the sentence that is being read."""
    strict: bool = False
    """Whether only steps that take no liberty are wanted."""

    def span(self, at: int, end: int) -> Span:
        return self.words[at].start, self.words[end - 1].end

    def plan_of(self, clauses: Sequence[Clause]) -> Account:
        return after(self.opening, orders_of(clauses))

    def keeping(self, reading: Reading, gone: Sequence[Clause]) -> Reading:
        left = tuple(clause for clause in reading.clauses if clause not in gone)
        return replace(reading, clauses=left, plan=self.plan_of(left), revised=True, group=())

    def cue(self, reading: Reading, at: int, end: int) -> str:
        """Whether these words change an earlier order or copy it, by a word such as "instead" or "ditto"."""
        cues = (word.cue for word in self.words[at:end] if word.cue and (word.role is not Role.CUE or end > at + 1))
        spent = reading.revised and not reading.group  # on a cancel: "sorry, cancel 2 and sell 1"
        return next(cues, "") if reading.clauses and not spent else ""


def orders_of(clauses: Sequence[Clause]) -> tuple[Any, ...]:
    return tuple(order for clause in clauses for order in clause.orders)
