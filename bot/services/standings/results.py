"""What a game leaves for its server's standings: who placed where, their ratings, and who made each deadline.

Ratings are by server and by game. A placing keeps the rating before and after, so any game can be taken back.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import msgspec
from sqlalchemy import Select, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.engine.contract import Outcome
from bot.engine.prose import listed
from bot.services.operations.erasure.words import ERASED_USER, NOBODY
from bot.services.store import journal
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Change, read_journal
from models.database import append
from models.tables import AttendanceRow, GameRow, JournalRow, PhaseRow, PlacingRow, ResultRow

SECRETS_OUT = "it went on after its fog had lifted"
_MEDDLING = {journal.Edit.kind: "edited it", journal.Undo.kind: "undid a turn of it"}
_DECIDING = {"end": "decided it", "remove": "removed a side", "add back": "brought a side back"}
Skill = tuple[float, float]
NEWCOMER: Skill = (25.0, 25 / 3)
"""openskill's own defaults."""


def note_attendance(change: Change, game: Snapshot, missed: Sequence[int]) -> None:
    """As a phase resolves. A seat that neither played nor `missed` it was not waited for, and that is not counted."""
    phase = game.phase
    if game.server is None or game.deadline is None or phase.optional or (phase.pace and phase.pace.share < 1):
        return
    for seat in phase.awaited:
        user, draft = game.seats[seat].user, change.drafts.get(seat)
        made = draft is not None and (draft.played or draft.ready or bool(game.drafts[seat].orders))
        if user and not change.seat(seat).computer and (made or seat in missed):
            append(change.session, AttendanceRow, phase_id=game.phase_id, user_id=user, missed=seat in missed)


async def record(change: Change, outcome: Outcome) -> list[str]:
    """As a game ends. Returns what its post says of ratings."""
    if change.game.server_id is None:
        return []
    placings = await _placings(change, outcome)
    starters = [placing for placing in placings if not placing.substitute]
    unrated = await _why_unrated(change, starters)
    if not unrated:
        await rate_latest(change.session, change.game, starters)
    # Not by a flush, which would hide the game's own changes from the check that moves its version on.
    result = insert(ResultRow).values(game_id=change.game.id, ended_at=change.now, unrated=unrated)
    result_id = (await change.session.execute(result.returning(ResultRow.id))).scalar_one()
    for placing in placings:
        placing.result_id = result_id
    change.session.add_all(placings)
    if unrated:
        return [f"Unrated: {unrated}."]
    lines = [f"Rated: {', '.join(map(_change_of, starters))}. See /standings."]
    if left := [placing.name for placing in starters if placing.verdict == "left"]:
        lines.append(f"{listed(left)} left before the end, which is rated as last place.")
    if substitutes := [placing.name for placing in placings if placing.substitute]:
        lines.append(f"{listed(substitutes)} stood in, and a substitute's rating is not at stake.")
    return lines


def _change_of(placing: PlacingRow) -> str:
    assert placing.mu is not None and placing.mu_before is not None
    after = points(placing.mu)
    return f"{placing.name} {after} ({after - points(placing.mu_before):+})"


async def _placings(change: Change, outcome: Outcome) -> list[PlacingRow]:
    """Whoever began in a seat answers for it. If they left it they come last, or leaving would dodge a loss."""
    starts = await read_journal(change.session, change.game.id, [journal.Start])
    names = starts[0].players if starts else [seat.player for seat in change.seats]
    holders = _holders(change)
    starters = {seat: users[0] for seat, users in holders.items() if users}
    places, last = _places(outcome), len(change.seats) + 1
    placings = []
    for seat in change.seats:
        place, starter = places.get(seat.number, last), starters.get(seat.number)
        verdict = "won" if seat.number in outcome.winners else "drew" if place == 1 else "lost"
        if starter == ERASED_USER:  # They resigned as they went, and the others still beat them.
            placings.append(PlacingRow(user_id=None, name=NOBODY, substitute=False, place=last, verdict="left"))
        elif starter:
            # Only a player whose side is out can move to another seat, and that is not leaving.
            moved_on = any(starter in users for other, users in holders.items() if other != seat.number)
            stayed = (seat.user_id == starter and not seat.offered_until) or (moved_on and verdict == "lost")
            how = {"place": place, "verdict": verdict} if stayed else {"place": last, "verdict": "left"}
            name = seat.player if seat.user_id == starter else [*names[seat.number - 1 :], seat.player][0]
            placings.append(PlacingRow(user_id=starter, name=name, substitute=False, **how))
        if seat.user_id and seat.user_id not in starters.values():
            placings.append(
                PlacingRow(user_id=seat.user_id, name=seat.player, substitute=True, place=place, verdict=verdict)
            )
    return sorted(placings, key=lambda placing: placing.place)


def _places(outcome: Outcome) -> dict[int, int]:
    """Allies and joint winners share first place, however the game ranks them among themselves."""
    places = dict.fromkeys(outcome.winners, 1)
    for seats in outcome.ranking:
        places |= dict.fromkeys((seat for seat in seats if seat not in places), len(places) + 1)
    return places


