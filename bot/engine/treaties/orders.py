"""The order that makes and ends treaties, and a GM's edit of them.

A game's plan has `seat` and `talks`, and its language takes in `spoken`. The plan may have `check_talks`, which refuses
treaties in some phases, and `live`. An order that attacks may have `victims`, which gives their seats.
The edit asks the game for its `talks`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Self

from msgspec import structs

from bot.engine.errors import Illegal, Impossible
from bot.engine.orders import Ask, Desk, Offer, Order, Subcommand, forms, forms_of
from bot.engine.prose import listed
from bot.engine.treaties import Gift, Kind, Treaty, notice_text, term_text, with_article
from bot.engine.treaties.talks import Act, Talks
from bot.language.forms import Form, Language, Said, Slot
from bot.language.vocabulary import Noun, Pattern, literal
from bot.language.words import Sense, Thing

ALLIANCE: dict[str, Any] = {
    "called": "~(allyship|partnership)",
    "verbs": "ally|~(team up|join forces|be allies|be friends)",
}
TRUCE: dict[str, Any] = {
    "called": "ceasefire|cease fire|non aggression (pact|treaty|agreement)|nonaggression pact|nap|peace treaty",
    "verbs": "(offer|propose|make) peace",
}
"""The words for the usual kinds."""
MENU = "Diplomacy"
CEDING = "give|gift|hand over|donate|~(transfer|sign over|turn over|yield|hand)"

_ANY = "treaty"
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_COUNT = rf"(?:[0-9]{{1,9}}|{'|'.join(_SPELLED)})"
_TURNS = rf"{_COUNT}[ -](?:turn|round)"


def _counting(kind: str, regex: str) -> Pattern:
    def senses(text: str) -> list[Sense]:
        count = re.findall(rf"\b{_COUNT}\b", text)[0]
        return [Sense(kind, _SPELLED.index(count) + 1 if count in _SPELLED else int(count))]

    return Pattern(regex, senses)


_PATTERNS = (
    _counting("notice", rf"(?:(?:with|on|at) )?(?:an? )?{_TURNS}(?:s'|'s|s)? (?:of )?notice"),
    _counting("term", rf"(?:for|lasting) (?:the next )?{_TURNS}s?|(?:an? )?{_TURNS}(?= (?:secret|truce|allian|peace))"),
)


def _seats(thing: Thing, plan: Any) -> list[int]:
    """Some games' nouns stand for a seat, and others' for its name."""
    talks = _talks(plan)
    if seats := [seat for seat, name in talks.names.items() if thing.value in (seat, name)]:
        return seats
    raise Impossible(f"That side is not in the game, which has {listed(talks.names[it] for it in talks.playing)}.")


def _talks(plan: Any) -> Talks:
    talks: Talks = plan.game.talks(plan.game.view(plan.state, None, {})) if isinstance(plan, Desk) else plan.talks
    return talks


def _others(plan: Any, _: Said) -> list[int]:
    return [seat for seat in plan.talks.playing if seat != plan.seat]


SIDE = Slot("faction|nation|seat|side", "|with|to|from|of|by|on", _seats, asks="Say with which side.", lists=True)
_KIND = Slot("treaty", "|of|to|on|for", asks="Say which treaty: “Offer an alliance to …”.")
_SECRETLY = Slot("secrecy", optional=True, leads=True)
_TERMS = {"turns": Slot("term", optional=True), "notice": Slot("notice", optional=True)}
_NEW = {"named": _KIND, "side": SIDE, "secretly": _SECRETLY, **_TERMS}
_STANDING = _NEW | {"side": SIDE.but(options=_others)}
_UNNAMED = {"side": _STANDING["side"]}
_OFFER = "offer|offers|proposal"


class Treat(Order, frozen=True, omit_defaults=True):
    """It holds the terms that its sender saw, so that it cannot accept an offer that has changed since."""

    act: Act
    kind: str
    seat: int
    """The other side's."""
    side: str
    secret: bool = False
    turns: int | None = None
    notice: int = 0

    says = (
        Form(
            "Offer {named} to {side}",
            "propose|sign|form|make|seek|request|renew|enter into|ask for|~(suggest|extend|want|call|declare|start)",
            _NEW,
            {"act": "offer"},
            spare=_OFFER,
        ),
        Form("Accept {named} with {side}", "agree|agree to|~take", _STANDING, {"act": "accept"}, spare=_OFFER),
        Form("Decline {named} with {side}", "reject|refuse|turn down", _STANDING, {"act": "decline"}, spare=_OFFER),
        Form("Withdraw {named} to {side}", "retract|rescind|revoke", _STANDING, {"act": "withdraw"}, spare=_OFFER),
        Form(
            "Give notice on {named} with {side}",
            "serve notice|~(end|leave|quit|terminate|dissolve|exit)",
            _STANDING | {"named": _KIND.but(optional=True)},
            {"act": "notice"},
        ),
        Form("Break {named} with {side}", "violate|renounce|tear up", _STANDING, {"act": "break"}, early=True),
        Form("Betray {side}", "", {"side": SIDE}, {"act": "break"}, early=True),
        Form("Accept the offer from {side}", "agree to", _UNNAMED, {"act": "accept"}, needs=_OFFER),
        Form("Decline the offer from {side}", "reject|refuse|turn down", _UNNAMED, {"act": "decline"}, needs=_OFFER),
        Form("Withdraw the offer to {side}", "retract|rescind|revoke", _UNNAMED, {"act": "withdraw"}, needs=_OFFER),
    )
    subcommands = (
        Subcommand(
            "treaty",
            "Offer, accept or end a treaty with another side",
            (
                Ask(
                    "change",
                    "What to do",
                    choices={
                        "offer": "Offer",
                        "accept": "Accept",
                        "decline": "Decline",
                        "withdraw an offer": "Withdraw",
                        "give notice": "Give notice on",
                        "break": "Break",
                    },
                ),
                Ask("kind", "Which treaty", suggests=lambda plan, _: _titles(plan.talks)),
                Ask("side", "With whom", suggests=lambda plan, _: [plan.talks.names[it] for it in _others(plan, _)]),
                Ask("turns", "The term of an offer, if not the usual one", default=None, bounds=(1, 1000)),
            ),
            "{change} {kind} with {side}[ for {turns} turns]",
        ),
    )

    @classmethod
    def about(cls, act: Act, treaty: Treaty, seat: int, talks: Talks) -> Self:
        other = treaty.other(seat)
        return cls(act, treaty.kind, other, talks.names[other], treaty.secret, treaty.turns, treaty.notice)

    def treaty_of(self, seat: int, talks: Talks) -> Treaty:
        gives = talks.kind(self.kind).gives
        return Treaty(self.kind, (seat, self.seat), gives, self.turns, self.notice, self.secret)

    @classmethod
    def in_season(cls, plan: Any) -> None:
        if hasattr(plan, "check_talks"):
            plan.check_talks()

    @classmethod
    def meant(cls, said: Said, plan: Any) -> Iterator[Self]:
        talks, (name, secret) = plan.talks, said.named or (_ANY, None)
        secret = said.secretly if secret is None else secret
        if said.turns is not None and said.notice is not None:
            raise Impossible("A treaty has a term or a notice, and not both.", talks.rule)
        if said.act == "offer":
            for kind in (it for it in talks.kinds if name in (it.name, _ANY)):
                offer = talks.draft(kind, plan.seat, said.side, said.turns, said.notice)
                yield cls.about("offer", structs.replace(offer, secret=bool(secret)), plan.seat, talks)
            return
        found = [
            it
            for it in talks.concerned(said.act, plan.seat, said.side)
            if name in (it.kind, _ANY) and secret in (None, it.secret) and said.side != plan.seat
            if said.turns in (None, it.turns) and said.notice in (None, it.notice)
        ]
        if not found:
            terms = " on those terms" if said.turns or said.notice else ""
            whom = talks.names[said.side] if "side" in said.things else "anyone"
            raise talks.lacking(said.act, whom, f"{'secret ' * bool(secret)}{name}{terms}")
        yield from (cls.about(said.act, it, plan.seat, talks) for it in found)

    @classmethod
    def offers(cls, plan: Any) -> Iterator[Offer]:
        talks, seat, others = plan.talks, plan.seat, _others(plan, Said())
        if not (talks.all or talks.allowed):
            return
        for other in others:
            for it in talks.offered(other, seat):
                yield (f"Accept {talks.names[other]}'s {it.title}",), cls.about("accept", it, seat, talks)
        for other in others:
            acts: tuple[Act, ...] = ("decline", "withdraw", "notice", "break")
            orders = [cls.about(act, it, seat, talks) for act in acts for it in talks.concerned(act, seat, other)]
            for kind in talks.allowed:
                if all(it.kind != kind.name or it.last_turn for it in talks.between(seat, other)):
                    offer = cls.about("offer", talks.draft(kind, seat, other), seat, talks)
                    orders += [offer, structs.replace(offer, secret=True)]
            for order in orders:
                yield (MENU, order.side, re.sub(f" (to|with) {re.escape(order.side)}", "", str(order))), order

    def check(self, plan: Any) -> None:
        for it in plan.orders:
            if isinstance(it, Treat) and (it.seat, it.kind) == (self.seat, self.kind) and not _live(plan):
                raise Illegal(f"Your draft has “{it}” already. Cancel that order to change it.", plan.talks.rule)
        plan.talks.check(self.act, plan.seat, self.treaty_of(plan.seat, plan.talks))
        if self.act in ("offer", "accept") and Gift.NO_ATTACKS in plan.talks.kind(self.kind).gives:
            for it in plan.orders:
                if self.seat in getattr(it, "victims", lambda _: ())(plan) and not _live(plan):
                    raise Illegal(f"That does not go with “{it}”. Cancel that order first.", plan.talks.rule)

    def apply(self, plan: Any) -> None:
        if self.act in ("break", "accept"):
            plan.talks = plan.talks.after(self.act, plan.seat, self.treaty_of(plan.seat, plan.talks))

    def __str__(self) -> str:
        title = f"secret {self.kind}" if self.secret else self.kind
        span = term_text(self.turns) if self.turns is not None else notice_text(self.notice)
        return {
            "offer": f"Offer {with_article(title)} to {self.side} {span}",
            "accept": f"Accept the {title} with {self.side} {span}",
            "decline": f"Decline the {title} with {self.side}",
            "withdraw": f"Withdraw the {title} offer to {self.side}",
            "notice": f"Give notice on the {title} with {self.side}",
            "break": f"Break the {title} with {self.side}",
        }[self.act]


