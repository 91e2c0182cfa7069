"""From the words in a clause's slots to the one meaning that the rules allow."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice, product
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.errors import Ambiguous, Illegal, Impossible, Refusal, Unreadable
from bot.engine.prose import listed, quoted
from bot.language.forms import Account, Form, Language, Said, Slot
from bot.language.search.filling import Filling, Slots, known
from bot.language.words import Message, Role, Share, Span, Thing, Word

_MOST_MEANINGS = 400
"""Of one clause."""
_MOST_WORK = 2000
"""In steps of some microseconds each, for one message. A sentence that is exact and complete costs none."""

Orders = tuple[Any, ...]
_Legal = dict[Orders, tuple[Said, int]]
"""Each meaning, with its values and how far off the words were that it borrowed."""


class Horizon(Enum):
    """What a clause may come to if no meaning of it is legal."""

    NOW = auto()  # a refusal
    JOURNEYS = auto()  # if it is a move that goes too far, its first step
    LATER = auto()  # the order as it stands, for it may be legal by then


class TooMuch(Exception):
    """The message has taken all the work that one may."""


class Clause(Struct, eq=False):
    """One order as it was said, and what became of it."""

    form: Form | None
    slots: Slots
    span: Span = (0, 0)
    orders: Orders = ()
    refusal: Refusal | None = None
    said: Said = field(default_factory=Said)
    guessed: bool = False
    open: int = 0
    """How many of its slots were left out, and could be filled in several ways."""
    standing: bool = False
    journey: Any = None
    """The whole move, if it may take more than a turn."""
    place: int = 0
    """Its number in the draft, if it was there before the message."""

    @property
    def supplied(self) -> bool:
        """Whether anything was left out of it, or shortened."""
        if self.form is None or any(name not in self.slots for name in self.form.stated):
            return self.form is not None
        slots = self.form.slots
        return any(
            word.short
            or word.role is Role.PRONOUN
            or isinstance(word.count, Share)
            or (slots[name].count and (word.role is Role.NUMBER or not (word.count or word.article == "a")))
            for name, words in self.slots.items()
            for word in words
        )


def after(plan: Account, orders: Sequence[Any]) -> Account:
    if orders:
        plan = plan.copy()
        for order in filter(is_ruled, orders):
            plan.take(order)
    return plan


def is_ruled(order: Any) -> bool:
    """False for a free action, which has a place in the draft and none in the game's account of it."""
    return not getattr(order, "outside_the_rules", False)


def refusal_of(orders: Sequence[Any], plan: Account) -> Refusal | None:
    try:
        for at, order in enumerate(orders):
            plan = after(plan, orders[at - 1 : at]) if at else plan
            if is_ruled(order):
                plan.check(order)
    except Refusal as refusal:
        return refusal.bare()
    return None


def _way(orders: Orders, plan: Account) -> Orders:
    return tuple(orders[0].itinerary(plan)) if len(orders) == 1 and getattr(orders[0], "travels", False) else ()


def _says_toward(said: Said) -> bool:
    listed = [it for value in said.values() if isinstance(value, tuple) for it in value if isinstance(it, Thing)]
    return any(thing.toward for thing in (*said.things.values(), *listed))


def _names_a_goal(said: Said) -> bool:
    """One place after "to", and no route, which would say how to get there."""
    return any(thing.marker == "to" for thing in said.things.values())


