"""One clause that is an order for several units: "both Tanks", "V1 and W1 together", "T1 and R1 advance 1 and fire"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

from bot.engine.errors import Ambiguous, Illegal
from bot.engine.prose import listed
from bot.engine.reading.grammar import Clause, Filled
from bot.engine.reading.subjects import said_together
from bot.engine.reading.words import ALL
from bot.games.squares.formations import formation
from bot.games.squares.naming import called, is_own, matches, turn_in
from bot.games.squares.orders import Action
from bot.games.squares.plan import Account, Plan
from bot.games.squares.state import Unit
from bot.games.squares.turn import Play
from bot.games.squares.words import ANY, FORMATION, KIND, LABEL, PARTY, SAME, WITHOUT

_SUBJECTS = ("unit", "subject", "with")
Meaning = Callable[[Clause, Plan[Account]], Iterator[Action]]
Meanings = Callable[[Clause, Plan[Account]], Iterator[Action | tuple[Action, ...]]]


def for_each_unit(meaning: Meaning) -> Meanings:
    """From the meanings of a clause for one unit, its meanings for all that it speaks of."""

    def meanings(clause: Clause, plan: Plan[Account]) -> Iterator[Action | tuple[Action, ...]]:
        play = turn_in(plan)
        units, as_one = _crowd(clause, play)
        if not units:
            yield from meaning(clause, plan)
            return
        clause.assumed = True
        if as_one and units[0].kind.is_fleet:
            yield from meaning(_in_formation(clause, play, units), plan)
        else:
            yield from product(*(list(meaning(_for(clause, unit), plan)) for unit in units))

    return meanings


def _subject_slot(clause: Clause) -> str | None:
    return next((slot for slot in _SUBJECTS if slot in clause.slots), None)


def _crowd(clause: Clause, play: Play) -> tuple[list[Unit], bool]:
    """The units, unless the clause speaks of only one; and whether they are to act as a formation."""
    own = play.state.units_of(play.state.active)
    subject = clause.slots.get(_subject_slot(clause) or "")
    if subject and subject.kind == PARTY:
        if "formation" not in clause.slots or "without" in clause.slots:
            raise Ambiguous("I cannot tell who acts together. Give them a sentence of their own.")
        return [play.own(called(name, own, "Your squad")) for name in dict.fromkeys(subject.value)], True
    if subject and subject.kind == KIND and subject.value != ANY and (subject.plural or subject.article == "each"):
        units = [unit for unit in own if matches(unit, KIND, subject.value)]
        count = 2 if subject.plural and subject.article == "each" else subject.count  # "both"
        return units * (count in (None, ALL, len(units)) and "formation" not in clause.slots), False
    others = (it for slot, it in clause.slots.items() if slot in ("from", "at", "named", "also"))
    if (subject and subject.kind != SAME) or "formation" in clause.slots or any(is_own(play, it) for it in others):
        return [], False
    return _spoken_of(clause, play)


def _spoken_of(clause: Clause, play: Play) -> tuple[list[Unit], bool]:
    """A clause that names nobody goes on about those before it."""
    if clause.earlier and (crowd := _crowd(clause.earlier, play))[0]:
        return crowd
    before = said_together(clause, _SUBJECTS)
    labels = dict.fromkeys(order.unit for order in play.orders[::-1][: len(before)][::-1])
    if len(labels) > 1:
        return [play.own(label) for label in labels], False
    if clause.each:
        raise Ambiguous("I cannot tell which of them you mean. Name each by its label.")
    return [], False


def _for(clause: Clause, unit: Unit) -> Clause:
    slot = _subject_slot(clause) or ("subject" if clause.shape in ("attack", "fire") else "unit")
    said = clause.slots.get(slot, Filled(LABEL, None, leads=True))
    named = replace(said, kind=LABEL, value=unit.label, count=None, plural=False, article=None)
    slots = {name: it for name, it in clause.slots.items() if name != "formation"}
    return replace(clause, slots=slots | {slot: named}, earlier=None)


def _in_formation(clause: Clause, play: Play, units: list[Unit]) -> Clause:
    """3.8: the members that are not named sit out."""
    members = formation(play.state, units[0])
    if apart := [unit.label for unit in units if unit not in members]:
        raise Illegal(
            f"{units[0].label} is in no formation with {listed(apart)}: they must touch and face the same way.", "3.7"
        )
    led = _for(clause, units[0])
    led.slots["formation"] = Filled(FORMATION, None)
    led.slots["without"] = Filled(WITHOUT, tuple(member.label for member in members if member not in units))
    return led
