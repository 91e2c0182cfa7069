"""Loading a game, and changing it in one transaction."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from typing import TypeVar

import msgspec
from sqlalchemy import ColumnElement, bindparam, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncSession

from bot.engine.contract import AnyGame, Phase
from bot.engine.dice import Dice, DiceSource
from bot.engine.errors import Refusal
from bot.engine.events import Event
from bot.services import limits
from bot.services.caller import Caller
from bot.services.clock.due_times import DueTimes
from bot.services.delivery.posts import Post, Queue, private_to
from bot.services.errors import Postponed, Repeated, is_disk_full
from bot.services.library import copies
from bot.services.library.supplies import Brought
from bot.services.operations.shards import Shards
from bot.services.store import journal, states
from bot.services.store.snapshot import Snapshot, banners_of, rules_of
from bot.services.store.values import GM_SEAT, Computer, Mark, Status
from models.columns import table_of
from models.database import Database, append
from models.tables import DraftRow, GameRow, JournalRow, MemoRow, OutboxRow, PhaseRow, RequestRow, SeatRow, ServerRow

Clock = Callable[[], datetime]
EntryT = TypeVar("EntryT", bound=journal.Entry)

_MOST_NEWS = 200
"""Of a seat's latest events. /why has the rest."""
_AFTER_THE_PEOPLE = datetime(9000, 1, 1, tzinfo=UTC)
"""Never by the clock. A game has some time here for as long as a computer owes it orders."""

UNFINISHED = GameRow.status.in_((Status.LOBBY, Status.RUNNING))
"""A condition on games."""

_REQUESTS = table_of(RequestRow)
# Built once, since every order runs them.
_GAMES = (
    select(GameRow, PhaseRow, ServerRow.gm_role_id)
    .select_from(GameRow)
    .outerjoin(ServerRow, ServerRow.id == GameRow.server_id)
    .outerjoin(PhaseRow, PhaseRow.id == GameRow.phase_id)
)
_SEATS = (
    select(SeatRow, DraftRow)
    .join_from(GameRow, SeatRow)
    .outerjoin(DraftRow, (DraftRow.phase_id == GameRow.phase_id) & (DraftRow.seat == SeatRow.number))
    .order_by(SeatRow.game_id, SeatRow.number)
)
_OF_ONE = [query.where(GameRow.id == bindparam("games")) for query in (_GAMES, _SEATS)]
_OF_SEVERAL = [query.where(GameRow.id.in_(bindparam("games", expanding=True))) for query in (_GAMES, _SEATS)]


