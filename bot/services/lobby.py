"""Creating a game, taking seats, and starting."""

import msgspec
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.engine.dice import Dice, commitment
from bot.engine.errors import Refusal
from bot.engine.options import read_options
from bot.engine.prose import counted, listed
from bot.games import registry
from bot.services import limits
from bot.services.archive.position import Position
from bot.services.caller import GM, Caller
from bot.services.phases import new_key, open_phase
from bot.services.schedule import DEFAULT, read_schedule
from bot.services.snapshot import Snapshot, Status
from bot.services.store import Change, Store
from bot.services.turns import Turns
from models.tables import GameRow, SeatRow, ServerRow


class Lobby:
    def __init__(self, store: Store, turns: Turns) -> None:
        self._store = store
        self._turns = turns

    async def start_at_once(
        self, kind: str, options: str = "", schedule: str = "manual", position: Position | None = None
    ) -> Snapshot:
        """A game with no channel and every seat taken, for the table."""
        async with self._store.transaction(GM) as session:
            change = await self._new(session, GM, _game_row(kind, options, schedule, position))
            for number in range(1, _capacity(change) + 1):
                _seat(change, number, None, f"Player {number}")
            game = await _start(change)
            await self._store.commit(change)
        return await self._turns.follow_up(game)

    async def open(
        self,
        caller: Caller,
        server: int,
        channel: int,
        kind: str,
        options: str = "",
        schedule: str = "",
        position: Position | None = None,
    ) -> Snapshot:
        """Opens a lobby in a channel. The caller is its GM, and has no seat until they join."""
        row = _game_row(kind, options, schedule, position)
        row.server_id, row.channel_id, row.gm_id = server, channel, caller.user
        async with self._store.transaction(caller) as session:
            await require_room(session, server, channel)
            if await session.get(ServerRow, server) is None:
                session.add(ServerRow(id=server, first_seen=self._store.clock()))
                await session.flush()
            return (await self._new(session, caller, row)).snapshot()

    async def join(self, game_id: int, caller: Caller, side: int | None = None) -> Snapshot:
        """Only an imported game has sides to choose from before it starts."""
        async with self._store.changing(game_id, caller) as change:
            if _lobby(change).seat_of(caller):
                raise Refusal("You already have a seat in this game.")
            if change.game.imported:
                _seat(change, _free_side(change.snapshot(), side), caller.user, caller.name)
                return change.snapshot()
            if len(change.seats) >= _capacity(change):
                raise Refusal(f"All {_capacity(change)} seats are taken.")
            _seat(change, max((seat.number for seat in change.seats), default=0) + 1, caller.user, caller.name)
            return change.snapshot()

    async def leave(self, game_id: int, caller: Caller) -> Snapshot:
        async with self._store.changing(game_id, caller) as change:
            number = _lobby(change, "To give up your seat, use /game resign.").seat_of(caller)
            if number is None:
                raise Refusal("You have no seat in this game.")
            await change.session.delete(next(seat for seat in change.seats if seat.number == number))
            change.seats = [seat for seat in change.seats if seat.number != number]
            return change.snapshot()

    async def start(self, game_id: int, caller: Caller) -> Snapshot:
        async with self._store.changing(game_id, caller) as change:
            game = _lobby(change)
            game.require_gm(caller)
            if change.game.imported:
                _fill_imported(change, game)
            elif len(game.seats) < game.rules.seats.least:
                least, seated = counted(game.rules.seats.least, "player"), len(game.seats)
                raise Refusal(f"{game.rules.title} needs at least {least}, and has {seated}. Join with /game join.")
            for number, seat in enumerate(change.seats, 1):  # Closes the gaps of those who left.
                seat.number = number
                await change.session.flush()
            game = await _start(change)
        return await self._turns.follow_up(game)

    async def cancel(self, game_id: int, caller: Caller) -> Snapshot:
        """Closes a lobby, which frees its channel."""
        async with self._store.changing(game_id, caller) as change:
            _lobby(change).require_gm(caller)
            change.game.status = Status.CANCELLED
            return change.snapshot()

    async def _new(self, session: AsyncSession, caller: Caller, row: GameRow) -> Change:
        row.created_at = self._store.clock()
        session.add(row)
        await session.flush()
        return Change(session, caller, row.created_at, row)