async def _why_unrated(change: Change, starters: Sequence[PlacingRow]) -> str | None:
    game = change.game
    if game.imported:
        return "it was imported"
    if game.options.get("seed") is not None:
        return "it was seeded, and so had practice dice"
    if game.options.get("trusted_gm") == "on":
        return "it was made with trusted_gm=on"
    if game.unrated:
        return game.unrated
    if any(seat.unheld for seat in change.seats) or len(change.seats) > await _seats_at_start(change):
        return "a side was added to it, or had no player"
    if await _had_house_rules(change):
        return "it had house rules"
    if deed := await _deed_of_playing_gm(change):
        return f"a GM who played in it {deed}"
    if len(starters) < 2 or all(placing.verdict == "left" for placing in starters):
        return "nobody who began it was there to be rated against"
    return None


async def _seats_at_start(change: Change) -> int:
    starts = await read_journal(change.session, change.game.id, [journal.Start])
    return len(starts[0].players if starts else change.seats)


async def _had_house_rules(change: Change) -> bool:
    """At any time that has not been undone."""
    rules, undone = change.rules, select(PhaseRow.id).filter_by(game_id=change.game.id, undone=True)
    starts = await read_journal(change.session, change.game.id, [journal.Start])
    edits = await read_journal(change.session, change.game.id, [journal.Edit], JournalRow.phase_id.not_in(undone))
    entries: list[journal.Start | journal.Edit] = [*starts, *edits]
    game = change.snapshot()
    states = (game.decoded(entry.state, entry.state_version) for entry in entries)
    earlier = (rules.figures_of(state).changed(rules.house_rules(state)) for state in states)
    return bool(change.snapshot().house_rules) or any(earlier)


async def _deed_of_playing_gm(change: Change) -> str | None:
    """Even with the others' consent. Release 0.1.0 journalled such an act under the player who agreed to it."""
    holders = _holders(change)
    query = select(JournalRow.kind, JournalRow.user_id, JournalRow.entry).where(
        JournalRow.game_id == change.game.id,
        JournalRow.kind.in_((*_MEDDLING, journal.Override.kind)),
        JournalRow.user_id.in_([user for users in holders.values() for user in users]),
        JournalRow.phase_id.is_not(None),
    )
    for kind, user, entry in await change.session.execute(query.order_by(JournalRow.id)):
        if deed := _MEDDLING.get(kind) or _deed(msgspec.json.decode(entry, type=journal.Override), user, holders):
            return deed
    return None


def _deed(override: journal.Override, gm: int | None, holders: Mapping[int, Sequence[int]]) -> str | None:
    if override.ousted:  # They would be rated last, for having left.
        return "gave a rival's seat away"
    if override.what == "orders" and override.seat and gm not in holders[override.seat]:
        return "gave a rival's orders"
    return _DECIDING.get(override.what)


def _holders(change: Change) -> dict[int, list[int]]:
    """Everyone who has sat in each seat, the earliest first."""
    return {seat.number: [*(seat.former_users or ()), *filter(None, [seat.user_id])] for seat in change.seats}


def points(mu: float) -> int:
    """As players see it: a newcomer has 1500."""
    return round(1500 + 20 * (mu - NEWCOMER[0]))


def placings_in(server: int | None, *columns: Any) -> Select[Any]:
    query = select(*columns).select_from(PlacingRow).join(ResultRow).join(GameRow)
    return query.where(GameRow.server_id == server)


async def rate_latest(session: AsyncSession, game: GameRow, placings: Sequence[PlacingRow]) -> None:
    """For the game that has just ended, before its placings are stored."""
    for placing in placings:
        query = _rated(game).where(PlacingRow.user_id == placing.user_id)
        latest = await session.scalar(query.order_by(ResultRow.id.desc()).limit(1)) if placing.user_id else None
        placing.mu_before, placing.sigma_before = (latest.mu, latest.sigma) if latest else NEWCOMER
    _rate(placings)


async def take_back(session: AsyncSession, game: GameRow) -> bool:
    """Forgets a game's result, and rates the later games as if it had never been played. Whether it was rated."""
    result = await session.scalar(select(ResultRow.id).filter_by(game_id=game.id))
    if result is None:
        return False
    query = _rated(game).where(ResultRow.id >= result).order_by(ResultRow.id, PlacingRow.id)
    rows: list[PlacingRow] = list(await session.scalars(query))
    changed = {row.user_id: (row.mu_before, row.sigma_before) for row in rows if row.result_id == result}
    for _, of_one_game in groupby((row for row in rows if row.result_id != result), lambda row: row.result_id):
        placings = list(of_one_game)
        # An erased player has no id to follow, so they count with the rating that they had at the time.
        if affected := [row for row in placings if row.user_id and row.user_id in changed]:
            for row in affected:
                row.mu_before, row.sigma_before = changed[row.user_id]
            _rate(placings)
            changed |= {row.user_id: (row.mu, row.sigma) for row in placings}
    await session.execute(delete(ResultRow).where(ResultRow.id == result))
    return bool(changed)


def _rated(game: GameRow) -> Select[Any]:
    return placings_in(game.server_id, PlacingRow).where(
        GameRow.kind == game.kind, GameRow.title == game.title, PlacingRow.mu.is_not(None)
    )


def _rate(placings: Sequence[PlacingRow]) -> None:
    """Plackett-Luce moves a rating about as far in a game of six as in a game of two."""
    from openskill.models import PlackettLuce  # here, so that start-up does not load it

    model = PlackettLuce()
    teams = [[model.rating(row.mu_before, row.sigma_before)] for row in placings]
    for row, (after,) in zip(placings, model.rate(teams, ranks=[row.place for row in placings]), strict=True):
        row.mu, row.sigma = after.mu, after.sigma
