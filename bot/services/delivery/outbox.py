"""Posts wait here, written in the same transaction as what they tell of, until they have been delivered."""

import asyncio
import hashlib
import secrets
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Select, bindparam, delete, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.engine.contract import Picture
from bot.engine.errors import Refusal
from bot.games import registry
from bot.services.caller import Caller
from bot.services.delivery.posts import Button, Post, Queue
from bot.services.history import changes, recaps
from bot.services.library import paintings
from bot.services.operations.departures import DEPARTED
from bot.services.store import states
from bot.services.store.transactions import Store
from models.columns import table_of
from models.tables import GameRow, InboxRow, OutboxRow, PhaseRow, SeatRow

_POSTS = msgspec.json.Decoder(Post)

# Built once, since every message runs them.
_NEXT = (
    select(*OutboxRow.__table__.columns, GameRow.kind, GameRow.channel_id, GameRow.parked)
    .join_from(OutboxRow, GameRow)
    .where(~DEPARTED, GameRow.id == bindparam("game"), OutboxRow.queue == bindparam("queue"))
    .order_by(OutboxRow.gm_id.is_(None), OutboxRow.id)
    .limit(1)
)
_HOLDERS = select(SeatRow.number, SeatRow.user_id).where(SeatRow.game_id == bindparam("game"))
_BOARD = select(GameRow.kind, GameRow.base, PhaseRow.state, PhaseRow.state_version).join(PhaseRow)
_BOARD = _BOARD.where(PhaseRow.id == bindparam("phase"))
_NOTE = update(table_of(OutboxRow)).where(OutboxRow.id == bindparam("envelope"))
_DELIVERED = delete(table_of(OutboxRow)).where(OutboxRow.id == bindparam("envelope"))
_UNPARK = update(table_of(GameRow)).where(GameRow.id == bindparam("game"), GameRow.parked.is_not(None))
_UNPARK = _UNPARK.values(parked=None)


class Envelope(NamedTuple):
    """A post, with its address and how far its delivery has come."""

    id: int
    game: int
    kind: str
    post: Post
    channel: int | None
    users: dict[int, int]
    """Who holds each seat now."""
    nonce: str = ""
    gm: int | None = None
    """The GM whom it tells that the game's posts are parked."""
    parts_sent: int = 0
    attempted_at: datetime | None = None
    """When its next part was last tried, if it ever was. That part may have arrived."""
    parked: str | None = None
    """Why its channel would not take it."""
    queue: Queue = Queue.POSTS

    @property
    def private(self) -> bool:
        return self.gm is not None or self.post.private_to is not None

    @property
    def address(self) -> int | None:
        """A user if it is private, or else a channel."""
        return self.gm or (self.channel if self.post.private_to is None else self.users.get(self.post.private_to))

    def reference(self, part: int) -> str:
        """Names one message: the same on every attempt, and different if it has to go somewhere else."""
        return hashlib.blake2s(f"{self.nonce} {self.address} {part}".encode(), digest_size=5).hexdigest()


