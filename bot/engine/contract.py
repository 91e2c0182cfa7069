"""What a game provides. Seats are numbered from 1, and every method is pure.

Whatever a player is shown is computed from a view, so that nothing but `view` decides what is secret.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar, cast, get_args

import msgspec

from bot.engine import free_actions, side_edits, sweeping
from bot.engine.almanac import Almanac
from bot.engine.dice import Dice
from bot.engine.errors import Illegal, Refusal
from bot.engine.events import Event
from bot.engine.figure_edit import with_figures
from bot.engine.figures import Figures, FigureTable
from bot.engine.free_actions import FreeAction, FreeKind, Matter
from bot.engine.headlines import Headline, of_changes
from bot.engine.options import SEED, SHIPPED, TRUSTED_GM, Content, Number, Option, Options, Pace, Supplies
from bot.engine.orders import Desk, Order, Plan
from bot.engine.outcome import Outcome as Outcome
from bot.engine.pictures import Picture as Picture
from bot.engine.receipts import OrderT, Receipt, Refused
from bot.engine.sides import Side as Side
from bot.engine.treaties import Treaties
from bot.engine.treaties.orders import with_treaties
from bot.engine.treaties.talks import Talks
from bot.engine.wares import Tryout, Ware
from bot.language.conditions import Facts
from bot.language.forms import Language
from bot.language.reader import MOST_ORDERS, Reader

StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class Shortcut(NamedTuple):
    """A button on the public post, which sends `text` as the orders of whoever taps it."""

    label: str
    text: str
    question: str = ""
    """What to ask first, if a slip could not be put right."""


class Phase(NamedTuple):
    title: str
    awaited: tuple[int, ...]
    playing: tuple[int, ...]
    """The seats that are still in the game, awaited or not."""
    secret: bool
    """Whether a draft is hidden from the other seats until the phase resolves."""
    outcome: Outcome | None = None
    optional: bool = False
    """Giving no orders is a choice here, so it is never a missed turn."""
    live: bool = False
    """Each order takes effect as it is given, and there are no drafts. Only a LiveGame has such phases."""
    pace: Pace | None = None
    """The option that sets its length, if it does not follow the game's schedule."""
    finish: str = "Ready"
    """What the button that finishes it says."""
    shortcuts: tuple[Shortcut, ...] = ()
    invited: tuple[int, ...] = ()
    """The seats that may give orders, though nobody waits for them."""
    is_turn: bool = True
    """False for a deployment, a vote or a battle round, through which plans wait."""


class Statblock(msgspec.Struct, frozen=True):
    seat: int
    title: str
    colour: int
    lines: tuple[tuple[str, str], ...]
    totals: tuple[tuple[str, str], ...] = ()
    """By label, a figure to take the place of a long line where the statblock has to be compact."""

    @property
    def compact(self) -> dict[str, str]:
        return dict(self.lines) | dict(self.totals)


class Choice(NamedTuple):
    path: tuple[str, ...]
    """Where it stands in the menus, widest first: ("Move", "From Stain", "1 regular fleet to Khanid")."""
    sentence: str


class Edition(msgspec.Struct, frozen=True):
    """What a class states once for all its games, where a file decides it for each. It is fixed as a lobby opens."""

    title: str
    fog: bool
    examples: tuple[str, ...]
    edit_examples: tuple[str, ...]
    ruling_minutes: int = 0
    """How long its turns wait for rulings, until the GM sets that."""


