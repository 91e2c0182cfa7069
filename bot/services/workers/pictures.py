"""Drawing a game's picture. The easel's process imports this module, so it needs neither asyncio nor the database."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from bot.boards.painting import Painting
from bot.content.painted import gallery
from bot.engine.contract import AnyGame, Picture


def drawn(rules: AnyGame, paintings: Sequence[Painting], view: Any, draft: Sequence[Any], focus: str | None) -> Picture:
    for painting in paintings:  # Only now, since the gallery may drop one while this waits its turn.
        gallery.hang(painting)
    return rules.picture(view, draft, focus)


def drawn_by_kind(kind: type[AnyGame], *arguments: Any) -> Picture:
    return drawn(_rules(kind), *arguments)


@cache
def _rules(kind: type[AnyGame]) -> AnyGame:
    return kind()
