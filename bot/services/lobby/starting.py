"""Turning a lobby into a running game."""

from collections.abc import Sequence

import msgspec

from bot.engine.dice import commitment
from bot.engine.errors import Refusal
from bot.engine.options import Options
from bot.engine.prose import counted, listed
from bot.games import registry
from bot.services.exports.position import Position
from bot.services.library.supplies import Supply, gathered
from bot.services.play.phases import open_phase
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change
from bot.services.workers.setup import SetUp, new_key, set_up


def require_players(game: Snapshot, computers: int) -> None:
    if computers > game.free_seats:
        raise Refusal(f"{counted(computers, 'computer')} will not fit in {counted(game.free_seats, 'empty seat')}.")
    if (computers or game.seats) and all(held.computer for held in game.seats.values()):
        raise Refusal("A game needs at least one person in it. Join with /game join.")
    if empty := [name for seat, name in game.imported_sides.items() if seat not in game.seats][computers:]:
        raise Refusal(f"Nobody has taken {listed(empty)} yet, and an imported game needs a player for every side.")
    if game.challenge and len(game.seats) < len(game.challenge.players):
        raise Refusal("This game starts by itself, when everyone has accepted its challenge.")
    if not game.imported and len(game.seats) + computers < game.rules.seats.least:
        least, seated = counted(game.rules.seats.least, "player"), len(game.seats) + computers
        raise Refusal(f"{game.rules.title} needs at least {least}, and has {seated}. Join with /game join.")


async def first_board(kind: str, options: Options, seats: int, imported: bool, supplies: Sequence[Supply]) -> SetUp:
    if imported:
        return SetUp({**options, "seats": seats}, new_key(options, 0), [], b"")
    return await set_up(registry.find(kind), options, seats, gathered(supplies))


async def start_game(change: Change, made: SetUp, supplies: Sequence[Supply]) -> Snapshot:
    rules, (options, key, rolls, document) = registry.find(change.game.kind), made
    position = msgspec.json.decode(change.game.position, type=Position) if change.game.position else None
    if position:
        state, change.game.position = rules.decode_state(bytes(position.state), position.state_version), None
    else:
        state = rules.decode_state(document, rules.state_version)
    change.journal(
        "start",
        game=rules.key,
        options=options,
        players=[seat.player for seat in change.seats],
        imported=position.source if position else None,
        commitment=commitment(key),
        key=key.hex(),
        rolls=rolls,
        state=msgspec.Raw(rules.encode_state(state)),
        state_version=rules.state_version,
        rules_version=rules.rules_version,
        **({"content": [supply.carried().digest for supply in supplies]} if supplies else {}),
    )
    sides = rules.sides(state)
    await open_phase(change, state, lines=[f"{sides[seat.number].name}: {seat.player}" for seat in change.seats])
    change.game.options = options
    return change.conclude()
