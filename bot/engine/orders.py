"""An order is declared once. Its sentence, its reading, its menus and its subcommand all follow from that."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, get_type_hints

from msgspec import Struct
from msgspec.structs import fields

from bot.engine.errors import Illegal, Needless, Refusal
from bot.language.forms import Form, Said, Slot

StateT = TypeVar("StateT")
REQUIRED: Any = object()


class Ask(NamedTuple):
    """An option of a subcommand. Its type is that of its default, or else a whole number if it has bounds."""

    name: str
    about: str
    slot: str = ""
    """The slot that it fills and takes its suggestions from, if that has another name."""
    default: Any = REQUIRED
    bounds: tuple[int, int] | None = None
    choices: Sequence[str] | dict[str, str] = ()
    """What can be picked, or each label with its words."""
    suggests: Callable[[Any, Said], Iterable[str]] | None = None
    """Given the plan and the other options, if the slot's own options will not do."""
    offered: Callable[[Any], str] | None = None
    """Or it suggests this part of each order in the menus that agrees with the other options."""
    cells: bool = False
    """It takes a list of cells, of which the last is completed."""


class Subcommand(NamedTuple):
    """It only writes a sentence, which is read like any other. Several kinds of order may declare the same one."""

    name: str
    about: str
    asks: tuple[Ask, ...] = ()
    writes: str | Callable[[Said], str] = ""
    """A template like a Form's, or a function of the options. By default, the order's own sentence."""
    only: str = ""
    """Where games share their orders, the key of the one that has it."""


Offer = tuple[tuple[str, ...], Any]
"""A path through the menus, widest first, and the order or the tuple of orders at its end."""


class Order(Struct, frozen=True, tag=True):
    """A field that players say is annotated with its Slot. The tag is stored, so pin it before renaming a class."""

    says: ClassVar[Form | tuple[Form, ...]]
    """The first form whose fixed values fit writes the canonical sentence."""
    subcommands: ClassVar[tuple[Subcommand, ...]] = ()
    travels: ClassVar[bool] = False
    """Whether it is a move that can be a journey of several turns, with an `itinerary` and perhaps `onward`."""

    def check(self, plan: Any) -> None:
        """Raises Illegal if it cannot join the draft."""

    def apply(self, plan: Any) -> None:
        """Enters it in the plan's account. Copies of a plan are shallow, so replace what changes."""

    def unlikeliness(self, plan: Any) -> int:
        """Where words could mean several legal orders, the lowest is proposed."""
        return 0

    def itinerary(self, plan: Any) -> Sequence[Self]:
        """A move's steps by the shortest legal way, one for each turn. Illegal if the first is blocked."""
        return ()

    def onward(self, step: Self, plan: Any) -> Self:
        """The rest of the journey, a turn after this step was ordered. Illegal if its force did not get there."""
        return self

    def as_journey(self) -> str:
        return self._form().write(self.__getattribute__, toward=True)

    @classmethod
    def in_season(cls, plan: Any) -> None:
        """Raises Illegal if no order of this kind can be given in this phase."""

    @classmethod
    def meant(cls, said: Said, plan: Any) -> Iterable[Any]:
        """Every order, or tuple of orders, that a clause could mean. By default its slots are the fields."""
        yield cls(**{name: said[name] for name in cls.__struct_fields__ if name in said})

    @classmethod
    def offers(cls, plan: Any) -> Iterable[Offer]:
        """Its entries in the menus, of which the legal ones are shown. By default, every choice of its options."""
        form = forms_of(cls)[0]
        slots = [slot for slot in form.slots.values() if not slot.optional]
        for values in product(*(slot.options(plan, Said()) if slot.options else () for slot in slots)):
            said = Said(form.fixed, **{slot.name: value for slot, value in zip(slots, values, strict=True)})
            counted = {slot.count: amounts(slot.most(plan, said)) for slot in slots if slot.count and slot.most}
            for counts in product(*counted.values()):
                for order in cls.meant(Said(said, **dict(zip(counted, counts, strict=True))), plan):
                    yield (form.verb.capitalize(), str(order)), order

    def __str__(self) -> str:
        return self._form().write(self.__getattribute__)

    def _form(self) -> Form:
        for form in forms_of(type(self)):
            if not form.fixed or all(getattr(self, name) == value for name, value in form.fixed.items()):
                break
        return form


