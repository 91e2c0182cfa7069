"""The treaties of one game as its orders, a resolution or a GM change them, and as a side is told of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Literal, Self

from msgspec.structs import replace

from bot.engine.errors import Illegal, Impossible
from bot.engine.events import Event
from bot.engine.headlines import Gravity, Headline
from bot.engine.outcome import Outcome
from bot.engine.prose import listed
from bot.engine.treaties import COMES_TO_LIGHT, TOPIC, Gift, Kind, Treaties, Treaty, with_article

Act = Literal["break", "notice", "withdraw", "decline", "accept", "offer"]
LONGEST = 1000
"""Of a term or a notice, in turns."""
_STEPS = (("break",), ("notice", "withdraw"), ("accept",), ("decline",), ("offer",))


@dataclass
class Talks:
    """A game makes one from a state or a view, and after a resolution keeps its `treaties` and tells its `events`."""

    treaties: Treaties
    kinds: Sequence[Kind]
    names: Mapping[int, str]
    """Of every seat."""
    playing: Sequence[int]
    turn: int
    rule: str = ""
    neutral: Sequence[int] = ()
    """The seats that neither win nor stop others from winning."""
    sealed: bool = True
    """Whether orders are. If not, no offer can be secret."""
    events: tuple[Event, ...] = ()
    broken: tuple[tuple[int, Treaty], ...] = ()
    """Each with its breaker, who has yet to pay."""

    # What stands

    @property
    def all(self) -> list[Treaty]:
        return [*self.treaties.public, *self.treaties.secret]

    @property
    def allowed(self) -> list[Kind]:
        allowed = self.treaties.allowed
        kinds = [it for it in self.kinds if allowed != "truces" or set(it.gives) <= {Gift.NO_ATTACKS}]
        return [] if allowed == "none" else kinds

    def kind(self, name: str) -> Kind:
        return next(kind for kind in self.kinds if kind.name == name)

    def between(self, seat: int, other: int) -> list[Treaty]:
        return [it for it in self.all if it.signed and seat in it.parties and other in it.parties]

    def offered(self, by: int, to: int) -> list[Treaty]:
        return [it for it in self.all if not it.signed and it.parties == (by, to)]

    def concerned(self, act: Act, seat: int, other: int) -> list[Treaty]:
        """What an order other than an offer can be about."""
        if act in ("break", "notice"):
            return self.between(seat, other)
        return self.offered(seat, other) if act == "withdraw" else self.offered(other, seat)

    def draft(self, kind: Kind, seat: int, other: int, turns: int | None = None, notice: int | None = None) -> Treaty:
        """An offer, on the kind's own terms unless others are named."""
        if turns is None and notice is None:
            turns, notice = kind.turns, 0 if kind.turns else kind.notice
        return Treaty(kind.name, (seat, other), kind.gives, turns, notice or 0)

    def forbid_attack(self, seat: int, other: int | None) -> None:
        """For the check of an order that would break a treaty."""
        for treaty in self.between(seat, other) if other and other != seat else ():
            if Gift.NO_ATTACKS in treaty.gives:
                what = f"{treaty.title} with {self.names[treaty.other(seat)]}"
                remedy = "" if treaty.sworn else f" If you mean to, first order “Break the {what}”."
                raise Illegal(f"That would break your {what}.{remedy}", self.rule)

    def sharing(self, winner: int) -> tuple[int, ...]:
        """A winner and its own allies. A win is shared only over someone, so an alliance of every side shares none."""
        sharers = sorted({winner, *self.treaties.partners(Gift.SHARED_WIN, winner, secretly=True)})
        sharers = [seat for seat in sharers if seat in self.playing and seat not in self.neutral]
        return (winner,) if len(sharers) == len(self.names) - len(self.neutral) else tuple(sharers)

    @property
    def all_allied(self) -> bool:
        """Whether several sides are left, each allied to all the others, and so have won together."""
        left = [seat for seat in self.playing if seat not in self.neutral]
        pairs, several = combinations(left, 2), 1 < len(left) < len(self.names) - len(self.neutral)
        return several and all(self.treaties.give(Gift.SHARED_WIN, *pair, secretly=True) for pair in pairs)

    def shared(self, outcome: Outcome | None, ranking: Sequence[tuple[int, ...]]) -> Outcome | None:
        """A game's own verdict, if it has one, as treaties change it. Leaders who are level and allied win too."""
        if self.all_allied:
            winners = tuple(seat for seat in self.playing if seat not in self.neutral)
            reason = f"{listed(map(self.names.__getitem__, winners))} are allied, and have no rival left."
        elif outcome and self.playing:
            leaders = outcome.winners or outcome.ranking[0]
            winners = tuple(sorted({seat for leader in leaders for seat in self.sharing(leader)}))
            if winners == outcome.winners or any(not set(leaders) <= set(self.sharing(it)) for it in leaders):
                return outcome
            reason = f"{outcome.reason} {listed(map(self.names.__getitem__, winners))} share the win, as allies."
        else:
            return outcome
        rest = (tuple(seat for seat in place if seat not in winners) for place in ranking)
        return Outcome(winners, (winners, *filter(None, rest)), reason)

    def faults(self) -> Iterator[str]:
        for it in self.all:
            seats = self.names if it.sworn else self.playing
            if it.parties[0] == it.parties[1] or not all(seat in seats for seat in it.parties):
                yield "A treaty is not between two sides that are in the game."
            if all(it.kind != kind.name for kind in self.kinds) or it.secret != (it in self.treaties.secret):
                yield "A treaty is of no kind that this game has."

    # Orders

    def check(self, act: Act, seat: int, treaty: Treaty) -> None:
        other = treaty.other(seat)
        if other == seat or other not in self.playing:
            raise Impossible("A treaty is made with another side that is still in the game.", self.rule)
        name = self.names[other]
        if act == "offer":
            self._check_offer(treaty)
            return
        found = [it for it in self.concerned(act, seat, other) if it.terms == treaty.terms]
        if not found:
            raise self.lacking(act, name, treaty.title)
        if found[0].sworn:
            raise Impossible(f"You and {name} are a team for the whole game.", self.rule)
        if act == "notice" and found[0].last_turn is not None:
            raise Illegal(f"Your {treaty.title} with {name} runs {found[0].span}, and needs no notice.", self.rule)

    def lacking(self, act: Act, name: str, title: str) -> Illegal:
        if act in ("break", "notice"):
            return Illegal(f"You have no {title} with {name}.", self.rule)
        whose = f"to {name}" if act == "withdraw" else f"from {name}"
        return Illegal(f"No offer of {with_article(title)} {whose} stands.", self.rule)

    def _check_offer(self, offer: Treaty) -> None:
        name, option = self.names[offer.parties[1]], f"This game has treaties={self.treaties.allowed}"
        if self.kind(offer.kind) not in self.allowed:
            raise Impossible(f"{option}, which allows no {offer.kind}.", self.rule)
        if offer.secret and self.treaties.allowed == "public":
            raise Impossible(f"{option}, which allows no secret one.", self.rule)
        if offer.secret and not self.sealed:
            raise Impossible("Orders are open in this game, so no treaty can be secret.", self.rule)
        if offer.turns == 0 or max(offer.turns or 0, offer.notice) > LONGEST:
            raise Impossible(f"A term or a notice is from 1 to {LONGEST:,} turns.", self.rule)
        if any(it.terms == offer.terms for it in self.offered(*offer.parties)):
            raise Illegal(f"That offer to {name} stands already.", self.rule)
        for it in self.between(*offer.parties):
            if it.sworn:
                raise Impossible(f"You and {name} are a team for the whole game.", self.rule)
            if it.terms == offer.terms and it.last_turn is None:
                raise Illegal(f"You have that {it.title} with {name} already.", self.rule)

    def after(self, act: Act, seat: int, treaty: Treaty) -> Self:
        """As a draft will leave them, if nobody else does anything."""
        talks = copy(self)
        talks._carry_out(act, seat, treaty)
        return talks

    def hear(self, orders: Mapping[int, Iterable[Any]]) -> None:
        """The step of a resolution, which passes over orders of other kinds."""
        given = [(seat, it) for seat in self.playing for it in orders.get(seat, ()) if hasattr(it, "treaty_of")]
        for acts in _STEPS:
            before = copy(self)  # Two sides may both break a treaty, and both pay.
            for seat, order in ((seat, order) for seat, order in given if order.act in acts):
                treaty = order.treaty_of(seat, self)
                try:
                    before.check(order.act, seat, treaty)
                except Illegal as refusal:
                    text, audience = f"“{order}” failed. {refusal.reason}", (seat,) if treaty.secret else None
                    self.events += (Event(self.names[seat], text, self.rule, audience=audience, failure=True),)
                else:
                    self._carry_out(order.act, seat, treaty)

    def _carry_out(self, act: Act, seat: int, treaty: Treaty) -> None:
        other = treaty.other(seat)
        who, whom, offer = self.names[seat], self.names[other], f"offer of {with_article(treaty.title)}"
        if act == "offer":
            self._offer(treaty)
            return
        found = next((it for it in self.concerned(act, seat, other) if it.terms == treaty.terms), None)
        if act == "break":
            self.broken += ((seat, treaty),)
            self.treaties = replace(self.treaties, breakers=tuple(sorted({*self.treaties.breakers, seat})))
            self._swap(found)
            light = f", which {COMES_TO_LIGHT}" if treaty.secret else ""
            self._tell(f"{who} breaks its {treaty.title} with {whom}{light}.")
        elif found and act == "accept":
            self.sign(found)
        elif found and act == "notice":
            self._swap(found, ending := replace(found, last_turn=self.turn + found.notice))
            self._tell(f"{who} gives notice: its {found.title} with {whom} holds {ending.span}.", found)
        elif found:
            self._swap(found)
            deed = f"withdraws its {offer} to {whom}" if act == "withdraw" else f"declines {whom}'s {offer}"
            self._tell(f"{who} {deed}.", found)

    def _offer(self, offer: Treaty) -> None:
        seat, other = offer.parties
        theirs = [it for it in self.offered(other, seat) if it.kind == offer.kind]
        if any(it.terms == offer.terms for it in theirs):
            self.sign(offer)
            return
        self._drop(offer, self.offered(seat, other))
        self._swap(None, offer)
        self._tell(f"{self.names[seat]} offers {self.names[other]} {_described(offer)}.", offer)
        for it in theirs:
            text = f"The offers do not match: {self.names[other]} offers {_described(it)}, and {self.names[seat]} "
            self._tell(f"{text}{_described(offer)}. Either can accept the other's.", it if it.secret else offer)

    def sign(self, offer: Treaty) -> None:
        """It takes the place of its parties' offers and treaty of that kind."""
        treaty = replace(offer, signed=True, last_turn=self.turn + offer.turns - 1 if offer.turns else None)
        self._drop(offer, [it for it in self.all if it.joins(*offer.parties)])
        self._swap(None, treaty)
        self._tell(f"{self._both(treaty)} sign {_described(treaty)}. {_gifts(treaty)}", treaty)

    def _drop(self, new: Treaty, olds: Iterable[Treaty]) -> None:
        """What is secret leaves what is public alone, or the change would show."""
        for old in olds:
            if old.kind == new.kind and (old.secret or not new.secret):
                self._swap(old)

    # The rest of a resolution

    def invoke(self, gift: Gift, seat: int, other: int | None) -> bool:
        """As `give`, where the answer changes what everyone will see. So a secret treaty comes to light."""
        if other is None or other == seat:
            return False
        for treaty in self.between(seat, other):
            if gift in treaty.gives and not self.treaties.give(gift, seat, other):
                self._swap(treaty, replace(treaty, secret=False))
                self._tell(f"A {treaty.title} between {self._both(treaty)} {COMES_TO_LIGHT}.")
        return self.treaties.give(gift, seat, other)

    def unveil(self) -> None:
        """As the game ends, since a win may be shared by a secret treaty."""
        for treaty in self.treaties.secret:
            self.invoke(Gift.SHARED_WIN, *treaty.parties)

    def close_turn(self) -> None:
        for treaty in self.all:
            if treaty.last_turn is not None and treaty.last_turn <= self.turn:
                self._swap(treaty)
                self._tell(f"The {treaty.title} between {self._both(treaty)} has run out.", treaty)

    def leave(self, seat: int) -> None:
        """A team is sworn even to a side that is out, since it may come back."""
        self.playing = [other for other in self.playing if other != seat]
        self.treaties = self.treaties.holding([it for it in self.all if it.sworn or not it.joins(seat)])

    def _swap(self, old: Treaty | None, new: Treaty | None = None) -> None:
        self.treaties = self.treaties.holding([it for it in self.all if it != old] + ([new] if new else []))

    def _tell(self, text: str, about: Treaty | None = None) -> None:
        audience = tuple(sorted(about.parties)) if about and about.secret else None
        self.events += (Event(TOPIC, text, self.rule, audience=audience),)

    def _both(self, treaty: Treaty) -> str:
        return listed(self.names[seat] for seat in sorted(treaty.parties))

    # In words

    def summary(self, seat: int, *, teams: bool = True) -> str:
        """For a statblock, which anyone may be shown."""
        own = [it for it in self.treaties.public if it.signed and it.joins(seat) and (teams or not it.sworn)]
        ends = {it: "" if it.last_turn is None else f" (to turn {it.last_turn})" for it in own}
        return "; ".join(f"{it.kind} with {self.names[it.other(seat)]}{ends[it]}" for it in own)

    def lines(self, seat: int | None, about: Sequence[int] = ()) -> list[str]:
        """The treaties and offers of some sides or of all, as one seat is told them."""
        lines = []
        for it in sorted(self.all, key=lambda it: it.signed):
            if (about and not any(map(it.joins, about))) or (it.secret and not it.joins(seat)):
                continue
            by, to = ("you" if each == seat else self.names[each] for each in it.parties)
            if it.signed:
                who = f"You and {self.names[it.other(seat)]}" if seat and it.joins(seat) else self._both(it)
                lines.append(f"{who} have {_described(it)}. {_gifts(it)}")
            else:
                who = "You offer" if by == "you" else f"{by} offers"
                lines.append(f"{who} {to} {_described(it)}. {_gifts(it)}")
        return lines

    def headlines(self, earlier: Self) -> Iterator[Headline]:
        known = {(it.kind, it.signed, frozenset(it.parties)): it for it in earlier.all}
        for it in self.all:
            was = known.pop((it.kind, it.signed, frozenset(it.parties)), None)
            for seat in it.parties:
                name, what = self.names[it.other(seat)], with_article(it.title)
                if it.signed and was and was.last_turn is None and it.last_turn is not None and not it.turns:
                    yield Headline(seat, Gravity.SETBACK, "will end", f"the {it.title} with {name}", f"({it.span})")
                elif it.signed and (not was or was.last_turn != it.last_turn):
                    yield Headline(seat, Gravity.GAIN, "signed", f"{what} with {name}", it.span)
                elif not it.signed and it != was and seat == it.parties[1]:
                    yield Headline(seat, Gravity.GAIN, "was offered", f"{what} by {name}")
        for it in known.values():
            early = it.last_turn is None or it.last_turn >= self.turn
            for seat in it.parties if it.signed else ():
                what = f"the {it.title} with {self.names[it.other(seat)]}"
                yield Headline(seat, Gravity.LOSS if early else Gravity.SETBACK, "no longer has", what)


def _gifts(treaty: Treaty) -> str:
    words = {Gift.SIGHT: "shared sight", Gift.SHARED_WIN: "a shared win"}
    return f"It means {listed(words.get(gift, gift) for gift in treaty.gives)}."


def _described(treaty: Treaty) -> str:
    return f"{with_article(treaty.title)} {treaty.span}"