def lent(form: Form, clauses: Sequence[Clause], *, subject: bool = False, but: Container[str] = ()) -> Slots:
    """What some clauses hold that this form has a slot for. With `subject`, only what a slot `follows`."""
    slots: Slots = {}
    for slot in form.slots.values() if clauses else ():
        if slot.name in but or (subject and not slot.follows):
            continue
        found: dict[object, tuple[Word, ...]] = {}
        for clause, name in product(clauses, slot.follows.split("|") if subject else [slot.name]):
            other = clause.form.slots.get(name) if clause.form else None
            words, value = clause.slots.get(name), clause.said.get(name)
            if not other or not other.kind_set & slot.kind_set or (subject and not words):
                continue
            if words and (slot.count or slot.many or value is None or other.finds != slot.finds):
                found[words[0].start] = words
            elif words and value and other.many:
                found[words[0].start] = (known(words[0], value[0].value),)  # Those who acted as one go on as one.
            elif value is not None and not slot.many:
                word = known(words[0] if words else Word(*clause.span), value)
                found[repr(value)] = (replace(word, count=clause.said.get(other.count)),)
        if found:
            slots[slot.name] = tuple(word for words in found.values() for word in words)
    return slots


def over(old: Word, new: Word) -> Word:
    """A count alone keeps the old noun, and a noun alone the old count."""
    count = new.count
    if isinstance(count, Share) and count.relative and isinstance(old.count, int):
        count = count.of(old.count)
    if new.role in (Role.NUMBER, Role.PRONOUN):
        return replace(old, count=count or old.count)
    return replace(new, count=old.count if count is None and new.article != "a" else count)


