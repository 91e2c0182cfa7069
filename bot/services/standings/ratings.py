"""Ratings, by server and by game. A placing keeps the rating before and after, so any game can be taken back."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Select, delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from models.tables import GameRow, PlacingRow, ResultRow

Skill = tuple[float, float]

NEWCOMER: Skill = (25.0, 25 / 3)
"""openskill's own defaults."""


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
    return placings_in(game.server_id, PlacingRow).where(GameRow.kind == game.kind, PlacingRow.mu.is_not(None))


def _rate(placings: Sequence[PlacingRow]) -> None:
    """Plackett-Luce moves a rating about as far in a game of six as in a game of two."""
    from openskill.models import PlackettLuce  # here, so that start-up does not load it

    model = PlackettLuce()
    teams = [[model.rating(row.mu_before, row.sigma_before)] for row in placings]
    for row, (after,) in zip(placings, model.rate(teams, ranks=[row.place for row in placings]), strict=True):
        row.mu, row.sigma = after.mu, after.sigma