def _live(plan: Any) -> bool:
    """Then its earlier orders have been carried out, and are no draft."""
    return bool(getattr(plan, "live", False))


def _titles(talks: Talks) -> list[str]:
    names = [kind.name for kind in talks.allowed]
    return names + [f"secret {name}" for name in names if talks.treaties.allowed != "public" and talks.sealed]


def partners(plan: Any) -> dict[int, str]:
    """The sides with which its seat has a treaty. The menus offer to cede only to those."""
    talks, seat = plan.talks, plan.seat
    bound = {it.other(seat) for it in talks.all if it.signed and seat in it.parties}
    return {it: talks.names[it] for it in talks.playing if it in bound}


def warnings(talks: Talks, seat: int, draft: Sequence[object]) -> Iterator[str]:
    for order in (it for it in draft if isinstance(it, Treat)):
        treaty = order.treaty_of(seat, talks)
        if order.act == "break":
            cost = talks.kind(order.kind).if_broken
            yield f"Breaking the {treaty.title} with {order.side} is announced{f', and {cost}' if cost else ''}."
        elif order.act in ("offer", "accept"):
            for it in talks.offered(order.seat, seat):
                if order.act == "offer" and it.kind == order.kind and it.terms != treaty.terms:
                    theirs = Treat.about("accept", it, seat, talks)
                    yield f"{order.side} has offered other terms, so yours will not match. “{theirs}” takes theirs."
            signed = replace(talks)
            signed.sign(treaty)
            if signed.all_allied:
                yield f"Once the {treaty.title} with {order.side} is signed, no rival is left, and the game ends."


