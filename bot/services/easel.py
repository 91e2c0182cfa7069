"""Where pictures are drawn. A worker imports this module, so it must not import the database.

In a thread, a picture holds Python's lock for milliseconds at a time, and every row that is read has to wait for it.
So the bot has a process for them. It is one, and is never let go, since its caches are large and slow to build.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from bot.engine.content.painted import gallery
from bot.engine.content.painted.painting import Painting
from bot.engine.contract import AnyGame, Picture
from bot.services.workers import Pool

_studios: list[Pool] = []


@contextmanager
def own_process() -> Iterator[None]:
    """It starts with the first picture. Without it, as at the table, pictures are drawn in threads."""
    _studios.append(studio := Pool(1, lets_go=False))
    try:
        yield
    finally:
        _studios.remove(studio)
        studio.close()


async def draw(
    rules: AnyGame, paintings: Sequence[Painting], view: Any, draft: Sequence[Any], focus: str | None
) -> Picture:
    if _studios:
        return await _studios[-1].run(_drawn_by_kind, type(rules), paintings, view, draft, focus)
    return await asyncio.to_thread(_drawn, rules, paintings, view, draft, focus)


def _drawn(
    rules: AnyGame, paintings: Sequence[Painting], view: Any, draft: Sequence[Any], focus: str | None
) -> Picture:
    for painting in paintings:  # Only now, since the gallery may drop one while this waits its turn.
        gallery.hang(painting)
    return rules.picture(view, draft, focus)


def _drawn_by_kind(kind: type[AnyGame], *arguments: Any) -> Picture:
    return _drawn(_rules(kind), *arguments)


@cache
def _rules(kind: type[AnyGame]) -> AnyGame:
    return kind()