def _game_row(kind: str, options: str, schedule: str, position: Position | None) -> GameRow:
    rules = registry.find(kind)
    return GameRow(
        kind=rules.key,
        status=Status.LOBBY,
        options=read_options(rules.options, limits.checked_text(options)),
        schedule=str(read_schedule(schedule) if schedule else DEFAULT),
        imported=position is not None,
        position=msgspec.json.encode(position) if position else None,
        version=1,
    )


async def require_room(session: AsyncSession, server: int, channel: int) -> None:
    live = GameRow.status.in_((Status.LOBBY, Status.RUNNING))
    status = await session.scalar(select(GameRow.status).where(live, GameRow.channel_id == channel))
    if status == Status.LOBBY:
        raise Refusal("This channel already has a lobby. /game status shows it, and its GM can close it there.")
    if status:
        raise Refusal("This channel already has a game. Start yours in another channel, or in a thread.")
    if (
        await session.scalar(select(func.count()).where(live, GameRow.server_id == server)) or 0
    ) >= limits.GAMES_A_SERVER:
        raise Refusal(f"This server has {limits.GAMES_A_SERVER} games going, which is the limit. Finish one first.")


def _lobby(change: Change, advice: str = "") -> Snapshot:
    game = change.snapshot()
    if game.status is Status.RUNNING:
        raise Refusal(f"This game has already started. {advice}".strip())
    if game.status is not Status.LOBBY:
        game.require_open(change.caller)
    return game


def _capacity(change: Change) -> int:
    return int(change.game.options["seats"] or 0)


def _seat(change: Change, number: int, user: int | None, player: str) -> None:
    change.seats.append(
        SeatRow(game_id=change.game.id, number=number, user_id=user, player=player, missed=0, standing=[])
    )
    change.session.add(change.seats[-1])


def _free_side(game: Snapshot, wanted: int | None) -> int:
    free = [seat for seat in game.imported_sides if seat not in game.seats]
    if not free:
        raise Refusal(f"All {len(game.imported_sides)} seats are taken.")
    if wanted not in (None, *free):
        raise Refusal(f"That side is taken. You can have {listed((game.imported_sides[seat] for seat in free), 'or')}.")
    return wanted or free[0]


def _fill_imported(change: Change, game: Snapshot) -> None:
    """Every side that is still in the game needs a player. Those that are out keep their numbers."""
    if empty := [name for seat, name in game.imported_sides.items() if seat not in game.seats]:
        raise Refusal(f"Nobody has taken {listed(empty)} yet, and an imported game needs a player for every side.")
    for number in range(1, _capacity(change) + 1):
        if number not in game.seats:
            _seat(change, number, None, "nobody")
    change.seats.sort(key=lambda seat: seat.number)


async def _start(change: Change) -> Snapshot:
    rules, key = registry.find(change.game.kind), new_key(change, 0)
    options, dice = {**change.game.options, "seats": len(change.seats)}, Dice(key)
    position = msgspec.json.decode(change.game.position, type=Position) if change.game.position else None
    if position:
        state, change.game.position = rules.decode_state(bytes(position.state), position.state_version), None
    else:
        state = rules.setup(options, len(change.seats), dice)
    change.journal(
        "start",
        game=rules.key,
        options=options,
        players=[seat.player for seat in change.seats],
        imported=position.source if position else None,
        commitment=commitment(key),
        key=key.hex(),
        rolls=dice.rolls,
        state=msgspec.Raw(rules.encode_state(state)),
        state_version=rules.state_version,
        rules_version=rules.rules_version,
    )
    sides = rules.sides(state)
    await open_phase(change, state, lines=[f"{sides[seat.number].name}: {seat.player}" for seat in change.seats])
    change.game.options = options
    return change.conclude()