class SetTreaty(Order, frozen=True):
    """It knows of no secret treaty, since an edit is announced and a GM may be playing."""

    made: bool
    kind: str
    sides: tuple[int, int]
    names: tuple[str, str]
    turns: Annotated[int | None, _TERMS["turns"]] = None

    says = tuple(
        Form(
            f"{verb} {{named}} between {{sides}}",
            verbs,
            {"named": _KIND, "sides": SIDE.but(markers="|of|for|with", many=True, lists=False), **terms},
            {"made": bool(terms)},
        )
        for verb, verbs, terms in (
            ("Make", "add|create|form|impose|declare|sign", {"turns": _TERMS["turns"]}),
            ("End", "remove|dissolve|void|annul|break", {}),
        )
    )

    @classmethod
    def meant(cls, said: Said, plan: Desk[Any]) -> Iterator[Self]:
        talks, (name, secret), sides = _talks(plan), said.named, sorted({it.value for it in said.sides})
        if secret:
            raise Illegal("An edit is announced, so it cannot make or end a secret treaty.", talks.rule)
        if len(sides) != 2 or not set(sides) <= set(talks.playing):
            raise Illegal("Name two sides that are in the game.", talks.rule)
        names = talks.names[sides[0]], talks.names[sides[1]]
        for kind in (it.name for it in talks.kinds if name in (it.name, _ANY)):
            yield cls(said.made, kind, (sides[0], sides[1]), names, said.turns)

    def check(self, plan: Desk[Any]) -> None:
        self._made(plan)

    def apply(self, plan: Desk[Any]) -> None:
        plan.state = self._made(plan)

    def _made(self, plan: Desk[Any]) -> Any:
        talks = _talks(plan)
        standing = talks.between(*self.sides)
        if any(it.sworn for it in standing):
            raise Illegal(f"{self.names[0]} and {self.names[1]} are a team for the whole game.", talks.rule)
        if self.turns == 0:
            raise Illegal("A term is at least 1 turn.", talks.rule)
        if self.made:
            talks.sign(talks.draft(talks.kind(self.kind), *self.sides, self.turns))
        elif ended := [it for it in standing if it.kind == self.kind]:
            talks.treaties = talks.treaties.holding([it for it in talks.all if it not in ended])
        else:
            raise Illegal(f"{self.names[0]} and {self.names[1]} have no public {self.kind}.", talks.rule)
        return plan.game.under_treaties(plan.state, structs.replace(talks.treaties, secret=plan.state.treaties.secret))

    def __str__(self) -> str:
        what = f"Make {with_article(self.kind)}" if self.made else f"End the {self.kind}"
        return f"{what} between {self.names[0]} and {self.names[1]}{f' {term_text(self.turns)}' if self.turns else ''}"