class Game(ABC, Generic[StateT, ViewT, OrderT]):
    """A game must write the abstract methods. It plays without any of the rest."""

    key: str
    title: str
    seats: Number
    own_options: tuple[Option, ...] = ()
    figure_table: FigureTable = FigureTable()
    """Its figures. Its state then has the field `house_rules`, and its own options include the one of that name."""
    rulebook: str
    """The players' rulebook, as a path in assets/."""
    demo: str
    """A script for the table, as a path in assets/."""
    examples: tuple[str, ...]
    state_type: type[StateT]
    order_type: Any
    """The union of its Order classes, in the order of its menus."""
    edit_examples: tuple[str, ...] = ()
    measure: str = ""
    """What `strength` counts, as its chart says."""
    state_version: int = 1
    rules_version: int = 1
    reworded: Mapping[int, tuple[str, ...]] = {}
    """The earlier `rules_version`s that give today's results, each with the rules whose events it worded otherwise."""
    fog: bool = False
    """Whether the state holds secrets. If so, its dice keys, seed and GM edits are kept back until the game ends."""
    brisk: bool = False
    """Whether turns are so short that a player of a game of two concedes it, and looks for no substitute."""
    rolls_dice: bool = True
    """Whether any phase can roll. If not, its reports show no dice key or commitment: the journal hash covers both."""
    slow_setup: bool = False
    """Whether `setup` computes for so long that it has to run in another process."""
    names_sides: bool = False
    """Whether its sides can be given names, colours and emblems, and be made neutral. If so, write `with_side`."""
    fixed_colours: bool = False
    """Whether a name is all that they can be given, because its pictures are made for the sides that it has."""
    file_option: Content[Any] | None = None
    """The option that names a file of rules, if that makes the game. Each shipped file is then offered as a game."""

    @property
    def options(self) -> tuple[Option, ...]:
        return (self.seats, *self.own_options, SEED, TRUSTED_GM)

    @property
    def order_kinds(self) -> tuple[type[Order], ...]:
        return get_args(self.order_type) or (self.order_type,)

    @abstractmethod
    def setup(self, options: Options, seats: int, dice: Dice, supplies: Supplies = SHIPPED) -> StateT: ...

    @abstractmethod
    def sides(self, state: StateT) -> dict[int, Side]: ...

    @abstractmethod
    def phase(self, state: StateT) -> Phase: ...

    @abstractmethod
    def view(self, state: StateT, seat: int | None, drafts: Mapping[int, Sequence[OrderT]]) -> ViewT:
        """What a seat, or with None the public, may know of the state and of everyone's drafts."""

    @abstractmethod
    def plan(self, view: ViewT) -> Plan:
        """The account of an empty draft. Illegal, with the reason, if this seat can give no orders at all."""

    @abstractmethod
    def language(self, view: ViewT) -> Language:
        """Its orders' forms, with the nouns that they can name."""

    @abstractmethod
    def resolve(self, state: StateT, orders: Mapping[int, Sequence[OrderT]], dice: Dice) -> tuple[StateT, list[Event]]:
        """The next state. A seat that is missing from `orders` holds."""

    @abstractmethod
    def withdraw(self, state: StateT, seat: int) -> tuple[StateT, list[Event]]: ...

    @abstractmethod
    def ranking(self, state: StateT) -> tuple[tuple[int, ...], ...]:
        """The seats as they stand, best first."""

    @abstractmethod
    def statblocks(self, view: ViewT, players: Mapping[int, str]) -> list[Statblock]: ...

    @abstractmethod
    def picture(self, view: ViewT, draft: Sequence[OrderT] = (), focus: str | None = None) -> Picture:
        """The map, with a draft drawn on it if one is given, cropped around `focus` if one is named."""

    # Optional: setting up and coming back

    def check_options(self, options: Options, supplies: Supplies = SHIPPED) -> None:
        """Quickly refuses options that are each in range but cannot go together, and says what would fit."""

    def seats_for(self, options: Options, supplies: Supplies = SHIPPED) -> Number:
        """Within `seats`, if its content says how many can play."""
        return self.seats

    def side_names(self, options: Options, seats: int, supplies: Supplies = SHIPPED) -> list[str]:
        """For the lobby's menu, in the order of the seats. Write it if `setup` is slow, or rolls for the names."""
        if self.slow_setup:
            return [f"Seat {seat}" for seat in range(1, seats + 1)]
        return [side.name for _, side in sorted(self.sides(self.setup(options, seats, Dice(b""), supplies)).items())]

    def reinstate(self, state: StateT, earlier: StateT, seat: int) -> tuple[StateT, list[Event]]:
        """Brings back a seat that withdrew, with as much of what it had in `earlier` as nobody has taken since."""
        raise Refusal(f"In {self.title} a side that has left cannot come back.")

    def faults(self, state: StateT) -> list[str]:
        """The invariants that a state breaks."""
        return []

    def edition(self, options: Options, supplies: Supplies = SHIPPED, state: StateT | None = None) -> Edition | None:
        """For a game that a file defines. An imported game has a `state`, which counts and not its options."""
        return None

    def as_edition(self, edition: Edition | None) -> "Game[StateT, ViewT, OrderT]":
        """The same game, under that title and with or without fog."""
        return _as_edition(self, edition) if edition else self

    # Optional: sides that are named, and sides that come late

    def with_side(self, state: StateT, seat: int, side: Side) -> StateT:
        """The state from which `sides` gives this one. Its languages should take their nouns from `Side.nouns`."""
        raise Refusal(f"The sides of {self.title} are fixed.")

    def add_side(self, state: StateT, side: Side, places: Sequence[str]) -> tuple[StateT, list[str]]:
        """The state with a side in the next seat, and the proper names of the places that the GM typed for it.

        The services give a seat to every side that a state has gained, by whatever means. Nobody holds it at first.
        """
        raise Refusal(f"{self.title} cannot take another side once it has begun.")

    def open_homes(self, state: StateT) -> list[str] | None:
        """Where a late joiner may start with no word from the GM, best first: nowhere, if there is no map.

        None if nobody may. Everyone can read it, so it must not depend on a secret.
        """
        return None

    def languages(self, state: StateT) -> list[Language]:
        """All those with whose words a side's name must not clash."""
        return [self.edit_language(state), self.language(self.view(state, 1, {}))]

    # Optional: a game that has a `file_option`

    def file_of(self, state: StateT) -> Any:
        """The content that it is now played by."""
        raise NotImplementedError

    def under_file(self, state: StateT, content: Any, supplies: Supplies) -> tuple[StateT, list[str]]:
        """The state under another file's rules, and what that changes, in lines that everyone may read."""
        raise NotImplementedError

    def check_content(self, state: StateT, supplies: Supplies) -> None:
        """Refuses a state from outside unless its rules are those that an upload of their file would give."""

    def rulebook_for(self, options: Options, supplies: Supplies = SHIPPED) -> str:
        """The Markdown of the rulebook that its content makes, in place of `rulebook`."""
        return ""

    def rulebook_of(self, state: StateT) -> str:
        """Likewise, as the rules stand now."""
        return ""

    def figures_of(self, state: StateT) -> FigureTable:
        """In place of `figure_table`, which has those that are known before any file is."""
        return self.figure_table

    # Optional: house rules

    def house_rules(self, state: StateT) -> Mapping[str, int]:
        """The figures that a state holds. They are public, even under fog."""
        return getattr(state, "house_rules", {})

    def under_house_rules(self, state: StateT, house_rules: dict[str, int]) -> StateT:
        """The state with these figures in mid-game, or a Refusal. Whatever `faults` finds is refused anyway."""
        changed: StateT = msgspec.structs.replace(cast(Any, state), house_rules=house_rules)
        return changed

    # Optional: treaties

    def talks(self, view: ViewT) -> Talks | None:
        """Its state then has the field `treaties`, a view holds what `seen_by` gives, and Treat is an order."""
        return None

    def under_treaties(self, state: StateT, treaties: Treaties) -> StateT:
        """The state after a GM's edit of its treaties, with whatever follows on the board."""
        changed: StateT = msgspec.structs.replace(cast(Any, state), treaties=treaties)
        return changed

    # Optional: what goes with a draft

    def reader(self, view: ViewT) -> Reader:
        """A game adds what it knows of the sender and the turn, and an example that suits the phase."""
        return Reader(self.language(view), self.plan(view), self.examples[0])

    def budget(self, view: ViewT, draft: Sequence[OrderT]) -> str:
        """What is left to spend."""
        return ""

    def warnings(self, view: ViewT, draft: Sequence[OrderT]) -> list[str]:
        """What the player should know about orders that are legal but may not do what they hope."""
        return []

    def remarks(self, view: ViewT, draft: Sequence[OrderT]) -> list[str]:
        """What goes under the draft and is no warning, such as the odds of each drafted attack."""
        return []

    def default_orders(self, view: ViewT) -> list[OrderT]:
        """What an awaited seat with no orders does. A game overrides this where doing nothing would block it."""
        return []

    def top_choices(self, view: ViewT, draft: Sequence[OrderT]) -> list[Choice]:
        """Enough of `choices` to give the same top menu. A live phase needs them all."""
        return self.choices(view, draft)

    def first_choices(self, view: ViewT, draft: Sequence[OrderT], treaty: type[Order]) -> list[Choice]:
        """For `top_choices`, where there can be thousands: the first under each heading. Only `treaty` has several."""
        try:
            plan, firsts = self.plan(view).after(draft), dict[str, Choice]()
        except Illegal:
            return []
        for kind in self.order_kinds if len(draft) < MOST_ORDERS else ():
            for path, orders in plan.offers([kind], until=firsts):
                firsts[path[0]] = Choice(path, str(orders[0]))
                if kind is not treaty:
                    break
        return list(firsts.values()) if len(firsts) > 1 else self.choices(view, draft)

    # Optional: plans

    def facts(self, view: ViewT) -> Facts | None:
        """What a condition can ask. Without it, the game has every kind of plan but `if`."""
        return None

    def reader_ahead(self, view: ViewT, draft: Sequence[OrderT]) -> Reader:
        """For the names and the form of an order for a later turn, with what the draft will have made or moved."""
        return self.reader(view)

    def with_plans(self, view: ViewT, later: Sequence[OrderT]) -> ViewT:
        """The view with the orders that its seat plans for later turns, for a preview and for chores."""
        return view

    # Optional: a GM's edits

    def edit_language(self, state: StateT) -> Language:
        """Of its Edit classes."""
        raise Refusal(f"{self.title} has no edits.")

    def after_edits(self, state: StateT) -> tuple[StateT, list[str]]:
        """What follows once all the edits of a message are made, with notes for the GM."""
        return state, []

    # Optional: rulings

    def free_kinds(self, state: StateT) -> Sequence[FreeKind]:
        """Its orders in free words. By default "Action:", if it has the figure `free_actions`."""
        known = free_actions.FIGURE in self.figure_table.named
        return [FreeKind(self.figures(state)[free_actions.FIGURE])] if known else []

    def matters(self, state: StateT) -> Sequence[Matter]:
        """The situations that await the GM's ruling. Each is in the queue until it has one, or is listed no more."""
        return []

    # Optional: posts and pictures

    def headlines(self, before: ViewT, after: ViewT, events: Sequence[Event]) -> list[Headline]:
        """What happened to each side, by its own hand or another's, between two of one reader's views.

        They are a phase or more apart, and the events are those addressed to that reader meanwhile. Failed orders are
        added by the services. By default, it is how the statblocks differ.
        """
        old = {block.seat: block.compact for block in self.statblocks(before, {})}
        blocks = self.statblocks(after, {})
        return [it for block in blocks for it in of_changes(block.seat, old.get(block.seat, {}), block.compact)]

    def threats(self, view: ViewT) -> list[str]:
        """What the others could now do to the view's seat, gravest first."""
        return []

    def bulletin(self, view: ViewT, blocks: list[Statblock]) -> list[Statblock]:
        """The statblocks as a phase's post carries them, which may be shorter than those of /statblock."""
        return blocks

    def hindsight(self, state: StateT) -> ViewT:
        """A past state, as everyone may see it once the game is over."""
        return self.view(state, None, {})

    def changes_since(self, view: ViewT) -> str | None:
        """The title of the phase since whose opening the map marks changes; "" for the one before; None for no need."""
        return None

    def compared(self, view: ViewT, earlier: ViewT) -> ViewT:
        """The view to draw, with what differs from the same reader's view of that phase."""
        return view

    def places(self, view: ViewT) -> list[str]:
        """The names that a picture can be focused on."""
        return []

    def focus_on_orders(self, view: ViewT, orders: Sequence[OrderT]) -> str | None:
        """The focus of the picture that answers a message with these orders. None for no picture."""
        return None

    def focus_on_menu(self, view: ViewT, draft: Sequence[OrderT], path: tuple[str, ...]) -> str | None:
        """The focus of the picture beside the menu at this path of `choices`. None for no picture."""
        return None

    def artwork(self, state: StateT) -> tuple[str, ...]:
        """The digests of the uploaded pictures that it is drawn on, which are too large to be kept in a state."""
        return ()

    def strength(self, view: ViewT) -> dict[int, int]:
        """One figure for each side's standing, of the sides for which the view can tell."""
        return {}

    # Optional: questions, odds and a computer player

    def almanac(self, view: ViewT) -> Almanac:
        """What it can tell of its nouns, beyond what the statblocks, the menus and the rulebook do."""
        return Almanac()

    def odds(self, view: ViewT, draft: Sequence[OrderT], text: str) -> list[str]:
        """The exact chances of the fight that the text describes, in lines, or a Refusal."""
        raise Refusal(f"{self.title} has no odds to give.")

    def decide(self, view: ViewT, rng: Random) -> list[str]:
        """The smart computer player's orders, within a fixed budget of work. By default, one choice at random.

        In a live phase it is asked again, with a fresh view, until it gives none.
        """
        return [rng.choice(choices).sentence] if (choices := self.choices(view, [])) else []

    def answers(self, view: ViewT) -> list[str]:
        """A computer's answers to offers of treaties, which go before its orders. A stand-in is never asked."""
        return []

    def concession(self, view: ViewT) -> list[str]:
        """What a computer says in place of its orders once the game is lost. A stand-in is never asked."""
        return []

    def homes(self, state: StateT) -> dict[int, str]:
        """For a balance report: where each seat began, if that is dealt."""
        return {}

    def wares(self, state: StateT) -> list[Ware]:
        """What a balance report should judge. A game that has any needs `try_out` too."""
        return []

    def try_out(self, view: ViewT, rng: Random, favourite: str) -> Tryout:
        """As `decide`, but it orders the ware `favourite` whether or not that seems to pay."""
        raise NotImplementedError

    # What follows from the declarations

    def read(self, view: ViewT, draft: Sequence[OrderT], text: str) -> Receipt[OrderT]:
        """What a message would do. If the receipt has `doubts`, that is only likely, and must not be stored."""
        try:
            reader = self.reader(view)
        except Illegal as refusal:
            return Receipt(list(draft), refused=[Refused(text, refusal.reason)] if text.strip() else [])
        return reader.read(draft, text)

    def sentence(self, order: OrderT) -> str:
        """The canonical sentence, which reads back as the same order."""
        return str(order)

    def choices(self, view: ViewT, draft: Sequence[OrderT]) -> list[Choice]:
        try:
            offers = self.plan(view).after(draft).offers(self.order_kinds if len(draft) < MOST_ORDERS else ())
        except Illegal:
            return []
        return [Choice(path, ", ".join(map(str, orders))) for path, orders in offers]

    def edit(
        self, state: StateT, text: str, thrower: sweeping.Thrower = sweeping.at_lowest
    ) -> tuple[StateT, Receipt[str]]:
        """A GM's sentences. The receipt lists the edits that were made, as canonical sentences with no dice in them."""
        return side_edits.edit(self, state, text, partial(self._read_edits, thrower))

    def _read_edits(self, thrower: sweeping.Thrower, state: StateT, text: str) -> tuple[StateT, Receipt[str]]:
        desk, language = Desk(state, self), self.edit_language(state)
        language = with_figures(language, table) if (table := self.figures_of(state)) else language
        if talks := self.talks(self.view(state, None, {})):
            language = with_treaties(language, tuple(talks.kinds))
        reader, sides = Reader(language, desk, self.edit_examples[0], commands=False), self.sides(state)
        playing = self.phase(state).playing
        names = {side.name: seat in playing and not side.neutral for seat, side in sides.items()}
        receipt = sweeping.read(text, language, names, partial(reader.read, []), thrower)
        if receipt.accepted:
            state, notes = self.after_edits(desk.after(receipt.accepted).state)
            receipt.notes += notes
        return state, receipt.of_edits()

    def figures(self, state: StateT) -> Figures:
        return self.figures_of(state).under(self.house_rules(state))

    def set_figure(self, state: StateT, name: str, value: int) -> StateT:
        table = self.figures_of(state)
        figure = table.named[name]
        if figure.fixed:
            raise Illegal(f"{name} cannot change in mid-game. {figure.fixed}")
        if not figure.least <= value <= figure.most:
            raise Illegal(f"{name} must be {figure.allowed}.")
        if value == self.figures(state)[name]:
            raise Illegal(f"{name} is {value:,} already.")
        changed = self.under_house_rules(state, table.stated({**self.house_rules(state), name: value}))
        if faults := [fault for fault in self.faults(changed) if fault not in self.faults(state)]:
            raise Illegal(f"With {name} at {value:,}, the position would break the rules. {faults[0].rstrip('.')}.")
        return changed

    def encode_state(self, state: StateT) -> bytes:
        document = msgspec.to_builtins(state, str_keys=True)
        if self.figure_table and not document.get("house_rules"):
            document.pop("house_rules", None)
        for optional in ("treaties", "names"):
            if document.get(optional) == {}:
                del document[optional]
        return msgspec.json.encode(document, order="deterministic")

    def decode_state(self, data: bytes, version: int) -> StateT:
        if version > self.state_version:
            raise Refusal(f"This game of {self.title} was stored by a newer Warroom. Upgrade the bot to go on with it.")
        return self._states.decode(data)

    def encode_orders(self, orders: Sequence[OrderT]) -> bytes:
        return msgspec.json.encode(orders)

    def decode_orders(self, data: bytes) -> list[OrderT]:
        return self._orders.decode(data)

    @cached_property
    def _states(self) -> msgspec.json.Decoder[StateT]:
        return msgspec.json.Decoder(self.state_type)

    @cached_property
    def _orders(self) -> msgspec.json.Decoder[list[OrderT]]:
        return msgspec.json.Decoder(list.__class_getitem__(self.order_type | FreeAction))


