"""A server that removes the bot: its games stand still for 30 days, and are then deleted."""

from collections.abc import Callable, Collection
from datetime import timedelta

from sqlalchemy import delete, exists, select

from bot.services.caller import Caller
from bot.services.clock import deadlines
from bot.services.errors import log
from bot.services.library import paintings
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Pause, Status
from models.tables import GameRow, ServerRow

KEPT_FOR = timedelta(days=30)
SWEEP_SECONDS = 3600
DEPARTED = exists().where(ServerRow.id == GameRow.server_id, ServerRow.removed_at.is_not(None))
"""A condition on games: the bot is out of their server."""

Ours = Callable[[int], bool]
"""Whether a server is on this process's shards. Of the others it knows nothing."""


class Departures:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def note(self, server: int, *, present: bool) -> list[int]:
        """Stops or restarts the server's games, if this is news. Returns those of its games that may have posts."""
        async with self._store.database.writing(server=server) as session:
            row = await session.get(ServerRow, server)
            if row is None or present == (row.removed_at is None):
                return []
            row.removed_at = None if present else self._store.clock()
            query = select(GameRow.id, GameRow.status).where(GameRow.server_id == server).order_by(GameRow.id)
            games = (await session.execute(query)).all()
            running = (game_id for game_id, status in games if status == Status.RUNNING)
            changes = [await self._store.load(session, game_id, Caller()) for game_id in running]
            for change in changes:
                (_restart if present else _stop)(change)
                change.conclude()
                change.game.version += 1
            await self._store.commit(*changes)
        news = "is back, with all its games" if present else f"removed the bot: its data goes in {KEPT_FOR.days} days"
        log.info("Server %d %s", server, news)
        return [game_id for game_id, _ in games] if present else []

    async def news(self, present: Collection[int], ours: Ours) -> list[int]:
        """The servers that have come or gone unnoted, as they do while the bot is down."""
        query = select(ServerRow.id, ServerRow.removed_at).where(self._store.on_our_shards(ServerRow.id))
        async with self._store.database.reading() as session:
            known = await session.execute(query)
        return [server for server, removed in known if ours(server) and (server in present) == (removed is not None)]

    async def delete_lapsed(self, absent: Callable[[int], bool]) -> None:
        """Only where this process can see for itself that the bot is still `absent`."""
        lapsed = select(ServerRow.id).where(ServerRow.removed_at <= self._store.clock() - KEPT_FOR)
        async with self._store.database.reading() as session:
            servers = list(filter(absent, await session.scalars(lapsed)))
        for server in servers:
            async with self._store.database.writing() as session:  # Paintings are shared between servers.
                if await session.scalar(lapsed.where(ServerRow.id == server)):
                    await session.execute(delete(GameRow).where(GameRow.server_id == server))
                    await session.execute(delete(ServerRow).where(ServerRow.id == server))
                    await paintings.sweep(session)
                    log.info("Deleted the data of server %d", server)


def _stop(change: Change) -> None:
    """A GM's pause outlasts the absence. One for idleness would not hold, since any order ends it."""
    if change.game.paused in (None, Pause.IDLE):
        deadlines.pause(change, Pause.REMOVED)


def _restart(change: Change) -> None:
    if change.game.paused == Pause.REMOVED:
        deadlines.resume(change)
        line = "The clock stood still while I was out of this server. Every order is kept."
        change.post(deadlines.deadline_post(change, "I am back, and the game goes on", line))
