"""Big databases. A few dozen games are played through the services, and then copied with all their history."""

from random import Random
from typing import NamedTuple

from bot.engine.players import random_player
from bot.services.caller import Caller
from bot.services.operations.copying import copy_database
from bot.services.operations.shards import ID_STEP
from bot.services.warroom import Warroom
from models.tables import GameRow

SEATS = range(1, 7)
GAMES_A_SERVER = 5
_CHANNELS, _SERVERS, _USERS = 10**17, 5 * 10**10 * ID_STEP, 3 * 10**17
_MOST_TURNS = 8
_TABLES = ("games", "seats", "phases", "drafts", "journal", "attendance")


def server_of(game):
    """Servers go to the shards in turn."""
    return _SERVERS + (game - 1) // GAMES_A_SERVER * ID_STEP


def channel_of(game):
    return _CHANNELS + game


def game_in(channel):
    return channel - _CHANNELS


def user_at(game, seat):
    return _USERS + game * 10 + seat


class World(NamedTuple):
    """Its games are numbered from 1, and game n is a copy of original `(n - 1) % len(legal)`."""

    database: object
    games: int
    legal: list
    """For each original and seat, the orders that it could add to its draft."""

    def order(self, game, seat, random):
        return random.choice(self.legal[(game - 1) % len(self.legal)][seat])


async def originals(database, games):
    """In turns 2 to 8, with about half of the open turn's orders given."""
    return await played(database, [2 + number % (_MOST_TURNS - 1) for number in range(games)])


async def played(database, turns):
    """One game among six random players for each of `turns`, stopped in that turn."""
    legal = []
    async with await Warroom.open(database.url) as warroom:
        for number, last in enumerate(turns, 1):
            game = await _play(warroom, number, last, Random(number))
            legal.append({seat: [choice.sentence for choice in game.choices(seat)] for seat in game.phase.playing})
    return World(database, len(turns), legal)


async def _play(warroom, number, last, random):
    players = _players(number)
    game = await warroom.lobby.open(
        players[1], server_of(number), channel_of(number), "empires", "trusted_gm=on core_turns=0 treaties=none", "24h"
    )
    assert game.id == number
    for player in players.values():
        await warroom.lobby.join(number, player)
    return await _play_turns(warroom, await warroom.lobby.start(number, players[1]), last, random)


async def play_on(world, game, turns):
    async with await Warroom.open(world.database.url) as warroom:
        await _play_turns(warroom, await warroom.snapshot(game), turns, Random(game))


def _players(game):
    return {seat: Caller(user_at(game, seat), f"Player {seat}", server=server_of(game)) for seat in SEATS}


async def _play_turns(warroom, game, last, random):
    number, players = game.id, _players(game.id)
    for turn in range(1, last + 1):
        for seat in game.phase.playing[:: 2 if turn == last else 1]:
            if sentences := random_player(game.rules, game.view(seat), random):
                await warroom.orders.send(number, players[seat], "\n".join(sentences))
        await warroom.outbox.drain(number)
        if turn < last:
            game = await warroom.ticker.resolve(number, players[1])
    return await warroom.snapshot(number)


async def multiplied(source, database, games):
    """Each copy has its own server, channel and users. Whole sets are copied, and the spare games then deleted."""
    await copy_database(source.database.url, database.url)
    [[phases, entries]] = await database.rows("SELECT max(id), (SELECT max(id) FROM journal) FROM phases")
    starts = range(source.games, games, source.games)
    known = {server_of(game) for game in range(1, source.games + 1)}
    servers = sorted({server_of(game) for game in range(1, games + source.games)} - known)
    script = [f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}" for table in _TABLES]
    script += [f"INSERT INTO servers (id, first_seen) VALUES ({server}, '2025-01-01 00:00:00')" for server in servers]
    for number, start in enumerate(starts, 1):
        script += _copies(start, number * phases, number * entries)
    await database.fill(script)
    await database.rows(f"DELETE FROM games WHERE id > {games}")
    await database.rows(f"DELETE FROM servers WHERE id > {server_of(games)}")
    await database.settle()
    return World(database, games, source.legal)


def _copies(games, phases, entries):
    """SQL for either database, which adds the originals again with their ids moved on by that much."""
    shifts = {"game_id": games, "channel_id": games, "user_id": games * 10, "gm_id": games * 10}
    shifts |= {"phase_id": phases, "parent_id": phases}
    user = f"CAST({_USERS // 10} + id + {{}} AS text)"  # Without the last digit, which is the seat.
    worked_out = {
        "server_id": f"{_SERVERS} + (id + {games} - 1) / {GAMES_A_SERVER} * {ID_STEP}",
        "names": f"json(replace(CAST(names AS text), {user.format(0)}, {user.format(games)}))",
    }
    for table, own in zip(_TABLES, (games, None, phases, None, entries, None), strict=True):
        changes = {name: f"{name} + {shift}" for name, shift in {**shifts, "id": own}.items()} | worked_out
        columns = {f'"{it.name}"': changes.get(it.name) for it in GameRow.metadata.tables[table].columns}
        values = ", ".join(change or name for name, change in columns.items())
        yield f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM first_{table}"
