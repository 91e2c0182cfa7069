"""Reads plans, and works out what they come to as a turn opens. Both are done from one seat's view alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bot.engine.contract import AnyGame
from bot.engine.errors import Illegal, Refusal
from bot.engine.plans import Planned, When
from bot.engine.prose import quoted
from bot.engine.receipts import Receipt, Refused
from bot.language.conditions import ANYONE, PRONOUNS, Condition, Facts, read_condition
from bot.language.english import CONDITION, LATER
from bot.language.forms import Said
from bot.language.reader import FOLLOWS_A_REFUSAL, MOST_ORDERS, NOTHING_TO_DO, Reader
from bot.language.search.meanings import Horizon
from bot.language.text.normalise import normalise
from bot.language.text.plans import MAY_PLAN, Part, cut_plans

MOST_PLANS = 20
"""Of one seat."""
TOO_MANY = f"A seat has at most {MOST_PLANS} plans. “cancel plan 1” makes room."
_ONLY_ORDERS = "A plan holds only orders. Send the rest on a line of its own."


@dataclass
class Due:
    """What a seat's plans have come to."""

    draft: list[Any]
    plans: list[Planned] = field(default_factory=list)
    """Those that go on."""
    fired: list[Planned] = field(default_factory=list)
    """Of those that were waiting for something."""
    failed: list[Refused] = field(default_factory=list)


