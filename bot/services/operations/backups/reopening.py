"""What a restore does to the games: their players have seen a future that is now lost, and its dice keys."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import delete, select

from bot.engine.dice import commitment
from bot.engine.prose import listed
from bot.games import registry
from bot.services.caller import Caller
from bot.services.clock import deadlines
from bot.services.delivery.posts import Post
from bot.services.errors import log_fault
from bot.services.operations.backups.files import rows_of
from bot.services.play.phases import post_again
from bot.services.standings.results import SECRETS_OUT
from bot.services.store import journal
from bot.services.store.transactions import Change, Store
from bot.services.store.values import Status
from bot.services.workers.setup import new_key
from models.tables import GameRow, MotionRow

# The replaced database may be of any release, so these name only what the first one had.
_GAMES = "SELECT id, substr(created_at, 1, 19), kind, status, server_id, channel_id, phase_id FROM games"
_RESOLVED = "SELECT title FROM phases WHERE game_id = ? AND id >= ? AND events IS NOT NULL AND NOT undone ORDER BY id"
_ENDED = "SELECT 1 FROM journal WHERE game_id = ? AND phase_id > ? AND kind = 'end'"
_TITLE = "The bot's host has gone back to a backup"


class _Later(NamedTuple):
    """A game as the replaced database had it."""

    kind: str
    status: str
    server: int | None
    channel: int | None
    phase: int | None


async def reopen_games(store: Store, replaced: Path, made: datetime | None) -> None:
    """`replaced` tells what was lost, if it can still be read. One that was begun afresh has reused the games' ids."""
    later = {(game_id, created): _Later(*rest) for game_id, created, *rest in rows_of(replaced, _GAMES)}
    since = f"{made:%Y-%m-%d %H:%M} UTC" if made else "the backup was made"
    async with store.database.reading() as session:
        query = select(GameRow.id, GameRow.created_at, GameRow.status, GameRow.channel_id, GameRow.phase_id)
        games = (await session.execute(query.order_by(GameRow.id))).all()
    left_behind: dict[int | None, tuple[_Later, str]] = {}
    for game_id, created, status, channel, phase in games:
        then = later.pop((game_id, f"{created:%Y-%m-%d %H:%M:%S}"), None)
        if then and then.channel != channel:
            left_behind[then.channel] = then, "is back in the channel that it came from. Its GM can use /gm move here."
        moved_on = then is not None and then.phase != phase
        if status in (Status.LOBBY, Status.RUNNING) or moved_on:
            async with store.changing(game_id, Caller()) as change:
                _tell_of_loss(change, since, replaced if moved_on else None)
        if status == Status.RUNNING:
            await _open_afresh(store, game_id)
    for then in later.values():
        if then.status != Status.CANCELLED:
            left_behind[then.channel] = then, "is not in it, and is lost. /gm import continues one from an export."
    for then, fate in left_behind.values():
        await _tell_channel(store, then, fate)


def _tell_of_loss(change: Change, since: str, replaced: Path | None) -> None:
    """It reads no state, so that not even a game whose rules are at fault keeps its key."""
    game, place = change.game, (change.game.id, change.game.phase_id or 0)
    lines = [f"Whatever was done in this game after {since} is lost."]
    resolved = [title for (title,) in rows_of(replaced, _RESOLVED, *place)] if replaced else []
    had_ended = bool(replaced and rows_of(replaced, _ENDED, *place))
    lost = [
        *(["its start"] if replaced and game.status == Status.LOBBY else []),
        *([f"the result of {listed(resolved, most=10)}"] if resolved else []),
        *(["its ending, with any change of ratings"] if had_ended else []),
    ]
    lines += [f"That includes {', and '.join(lost)}."] if lost else []
    if game.status == Status.RUNNING:
        phase, rules = change.current_phase, change.rules
        old, phase.dice_key = phase.dice_key, new_key(game.options, phase.opening)
        change.record(journal.Restore(key=old.hex(), commitment=commitment(phase.dice_key), had_ended=had_ended))
        dice = ", with new dice" if rules.rolls_dice and phase.dice_key != old else ""
        lines.append(f"It is {phase.title}{dice}. The drafts are as they were then, and nobody is Ready.")
        if had_ended and rules.fog:
            game.unrated = SECRETS_OUT
            lines.append("The ending lifted the fog, so the secrets are out, and the game goes on unrated.")
    else:
        lines.append("It is a lobby: see /game status." if game.status == Status.LOBBY else "The game is over.")
    gms = tuple(filter(None, (game.gm_id, *game.co_gms)))
    change.post(Post("notice", _TITLE, tuple(lines), users=gms))


async def _open_afresh(store: Store, game_id: int) -> None:
    """Rivals may have read a draft in a lost report, so nothing resolves before its player can change it."""
    try:
        async with store.changing(game_id, Caller()) as change:
            for draft in change.drafts.values():
                draft.ready = False
            await change.session.execute(delete(MotionRow).filter_by(game_id=game_id, carried=True))
            change.current_phase.opened_at, change.current_phase.graced = change.now, False
            if not change.game.paused:
                deadlines.restart(change, change.game.deadline)
            post_again(change, ["Check your orders: this is the game as it now stands."])
            change.conclude()
    except Exception as error:  # One game's fault must not cost the host all the others.
        log_fault(error, f"opening game {game_id} after a restore")


async def _tell_channel(store: Store, then: _Later, fate: str) -> None:
    """Every post belongs to a game, so this one is given a closed lobby."""
    if then.server is None or then.channel is None or then.kind not in registry.GAMES:
        return
    async with store.database.writing() as session:
        await store.server(session, then.server)
        place = {"server_id": then.server, "channel_id": then.channel, "created_at": store.clock()}
        game = GameRow(kind=then.kind, status=Status.CANCELLED, options={}, schedule="manual", version=0, **place)
        session.add(game)
        await session.flush()
        change = await store.load(session, game.id, Caller())
        change.announce(_TITLE, [f"This channel's latest game of {registry.find(then.kind).title} {fate}"])