class Outbox:
    queue = Queue.POSTS

    def __init__(self, store: Store) -> None:
        self._store = store
        self._database = store.database
        self._drawing = asyncio.Semaphore(2)
        """One map is drawn while the next is read. However many posts wait, a player's own picture comes third."""
        self._ours = _NEXT.where(store.ours)

    async def drain(self, game_id: int) -> list[Post]:
        """Takes all of a game's posts, oldest first, for a caller whose delivery cannot fail."""
        async with self._database.writing(game=game_id) as session:
            taken = (
                delete(OutboxRow).filter_by(game_id=game_id, queue=self.queue).returning(OutboxRow.id, OutboxRow.post)
            )
            posts = [_POSTS.decode(post) for _, post in sorted(await session.execute(taken))]
            return [await self._filled_in(session, game_id, post) if post.bare else post for post in posts]

    async def fill_in(self, envelope: Envelope) -> Envelope | None:
        """The oldest post, which was bare. What it gains is stored, so that every attempt sends the same messages."""
        async with self._database.writing(game=envelope.game) as session:
            if (now := await _next_envelope(session, envelope.game, self.queue)) and now.post.bare:
                now = now._replace(post=await self._filled_in(session, now.game, now.post))
                await session.execute(_NOTE, {"envelope": now.id, "post": msgspec.json.encode(now.post)})
            return now

    async def _filled_in(self, session: AsyncSession, game_id: int, post: Post) -> Post:
        return await recaps.filled_in(session, (await self._store.load(session, game_id, Caller())).snapshot(), post)

    async def picture(self, post: Post) -> Picture | None:
        """The public map for a post that `has_map`, unless its game has been deleted."""
        await self._store.calm.wait()
        async with self._drawing:
            async with self._database.reading(briefly=True) as session:
                found = (await session.execute(_BOARD, {"phase": post.phase})).first()
            if found is None:
                return None
            kind, base, stored, version = found
            rules = registry.find(kind)
            state = states.decoded(rules, base, stored, version)
            view = rules.hindsight(state) if post.kind == "end" else rules.view(state, None, {})
            view = await changes.marked(self._database, rules, view, post.phase, None, hindsight=post.kind == "end")
            return await paintings.draw(self._database, rules, state, view)

    async def games_with_posts(self) -> list[int]:
        """Of this process's games that have a channel."""
        async with self._database.reading() as session:
            query = select(OutboxRow.game_id).join(GameRow).where(GameRow.channel_id.is_not(None), self._store.ours)
            return list(await session.scalars(query.where(OutboxRow.queue == self.queue).distinct()))

    async def oldest(self, game_id: int) -> Envelope | None:
        """None for another shard's game, whose own process delivers it."""
        async with self._database.reading(briefly=True) as session:
            return await _next_envelope(session, game_id, self.queue, self._ours)

    async def note_attempt(self, envelope: Envelope, part: int) -> bool:
        """Call it before sending a part. False if the envelope has gone with its game, or has a new address."""
        async with self._database.writing(game=envelope.game) as session:
            if not await _stands(session, envelope):
                return False
            progress = {"parts_sent": part, "attempted_at": self._store.clock(), "attempted_to": envelope.address}
            await session.execute(_NOTE, {"envelope": envelope.id, **progress})
            if self.queue is Queue.POSTS and not envelope.private and not envelope.parked:
                await _unpark(session, envelope)  # It may have been parked in the channel that it has left.
            return True

    async def note_delivered(self, envelope: Envelope) -> None:
        async with self._database.writing(game=envelope.game) as session:
            await session.execute(_DELIVERED, {"envelope": envelope.id})
            if envelope.parked:
                await _unpark(session, envelope)

    async def park(self, envelope: Envelope, reason: str) -> None:
        """Holds up the game's posts, and writes to its GMs unless they have been told."""
        async with self._database.writing(game=envelope.game) as session:
            if not await _stands(session, envelope):
                return
            await session.execute(update(GameRow).where(GameRow.id == envelope.game).values(parked=reason))
            if envelope.parked:
                return
            game = (await self._store.load(session, envelope.game, Caller())).snapshot()
            move = f"To go on in another channel, use /gm move there. This is game {game.id}."
            lines = (
                reason,
                "Its posts wait in order. Once I can post there again, use /game status there to send them.",
                "The game is over." if game.outcome else f"The game's clock has not stopped. {move}",
            )
            post = msgspec.json.encode(Post("notice", f"I can't post your game of {game.rules.title}", lines))
            for gm in game.gms:
                nonce, now = secrets.token_hex(9), self._store.clock()
                session.add(OutboxRow(game_id=game.id, gm_id=gm, post=post, nonce=nonce, parts_sent=0, created_at=now))

    async def keep(self, envelope: Envelope) -> None:
        """Keeps a seat's private post in its inbox. A notice with a button takes the post's place in the queue.

        Under fog even that notice would tell something, so the post's events wait until the player next looks.
        """
        seat = envelope.post.private_to
        assert seat is not None
        async with self._database.writing(game=envelope.game) as session:
            if not await _stands(session, envelope):
                return
            change = await self._store.load(session, envelope.game, Caller())
            game = change.snapshot()
            if game.rules.fog:
                change.keep_news(seat, [*envelope.post.events, *change.take_news(seat)])
                await session.execute(_DELIVERED, {"envelope": envelope.id})
                return
            side = game.sides[seat].name
            post = msgspec.json.encode(envelope.post)
            session.add(kept := InboxRow(game_id=envelope.game, seat=seat, post=post, created_at=self._store.clock()))
            await session.flush()
            title, line = f"A private message for {side}", "I could not send it as a DM. Only its player can open it."
            notice = Post("notice", title, (line,), pings=(seat,), buttons=(Button("Open", "inbox", str(kept.id)),))
            fresh = {"post": msgspec.json.encode(notice), "parts_sent": 0, "attempted_at": None, "attempted_to": None}
            await session.execute(update(OutboxRow).where(OutboxRow.id == envelope.id).values(fresh))

    async def kept(self, game_id: int, caller: Caller, inbox_id: int) -> Envelope:
        """A post from the inbox, for whoever holds its seat now."""
        async with self._store.reading(game_id, caller) as seen:
            game = seen.snapshot()
            row = await seen.session.get(InboxRow, inbox_id)
            if row is None or row.game_id != game_id or row.seat != game.seat_of(caller):
                raise Refusal("That message is for another player.")
            return Envelope(row.id, game_id, game.rules.key, _POSTS.decode(row.post), game.channel, {})


class ReplayOutbox(Outbox):
    """A replay waits for its ending's own post, and nothing waits for a replay."""

    queue = Queue.REPLAY

    async def oldest(self, game_id: int) -> Envelope | None:
        async with self._database.reading() as session:
            envelope = await _next_envelope(session, game_id, self.queue)
            ahead = select(OutboxRow.id).where(OutboxRow.game_id == game_id, OutboxRow.queue == Queue.POSTS)
            return None if envelope and await session.scalar(ahead.where(OutboxRow.id < envelope.id)) else envelope

    async def park(self, envelope: Envelope, reason: str) -> None:
        """It is dropped instead, since /game replay can draw it again."""
        await self.note_delivered(envelope)


async def _next_envelope(
    session: AsyncSession, game_id: int, queue: Queue, query: Select[*tuple[Any, ...]] = _NEXT
) -> Envelope | None:
    if (row := (await session.execute(query, {"game": game_id, "queue": queue})).first()) is None:
        return None
    kind, channel, parked = row.kind, row.channel_id, row.parked
    seats = await session.execute(_HOLDERS, {"game": game_id})
    users = {seat: user for seat, user in seats if user}
    envelope = Envelope(
        row.id, game_id, kind, _POSTS.decode(row.post), channel, users, row.nonce, row.gm_id, queue=queue
    )
    if row.attempted_to != envelope.address:  # The game has moved, or the seat has changed hands: it starts afresh.
        return envelope
    parked = parked if queue is Queue.POSTS and not envelope.private else None
    return envelope._replace(parts_sent=row.parts_sent, attempted_at=row.attempted_at, parked=parked)


async def _stands(session: AsyncSession, envelope: Envelope) -> bool:
    now = await _next_envelope(session, envelope.game, envelope.queue)
    return now is not None and (now.id, now.address) == (envelope.id, envelope.address)


async def _unpark(session: AsyncSession, envelope: Envelope) -> None:
    await session.execute(_UNPARK, {"game": envelope.game})
