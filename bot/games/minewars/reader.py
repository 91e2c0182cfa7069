"""Reads a player's message, and the names that a picture can be focused on."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from bot.engine.errors import Ambiguous, Unreadable
from bot.engine.prose import listed, quoted
from bot.engine.reading.grammar import Grammar
from bot.engine.reading.reader import Reader
from bot.engine.reading.scanner import scan
from bot.engine.reading.words import Role
from bot.engine.receipts import Receipt, Refused
from bot.games.minewars.content.island import WATER, Island
from bot.games.minewars.grammar import TILE, TOWN, grammar
from bot.games.minewars.orders import Order
from bot.games.minewars.orders.plan import Plan
from bot.games.minewars.shorthand import LIST, REMARK, TILE_WORD, spelled_out
from bot.games.minewars.state import cell_of, name_of
from bot.games.minewars.state.view import View
from bot.language.normalise import normalise

WHOLE_ISLAND = "the whole island"
"""The focus of a picture that is no crop."""
_NO_CANCEL = (
    "In a round each order takes effect at once, so there is nothing to cancel. A flag comes off with “Unflag J9”."
)
_NO_CORRECTION = "This reads like a correction, so I have not carried it out. Send just the order that you mean."
_NO_REPEAT = "Orders here cannot be repeated. Name what you want now."
_TILES_ALONE = re.compile(LIST, re.IGNORECASE)
_SPLIT_NAME = re.compile(r"\b([b-hj-z])[ .-]([0-9]{1,2})\b", re.IGNORECASE)


def read(view: View, draft: Sequence[Order], text: str, act: Callable[[Order], View] | None = None) -> Receipt[Order]:
    words, text = grammar(view.island.cities, not view.round), spelled_out(text)
    plans: list[Plan] = []

    def new_plan() -> Plan:
        plans.append(Plan(view, act))
        return plans[-1]

    receipt = Reader[Order](words, new_plan, turn=view.round).read(draft, text)
    if receipt.repeat:
        receipt.repeat = False
        receipt.refused.append(Refused(text, _NO_REPEAT))
    if view.round:
        _explain_cancels(receipt, text, words)
        _explain_tiles(receipt)
    if plans and (needless := plans[-1].needless):
        for order in needless:
            receipt.accepted.remove(order)
            receipt.draft.remove(order)
        receipt.notes.append(f"You had just won {listed(order.tile for order in needless)}, so that used no capture.")
    receipt.hold_ready_if_refused()
    return receipt


def _explain_tiles(receipt: Receipt[Order]) -> None:
    """Answers tiles that come with no order in their own names, since an example's K12 could be copied."""
    refused = []
    for said, why in receipt.refused:
        names = [name.upper() for name in TILE_WORD.findall(said)]
        capture, flag = (quoted(f"{verb} {listed(names)}") for verb in ("Capture", "Flag"))
        if remark := REMARK.fullmatch(said):
            why = f"That is no order. To act on it, say {capture if remark['safe'] else flag}."
        elif "For example" in why and _TILES_ALONE.fullmatch(said):
            why = f"Say what to do, as in {capture} or {flag}."
        elif "For example" in why and (split := _SPLIT_NAME.search(said)):
            why = f"I never guess at a tile. If you mean {split[1].upper()}{split[2]}, write it in one piece."
        refused.append(Refused(said, why))
    receipt.refused = refused


def _cancels(text: str, words: Grammar) -> bool:
    scanned = scan(normalise(text).text, words.vocabulary)
    return any(word.role is Role.COMMAND and word.value.startswith(("cancel", "stop")) for word in scanned)


def _explain_cancels(receipt: Receipt[Order], text: str, words: Grammar) -> None:
    """The shared reader speaks of a draft, and a round has none."""
    receipt.stop_standing = None
    receipt.refused = [
        Refused(said, _NO_CANCEL if _cancels(said, words) else _NO_CORRECTION if "“cancel" in why else why)
        for said, why in receipt.refused
    ]
    if not (receipt.accepted or receipt.refused or receipt.ignored) and _cancels(text, words):
        receipt.refused.append(Refused(text, _NO_CANCEL))


@lru_cache(maxsize=16)
def places(island: Island) -> tuple[str, ...]:
    tiles = (name_of(island, cell) for cell, kind in enumerate(island.kinds) if kind != WATER)
    return (*(city.name for city in island.cities), *tiles)


def focused_tiles(island: Island, focus: str) -> list[str]:
    """The tiles that a focus names: cells, or cities by name or number. None for the whole island."""
    if focus == WHOLE_ISLAND:
        return []
    vocabulary, sites = grammar(island.cities, False).vocabulary, {city.name: city.place.name for city in island.cities}
    scanned = scan(normalise(f"city {focus}" if focus.strip().isdigit() else focus).text, vocabulary)
    words = [word for word in scanned if word.role not in (Role.ARTICLE, Role.FILLER, Role.JOIN)]
    if not words or not all(word.role is Role.NOUN and word.value[0].kind in (TILE, TOWN) for word in words):
        near = vocabulary.nearest_name(focus)
        hint = f"Did you mean {near}?" if near else f"Name a cell, such as K12, or a city: {listed(sites, 'or')}."
        raise Unreadable(f"There is no place {quoted(focus)}. {hint}")
    tiles = []
    for word in words:
        if len(word.value) > 1:
            raise Ambiguous(f"{quoted(word.text)} could be {listed((sense.value for sense in word.value), 'or')}.")
        name = word.value[0].value
        tiles.append(sites.get(name, name))
        if cell_of(island, tiles[-1]) is None:
            raise Unreadable(f"{name} is off the map, which runs from A1 to {name_of(island, len(island.kinds) - 1)}.")
    return tiles
