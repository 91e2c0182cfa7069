"""Erasing a user, a game to a transaction. If it is cut short, asking again finishes it."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from sqlalchemy import ColumnElement, Executable, and_, delete, func, select, union, update

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.delivery.posts import Post
from bot.services.errors import log
from bot.services.library import approval, paintings
from bot.services.operations.backups.files import NoRoom, connect, require_room
from bot.services.operations.erasure import ledger, places
from bot.services.operations.erasure.banners import erase_side_name
from bot.services.operations.erasure.free_words import FreeWords
from bot.services.operations.erasure.words import ERASED_USER, NOBODY, Person
from bot.services.play import proposals, vacancies
from bot.services.play.seats import Seats
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Challenge, Mark, Status
from models.database import Database
from models.sqlite import SqliteDatabase
from models.tables import GameRow, JournalRow, MotionRow, OutboxRow, PressRow, RequestRow

MOST_REWRITTEN = 100_000_000
"""Orders wait while the file is rewritten, so a larger one relies on `secure_delete`, which can miss a moved row."""
GAMES_AT_ONCE = 2000


class Erasure:
    def __init__(self, store: Store, seats: Seats) -> None:
        self._store = store
        self._seats = seats
        self._one_at_a_time = asyncio.Lock()
        """Looking for mentions reads every journal."""

    async def erase(self, user: int) -> int:
        """Resigns them from their running games first. Returns how many games knew of them."""
        games = await self.erase_in_database(user)
        await ledger.update_copies(self._store)
        return games

    async def erase_in_database(self, user: int) -> int:
        async with self._one_at_a_time:
            games = set()
            for game_id in await self._games_of(user):
                with suppress(Refusal):  # It has just been deleted.
                    await self._erase_game(game_id, user)
                    games.add(game_id)
            if await self._erase_the_rest(user, games) or games:
                await clear_residue(self._store.database)
        log.info("Erased a user from %d games", len(games))
        return len(games)

    async def _erase_game(self, game_id: int, user: int) -> None:
        """The name goes before they resign, so that the posts which tell of that do not publish it once more."""
        async with self._store.changing(game_id, Caller()) as change:
            await erase_side_name(change, user)
            await _erase_words(change, user)
        with suppress(Refusal):  # They are not playing in it.
            await self._seats.resign(game_id, Caller(user, NOBODY))
        async with self._store.changing(game_id, Caller()) as change:
            await _erase_id(change, user)

    async def _games_of(self, user: int) -> list[int]:
        """A few thousand games at a time, since PostgreSQL is given only a minute for a statement."""
        async with self._store.database.reading() as session:
            last = await session.scalar(select(func.max(GameRow.id))) or 0
        found: set[int] = set()
        for first in range(1, last + 1, GAMES_AT_ONCE):
            queries = []
            for column in places.IN_A_GAME:
                game = GameRow.id if column.class_ is GameRow else column.class_.game_id
                queries.append(
                    select(game).where(game >= first, game < first + GAMES_AT_ONCE, places.holding(column, user))
                )
            async with self._store.database.reading() as session:
                found.update(await session.scalars(union(*queries)))
        return sorted(found)

    async def _erase_the_rest(self, user: int, games: set[int]) -> bool:
        """Whether there was any. Receipts quote messages in the reader's own spelling, so their games lose them all."""
        async with self._store.database.reading() as session:
            kept = await session.execute(select(RequestRow.id, places.RECEIPTS).where(places.RECEIPTS.is_not(None)))
        steps: list[Executable] = [
            update(RequestRow).filter_by(id=request).values(receipt=None)
            for request, receipt in kept
            if receipt and (msgspec.json.decode(receipt)[0] in games or str(user).encode() in receipt)
        ]
        steps += [delete(column.class_).where(_theirs(column, user, games)) for column in places.OWN_ROWS]
        for column, name in places.SIGNED:
            cleared = {column.key: None} | ({name.key: NOBODY} if name else {})
            steps.append(update(column.class_).where(_theirs(column, user, games)).values(cleared))
        async with self._store.database.writing() as session:
            connection = await session.connection()
            changed = [(await connection.execute(step)).rowcount for step in steps]
            await paintings.sweep(session)
            await ledger.note(session, user, self._store.clock())
        return any(changed)


def _theirs(column: places.Column, user: int, games: set[int]) -> ColumnElement[bool]:
    """Every other writer waits meanwhile, so what has been searched already is not read through again."""
    if any(column is searched for searched in places.IN_A_GAME):
        return and_(column == user, column.class_.game_id.in_(games))
    return column == user