class Change:
    """A game's rows inside a transaction."""

    def __init__(self, store: "Store", session: AsyncSession, caller: Caller, game: GameRow) -> None:
        self._database = store.database
        self.dice = store.dice
        self.session = session
        self.caller = caller
        self.now = store.clock()
        self.in_wave = not store.calm.is_set()
        self.game = game
        self.phase: PhaseRow | None = None
        self.seats: list[SeatRow] = []
        self.drafts: dict[int, DraftRow] = {}
        self.gm_role: int | None = None
        self.brought: list[Brought] = []
        """Only in a lobby."""
        self.queues: set[Queue] = set()
        """Those that it has posted in."""
        self._latest: tuple[object, Snapshot] | None = None

    @property
    def rules(self) -> AnyGame:
        return rules_of(self.game)

    @property
    def current_phase(self) -> PhaseRow:
        assert self.phase, "A lobby has no phase"
        return self.phase

    def snapshot(self) -> Snapshot:
        """The game as it stands, with the changes so far."""
        rows = (self.game, self.phase, *self.seats, *self.drafts.values())
        values = [vars(row).copy() for row in rows if row], tuple(self.brought), self.gm_role
        if self._latest is None or self._latest[0] != values:  # The same one keeps its state and views.
            game = Snapshot(self._database, self.game, self.phase, self.seats, self.drafts, self.brought, self.gm_role)
            self._latest = values, game
        return self._latest[1]

    def as_gm(self, *, lobby_too: bool = False) -> Snapshot:
        """The game, if the caller is one of its GMs and it is running."""
        game = self.snapshot()
        game.require_gm(self.caller)
        if not (lobby_too and game.status is Status.LOBBY):
            game.require_open(self.caller)
        return game

    def seat(self, number: int) -> SeatRow:
        return next(seat for seat in self.seats if seat.number == number)

    def draft(self, seat: int) -> DraftRow:
        if seat not in self.drafts:
            self.drafts[seat] = DraftRow(
                phase_id=self.game.phase_id, seat=seat, orders=b"[]", ready=False, offers_draw=False, dropped=[]
            )
            self.session.add(self.drafts[seat])
        return self.drafts[seat]

    async def last_phase(self, wanted: Callable[[Phase], bool]) -> PhaseRow | None:
        """The latest closed phase of the live history that is as wanted."""
        rules, row = self.rules, self.current_phase
        while row.parent_id:
            row = await self.session.get_one(PhaseRow, row.parent_id)
            if wanted(rules.phase(states.decoded(rules, self.game.base, row.state, row.state_version))):
                return row
        return None

    def abridged(self, state: bytes) -> bytes:
        """An encoded state, as it is stored."""
        self.game.base = self.game.base or states.as_base(state)
        return states.abridged(states.of_base(self.game.base), state)

    def offer_draw(self, seat: int, offered: bool = True) -> None:
        self.draft(seat).offers_draw = offered
        self.record(journal.Draw(seat, offered))

    def keep_news(self, seat: int, events: Sequence[Event]) -> None:
        """The seat's own events wait until its player next looks."""
        if own := private_to(seat, events):
            self.seat(seat).unseen = msgspec.json.encode([*self.take_news(seat), *own][-_MOST_NEWS:])

    def take_news(self, seat: int) -> list[Event]:
        row = self.seat(seat)
        unseen, row.unseen = row.unseen, None
        return msgspec.json.decode(unseen, type=list[Event]) if unseen else []

    def tell_secrets(self, events: Sequence[Event]) -> None:
        """Sends each seat its own events, after any that it has not seen yet."""
        for seat in self.seats:
            if own := (*self.take_news(seat.number), *private_to(seat.number, events)):
                self.post(Post("notice", "For your eyes only", events=own, private_to=seat.number))

    def know(self, user: int | None, name: str) -> None:
        """Notes a name that may be written into the game, so that it can be found when its user is erased."""
        if user and name not in (names := self.game.names.get(str(user), [])):
            self.game.names = {**self.game.names, str(user): [*names, name]}

    def know_everyone(self) -> None:
        self.know(self.caller.user, self.caller.name)
        for seat in self.seats:
            self.know(seat.user_id, seat.player)

    def mark(self, user: int | None, mark: Mark, on: bool = True) -> None:
        if user:
            digest, marks = Mark.digest(self.game.id, user), self.game.marks
            self.game.marks = {**marks, mark: [it for it in marks.get(mark, ()) if it != digest] + [digest] * on}

    def record(self, entry: journal.Entry, *, signed: bool = True) -> None:
        """It is not `signed` if it is no act of the caller's."""
        document = msgspec.json.encode(entry)
        if entry.kind in journal.PUBLIC_KINDS:
            banners = banners_of(self.seats) if self.phase or entry.kind == "start" else {}
            previous = self.game.journal_hash or ""
            self.game.journal_hash = journal.chained(previous, entry.kind, document, self.rules.fog, banners)
        for field in (it for it in states.FIELDS if it in entry.__struct_fields__):
            short = msgspec.Raw(self.abridged(bytes(getattr(entry, field))))
            document = msgspec.json.encode(msgspec.structs.replace(entry, **{field: short}))
        where = {"game_id": self.game.id, "phase_id": self.game.phase_id, "at": self.now}
        user = self.caller.user if signed else None
        append(self.session, JournalRow, **where, user_id=user, kind=entry.kind, entry=document)

    def post(self, post: Post, queue: Queue = Queue.POSTS) -> None:
        if self.game.had_computer:
            # A computer reads nothing. One that stands in spares its player all but the end, and what needs a press.
            own = {seat.number for seat in self.seats if seat.computer == Computer.SEAT}
            if post.private_to in own:
                return
            quiet = own if post.buttons else {seat.number for seat in self.seats if seat.computer}
            post = msgspec.structs.replace(post, pings=tuple(seat for seat in post.pings if seat not in quiet))
        self._enqueue(post, queue)

    def tell_gms(self, post: Post, queue: Queue = Queue.POSTS) -> None:
        """In private, and only those who may know a secret."""
        if self.game.channel_id is None:
            self._enqueue(msgspec.structs.replace(post, private_to=GM_SEAT), Queue.POSTS)
        for user in self.snapshot().referees:
            self.mark(user, Mark.SAW_SECRETS)
            self._enqueue(post, queue, user)

    def _enqueue(self, post: Post, queue: Queue, gm: int | None = None) -> None:
        fresh = {"nonce": secrets.token_hex(9), "parts_sent": 0, "created_at": self.now}
        append(
            self.session, OutboxRow, game_id=self.game.id, post=msgspec.json.encode(post), lane=queue, gm_id=gm, **fresh
        )
        self.queues.add(queue)

    def announce(self, title: str, lines: Sequence[str] = (), pings: Sequence[int] = ()) -> None:
        self.post(Post("notice", title, tuple(lines), pings=tuple(pings)))

    def override(self, act: journal.Override, reason: str, post: Post) -> None:
        """Journals and announces a GM's act that leaves the state alone."""
        self.know(self.caller.user, self.caller.name)
        self.record(msgspec.structs.replace(act, by=self.caller.name, reason=limits.checked_reason(reason)))
        self.post(post.with_reason(reason))

    def conclude(self) -> Snapshot:
        """Notes when the clock must look at the game. Call it last, after any change to Ready or to the deadline."""
        game = self.snapshot()
        offers = (game.seats[seat].offered_until for seat in game.offered)
        ends = [self.now if game.resolves_now else None, self.game.deadline]
        if game.waits_for_rulings and (held := game.docket.remind_at or game.docket.until):
            ends = [max(end, held) for end in ends if end]
        times = (*ends, self.game.remind_at, *offers)
        ticking = game.status is Status.RUNNING and not game.paused
        if (due := min(filter(None, times), default=None) if ticking else None) != self.game.due_at:
            self.game.due_at = due  # Even setting the same value would cost the row a flush.
        if self.game.had_computer:
            self.game.computers_at = _computers_at(game, self.phase.opened_at) if self.phase else None
        return game

    def round_off(self) -> None:
        """What any change needs, just before its commit."""
        if self.game.card:
            self.post(Post("notice", "Lobby"), Queue.CARD)
        if self.session.is_modified(self.game) or (self.phase and self.session.is_modified(self.phase)):
            self.game.version += 1


