"""The way in to the services, for Discord and for the table alike.

    async with await Warroom.open("sqlite:///games.db") as warroom:
        game = await warroom.lobby.start_at_once("empires", "seats=2 seed=7")
        await warroom.overrides.edit(game.id, GM, "Set The Empire's cash to 100")
        answer = await warroom.orders.send(game.id, Caller(seat=game.seat_named("The Empire")), "Rent out Stain")
        await warroom.orders.ready(game.id, Caller(seat=2))
        await warroom.ticker.resolve(game.id, GM)
        for post in await warroom.outbox.drain(game.id):
            print(post.text())
        game = await warroom.snapshot(game.id)

Whatever cannot be done raises a Refusal, and changes nothing.
"""

from datetime import UTC, datetime, timedelta
from typing import Self

from sqlalchemy import delete
from sqlalchemy.exc import SQLAlchemyError

from bot.engine.errors import Refusal
from bot.services.clock.ticker import Ticker
from bot.services.computers.advice import Advice
from bot.services.computers.driver import Computers
from bot.services.computers.seats import ComputerSeats
from bot.services.computers.studies import Studies
from bot.services.delivery.outbox import Outbox
from bot.services.errors import is_disk_full
from bot.services.exports.service import Exports
from bot.services.gm.admin import Admin
from bot.services.gm.new_rules import NewRules
from bot.services.gm.overrides import Overrides
from bot.services.gm.powers import Power, Votes
from bot.services.gm.time_controls import TimeControls
from bot.services.history.recaps import Recaps
from bot.services.history.replays import Replays
from bot.services.history.reports import History
from bot.services.library import paintings
from bot.services.library.bringing import Bringing
from bot.services.library.entries import Library
from bot.services.library.uploads import Uploads
from bot.services.lobby.cards import Cards
from bot.services.lobby.challenges import Challenges
from bot.services.lobby.lobbies import Lobby
from bot.services.lobby.new_games import NewGames
from bot.services.operations.departures import Departures
from bot.services.operations.erasure import ledger
from bot.services.operations.erasure.service import Erasure
from bot.services.operations.shard_lease import ShardLease
from bot.services.operations.shards import first_id_at
from bot.services.play.joining import Joining
from bot.services.play.orders import Orders
from bot.services.play.seats import Seats
from bot.services.press.inbox import Inbox
from bot.services.press.sending import Press
from bot.services.questions.answers import Questions
from bot.services.rulings.rolls import Rolls
from bot.services.rulings.service import Rulings
from bot.services.standings.ladders import Standings
from bot.services.store.directory import Directory
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Clock, Store
from migrations.upgrade import upgrade
from models.addresses import DEFAULT_URL, Address, Postgres, address_of
from models.connecting import why
from models.database import Database, DatabaseAway, UnusableDatabase, why_not_file
from models.postgres import PostgresDatabase
from models.sqlite import SqliteDatabase
from models.tables import RequestRow

__all__ = ["DEFAULT_URL", "Warroom", "system_clock"]

_REQUESTS_KEPT = timedelta(days=7)


def system_clock() -> datetime:
    return datetime.now(UTC)


class Warroom:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.ticker = Ticker(store)
        self.library = Library(store, Uploads())
        self.lobby = Lobby(store, self.ticker, self.library)
        self.bringing = Bringing(store, self.library, self.lobby)
        self.challenges = Challenges(store, self.lobby)
        self.new_games = NewGames(store, self.lobby, self.library)
        self.cards = Cards(store)
        self.overrides = Overrides(store, self.ticker)
        self.rulings = Rulings(store, self.ticker)
        self.rolls = Rolls(store)
        self.seats = Seats(store, self.ticker)
        self.joining = Joining(store, self.seats, self.overrides)
        self.computers = Computers(store, self.ticker)
        self.computer_seats = ComputerSeats(store)
        self.advice = Advice(store, self.computers)
        self.studies = Studies(self.library)
        self.time_controls = TimeControls(store, self.ticker)
        self.admin = Admin(store)
        self.exports = Exports(store, self.lobby, self.library.uploads)
        self.history = History(store)
        self.questions = Questions(store, self.history, self.advice)
        self.orders = Orders(store, self.ticker, self.questions)
        self.recaps = Recaps(store)
        self.directory = Directory(store)
        self.outbox = Outbox(store)
        self.departures = Departures(store)
        self.erasure = Erasure(store, self.seats)
        self.replays = Replays(store)
        self.press = Press(store)
        self.inbox = Inbox(store)
        self.standings = Standings(store)
        self.new_rules = NewRules(store, self.ticker, self.library.uploads)
        self.votes = Votes(
            store,
            {
                Power.RESOLVE: self.ticker.resolve,
                Power.EDIT: self.overrides.edit,
                Power.NEW_RULES: self.new_rules.adopt,
                Power.UNDO: self.overrides.undo_phases,
                Power.END: self.overrides.end,
                Power.REPLACE: self.seats.replace,
                Power.REMOVE: self.seats.remove,
                Power.ADD_BACK: self.seats.add_back,
                Power.COMPUTER: self.computer_seats.stand_in,
                Power.COMPUTER_OFF: self.computer_seats.stand_down,
                Power.SCHEDULE: self.time_controls.set_schedule,
                Power.PACE: self.time_controls.set_pace,
                Power.CLOCK: self.time_controls.set_rules,
                Power.PAUSE: self.time_controls.pause,
                Power.EXTEND: self.time_controls.extend,
                Power.PRESS: self.press.allow,
                Power.CO_GM: self.admin.set_co_gm,
            },
        )

    @classmethod
    async def open(
        cls, database_url: str | None = None, clock: Clock = system_clock, lease: ShardLease | None = None
    ) -> Self:
        """Creates or migrates the database, as needed. A bot has a `lease`, and acts only for its shards' games."""
        try:
            await upgrade(address := address_of(database_url or DEFAULT_URL))
        except UnusableDatabase as error:
            raise Refusal(str(error)) from error
        if isinstance(address, Postgres):
            database: Database = PostgresDatabase(address, lease.locks if lease else None)
        else:
            database = SqliteDatabase(address)
        store = Store(database, clock, lease.shards if lease else None)
        try:
            await _tidy(store)
            await store.catch_up()
        except SQLAlchemyError as error:
            await database.close()
            raise Refusal(_why_unusable(address, error)) from None
        if lease:
            lease.follow(store)
        return cls(store)

    async def tidy(self) -> None:
        """Deletes the old receipts, the unused paintings, and old notes of erasures."""
        await _tidy(self.store)

    async def close(self) -> None:
        await self.computers.close()
        await self.store.database.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def snapshot(self, game_id: int) -> Snapshot:
        return await self.store.snapshot(game_id)


async def _tidy(store: Store) -> None:
    try:
        async with store.database.writing() as session:
            # An id tells its age too, which spares reading a week's requests while every other writer waits.
            old = store.clock() - _REQUESTS_KEPT
            await session.execute(delete(RequestRow).where(RequestRow.at < old, RequestRow.id < first_id_at(old)))
            await paintings.sweep(session)
            await ledger.forget_old(session, store.clock())
    except SQLAlchemyError as error:
        if not is_disk_full(error):  # The bot must start on a full disk, to tell its players so.
            raise


def _why_unusable(address: Address, error: SQLAlchemyError) -> str:
    if isinstance(error, DatabaseAway):
        return f"The database {address} was lost during start-up: {error}."
    cause = why(error, address) if isinstance(address, Postgres) else why_not_file(error, address)
    return f"The database {address} cannot be used: {cause}."