class LiveGame(Game[StateT, ViewT, OrderT]):
    """In a live phase, `read` only says what a text would do, and `resolve` closes the round, with no orders."""

    def read_live(self, view: ViewT, text: str, act: Callable[[OrderT], ViewT]) -> Receipt[OrderT]:
        """Calls `act` with each legal order in turn, and judges the next by the fresh view that it returns.

        Of a message that is in any doubt, nothing is done or accepted.
        """
        reader = replace(self.reader(view), live=True, act=lambda plan, order: self.plan_after(plan, order, act(order)))
        return reader.read([], text)

    def plan_after(self, plan: Any, order: OrderT, view: ViewT) -> Plan:
        """For the rest of a message. `plan` must not raise here: a seat that may not go on is refused by its orders."""
        return self.plan(view)

    @abstractmethod
    def apply(self, state: StateT, seat: int, order: OrderT) -> tuple[StateT, list[Event]]:
        """One legal order's effect. Its events are told at once, each to its audience."""


AnyGame = Game[Any, Any, Any]


@lru_cache(maxsize=256)
def _as_edition(game: AnyGame, edition: Edition) -> AnyGame:
    game = copy(game)
    game.title, game.fog, game.examples, game.edit_examples, _ = msgspec.structs.astuple(edition)
    return game
