"""A game at one moment: its seats, its phase, who may act in it, and what each seat may see."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

import msgspec

from bot.engine import free_actions, rulebook
from bot.engine.contract import AnyGame, Choice, Edition, Outcome, Phase, Picture, Shortcut, Side, Statblock
from bot.engine.errors import Ambiguous, Refusal
from bot.engine.figures import Figures, FigureTable
from bot.engine.free_actions import FreeAction, FreeKind, within_the_rules
from bot.engine.planner import Planner
from bot.engine.prose import listed, quoted
from bot.engine.receipts import Receipt, Refused
from bot.engine.sides import Banner
from bot.games import registry
from bot.services.caller import Caller
from bot.services.clock.schedule import Schedule, read_schedule
from bot.services.errors import Late, OutOfTurn
from bot.services.history import changes
from bot.services.library import paintings
from bot.services.library.supplies import Brought
from bot.services.store import states
from bot.services.store.docket import Docket
from bot.services.store.lobby import Card, Invitation, Sides
from bot.services.store.values import (
    Challenge,
    ClockRules,
    Computer,
    Draft,
    Mark,
    Pause,
    Position,
    Proposal,
    Seat,
    Status,
)
from models.database import Database
from models.tables import DraftRow, GameRow, PhaseRow, SeatRow

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_NO_DRAFT = Draft()
NO_REFEREE = "This game has no GM who does not play, so it needs a co-GM (/gm cogm) or trusted_gm=on for that."


def edition_of(game: GameRow) -> Edition | None:
    return msgspec.json.decode(game.edition, type=Edition) if game.edition else None


def rules_of(game: GameRow) -> AnyGame:
    return registry.find(game.kind).as_edition(edition_of(game))


class Snapshot:
    def __init__(
        self,
        database: Database,
        game: GameRow,
        phase: PhaseRow | None,
        seats: Sequence[SeatRow],
        drafts: Mapping[int, DraftRow],
        brought: Sequence[Brought],
        gm_role: int | None = None,
    ) -> None:
        self.id = game.id
        self.rules: AnyGame = rules_of(game)
        self.status = Status(game.status)
        self.server = game.server_id
        self.channel = game.channel_id
        self.gm = game.gm_id
        self.gms = tuple(user for user in (game.gm_id, *game.co_gms) if user is not None)
        self.gm_role = gm_role
        self.paused = Pause(game.paused) if game.paused else None
        self.clock_rules = ClockRules(
            game.resolves_early,
            *(timedelta(minutes=it or 0) for it in (game.grace_minutes, game.away_minutes, game.ruling_minutes)),
        )
        self.options = game.options
        self.imported_sides = msgspec.json.decode(game.position, type=Position).sides if game.position else {}
        """In an imported lobby, the sides that need a player."""
        self.imported = game.imported
        self.brought = tuple(brought)
        """In a lobby, the content that is not shipped."""
        self.guided = bool(game.guided)
        self.challenge = msgspec.json.decode(game.challenge, type=Challenge) if game.challenge else None
        self.invitation = msgspec.json.decode(game.invitation, type=Invitation) if game.invitation else None
        self.sides_on_offer = msgspec.json.decode(game.sides, type=Sides) if game.sides else Sides()
        self.chosen_sides = {seat.number: seat.side for seat in seats if seat.side}
        self.banners = banners_of(seats)
        self.card = Card(*game.card) if game.card else None
        self.schedule = read_schedule(game.schedule)
        self.deadline = game.deadline
        self.outcome = msgspec.json.decode(game.outcome, type=Outcome) if game.outcome else None
        self.phase_id = game.phase_id
        self.seats = {
            seat.number: Seat(
                seat.user_id,
                seat.player,
                seat.offered_until,
                seat.missed,
                seat.standing,
                bool(seat.unseen),
                Computer(seat.computer) if seat.computer else None,
                bool(seat.unheld),
            )
            for seat in seats
        }
        self.drafts = {seat: self._decoded(drafts.get(seat)) for seat in self.seats}
        self.proposals = msgspec.json.decode(game.proposals, type=list[Proposal]) if game.proposals else []
        self.docket = msgspec.json.decode(phase.docket, type=Docket) if phase and phase.docket else Docket()
        self._database = database
        self._views: dict[int | None, Any] = {}
        self._sentences: dict[int, list[str]] = {}
        self._left = {user for seat in seats for user in seat.former_users or ()}
        self._marks = game.marks or {}
        self.opened_at = phase.opened_at if phase else None
        self.base = game.base
        self._document = (phase.state, phase.state_version) if phase else None

    def _decoded(self, row: DraftRow | None) -> Draft:
        if row is None:
            return _NO_DRAFT
        dropped = [Refused(*pair) for pair in row.dropped]
        return Draft(self.rules.decode_orders(row.orders), row.ready, row.offers_draw, dropped, bool(row.played))

    @cached_property
    def state(self) -> Any:
        """With every secret in it: for the services, never for display."""
        if self._document is None:
            raise self._not_running()
        return self.decoded(*self._document)

    def decoded(self, stored: bytes | msgspec.Raw, version: int) -> Any:
        """Any of its states, from a phase or from the journal."""
        return states.decoded(self.rules, self.base, stored, version)

    def as_opened(self, state: Any) -> "Snapshot":
        """As it was when a phase opened with that state, but with today's players."""
        then = copy(self)
        then.state, then.phase, then.sides = state, self.rules.phase(state), self.rules.sides(state)
        then.seats = {seat: self.seats.get(seat) or Seat(None, "nobody") for seat in then.sides}
        then.status, then.drafts = Status.RUNNING, dict.fromkeys(then.seats, _NO_DRAFT)
        then._views, then._sentences = {}, {}
        return then

    @cached_property
    def phase(self) -> Phase:
        return self.rules.phase(self.state)

    @cached_property
    def sides(self) -> dict[int, Side]:
        return self.rules.sides(self.state)

    @property
    def figure_table(self) -> FigureTable:
        return self.rules.figures_of(self.state) if self._document else self.rules.figure_table

    @property
    def figures(self) -> Figures:
        table = self.figure_table
        return self.rules.figures(self.state) if self._document else table.under(table.stated(self.options))

    @property
    def house_rules(self) -> dict[str, int]:
        """The figures that a GM has changed, as they stand now."""
        return self.figure_table.changed(self.rules.house_rules(self.state) if self._document else self.options)

    @property
    def rulebook(self) -> rulebook.Rulebook:
        """With this game's figures."""
        if self.rules.file_option:
            return rulebook.written(
                self.rules.rulebook_of(self.state) if self._document else self.sides_on_offer.rulebook
            )
        return rulebook.load(self.rules, self.figures)

    @property
    def awaited(self) -> list[int]:
        """The seats that are not ready yet."""
        if self.status is not Status.RUNNING:
            return []
        deciding = self.deciding
        return [seat for seat in self.phase.awaited if not self.drafts[seat].ready and seat in deciding]

    @property
    def offered(self) -> list[int]:
        """The seats that a substitute may take."""
        running = self.status is Status.RUNNING
        return [
            seat for seat, held in self.seats.items() if running and held.offered_until and seat in self.phase.playing
        ]

    @property
    def held(self) -> list[int]:
        """The seats in the game that are meant to have a player."""
        return [seat for seat in self.phase.playing if not self.seats[seat].unheld]

    @property
    def unheld(self) -> list[int]:
        return [seat for seat in self.phase.playing if self.seats[seat].unheld]

    @property
    def manned(self) -> list[int]:
        return [seat for seat in self.held if not self.seats[seat].offered_until]

    @property
    def people(self) -> list[int]:
        """The manned seats that no computer is playing."""
        return [seat for seat in self.manned if not self.seats[seat].computer]

    @property
    def computers_awaited(self) -> list[int]:
        """With those of unheld sides, which no player is told to wait for."""
        unheld = self.unheld if self.status is Status.RUNNING else []
        owing = (seat for seat in unheld if seat in self.phase.awaited and not self.drafts[seat].ready)
        return [seat for seat in (*self.awaited, *owing) if self.seats[seat].computer]

    def only_computers(self, leaving: int | None = None) -> bool:
        return all(self.seats[seat].computer is Computer.SEAT for seat in self.held if seat != leaving)

    def draw_offer_lasts(self, seat: int) -> bool:
        """An offer lapses with a phase in which all the others had their turn, and so their chance to answer it."""
        return any(not self.may_act(other) for other in self.deciding if other != seat)

    @property
    def free_seats(self) -> int:
        """In a lobby."""
        return (len(self.imported_sides) or int(self.options["seats"] or 0)) - len(self.seats)

    @property
    def deciding(self) -> Sequence[int]:
        """Whose word a turn or a draw waits for. A seat on offer holds nobody up, unless one player is left alone."""
        return manned if len(manned := self.manned) > 1 else self.held

    @property
    def resolves_now(self) -> bool:
        """Whether there is nothing left to wait for, the deadline aside."""
        if self.status is not Status.RUNNING or self.paused or self.awaited or self.computers_awaited:
            return False
        if self.phase.awaited and self.manned and not self.people:  # Computers alone would flood the channel.
            return False
        return self.clock_rules.resolves_early or self.deadline is None or not self.phase.awaited

    @property
    def has_secrets(self) -> bool:
        return self.status is Status.RUNNING and (self.phase.secret or self.phase.live or self.rules.fog)

    @property
    def trusts_gm(self) -> bool:
        return self.options.get("trusted_gm") == "on"

    @property
    def referees(self) -> tuple[int, ...]:
        """The GMs to whom a secret can be sent."""
        return tuple(user for user in self.gms if self.may_rule(Caller(user)))

    @property
    def has_referee(self) -> bool:
        return self.channel is None or bool(self.referees)

    def may_rule(self, caller: Caller) -> bool:
        return self.has_gm(caller) and (self.trusts_gm or not self.has_played(caller))

    @property
    def waits_for_rulings(self) -> bool:
        """Whether it would, if it were otherwise ready to resolve."""
        return bool(self.clock_rules.rulings and self.docket.holding) and not self.docket.waited and self.has_referee

    def free_kinds(self, seat: int) -> list[FreeKind]:
        """Each with the reason, if the seat cannot give one now."""
        if not self.has_referee:
            barred = f"A GM who plays cannot read free actions, so none can be given. {NO_REFEREE}"
        elif not self.phase.is_turn or self.phase.live:
            barred = f"A free action belongs to an ordinary turn, and this is {self.phase.title}."
        else:
            barred = "" if self.may_act(seat) else f"A free action waits for your turn: {self.whose_turn}."
        return [kind._replace(barred=barred) for kind in self.rules.free_kinds(self.state)]

    def read(
        self,
        seat: int,
        draft: Sequence[Any],
        text: str,
        plainly: Callable[[Sequence[Any], str], Receipt[Any]] | None = None,
        kinds: Sequence[FreeKind] | None = None,
    ) -> Receipt[Any]:
        """What a message would do: its free actions, and the rest as the game, or `plainly`, reads it."""
        view = self.view(seat)

        def objection(before: Sequence[Any], action: FreeAction) -> str:
            try:
                if not action.outside_the_rules:
                    self.rules.plan(view).after(within_the_rules(before)).check(action)
            except Refusal as refusal:
                return refusal.reason
            return ""

        kinds = self.free_kinds(seat) if kinds is None else kinds
        return free_actions.read(kinds, draft, text, plainly or partial(self.rules.read, view), objection)

    @property
    def fog_lifted(self) -> bool:
        return self.rules.fog and self.status is Status.FINISHED

    def schedule_at(self, time: datetime) -> Schedule:
        """The open phase's own, which differs from the game's if the phase has a pace."""
        return self.schedule.paced(self.phase.pace if self._document else None, self.options, time)

    def may_act(self, seat: int) -> bool:
        """In a live phase the game's reader says who may, since the reason can be a secret."""
        return self.phase.live or seat in self.phase.awaited or seat in self.phase.invited

    @property
    def acting(self) -> list[int]:
        """The seats in which a person could give orders now, if only by taking the seat back from a stand-in."""
        return [seat for seat in self.manned if self.may_act(seat) and self.seats[seat].computer is not Computer.SEAT]

    def shortcuts(self, seat: int | None = None) -> tuple[Shortcut, ...]:
        """Those that would not be refused: after a seat's draft, or with None, to any person who is waited for."""
        seats = [seat] if seat else [each for each in self.acting if each in self.phase.awaited] or self.acting

        def works(shortcut: Shortcut, each: int) -> bool:
            return not self.rules.read(self.view(each), self.drafts[each].orders if seat else (), shortcut.text).refused

        return tuple(it for it in self.phase.shortcuts if seats and all(works(it, each) for each in seats))

    @property
    def whose_turn(self) -> str:
        names = [self.sides[seat].name for seat in self.phase.awaited]
        if len(names) == 1:
            return f"it is {names[0]}'s turn"
        return f"{self.phase.title} waits for {listed(names) or 'the bot'}"

    def _not_running(self) -> Refusal:
        if self.status is Status.LOBBY and self.challenge:
            return Refusal("This game has not started. It begins when its challenge is accepted: see /game status.")
        if self.status is Status.LOBBY:
            return Refusal("This game has not started. Take a seat with /game join; its GM begins it with /game start.")
        if self.outcome:
            return Refusal(f"This game is over. {self.outcome.reason} Start another with /game new.")
        if self.guided:
            return Refusal("That lesson has made way for another game. /help starts a new one.")
        if self.challenge:
            return Refusal("That challenge is no longer open. Make another with /game new.")
        return Refusal("This lobby was closed. Open another with /game new.")

    def seat_of(self, caller: Caller) -> int | None:
        if caller.user is None:
            return caller.seat if caller.seat in self.seats else None
        return next((seat for seat, held in self.seats.items() if held.user == caller.user), None)

    def has_played(self, caller: Caller) -> bool:
        """Whether they hold a seat, or once did."""
        return bool(self.seat_of(caller)) or caller.user in self._left or self.marked(caller.user, Mark.PLAYED)

    def marked(self, user: int | None, mark: Mark) -> bool:
        return user is not None and Mark.digest(self.id, user) in self._marks.get(mark, ())

    def player(self, caller: Caller) -> int:
        """The caller's seat, if they can play in this phase."""
        self.require_open(caller)
        seat = self.seat_of(caller)
        if seat is None:
            raise Refusal("You are not playing in this game. You can follow it with /map, /statblock and /game status.")
        if seat not in self.phase.playing:
            raise Refusal(f"{self.sides[seat].name} is out of this game, and can give no more orders.")
        return seat

    def person(self, caller: Caller) -> int:
        """The caller's seat, unless it is a computer's own, which at the table anyone could name."""
        seat = self.player(caller)
        if self.seats[seat].computer is Computer.SEAT:
            raise Refusal(f"{self.sides[seat].name} is played by a computer.")
        return seat

    def mover(self, caller: Caller) -> int:
        """The caller's seat, if it may give orders now."""
        seat = self.player(caller)
        if not self.may_act(seat):
            raise OutOfTurn(f"It is not your turn: {self.whose_turn}.")
        return seat

    def has_gm(self, caller: Caller) -> bool:
        by_rank = (caller.manager or self.gm_role in caller.roles) and caller.server in (None, self.server)
        return by_rank or caller.user in self.gms

    def invites(self, caller: Caller) -> bool:
        if self.invitation is None or caller.user in (*self.gms, *self.invitation.users):
            return True
        return not set(self.invitation.roles).isdisjoint(caller.roles)

    def require_invited(self, caller: Caller) -> None:
        if not self.invites(caller):
            way = "add you with Invite" if self.status is Status.LOBBY else "give you a seat with /gm replace"
            raise Refusal(f"This game is by invitation. Its GM can {way}.")

    def require_gm(self, caller: Caller) -> None:
        if not self.has_gm(caller):
            raise Refusal("Only this game's GM, or someone with the server's GM role or Manage Server, can do that.")

    def require_open(self, caller: Caller) -> None:
        """Refuses unless the game is running, in the phase that the caller had in mind."""
        if self.status is not Status.RUNNING:
            raise self._not_running()
        if caller.phase is not None and caller.phase != self.phase_id:
            raise Late(
                f"That belongs to an earlier turn; it is now {self.phase.title}. Use the latest post or /orders."
            )
        if caller.sent_at and self.opened_at and caller.sent_at < self.opened_at:
            raise Late(f"That came too late: it was sent before {self.phase.title} opened, so nothing was done.")

    @property
    def shown_options(self) -> dict[str, int | str]:
        """Under fog, the seed would give the board away."""
        hidden = "seed" if self.rules.fog and self.status is not Status.FINISHED else None
        return {name: value for name, value in self.options.items() if value is not None and name != hidden}

    @property
    def practice(self) -> bool:
        return self.options.get("seed") is not None

    def view(self, seat: int | None = None) -> Any:
        if seat not in self._views:  # A panel asks many times, and under fog a view takes some working out.
            orders = {number: draft.ruled for number, draft in self.drafts.items() if draft.ruled}
            # An ending by agreement or by the GM leaves no mark on the state, and lifts the fog all the same.
            lifted = self.fog_lifted and self.phase.outcome is None
            self._views[seat] = (
                self.rules.hindsight(self.state) if lifted else self.rules.view(self.state, seat, orders)
            )
        return self._views[seat]

    def sentences(self, seat: int) -> list[str]:
        if seat not in self._sentences:
            self._sentences[seat] = [self.rules.sentence(order) for order in self.drafts[seat].orders]
        return list(self._sentences[seat])

    def budget(self, seat: int) -> str:
        return self.rules.budget(self.view(seat), self.drafts[seat].ruled)

    def warnings(self, seat: int) -> list[str]:
        unread = not self.has_referee and free_actions.among(self.drafts[seat].orders)
        own = ["No GM can rule on your free action now. It will wait in the queue until one can."] if unread else []
        return [*self.rules.warnings(self.view(seat), self.drafts[seat].ruled), *own]

    def remarks(self, seat: int) -> list[str]:
        return self.rules.remarks(self.view(seat), self.drafts[seat].ruled)

    def choices(self, seat: int, after: str = "") -> list[Choice]:
        """What the seat could order next, if it first sent the text `after`."""
        view, draft = self.view(seat), self.drafts[seat].orders
        if after and not self.phase.live:
            draft = self.read(seat, draft, after).draft
        draft = within_the_rules(draft)
        return [*self.rules.choices(view, draft), *self.chores(seat, draft)]

    def chores(self, seat: int, draft: Sequence[Any]) -> list[Choice]:
        """Each is one tap in the top menu."""
        return [Choice((sentence,), sentence) for sentence in self.planner(seat).chores(draft)]

    def planner(self, seat: int) -> Planner:
        return Planner(self.rules, self.view(seat), self.seats[seat].plans, waiting=not self.may_act(seat))

    def statblocks(self, seat: int | None = None) -> list[Statblock]:
        return self.rules.statblocks(self.view(seat), {number: held.player for number, held in self.seats.items()})

    async def picture(self, seat: int | None = None, focus: str | None = None, with_draft: bool = True) -> Picture:
        """The public map, or a seat's own with its draft and its plans drawn on it."""
        draft = self.drafts[seat].ruled if seat and with_draft else ()
        view = self.view(seat)
        if not focus:
            view = await changes.marked(self._database, self.rules, view, self.phase_id, seat)
        if seat and with_draft and self.seats[seat].plans and not self.outcome:
            view = self.rules.with_plans(view, self.planner(seat).later(draft))
        return await paintings.draw(self._database, self.rules, self.state, view, draft, focus)

    def proposal(self, seat: int | None) -> Proposal | None:
        """What the seat's own player has yet to confirm."""
        return next((it for it in self.proposals if it.seat == seat and not (it.as_gm or it.offer)), None)

    def offer(self, seat: int | None) -> Proposal | None:
        """To make a free action of the seat's last message."""
        return next((it for it in self.proposals if it.seat == seat and it.offer), None)

    def gm_proposal(self, caller: Caller) -> Proposal | None:
        return next((it for it in self.proposals if it.as_gm and it.user == caller.user), None)

    def seat_named(self, name: str) -> int:
        """Also by its number, or by a mention."""
        found = self.seats_called(name.strip())
        if len(found) > 1:
            raise self.which_side(name, found)
        if not found:
            names = {seat: self.sides[seat].name if self.phase_id else held.person for seat, held in self.seats.items()}
            seats = listed(f"{side} ({seat})" for seat, side in names.items()) or "all empty"
            raise Refusal(f"There is no seat {quoted(name)} in this game. The seats are {seats}.")
        return found[0]

    def with_sides_named(self, text: str) -> str:
        """Each mention of a player becomes the name of their side."""
        names = {str(held.user): self.sides[seat].name for seat, held in self.seats.items()}
        return _MENTION.sub(lambda mention: names.get(mention[1], mention[0]), text)

    def seats_called(self, name: str) -> list[int]:
        """A side's name as the game writes it is never in doubt, or canonical sentences could be."""
        sides = self.sides if self.phase_id else {}
        mention = _MENTION.fullmatch(name)
        for seat, held in self.seats.items():
            if name == str(seat) or (mention and mention[1] == str(held.user)) or (sides and name == sides[seat].name):
                return [seat]
        own = {seat: (side.name, side.colour_name, *side.nicknames, *side.former) for seat, side in sides.items()}
        return [seat for seat, held in self.seats.items() if _is_among(name, held.person, *own.get(seat, ()))]

    def which_side(self, name: str, seats: list[int]) -> Ambiguous:
        if not self.phase_id:
            return Ambiguous(f"{quoted(name)} could be seat {listed(map(str, seats), 'or')}. Give the number.")
        sides = listed((f"{self.sides[seat].name} (played by {self.seats[seat].person})" for seat in seats), "or")
        return Ambiguous(
            f"Which side is {quoted(name.strip())}: {sides}? Nothing was done. Write the side's name just so."
        )


def banners_of(seats: Sequence[SeatRow]) -> dict[int, Banner]:
    return {seat.number: msgspec.json.decode(seat.banner, type=Banner) for seat in seats if seat.banner}


def _is_among(name: str, *names: str) -> bool:
    wanted, *known = (" ".join(each.casefold().split()).removeprefix("the ") for each in (name, *names))
    return bool(wanted) and wanted in known
