"""Challenges and rematches: lobbies whose seats are spoken for, and which start when all have accepted."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.engine.errors import Refusal
from bot.engine.options import SEED, read_options
from bot.engine.prose import counted, listed
from bot.games import registry
from bot.services.caller import Caller
from bot.services.library import approval, copies, paintings
from bot.services.library.entries import Library
from bot.services.library.supplies import Supply, gathered
from bot.services.lobby.lobbies import Lobby, game_row, require_lobby
from bot.services.lobby.seating import seat_computer, seat_player
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Challenge, Computer, Status
from models.tables import GameRow, SeatRow


class Challenges:
    def __init__(self, store: Store, lobby: Lobby, library: Library) -> None:
        self._library = library
        self._store = store
        self._lobby = lobby

    async def issue(
        self, caller: Caller, channel: int, opponent: tuple[int, str], kind: str, options: str = "", schedule: str = ""
    ) -> Snapshot:
        """The caller has the first seat, and is the GM."""
        assert caller.user and caller.server
        rules, row = registry.find(kind), game_row(kind, options, schedule, None)
        if opponent[0] == caller.user:
            raise Refusal("You cannot challenge yourself. Name someone else, or leave out opponent to open a lobby.")
        if rules.seats.least > 2:
            raise Refusal(f"{rules.title} needs {rules.seats.least} players. Leave out opponent to open a lobby.")
        try:
            row.options = read_options(rules.options, f"{options} seats=2", any_content=True)
        except Refusal:
            raise Refusal("A challenge has two seats. Leave out seats, or leave out opponent for a lobby.") from None
        row.options, supplies = await self._library.chosen(caller, caller.server, rules, row.options)
        row.gm_id, challenge = caller.user, Challenge(caller.user, [(caller.user, caller.name), opponent])
        async with self._store.transaction(caller) as session:
            return await self._post(session, caller, caller.server, channel, row, challenge, supplies)

    async def offer_rematch(self, game_id: int, caller: Caller) -> tuple[Snapshot, bool]:
        """A lobby like a finished game's, with the seats moved on by one; and False if it was on offer already."""
        async with self._store.transaction(caller) as session:
            change = await self._store.load(session, game_id, caller)
            old, game, players = change.game, change.snapshot(), _last_players(change.seats)
            if caller.user is None or caller.user not in dict(players) or not (game.server and game.channel):
                raise Refusal("A rematch is only for the players of that game. Start your own with /game new.")
            if game.status is not Status.FINISHED:
                raise Refusal("That game is not over, so there is no rematch yet.")
            if len(players) < game.rules.seats.least:
                raise Refusal(f"Only {counted(len(players), 'player')} of that game is left. Use /game new.")
            if offered := await self._rematch_of(session, game):
                return offered, False
            row = game_row(old.kind, "", old.schedule, None)
            # The old seed would give the old board and the old dice.
            row.options = {**row.options, **old.options, "seats": len(players), SEED.name: None}
            row.gm_id, row.co_gms, row.resolves_early = old.gm_id, old.co_gms, old.resolves_early
            row.grace_minutes, row.away_minutes = old.grace_minutes, old.away_minutes
            first, *rest = players
            challenge = Challenge(caller.user, [*rest, first], game.id)
            supplies = await copies.for_rematch(
                session, game.id, {seat.number: _last_user(seat) for seat in change.seats}
            )
            return await self._post(session, caller, game.server, game.channel, row, challenge, supplies), True

    async def accept(self, game_id: int, caller: Caller, seen: int = 0) -> Snapshot:
        """It approves what the opponent brings, up to the copy whose id is `seen`.

        If the start fails, the seat stays taken, and accepting again tries again.
        """
        async with self._store.changing(game_id, caller) as change:
            game, challenge, seat = _invited(change)
            await approval.accept_opponents(change, seen)
            if seat not in game.seats:
                seat_player(change, seat, caller.user, caller.name)
                change.seats.sort(key=lambda row: row.number)
            elif waiting := [name for at, (_, name) in enumerate(challenge.players, 1) if at not in game.seats]:
                raise Refusal(f"You are in already. The game starts once it is accepted by {listed(waiting)}.")
            game = change.snapshot()
        if len(game.seats) < len(challenge.players) or approval.pending(game):
            return game
        return await self._lobby.begin(game, replace(caller, request=None))

    async def call_off(self, game_id: int, caller: Caller, *, as_challenger: bool) -> Snapshot:
        """The challenger withdraws it, or someone who was challenged declines."""
        async with self._store.changing(game_id, caller) as change:
            _, challenge, _ = _invited(change)
            if as_challenger and caller.user != challenge.by:
                raise Refusal("Only whoever made the challenge can withdraw it. You can press Decline.")
            if caller.user == challenge.by and not as_challenger:
                raise Refusal("That is your own challenge. To take it back, press Withdraw.")
            change.game.status = Status.CANCELLED
            await paintings.sweep(change.session)
            return change.snapshot()

    async def _post(
        self,
        session: AsyncSession,
        caller: Caller,
        server: int,
        channel: int,
        row: GameRow,
        challenge: Challenge,
        supplies: Sequence[Supply],
    ) -> Snapshot:
        registry.find(row.kind).check_options(row.options, gathered(each for each in supplies if not each.user))
        row.challenge = msgspec.json.encode(challenge)
        change = await self._lobby.place(session, caller, server, channel, row, supplies)
        seat_player(change, challenge.seat_for(caller.user) or 1, caller.user, caller.name)
        for seat, (user, _) in enumerate(challenge.players, 1):
            if user is None:
                seat_computer(change, seat)
        change.seats.sort(key=lambda row: row.number)
        return change.snapshot()

    async def _rematch_of(self, session: AsyncSession, game: Snapshot) -> Snapshot | None:
        found = await session.scalar(select(GameRow.id).filter_by(channel_id=game.channel, status=Status.LOBBY))
        lobby = (await self._store.load(session, found, Caller())).snapshot() if found else None
        return lobby if lobby and lobby.challenge and lobby.challenge.rematch_of == game.id else None


def _invited(change: Change) -> tuple[Snapshot, Challenge, int]:
    game = require_lobby(change.snapshot())
    seat = game.challenge.seat_for(change.caller.user) if game.challenge else None
    if game.challenge is None or seat is None:
        raise Refusal("That challenge is for someone else. Make your own with /game new, in another channel or thread.")
    return game, game.challenge, seat


def _last_user(seat: SeatRow) -> int | None:
    return None if seat.computer == Computer.SEAT else seat.user_id or next(reversed(seat.former_users), None)


def _last_players(seats: list[SeatRow]) -> list[tuple[int | None, str]]:
    """Users and names, in the order of the seats. Whoever resigned counts, unless a substitute came."""
    players: list[tuple[int | None, str]] = []
    for seat in seats:
        user = _last_user(seat)
        if seat.computer == Computer.SEAT:
            players.append((None, "Computer"))
        elif user and user not in dict(players):
            players.append((user, seat.player))
    return players