class Judge:
    def __init__(self, language: Language, message: Message, horizon: Horizon) -> None:
        self._language, self._message, self._horizon = language, message, horizon
        self.work = 0

    @property
    def spent(self) -> bool:
        return self.work > _MOST_WORK

    def spend(self, work: int) -> None:
        self.work += work
        if self.spent:
            raise TooMuch

    def values(self, form: Form, slot: Slot, word: Word, plan: Account) -> list[Any]:
        return Filling(self._language, self._message, form, word.span, plan).values(slot, word)

    def clauses(
        self, form: Form, slots: Slots, span: Span, plan: Account, earlier: Sequence[Clause]
    ) -> tuple[list[Clause], Account]:
        """One for each item of its lists, judged in turn, and the plan that they leave."""
        filling = Filling(self._language, self._message, form, span, plan)
        try:
            form.in_season(plan)
            items = list(filling.items(slots, [clause.said for clause in earlier]))
        except Refusal as refusal:
            return [Clause(form, slots, span, refusal=refusal.bare())], plan
        # What is left depends on what went before.
        rest = any(getattr(word.count, "rest", False) for words in slots.values() for word in words)
        filling.guessed |= rest and any(clause.refusal for clause in earlier)
        self.spend(len(items[1:]))
        clauses = []
        for item in items:
            clauses.append(self.judged(Clause(form, item, span, guessed=filling.guessed), plan))
            plan = after(plan, clauses[-1].orders)
        if filling.crowd and any(clause.orders for clause in clauses):
            # "All fleets" is every kind that is there. "All ships move", where one cannot, may not be meant.
            clauses = [it for it in clauses if not (filling.crowd == "some" and isinstance(it.refusal, Illegal))]
            clauses[0].guessed |= any(clause.refusal for clause in clauses)
        return clauses, plan

    def judged(self, clause: Clause, plan: Account) -> Clause:
        """Fills in its orders, or its refusal."""
        assert clause.form
        filling, legal, refusals = (
            Filling(self._language, self._message, clause.form, clause.span, plan),
            _Legal(),
            list[Refusal](),
        )
        illegal, clause.journey = _Legal(), None
        for said, distance in islice(filling.ways(clause.slots, refusals), _MOST_MEANINGS):
            clause.said = clause.said or said
            for orders, allowed in self._meant(filling, said, refusals):
                (legal if allowed else illegal).setdefault(orders, (said, distance))
        clause.open = len(filling.open)
        if not legal and self._horizon is Horizon.LATER:
            legal = illegal
        elif not legal and self._horizon is Horizon.JOURNEYS:
            for orders, (said, distance) in illegal.items():
                asked = _says_toward(said) or (_names_a_goal(said) and not filling.open)
                if asked and self._sets_out(orders, said, plan, refusals):
                    legal[orders] = said, distance
        if len(legal) > 1:
            legal = self._likeliest(clause, legal, filling)
        if len(legal) == 1:
            [(clause.orders, (clause.said, distance))] = legal.items()
            clause.guessed |= clause.said.guessed or distance > 0
            self._find_the_journey(clause, plan, too_far=clause.orders in illegal)
        elif legal:
            readings = (quoted(", then ".join(map(str, orders))) for orders in legal)
            clause.refusal = Ambiguous(f"This could mean {listed(readings, 'or', most=6)}. Say which.")
        else:
            clause.refusal = refusals[0] if refusals else Unreadable("This order is not finished.")
        if (strange := filling.strange_word()) and clause.supplied:
            self._doubt_the_name(clause, strange)
        return clause

    def _sets_out(self, orders: Orders, said: Said, plan: Account, refusals: list[Refusal]) -> bool:
        """Whether it is a move of several steps, of which the first is legal."""
        self.spend(3)
        try:
            if len(way := _way(orders, plan)) > 1:
                plan.check(way[0])
            return len(way) > 1
        except Illegal as refusal:
            refusals[:0] = [refusal] * _says_toward(said)
            return False

    def _find_the_journey(self, clause: Clause, plan: Account, *, too_far: bool) -> None:
        """With "to", a journey is only a guess."""
        way: Orders = ()
        toward = _says_toward(clause.said)
        if self._horizon is Horizon.LATER:
            with suppress(Illegal):
                way = _way(clause.orders, plan) if too_far and _names_a_goal(clause.said) else ()
            if way[1:] or (toward and len(clause.orders) == 1 and getattr(clause.orders[0], "travels", False)):
                clause.journey = clause.orders[0]
        elif too_far:
            clause.journey, clause.orders = clause.orders[0], _way(clause.orders, plan)[:1]
        clause.guessed |= clause.journey is not None and not toward

    def _doubt_the_name(self, clause: Clause, strange: str) -> None:
        """What was left out may be there after all, as a name that the game lacks."""
        near = self._language.vocabulary.nearest_name(strange)
        if clause.refusal:
            hint = f"Did you mean {near}?" if near else clause.refusal.reason
            clause.refusal = Unreadable(f"I do not know {quoted(strange)}. {hint}")

    def _meant(self, filling: Filling, said: Said, refusals: list[Refusal]) -> Iterator[tuple[Orders, bool]]:
        """Each meaning, and whether it is legal."""
        try:
            filling.count(said)
            for meaning in filling.form.meanings(said, filling.plan):
                self.spend(3)
                orders = meaning if isinstance(meaning, tuple) else (meaning,)
                if refusal := refusal_of(orders, filling.plan):
                    refusals.append(refusal)
                if orders and not isinstance(refusal, Impossible):
                    yield orders, not refusal
        except Refusal as refusal:
            refusals.append(refusal.bare())

    def _likeliest(self, clause: Clause, legal: _Legal, filling: Filling) -> _Legal:
        """Of several legal meanings, those whose open parts were named nearest. A canonical sentence is itself."""
        text = self._message.quote(clause.span)
        if itself := {orders: it for orders, it in legal.items() if ", ".join(map(str, orders)) == text}:
            return itself
        near = {
            name: [value for word in filling.around(slot) for value in filling.values(slot, word)]
            for name, slot in filling.form.slots.items()
            if len({repr(said.get(name)) for said, _ in legal.values()}) > 1
        }
        ranks = {
            orders: (
                distance,
                sum(values.index(said.get(name)) if said.get(name) in values else 100 for name, values in near.items()),
                sum(order.unlikeliness(filling.plan) for order in orders if hasattr(order, "unlikeliness")),
            )
            for orders, (said, distance) in legal.items()
        }
        best = min(ranks.values())
        clause.guessed |= sum(rank[0] == best[0] for rank in ranks.values()) > 1
        return {orders: it for orders, it in legal.items() if ranks[orders] == best}
