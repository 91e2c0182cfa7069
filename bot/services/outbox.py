"""Posts wait here, written in the same transaction as what they tell of, until they have been delivered."""

import asyncio
from typing import NamedTuple

import msgspec
from sqlalchemy import delete, select, update

from bot.engine.contract import Picture
from bot.games import registry
from bot.services.posts import Post
from bot.services.store import Store
from models.tables import GameRow, OutboxRow, PhaseRow, SeatRow

_POSTS = msgspec.json.Decoder(Post)


class Letter(NamedTuple):
    """A post, with its address and how far its delivery has come."""

    id: int
    game: int
    kind: str
    post: Post
    channel: int | None
    users: dict[int, int]
    """Who holds each seat now."""
    nonce: str
    parts_sent: int


class Outbox:
    def __init__(self, store: Store) -> None:
        self._database = store.database

    async def drain(self, game_id: int) -> list[Post]:
        """Takes all of a game's posts, oldest first, for a caller whose delivery cannot fail."""
        async with self._database.writing() as session:
            taken = delete(OutboxRow).where(OutboxRow.game_id == game_id).returning(OutboxRow.id, OutboxRow.post)
            return [_POSTS.decode(post) for _, post in sorted(await session.execute(taken))]

    async def picture(self, post: Post) -> Picture:
        """The public map for a post that `has_map`."""
        async with self._database.reading() as session:
            query = select(GameRow.kind, PhaseRow.state, PhaseRow.state_version).join(PhaseRow)
            kind, document, version = (await session.execute(query.where(PhaseRow.id == post.phase))).one()
        rules = registry.find(kind)
        return await asyncio.to_thread(rules.picture, rules.view(rules.decode_state(document, version), None, {}))

    async def games_with_posts(self) -> list[int]:
        """Of the games that have a channel."""
        async with self._database.reading() as session:
            query = select(OutboxRow.game_id).join(GameRow).where(GameRow.channel_id.is_not(None)).distinct()
            return list(await session.scalars(query))

    async def oldest(self, game_id: int) -> Letter | None:
        async with self._database.reading() as session:
            query = select(OutboxRow, GameRow.kind, GameRow.channel_id).join(GameRow).where(GameRow.id == game_id)
            found = (await session.execute(query.order_by(OutboxRow.id).limit(1))).first()
            if found is None:
                return None
            row, kind, channel = found
            seats = await session.scalars(select(SeatRow).where(SeatRow.game_id == game_id))
            users = {seat.number: seat.user_id for seat in seats if seat.user_id}
            return Letter(row.id, game_id, kind, _POSTS.decode(row.post), channel, users, row.nonce, row.parts_sent)

    async def note_progress(self, letter: Letter, parts_sent: int) -> None:
        async with self._database.writing() as session:
            await session.execute(update(OutboxRow).where(OutboxRow.id == letter.id).values(parts_sent=parts_sent))

    async def note_delivered(self, letter: Letter) -> None:
        async with self._database.writing() as session:
            await session.execute(delete(OutboxRow).where(OutboxRow.id == letter.id))