class Planner:
    def __init__(self, rules: AnyGame, view: Any, plans: Sequence[Planned] = (), *, waiting: bool = False) -> None:
        """A seat that is `waiting` for others has no draft, but may make and cancel plans."""
        self._rules, self._view, self._plans, self._waiting = rules, view, plans, waiting

    def read(self, draft: Sequence[Any], text: str) -> Receipt[Any]:
        """As the game's `read`, with the plans that the message makes."""
        plain, withdrawn, unread = normalise(text) if MAY_PLAN.search(text) else ("", [], [])
        rest, parts = cut_plans(plain, self._condition) if plain else ("", [])
        if len(parts) > MOST_PLANS:
            return Receipt(list(draft), refused=[Refused(parts[MOST_PLANS].text, TOO_MANY)], doubts=[text[:79]])
        receipt = self._now(draft, rest if parts else text, propose=True)
        if parts:
            receipt.speaks_of_plans = True
            receipt.notes = [note for note in receipt.notes if not note.startswith(NOTHING_TO_DO)]
            receipt.ignored += withdrawn
            receipt.doubts += unread
            after = plain[plain.find(parts[0].text) :]
            words = self._rules.language(self._view).vocabulary.scan(after)  # "Cancel last" may mean the plan.
            receipt.doubts += [
                after[it.start : it.end]
                for it in words
                if it.value in ("cancel", "cancel all") and not it.verbs and not it.guessed
            ]
            if not sum(self._add(receipt, part) for part in parts):  # "See you next turn"
                receipt = self._now(draft, text, propose=True)
        receipt.refused = [*dict.fromkeys(Refused(words, self._helpful(why)) for words, why in receipt.refused)]
        receipt.hold_ready_if_refused()
        return receipt

    def due(self, *, in_a_turn: bool = True, resumed: bool = False) -> Due:
        """Earlier plans have first call, and chores the last. A `resumed` turn has opened once already.

        In a phase that is no ordinary turn, only what is for every turn is tried, and nothing is said if it fails.
        """
        due, kept = Due([]), {at: [plan] for at, plan in enumerate(self._plans)}
        waiting = [at for at, plan in enumerate(self._plans) if self._is_due(plan, in_a_turn, resumed)]
        waiting.sort(key=lambda at: any(chore in self._plans[at].orders for chore in self._chores))
        for last_try in (False, True):  # A later plan may sell what pays for an earlier one.
            for at in list(waiting):
                plan = self._plans[at]
                receipt = self._tried(plan, due.draft, resumed)
                if receipt.refused and (plan.when is When.POSSIBLE or not (last_try or receipt.accepted)):
                    continue
                waiting.remove(at)
                due.draft, kept[at] = receipt.draft, [plan] * plan.repeats + receipt.plans
                due.fired += [plan] * (plan.when in (When.POSSIBLE, When.IF) and bool(receipt.accepted))
                fate = "It is skipped this turn." if plan.repeats else "The plan has ended."
                fate = "The rest of it is in your draft." if receipt.accepted else fate
                reasons = " ".join(dict.fromkeys(why for _, why in receipt.refused if why != FOLLOWS_A_REFUSAL))
                due.failed += [Refused(str(plan), f"{reasons} {fate}")] * bool(reasons and in_a_turn)
        due.plans = [plan for plans in kept.values() for plan in plans]
        while len(due.plans) > MOST_PLANS:  # Only a plan that repeats a journey makes more of them.
            extra = next(plan for plan in reversed(due.plans) if plan.when is When.UNDER_WAY)
            due.plans.remove(extra)
            due.failed.append(Refused(str(extra), f"It takes only this turn's step. {TOO_MANY}"))
        return due

    def later(self, draft: Sequence[Any]) -> list[Any]:
        """The orders that the plans may give in later turns, as far as can be told, for a preview."""
        orders = []
        for plan in self._plans:
            with suppress(Illegal):
                if plan.when is When.UNDER_WAY:
                    others = [order for order in draft if str(order) != plan.step]
                    way = self._recalled(plan.orders).itinerary(self._rules.plan(self._view).after(others))
                    orders += way[len(others) < len(draft) :]
                elif plan.when is not When.EVERY_TURN:
                    reader = replace(self._rules.reader_ahead(self._view, draft), horizon=Horizon.LATER)
                    for order in reader.read([], plan.orders).accepted:
                        orders += order.itinerary(reader.plan) or [order]
        return orders

    def chores(self, draft: Sequence[Any]) -> list[str]:
        """The sentences of those that would give several orders now."""
        if self._waiting:
            return []
        if self._plans:  # What they will need is not idle.
            return [it for it in self._chores if len(self._now(draft, it).accepted) > 1]
        found, account = [], None
        for form in self._rules.language(self._view).chores:
            with suppress(Refusal):  # Every receipt asks this, so the sentences are not read.
                form.in_season(account := account or self._rules.plan(self._view).after(draft))
                assert form.meant
                found += [
                    form.sentence
                    for orders in form.meant(Said(), account)
                    if 1 < len(orders) <= MOST_ORDERS - len(draft)
                ]
        return found

    @cached_property
    def _facts(self) -> Facts | None:
        return self._rules.facts(self._view)

    @cached_property
    def _chores(self) -> list[str]:
        return [form.sentence for form in self._rules.language(self._view).chores]

    def _condition(self, text: str) -> Condition | None:
        return read_condition(text, self._facts) if self._facts else None

    def _helpful(self, reason: str) -> str:
        if reason == CONDITION and self._facts:
            return f"I cannot judge that condition. Start a line with one such as “if {self._facts.example}: …”."
        return "To plan it, start a line with “next turn:” or “when I can:”." if reason == LATER else reason

    def _now(self, draft: Sequence[Any], text: str, *, propose: bool = False) -> Receipt[Any]:
        """What a text orders for this turn. Whatever a plan will need is not idle, even if the text makes that plan."""
        if self._waiting:
            with suppress(Illegal):
                return self._rules.reader_ahead(self._view, ()).read([], text)
        receipt = self._with_journeys(self._view, draft, text, propose)
        if "idle" in text.lower() and (plans := [*self._plans, *receipt.plans]):
            view = self._rules.with_plans(self._view, Planner(self._rules, self._view, plans).later(draft))
            return self._with_journeys(view, draft, text, propose)
        return receipt

    def _with_journeys(self, view: Any, draft: Sequence[Any], text: str, propose: bool) -> Receipt[Any]:
        """They are looked for only if the words ask for one, or with `propose` if the words fail as they stand."""
        try:
            reader = self._rules.reader(view)
        except Illegal:
            return self._rules.read(view, draft, text)
        if "toward" in text.lower():
            return replace(reader, horizon=Horizon.JOURNEYS).read(draft, text)
        receipt = reader.read(draft, text)
        talk = receipt.doubts and receipt.accepted  # Amid talk, a refused move beside real orders may be talk too.
        if talk or not (propose and receipt.refused):
            return receipt
        far = replace(reader, horizon=Horizon.JOURNEYS).read(draft, text)
        journeys = sum(plan.when is When.UNDER_WAY for plan in far.plans)
        if not journeys or len(far.accepted) != len(receipt.accepted) + journeys:
            return receipt
        far.refused += receipt.refused
        far.notes.append("With “toward”, it takes a step each turn until it arrives.")
        return far

    def _add(self, receipt: Receipt[Any], part: Part) -> bool:
        """Whether it holds an order, good or bad."""
        try:
            reader = replace(self._rules.reader_ahead(self._view, receipt.draft), horizon=Horizon.LATER)
            body = self._body(part, reader)
        except Illegal as refusal:
            receipt.refused.append(Refused(part.text, refusal.reason))
            return ":" in part.text or part.condition is not None
        receipt.doubts += body.doubts or [part.text] * (part.guessed or not (body.sentences or body.refused))
        receipt.ignored += body.ignored
        receipt.refused += [Refused(part.text, reason) for _, reason in body.refused]
        receipt.notes += [note for note in body.notes if note.startswith(NOTHING_TO_DO)]
        if body.sentences and not body.refused:  # Half a plan may not be wanted.
            # Where pieces move by steps and turns, "forward 2" and "fire" are meant from wherever they are by then.
            as_typed = reader.language.relies and not body.doubts
            orders = part.body[0].upper() + part.body[1:] if as_typed else "; ".join(body.sentences)
            self._make(receipt, Planned(part.when, orders, str(part.condition or "")), reader)
        if part.condition and self._facts and part.condition.holds(self._facts) and not body.refused:
            receipt.notes.append("That condition holds now, but is first judged when your next turn opens.")
        return bool(body.sentences or body.refused or ":" in part.text)

    def _body(self, part: Part, reader: Reader) -> Receipt[Any]:
        """Its orders are read by themselves, so whatever they may take from the words around them is a doubt."""
        words, tests = part.body, part.condition.tests if part.condition else []
        points = bool(PRONOUNS.search(words)) and not reader.language.relies
        if part.condition and (facts := self._facts):
            if absent := [it.who for it in tests if not set(facts.sides(it.who)) <= set(facts.sides(ANYONE))]:
                raise Illegal(f"{absent[0]} is not in the game.")
            words = part.condition.spelled_into(words, facts) if points else words
        body = reader.read([], words)
        if body.ready is not None or body.repeat or body.plans or body.stop_plans is not None:
            raise Illegal(_ONLY_ORDERS)
        left_out = any(note.startswith("I read") for note in body.notes) and words not in body.sentences
        if points or (left_out and any(it.place and it.place not in str(body.sentences) for it in tests)):
            body.doubts = body.doubts or [part.body]
        return body

    def _make(self, receipt: Receipt[Any], plan: Planned, ahead: Reader) -> None:
        receipt.sentences.append(str(plan))
        at_once = plan.when is When.POSSIBLE and not self._waiting
        ahead = replace(ahead, horizon=Horizon.JOURNEYS)
        now = self._now(receipt.draft, plan.orders) if at_once else ahead.read([], plan.orders)
        if at_once and now.accepted and not now.refused:
            receipt.draft, receipt.accepted = now.draft, receipt.accepted + now.accepted
            receipt.plans += now.plans
            receipt.notes.append(f"{quoted(plan.orders)} is legal already, so it is in this turn's draft.")
        else:
            receipt.plans.append(plan)
            receipt.notes += [f"Not legal yet: {reason}" for _, reason in now.refused[:1]]

    def _is_due(self, plan: Planned, in_a_turn: bool, resumed: bool) -> bool:
        if plan.when is When.EVERY_TURN or not in_a_turn:
            return plan.when is When.EVERY_TURN
        if resumed or not plan.condition:
            return not resumed or plan.when is When.UNDER_WAY
        condition = self._condition(plan.condition)
        return not (condition and self._facts) or condition.holds(self._facts)

    def _tried(self, plan: Planned, draft: Sequence[Any], resumed: bool) -> Receipt[Any]:
        try:
            if plan.condition and not self._condition(plan.condition):
                raise Illegal("Its condition names something that the game no longer has.")
            if plan.when is When.UNDER_WAY:
                return self._stepped(plan, draft, resumed)
        except Illegal as refusal:
            return Receipt(list(draft), refused=[Refused(plan.orders, refusal.reason)])
        receipt = self._now(draft, plan.orders)
        receipt.plans = [it for it in receipt.plans if it.when is When.UNDER_WAY]
        # Words that were kept as typed may have become a guess, and nobody is there to confirm it.
        if receipt.cancelled or (receipt.doubts and plan.when is not When.EVERY_TURN):
            unsure = Refused(plan.orders, "Its words no longer have one clear meaning.")
            return Receipt(list(draft), refused=receipt.refused or [unsure])
        return receipt

    def _stepped(self, plan: Planned, draft: Sequence[Any], resumed: bool) -> Receipt[Any]:
        account, journey = self._rules.plan(self._view).after(draft), self._recalled(plan.orders)
        journey = journey if resumed else journey.onward(self._recalled(plan.step), account)
        step, *more = journey.itinerary(account) or [journey]
        account.check(step)
        onward = Planned(When.UNDER_WAY, journey.as_journey(), step=str(step))
        return Receipt([*draft, step], [step], plans=[onward] * bool(more))

    def _recalled(self, sentence: str) -> Any:
        """The order that a canonical sentence states, legal or not."""
        receipt = replace(self._rules.reader(self._view), horizon=Horizon.LATER).read([], sentence)
        if not receipt.accepted:
            raise Illegal(receipt.refused[0].reason if receipt.refused else "It no longer means anything.")
        return receipt.accepted[0]