class Store(DueTimes):
    def __init__(self, database: Database, clock: Clock, shards: Shards | None = None) -> None:
        super().__init__(database, shards)
        self.clock = clock
        self.dice: DiceSource = Dice
        self.turned_away: dict[int, dict[int | None, datetime]] = {}
        """By game, whom a full disk has refused and since when. Its deadline waits for them."""
        self.disk_full_at: datetime | None = None
        """When a full disk last refused a change, unless one has been stored since."""
        self._request = database.insert(_REQUESTS).on_conflict_do_nothing().returning(_REQUESTS.c.id)

    def computers_due(self, game_id: int) -> bool:
        return game_id in self.computers_at and self.computers_at[game_id] <= self.clock()

    async def snapshot(self, game_id: int) -> Snapshot:
        async with self.database.reading(briefly=True) as session:
            return (await self.load(session, game_id, Caller())).snapshot()

    @asynccontextmanager
    async def reading(self, game_id: int, caller: Caller) -> AsyncIterator[Change]:
        """A game's rows at one moment, in a session that cannot write."""
        async with self.database.reading() as session:
            yield await self.load(session, game_id, caller)

    @asynccontextmanager
    async def changing(self, game_id: int, caller: Caller) -> AsyncIterator[Change]:
        """An exception, and any refusal but a postponement, leaves everything as it was."""
        postponed = None
        try:
            async with self.transaction(caller, game_id) as session:
                change = await self.load(session, game_id, caller)
                change.know_everyone()
                try:
                    yield change
                except Postponed as refusal:
                    postponed = refusal
                change.round_off()
                await self.commit(change)
        except SQLAlchemyError as error:
            if is_disk_full(error):
                self.disk_full_at = self.clock()
                self.turned_away.setdefault(game_id, {}).setdefault(caller.user, self.disk_full_at)
            raise
        self.disk_full_at = None
        self.turned_away.get(game_id, {}).pop(caller.user, None)
        if postponed:
            raise postponed

    async def change_together(self, callers: Mapping[int, Caller], work: Callable[[Change], Awaitable[None]]) -> None:
        """Does the work in each game that still exists, and stores all of it or none. That costs far less."""
        async with self.database.writing(game=next(iter(callers))) as session:
            changes = await self._load_all(session, callers)
            for change in (it for it in changes if it.caller.request is not None):
                append(session, RequestRow, id=change.caller.request, at=change.now)
            await session.flush()
            for change in changes:
                change.know_everyone()
                await work(change)
                change.round_off()
            await self.commit(*changes)

    @asynccontextmanager
    async def transaction(self, caller: Caller, game_id: int | None = None) -> AsyncIterator[AsyncSession]:
        """The only writer of that game's server, or else of the caller's, or else of everything."""
        async with self.database.writing(game=game_id, server=caller.server) as session:
            request = {"id": caller.request, "at": self.clock()}
            if caller.request is not None and await session.scalar(self._request, request) is None:
                raise Repeated
            yield session

    async def commit(self, *changes: Change) -> None:
        """They are of one transaction."""
        for change in changes[:1]:
            await change.session.commit()
        for change in changes:
            if self.acts_for((game := change.game).server_id):
                self._note(game.id, game.version, game.due_at, game.computers_at, Queue.POSTS in change.queues)
                if change.queues - {Queue.POSTS} and self.on_other_queues:
                    self.on_other_queues(game.id)

    async def load(self, session: AsyncSession, game_id: int, caller: Caller) -> Change:
        if not (changes := await self._load_all(session, {game_id: caller}) if 0 < game_id < 1 << 63 else []):
            raise Refusal(f"There is no game {game_id}.")
        return changes[0]

    async def _load_all(self, session: AsyncSession, callers: Mapping[int, Caller]) -> list[Change]:
        """In two queries, since one would decode each game's row again for every seat."""
        for game_id in callers:
            await self.database.include(session, game_id)
        (games, seats), ids = (_OF_SEVERAL, list(callers)) if len(callers) > 1 else (_OF_ONE, next(iter(callers)))
        changes = {}
        for game, phase, gm_role in await session.execute(games, {"games": ids}):
            changes[game.id] = change = Change(self, session, callers[game.id], game)
            change.phase, change.gm_role = phase, gm_role
            if game.status == Status.LOBBY:
                change.brought = await copies.summary(session, game.id)
        for seat, draft in await session.execute(seats, {"games": ids}):
            changes[seat.game_id].seats.append(seat)
            if draft:
                changes[seat.game_id].drafts[draft.seat] = draft
        return [changes[game_id] for game_id in callers if game_id in changes]

    async def server(self, session: AsyncSession, server_id: int) -> ServerRow:
        """Its row, which is added if this is the first that is stored of it."""
        if (row := await session.get(ServerRow, server_id)) is None:
            session.add(row := ServerRow(id=server_id, first_seen=self.clock()))
            await session.flush()
        return row

    async def recall(self, name: str) -> str | None:
        async with self.database.reading() as session:
            return await session.scalar(select(MemoRow.value).where(MemoRow.name == name))

    async def remember(self, name: str, value: str) -> None:
        async with self.database.writing(server=0) as session:  # No server's writers need wait for a memo.
            await session.merge(MemoRow(name=name, value=value))


def _computers_at(game: Snapshot, opened_at: datetime) -> datetime | None:
    """At once, so that nobody waits for a computer, and open orders are there to be answered.

    In a live round speed would win every race, so there people go first: until they are done, or half the time is up.
    """
    if not game.computers_awaited:
        return None
    if game.phase.live and any(seat in game.people for seat in game.awaited):
        if game.deadline is None:
            return _AFTER_THE_PEOPLE
        return game.schedule.after(opened_at, game.schedule.between(opened_at, game.deadline) / 2)
    return opened_at


async def read_journal(
    session: AsyncSession, game_id: int, kinds: Sequence[type[EntryT]], *conditions: ColumnElement[bool]
) -> list[EntryT]:
    """A game's entries of these kinds, oldest first."""
    wanted = {entry.kind: entry for entry in kinds}
    query = select(JournalRow.kind, JournalRow.entry).filter_by(game_id=game_id).order_by(JournalRow.id)
    rows = await session.execute(query.where(JournalRow.kind.in_(wanted), *conditions))
    return [msgspec.json.decode(entry, type=wanted[kind]) for kind, entry in rows]
