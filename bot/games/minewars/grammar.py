"""Section 8: the sentences, and what each can mean."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from bot.boards.names import cell_name, read_cell
from bot.engine.errors import Ambiguous, Illegal, Unreadable
from bot.engine.reading.grammar import Clause, Filled, Grammar, Shape, Slot
from bot.engine.reading.vocabulary import Noun, Pattern, literal
from bot.engine.reading.words import Hedge, Role, Sense
from bot.games.minewars.content.island import DECOY, MINE, City, geography
from bot.games.minewars.orders import Ban, BuildTower, Capture, Deploy, Flag, Harvest, Order, Reveal, Strike, Unflag
from bot.games.minewars.orders.plan import Plan
from bot.games.minewars.state import COLOURS, cell_of

TILE, TOWN, THING = "tile", "city", "thing"
TOWER = "tower"
THINGS = (
    Noun(THING, MINE, "mine|{land|real} mine|landmine", "mines|land mines|landmines"),
    Noun(THING, DECOY, "decoy|dummy|{fake|dummy|decoy} mine|fake", "decoys|dummies|{fake|dummy} mines|fakes"),
    Noun(THING, TOWER, "{watch|} tower|watchtower|lookout", "{watch|} towers|watchtowers"),
)


def _tile(text: str) -> list[Sense]:
    place = read_cell(text)
    return [Sense(TILE, cell_name(*place))] if place else []


TILE_NAME = r"[a-z]{1,2}[0-9]{1,3}"
TILES = Pattern(TILE_NAME, _tile)
LABELS = "tile|tiles|hex|hexes|cell|cells|square|squares|spot|{the|} city of"


def city_nouns(cities: tuple[City, ...]) -> list[Noun]:
    return [Noun(TOWN, city.name, literal(city.name), name=city.name) for city in cities]


def numbered(cities: tuple[City, ...]) -> Pattern:
    """A number that no city has stands for itself, so that its refusal can say what the numbers are."""
    names = {city.number: city.name for city in cities}

    def senses(text: str) -> list[Sense]:
        number = int(re.sub(r"[^0-9]", "", text))
        return [Sense(TOWN, names.get(number, f"City {number}"))]

    return Pattern(r"city *(?:#|number|no\.?)? *[0-9]{1,3}", senses)


def tile_in(clause: Clause, example: str) -> str:
    if (tile := clause.value("tile")) is None:
        raise Unreadable(f"Name the tile, as in “{example}”.")
    if clause.slots["tile"].kind == TOWN:
        raise Illegal(f"{tile} is a city, which falls to whoever holds its six neighbours. Name a tile.", "5.7")
    return str(tile)


def _on_tile(order: Callable[[str], Order]) -> Callable[[Clause, Plan], Iterator[Order]]:
    def meanings(clause: Clause, plan: Plan) -> Iterator[Order]:
        yield order(tile_in(clause, str(order("K12"))))

    return meanings


def _capture(clause: Clause, plan: Plan) -> Iterator[Order]:
    tile, start = tile_in(clause, "Capture K12"), clause.value("from")
    if start:
        island = plan.view.island
        cell, target = cell_of(island, start), cell_of(island, tile)
        if cell is None or not plan.view.owns(cell) or target not in geography(island).around[cell]:
            raise Unreadable(f"{start} is not a tile of yours next to {tile}. Name only the tiles to take.")
    yield Capture(tile)


def _ban(clause: Clause, plan: Plan) -> Iterator[Order]:
    if (name := clause.value("city")) is None:
        raise Unreadable(f"Name the city, as in “Ban {plan.view.island.cities[0].name}”.")
    if clause.slots["city"].kind == TILE:
        there = [city.name for city in plan.view.island.cities if city.place.name == name]
        if not there:
            raise Illegal(f"There is no city at {name}.", "4.1")
        name = there[0]
    yield Ban(name)


def _place(clause: Clause, plan: Plan) -> Iterator[Order]:
    tile, thing = tile_in(clause, "Deploy a mine at K11"), clause.slots.get("thing")
    if thing is None:
        raise Unreadable(f"Say what goes on {tile}: a mine, a decoy or a watch tower.")
    if thing.count not in (None, 1, clause.spread[1] if clause.spread else 1):
        raise Ambiguous("A tile holds one thing. Name one tile for each, as in “Deploy 2 mines at K11 and K12”.")
    yield BuildTower(tile) if thing.value == TOWER else Deploy(tile, thing.value)


def _is_a_digit(slots: dict[str, Filled]) -> bool:
    """ "K11 1 mine" says what K11 shows."""
    return slots["thing"].count is not None and slots["tile"].marker is None


def _upgrade(clause: Clause, plan: Plan) -> Iterator[Order]:
    tile = tile_in(clause, "Upgrade K11")
    cell = cell_of(plan.view.island, tile)
    if clause.value("from") not in (None, DECOY) or clause.value("to") not in (None, MINE):
        raise Illegal("The only upgrade is from a decoy to a mine.", "6.3")
    if cell is None or not plan.view.owns(cell) or plan.view.items[cell] != DECOY:
        raise Illegal(f"You have no decoy at {tile}.", "6.3")
    yield Deploy(tile, MINE)


def _strike(clause: Clause, plan: Plan) -> Iterator[Order]:
    tile_in(clause, "Strike M7 and M8")
    if city := next((item.value for item in clause.items if item.kind == TOWN), None):
        plan.uncleared.update(item.value for item in clause.items)
        raise Illegal(f"{city} is a city, and a strike hits only land. Name the tiles.", "6.4")
    yield Strike(tuple(dict.fromkeys(item.value for item in clause.items)))


def _tiles(*markers: str, gathers: bool = False) -> Slot:
    markers = ("in", "on", *markers)
    return Slot(
        "tile", (TILE, TOWN), (None, *markers), core=True, lists=True, pronoun=True, foreign=True, gathers=gathers
    )


_PUT = "place|put|plant|set|drop|add"
_SEEN = Slot("thing", (THING,), (None, "as"), foreign=True)
_CAPTURE = "capture|cap|take|claim|grab|seize|occupy|conquer|annex|attack|invade|retake|recapture|reclaim"
_SHAPES = (
    Shape(
        "capture",
        f"{_CAPTURE}|take over|expand|advance|open|push|move|step|try|dig|click|tap",
        (_tiles("to"), Slot("from", (TILE,), ("from",), private=True)),
        _capture,
        "Capture K12",
        spare=f"{{back|}} from {{{'|'.join(COLOURS.values())}}}",
        participles="captured",
    ),
    Shape(
        "flag",
        f"flag|mark|right {{-|}} click|{{{_PUT}}} {{a|}} {{flag|flags}}",
        (_tiles(), _SEEN),
        _on_tile(Flag),
        "Flag J9",
        spare="as {dangerous|mined|unsafe}",
    ),
    Shape(
        "unflag",
        "unflag|un - flag|un flag|unmark|deflag|{remove|clear|delete|lift|take off|take away} {the|my|} {flag|flags}"
        "|take {the|my|} {flag|flags} off",
        (_tiles("from"),),
        _on_tile(Unflag),
        "Unflag J9",
    ),
    Shape(
        "place",
        f"deploy|{_PUT}|lay|hide|bury|build|construct|erect|buy|{{put|lay|set}} {{down|up}}",
        (Slot("thing", (THING,), core=True, lists=True), _tiles("to")),
        _place,
        "Deploy a mine at K11",
        verbless=lambda slots: len(slots) == 2 and slots["thing"].article in (None, "a") and not _is_a_digit(slots),
        spare="new",
    ),
    Shape(
        "strike",
        "strike|airstrike|air strike|bomb|bombard|shell|nuke|blow up|{launch|call|call in} {a|an|} {strike|airstrike}",
        (_tiles("against", gathers=True), _SEEN),
        _strike,
        "Strike M7 and M8",
    ),
    Shape("reveal", "reveal|scan|probe|inspect|peek", (_tiles(),), _on_tile(Reveal), "Reveal M9"),
    Shape(
        "harvest",
        "harvest|reap",
        (_tiles("from"),),
        _on_tile(Harvest),
        "Harvest K10",
        participles="harvested",
        spare="for {cash|money|coins}",
    ),
    Shape(
        "upgrade",
        "upgrade|arm",
        (_tiles(), Slot("from", (THING,)), Slot("to", (THING,), ("to",))),
        _upgrade,
        "Deploy a mine at K11",
    ),
)
_BAN = Shape(
    "ban",
    "ban|veto|vote {to ban|out|}",
    (Slot("city", (TOWN, TILE), (None, "for"), core=True, lists=True),),
    _ban,
    "Ban Oakmere",
    participles="banned",
)
_WORDS = (
    (Role.MARKER, "as", "as"),
    # No order takes it. Alone, "next" would read as "then", and "to K12" as the tile itself.
    (Role.MARKER, "beside", "next to|beside|near|toward|towards|{adjacent|close|up} to"),
    # Nothing here can be repeated by itself.
    (Role.HEDGE, Hedge.TIME, "{every|each} {turn|round}|standing {order|orders}"),
    (Role.HEDGE, Hedge.RETRACTION, "{hold|hang} on|my bad|sry|nm|/ s|{my|} mistake|misclick"),
    (Role.HEDGE, Hedge.RETRACTION, "{thats|that 's|that is|} wrong {one|tile|hex|cell|}"),
    (Role.FILLER, "", "well done|yo|{lets|let 's} go"),
    (Role.COMMAND, "ready", "{end|finish} {my|the|this|} round|pass"),
)


@lru_cache(maxsize=32)
def grammar(cities: tuple[City, ...], voting: bool) -> Grammar:
    """Every order is known in both stages, so that one given at the wrong time is refused for that reason."""
    shapes = (_BAN, *_SHAPES) if voting else (*_SHAPES, _BAN)
    return Grammar(
        [*THINGS, *city_nouns(cities)],
        shapes,
        countable=frozenset({THING}),
        place=TILE,
        labels=LABELS,
        fillers="back",
        patterns=[TILES, numbered(cities)],
        forget="start|take back",  # "Vote Tarn as my start" is no ban, and "take back J9" is likely a capture.
        words=_WORDS,
        strict=True,
    )
