"""The ways in which a run of words could fill a form's slots, each with its cost. No rule of a game is asked here."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.language.forms import Form, Language, Slot
from bot.language.words import NUMBER, WEIGHT, Role, Sense, Share, Word

LONGEST_LIST = 50
_BEAM = 12
_COSTLIEST = 1.6 * WEIGHT
OPPOSITES = {"from": "to", "to": "from"}


class Fit(Struct, frozen=True):
    cost: float
    form: Form
    slots: dict[str, tuple[Word, ...]]
    doubts: tuple[Word, ...] = ()
    end: int = 0
    verb: Word | None = None
    last: str = ""
    """The slot that was filled last, in which a list may go on."""
    spared: bool = False

    def plus(self, cost: float, doubt: Word | None = None) -> "Fit":
        return replace(self, cost=self.cost + cost, doubts=(*self.doubts, doubt) if doubt else self.doubts)

    @property
    def words(self) -> list[Word]:
        return [word for words in self.slots.values() for word in words]


def fits(
    language: Language,
    form: Form,
    words: Sequence[Word],
    start: int,
    free: Callable[[Word], bool] | None = None,
    *,
    strict: bool = False,
) -> Iterator[Fit]:
    """Those that begin with the word at `start`. What is `free` may be passed over at no cost."""
    beam = [Fit(0, form, {})]
    for at in range(start, len(words)):
        word = words[at]
        if word.role is Role.COMMAND and form not in word.verbs and not word.senses and not (free and at == start):
            return
        if word.denied and word.senses and "without" in form.markers:  # "except V2", "but V2 stays"
            word = replace(word, denied=False, marker="without", join="", weight=0.1 * WEIGHT)
        grown = [] if word.denied else [new for fit in beam for new in _grown(language, fit, word, at == start, at + 1)]
        grown = [fit for fit in grown if not fit.doubts] if strict else grown
        gratis = free is not None and free(word)
        yield from grown
        if gratis:
            yield from (replace(fit, end=at + 1) for fit in beam if fit.slots)
        if gratis or (at > start and not strict and (word.weight < WEIGHT or not grown)):
            cost = 0 if gratis or word.denied else word.weight
            grown += [fit.plus(cost + _parting(word), word if word.weight else None) for fit in beam]
        if len(beam := [fit for fit in grown if fit.cost < _COSTLIEST]) > _BEAM:
            beam = sorted(beam, key=lambda fit: fit.cost)[:_BEAM]
        if not beam:
            return


def _parting(word: Word) -> float:
    return {"": 0, ":": 0, ",": 0.3, "and": 2}.get(
        word.join, 1.5 if word.cue and word.join == "but" else 4
    ) + 0.1 * word.gap


def _grown(language: Language, fit: Fit, word: Word, first: bool, end: int) -> Iterator[Fit]:
    form = fit.form
    if word.guessed:
        fit = fit.plus(0.5, word)
    parted = (
        fit if first or not (word.join or word.gap) else fit.plus(_parting(word), word if _parting(word) > 1 else None)
    )
    if form in word.verbs:
        yield replace(_with_verb(parted, word), end=end)
    if form in word.spare:
        yield replace(
            parted.plus(0, word if word.join == "," or (first and not word.verbs) or word.article == "their" else None),
            end=end,
            spared=True,
        )
    if word.senses or word.role is Role.PRONOUN:
        for slot in form.slots.values():
            if accepts(language, slot, word) and (
                marked := _marked(language, fit if slot.name in fit.slots else parted, slot, word)
            ):
                again = slot.name in fit.slots
                for new in _again(language, marked, slot, word) if again else _filled(marked, slot, word, first):
                    yield replace(new, end=end, last=slot.name)


def _with_verb(fit: Fit, word: Word) -> Fit:
    if fit.verb:  # "go and attack", "crosses the border and marches on"
        return fit.plus(0.5 + 2 * bool(word.join) + 5 * word.strange.istitle(), word)
    if not word.verbs[fit.form] or word.article or word.marker not in ("", "to") or word.count is not None:
        fit = fit.plus(1.5, word)
    elif word.marker and not fit.slots:  # "Click K9 to flag it" gives a purpose, and no second order.
        fit = fit.plus(0.5, word)
    for name, (early, *_) in fit.slots.items():
        if not early.marker and not fit.form.slots[name].leads:  # "Red, give 10 cash" may be said to Red.
            fit = fit.plus(1.5, early)
    return replace(fit, verb=word, last="")


def accepts(language: Language, slot: Slot, word: Word) -> bool:
    kinds = slot.kind_set
    if word.role is Role.PRONOUN:
        return word.value != "again" and bool(
            kinds & language.place_kinds if word.value == "there" else kinds != {NUMBER}
        )
    for sense in word.senses:
        if sense.kind in kinds:
            return True
    alone = bool(word.senses) and word.senses[0].kind == NUMBER
    return alone and bool(
        slot.count
        or (isinstance(word.count, Share) and (slot.lists or slot.many))
        or (slot.many and kinds & language.countable_kinds)
    )


def _marked(language: Language, fit: Fit, slot: Slot, word: Word) -> Fit | None:
    if word.article == ("my" if slot.foreign else "their"):
        fit = fit.plus(3, word)
    if word.either and not slot.kind_set & language.countable_kinds:
        fit = fit.plus(0.5, word)
    parts = [other.name for other in fit.form.slots.values() if other.of == slot.name]
    if parts and word.marker == "of":
        return fit if fit.last in parts else None
    if slot.of and fit.last and not word.marker:
        return fit if fit.last == slot.of else None
    if word.marker in slot.marker_set or (slot.narrows and fit.last == slot.name and word.marker in ("in", "on")):
        return fit
    if not word.marker:
        return fit if (slot.leads and not fit.verb) or slot.name in fit.slots else fit.plus(1.5, word)
    if OPPOSITES.get(word.marker) in slot.marker_set or word.marker == "beside":
        return None
    return fit.plus(2.5, word)


def _filled(fit: Fit, slot: Slot, word: Word, first: bool) -> Iterator[Fit]:
    form, slots = fit.form, {**fit.slots, slot.name: (word,)}
    if not word.marker:
        names = list(form.slots)
        for name in fit.slots:  # Two of a kind, with no prepositions, come in the sentence's order.
            other = form.slots[name]
            if (
                other.kind_set & slot.kind_set
                and names.index(name) > names.index(slot.name)
                and not (other.leads and fit.verb)
                and not (other.leads and not fit.slots[name][0].marker)
            ):
                fit = fit.plus(1.5, word)
        if word.join == "," and not first:  # "Fire, Red" may be said to Red.
            fit = fit.plus(2.5 if slot.leads and fit.verb and not slot.count else 0.5, word)
    if (
        word.role is Role.NUMBER
        and word.join
        and not first
        and not (slot.count or slot.many or NUMBER in slot.kind_set)
    ):
        fit = fit.plus(4, word)
    if word.count is not None and word.senses and word.senses[0].kind != NUMBER and not (slot.count or slot.many):
        for other in form.slots.values():  # "Set Blue to 100 cash", "half the Stain fleets"
            if (other.kinds == NUMBER or other.count) and other.name not in slots:
                count = replace(word, role=Role.NUMBER, senses=(Sense(NUMBER, word.count),), marker="")
                split = {**slots, slot.name: (replace(word, count=None),), other.name: (count,)}
                plain = word.marker and not other.count
                yield replace(fit, slots=split).plus(0.2, None if plain else word)
        if isinstance(word.count, Share) and (word.count.part != 1 or not slot.lists):
            fit = fit.plus(2, word)
        if isinstance(word.count, int) and word.count != 1:
            fit = fit.plus(2, word)
    yield replace(fit, slots=slots)


def _again(language: Language, fit: Fit, slot: Slot, word: Word) -> Iterator[Fit]:
    """A second word for a slot completes the first, describes it further, or makes a list."""
    *others, last = fit.slots[slot.name]
    numbers = [bool(it.senses) and it.senses[0].kind == NUMBER for it in (last, word)]
    adjacent = fit.last == slot.name and not (word.described and word.join)
    mixed = {sense.kind for sense in word.senses} != {sense.kind for sense in last.senses}

    def having(*words: Word) -> Fit:
        return replace(fit, slots={**fit.slots, slot.name: (*others, *words)})

    if adjacent and word.cue in ("slip", "change") and not last.cue and numbers[0] == numbers[1] and not slot.many:
        yield having(replace(word, count=word.count or last.count)).plus(1.5, word)  # "the Wasp, sorry, the Scout"
    if word.role is Role.PRONOUN and word.join != "and":
        yield having(last).plus(0.3, word)  # "Red, top them up"
        return
    if isinstance(word.count, Share) and numbers[1] and others and not word.join:
        yield having(last).plus(0.5, word)  # "V1 and W1 both"
    if (slot.count or slot.many) and NUMBER not in slot.kind_set and any(numbers):
        noun, number = (word, last) if numbers[0] else (last, word)
        if noun.count is None and (slot.count or language.counts(noun)):  # "fleets x2"
            plain = adjacent and word.join in ("", ":") and numbers[1] and not noun.article
            cost = 0.2 if plain and not number.marker else 1 + 1.5 * (number.marker == "to")
            yield having(replace(noun, count=number.count)).plus(cost, None if plain else word)
        return
    if (
        adjacent
        and not (word.join or word.marker or word.count or word.article)
        and (last.count or slot.count)
        and not numbers[1]
    ):
        yield having(last).plus(0.5, word)  # "2 def flts"
        return
    if slot.narrows and adjacent and not word.join and word.cue == last.cue and word.senses and last.senses:
        yield having(replace(last, narrowed=(*last.narrowed, word), end=word.end)).plus(0.3)
    if (
        adjacent
        and (word.join in ("", ",", "and") or (word.join == "then" and slot.many))
        and (word.marker in ("", last.marker, fit.slots[slot.name][0].marker) or (slot.many and mixed))
        and len(others) < LONGEST_LIST
        and (word.cue == last.cue or word.join == "and")
    ):
        whole = numbers[1] and isinstance(word.count, Share)
        uncounted = slot.count or numbers[1] or word.count in (None, 1) or not language.counts(word)
        alike = not whole and uncounted and (word.join or not (slot.narrows and mixed))
        usual = slot.many or (slot.lists and alike and bool(word.join or not word.marker))
        yield having(last, word).plus(
            (0 if word.join else 0.5) + 0.1 * word.gap + (0 if usual else 3), None if usual else word
        )
    elif slot.many and isinstance(word.count, int) and word.cue == last.cue and len(others) < LONGEST_LIST:
        yield having(last, word).plus(3, word)  # "4000 Infantry strong, with 25 Tanks"