@cache
def forms_of(kind: type[Order]) -> tuple[Form, ...]:
    """Its forms, each with the slots of the fields that its sentence names."""
    hints, slots = get_type_hints(kind, include_extras=True), {}
    for field in fields(kind):
        for slot in getattr(hints[field.name], "__metadata__", ()):
            if isinstance(slot, Slot):
                slots[field.name] = slot if field.required else slot.but(optional=True)
    return tuple(
        replace(
            form,
            slots={name: slot for name, slot in slots.items() if f"{name}}}" in form.sentence} | form.slots,
            meant=kind.meant,
            in_season=kind.in_season,
        )
        for form in (kind.says if isinstance(kind.says, tuple) else [kind.says])
    )


def forms(kinds: Iterable[type[Order]]) -> list[Form]:
    return [form for kind in kinds for form in forms_of(kind)]


def chore(sentence: str, spellings: str, kind: type[Order], each: Callable[[Any], Iterable[Any]], none: str) -> Form:
    """One sentence for many orders of a kind: those of `each` that are legal, in turn. `none` is said if none is."""

    def meant(_: Said, plan: Plan) -> Iterator[tuple[Any, ...]]:
        after = plan.copy()
        for order in each(plan):
            if after.allows(order):
                after.take(order)
        if after.orders == plan.orders:
            raise Needless(none)
        yield after.orders[len(plan.orders) :]

    return Form(sentence, spellings, chore=True, meant=meant, in_season=kind.in_season)


def amounts(most: int, steps: Sequence[int] = (1, 2, 3, 5, 10)) -> list[int]:
    """A few handy amounts for a menu, from which any other can be made by ordering twice."""
    return sorted({amount for amount in (*steps, most // 2, most) if 0 < amount <= most})


class Plan:
    """The running account of one draft: what is left to move and to spend."""

    orders: tuple[Any, ...] = ()

    def check(self, order: Any) -> None:
        order.in_season(self)
        order.check(self)

    def take(self, order: Any) -> None:
        """A stored draft may be stale, so this must not fail."""
        self.orders += (order,)
        order.apply(self)

    def copy(self) -> Self:
        plan = object.__new__(type(self))  # `copy.copy` takes five times as long, and a reading makes many.
        vars(plan).update(vars(self))
        return plan

    def after(self, orders: Iterable[Any]) -> Self:
        plan = self.copy()
        for order in orders:
            plan.take(order)
        return plan

    def allows(self, *orders: Any) -> bool:
        try:
            for at, order in enumerate(orders):
                (self.after(orders[:at]) if at else self).check(order)
        except Refusal:
            return False
        return True

    def offers(
        self, kinds: Iterable[type[Order]], until: Container[str] = ()
    ) -> Iterator[tuple[tuple[str, ...], tuple[Any, ...]]]:
        """The legal ones. A kind's end where they come to a heading of the top menu that is in `until`."""
        for kind in kinds:
            try:
                kind.in_season(self)
            except Illegal:
                continue
            for path, offer in kind.offers(self):
                if path[0] in until:
                    break
                if self.allows(*(orders := offer if isinstance(offer, tuple) else (offer,))):
                    yield path, orders


class Edit(Order, frozen=True):
    """A GM's order, which changes the state at once. It is journalled as its sentence."""

    def made(self, state: Any) -> Any:
        """The state after it, or Illegal. The one that is given must not change."""
        raise NotImplementedError

    def check(self, plan: Any) -> None:
        self.made(plan.state)

    def apply(self, plan: Any) -> None:
        plan.state = self.made(plan.state)


class Desk(Plan, Generic[StateT]):
    """The state as a GM's edits so far have left it."""

    def __init__(self, state: StateT, game: Any = None) -> None:
        self.state, self.game = state, game

    def take(self, order: Any) -> None:
        if self.allows(order):  # An earlier edit that it relied on may have been taken back.
            super().take(order)