async def _erase_words(change: Change, user: int) -> None:
    game, person = change.game, _known_as(change, user)
    for seat in change.seats:
        last = seat.user_id or next(reversed(seat.former_users), None)
        if last == user and seat.player in game.names.get(str(user), ()):
            seat.player = NOBODY
        seat.standing = [*map(Person(user).out_of, seat.standing)]  # A name there is a side's, or a place's.
    # What waits may name them anywhere, and can be asked for again.
    await change.session.execute(delete(MotionRow).filter_by(game_id=game.id))
    proposals.forget(change, lambda proposal: proposal.as_gm or proposal.user == user)
    for column in places.TEXTS:
        await _rewrite(change, person.out_of, column)
    own_press = set(await change.session.scalars(select(PressRow.id).filter_by(game_id=game.id, user_id=user)))

    free = await FreeWords.of(change, person)

    def clean_post(post: bytes) -> bytes | None:
        if msgspec.json.decode(post, type=Post).press in own_press:
            return None
        return person.out_of_post(free.out_of_post(post))

    for column in places.POSTS:
        await _rewrite(change, clean_post, column)
    await free.out_of_phases(change)
    await _rewrite(change, free.out_of_entry, JournalRow.kind, JournalRow.entry)
    await _rewrite(change, person.out_of_entry, JournalRow.kind, JournalRow.entry)


async def _erase_id(change: Change, user: int) -> None:
    game = change.game
    game.co_gms = [other for other in game.co_gms if other != user]
    game.gm_id = None if game.gm_id == user else game.gm_id
    if change.phase and change.snapshot().has_played(Caller(user)):
        change.mark(user, Mark.PLAYED)
    await _unseat(change, user)
    if game.challenge and (challenge := msgspec.json.decode(game.challenge, type=Challenge)).seat_for(user):
        players = [(ERASED_USER, NOBODY) if player[0] == user else player for player in challenge.players]
        by = ERASED_USER if challenge.by == user else challenge.by
        game.challenge = msgspec.json.encode(msgspec.structs.replace(challenge, by=by, players=players))
        game.status = Status.CANCELLED if game.status == Status.LOBBY else game.status
    if invitation := change.snapshot().invitation:  # It stays, even if it names nobody now.
        users = tuple(other for other in invitation.users if other != user)
        game.invitation = msgspec.json.encode(msgspec.structs.replace(invitation, users=users))
    game.names = {other: names for other, names in game.names.items() if other != str(user)}
    change.conclude()
    await change.session.flush()
    await _rewrite(change, Person(user).out_of_post, OutboxRow.post)  # Their resignation may call on them as a GM.


def _known_as(change: Change, user: int) -> Person:
    """A name that another of its people has gone by stays, or taking that name would be a way to erase them."""
    names, challenge = change.game.names, change.snapshot().challenge
    own = {*names.get(str(user), ()), *(name for who, name in (challenge.players if challenge else ()) if who == user)}
    return Person(user, own - {name for other, theirs in names.items() if other != str(user) for name in theirs})


async def _unseat(change: Change, user: int) -> None:
    for seat in list(change.seats):
        if seat.user_id == user and change.phase is None:
            await change.session.delete(seat)
            change.seats.remove(seat)
            await approval.take_back(change, [each for each in change.brought if each.user == user])
            continue
        seat.former_users = [ERASED_USER if former == user else former for former in seat.former_users]
        if seat.user_id == user:
            seat.user_id, seat.former_users = None, [*seat.former_users, ERASED_USER]
            seat.standing, seat.computer = [], None
    if change.game.status == Status.RUNNING:
        vacancies.offer_if_empty(change)


async def _rewrite(change: Change, clean: Callable[..., Any], *columns: places.Column) -> None:
    """Puts what `clean` makes of the columns into the last of them, in each of the game's rows. None deletes."""
    table = columns[-1].class_.__table__
    rows = await change.session.execute(select(table.c.id, *columns).where(table.c.game_id == change.game.id))
    for number, (row_id, *values) in enumerate(rows.all(), 1):
        if (cleaned := clean(*values)) is None:
            await change.session.execute(delete(table).where(table.c.id == row_id))
        elif cleaned != values[-1]:
            await change.session.execute(update(table).where(table.c.id == row_id).values({columns[-1].key: cleaned}))
        if number % 100 == 0:  # A long game has thousands, and commands must be acknowledged meanwhile.
            await asyncio.sleep(0)


async def clear_residue(database: Database) -> None:
    """PostgreSQL's own vacuum sees to its dead rows."""
    if isinstance(database, SqliteDatabase):
        async with database.safe_to_cancel():
            await asyncio.to_thread(_clear, database.file)


def _clear(file: Path) -> None:
    try:
        with connect(file) as database:
            database.execute("PRAGMA busy_timeout=2000")
            if (size := file.stat().st_size) <= MOST_REWRITTEN:
                require_room(file, 2 * size, reserve=0)
                database.execute("VACUUM")
            if database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                log.warning("A reader kept the database's log from being emptied. Later writes will overwrite it.")
    except (NoRoom, sqlite3.Error) as error:
        log.warning("The database file could not be rewritten after an erasure: %s", error)