def _with_words(language: Language, kinds: Sequence[Kind], more: Sequence[Form]) -> Language:
    nouns = [
        Noun("secrecy", True, "secretly|in secret|privately|in private"),
        Noun("secrecy", False, "publicly|openly"),
    ]
    for name, called in (*((kind.name, kind.called) for kind in kinds), (_ANY, "pact")):
        for secret, adjective in ((None, ""), (True, "(secret|private|covert|hidden)"), (False, "(public|open)")):
            nouns.append(
                Noun("treaty", (name, secret), f"{adjective} ({literal(name)}|{called or literal(name)}) (offer|)")
            )
    patterns = [*_PATTERNS, *language.patterns]
    return replace(language, forms=[*language.forms, *more], nouns=[*language.nouns, *nouns], patterns=patterns)


def spoken(language: Language, kinds: Sequence[Kind]) -> Language:
    """A language that has the forms of Treat, with the words for these kinds."""
    offer, slots = forms_of(Treat)[0], {name: slot for name, slot in _NEW.items() if name != "named"}
    verbs = [
        replace(
            offer,
            sentence=f"Offer-{kind.name} with {{side}}",
            verbs=kind.verbs,
            slots=slots,
            fixed={"act": "offer", "named": (kind.name, None)},
            terse="",
        )
        for kind in kinds
        if kind.verbs
    ]
    return _with_words(language, kinds, verbs)


@lru_cache(maxsize=32)
def with_treaties(language: Language, kinds: tuple[Kind, ...]) -> Language:
    """A language of edits, with those of treaties."""
    return _with_words(language, kinds, forms([SetTreaty]))
