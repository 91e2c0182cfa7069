"""The shapes of this game's sentences. Most verbs serve both maps, and what they name tells which is meant."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from bot.engine.reading.grammar import NUMBER, Clause, Filled, Grammar, Shape, Slot
from bot.engine.reading.vocabulary import Noun
from bot.engine.reading.words import ALL, IT, Role
from bot.games.war import orders as o
from bot.games.war.content.kinds import UnitTable
from bot.games.war.content.warmap import WarMap
from bot.games.war.plans import Plan
from bot.games.war.state import Stage
from bot.games.war.words import fighting, hints, movements, parts, troops
from bot.games.war.words.nouns import AREA, AREAS, ARMY, ENEMY, HEX, KIND, OTHERS, PATTERNS, UNIT, look_alikes, nouns

_Meanings = Callable[[Clause, Plan], Iterable[o.Order | tuple[o.Order, ...]]]

_HOW, _AUTO, _PEACE, _CITY, _FIELD = "how", "auto", "peace", "city", "field"
_BACK = "back to"
_TOWARDS = ("to", _BACK)
_PLACES = (AREA, HEX, NUMBER)
_ACTORS = (ARMY, UNIT, NUMBER, IT)

_WHO = Slot("who", (*_ACTORS, KIND, HEX), (None, "with"), core=True, leads=True, pronoun=True)
_HOLDER = Slot("who", _ACTORS, (None, "from", "with"), leads=True, pronoun=True)
_ORIGIN = Slot("origin", _PLACES, ("from", "in", "on"), private=True)
_POST = replace(_ORIGIN, markers=(*_ORIGIN.markers, None))
_WHERE = Slot("origin", _PLACES, ("in",))
_TO = Slot("to", _PLACES, (*_TOWARDS, "on", None), core=True, second="Each moves once, to one place.")
_AREA = Slot("area", (AREA, NUMBER), ("in", "for"))
_TROOPS = Slot("troops", (KIND,), ("with", None), core=True, lists=True, gathers=True)
_INTO = Slot("into", (UNIT, NUMBER), ("to", "with", None), core=True)
_ANYHOW = (None, "with", "in", "on", "against")
_PARTIES = tuple(
    Slot(name, (*_ACTORS, AREA, HEX, ENEMY), _ANYHOW, core=True, leads=True, foreign=True, pronoun=True)
    for name in ("a", "b")
)
_KINDS = tuple(Slot(name, (KIND, OTHERS), (*_ANYHOW, "to"), core=True, leads=True, foreign=True) for name in ("c", "d"))
_REINFORCING = (Slot("who", (ARMY,), ("to",), core=True), _WHERE, _TROOPS)
_ACTING = (_WHO, _ORIGIN)
_BEARINGS = "{north|south|} {east|west|}|northeast|northwest|southeast|southwest"
_FROM_RESERVE = "from {the|my|our|} {reserve|reserves}"
_STAYING = "position|positions|ground|the line|in place|where {it is|they are|you are}"


def _is_a_pairing(slots: dict[str, Filled]) -> bool:
    """ "Tanks vs Infantry"."""
    return slots.keys() == {"c", "d"} and slots["d"].marker is None and slots["c"].marker in ("against", "to", "on")


def _names_troops_and_hex(slots: dict[str, Filled]) -> bool:
    return slots.keys() - {"who"} == {"troops", "place"} and parts.is_hex(slots["place"])


def _is_a_placing(slots: dict[str, Filled]) -> bool:
    """ "500 Infantry at 0205"."""
    return _names_troops_and_hex(slots) and slots["place"].marker != "to"


def _peace(clause: Clause, plan: Plan) -> Iterator[o.Order]:
    if "peace" in clause.slots:
        yield o.Armistice(clause.shape == "offer")


def _shape(name: str, verbs: str, slots: tuple[Slot, ...], meanings: _Meanings, **more: Any) -> Shape:
    """Its example depends on the phase."""
    return Shape(name, verbs, slots, meanings, "", **more)


_SHAPES = (
    _shape(
        "move",
        "move|march|send|go|sail|fly|drive|bring|take|relocate|redeploy|reposition|shift|head|proceed|enter|cross|"
        "travel|follow|return|continue|press on",
        (_WHO, _TO, _ORIGIN),
        movements.move,
        spare="the border",
        verbless=lambda slots: "to" in slots and slots["to"].marker in _TOWARDS and "who" in slots,
    ),
    _shape(
        "raise",
        "raise|muster|form {up|}|assemble|station|create|recruit|mobilise|mobilize|deploy|place|put|set up|line up",
        (
            Slot("who", (ARMY, UNIT), leads=True),
            Slot("place", (*_PLACES, AREAS), ("in", "on", "to"), core=True),
            _AREA,
            _TROOPS,
            Slot("how", (_AUTO,), core=True, leads=True),
        ),
        troops.raise_or_deploy,
        spare=f"new|fresh|standard|full|{_FROM_RESERVE}",
        verbless=_is_a_placing,
    ),
    _shape(
        "advance",
        "advance|push|charge|rush|close in|advance and {fire|attack}|head for|make for",
        (_WHO, Slot("to", (*_PLACES, ENEMY), (*_TOWARDS, "on", "against", None)), _ORIGIN),
        movements.advance,
        spare="forward|forwards|onward",
        bare=True,
    ),
    _shape(
        "retreat",
        "retreat|withdraw|fall back|pull back|pull out|flee",
        (_WHO, _TO, _ORIGIN),
        movements.retreat,
    ),
    _shape("pull", "pull", (_WHO, replace(_TO, markers=(_BACK,)), _ORIGIN), movements.retreat),
    _shape(
        "build",
        "build|construct|erect|fortify|{keep|continue|go on} building",
        (Slot("who", _ACTORS, (None, "with", "for"), core=True, leads=True, pronoun=True), _POST),
        movements.build,
        spare="defenses|defences|defense|defence|fortifications|bunkers|some",
        bare=True,
    ),
    _shape(
        "supply",
        "supply|resupply|refill|reinforce|replenish|refit|restock|top up|pick up|draw",
        (Slot("who", _ACTORS, (None, "to"), core=True, leads=True, pronoun=True), _ORIGIN, _TROOPS),
        troops.supply,
        spare=f"{_FROM_RESERVE}|to full {{strength|}}",
        bare=True,
    ),
    _shape(
        "add",
        "add",
        _REINFORCING,
        troops.add,
        spare=_FROM_RESERVE,
    ),
    _shape("draw", "move|send|transfer", _REINFORCING, troops.add, spare=_FROM_RESERVE, needs_spare=True),
    _shape(
        "leave",
        "leave|drop off|exit|unload",
        (_TROOPS, _HOLDER, Slot("city", (_CITY,), ("in",)), Slot("field", (_FIELD, _HOW), core=True), _WHERE),
        troops.leave,
        spare="behind",
    ),
    _shape("depart", "leave|depart|set out", (_WHO, replace(_TO, markers=("for",)), _POST), movements.move),
    _shape(
        "put back",
        "return|send|put|move",
        (_TROOPS, _HOLDER, _WHERE),
        troops.leave,
        spare="{back|} {to|into|in} {the|my|our|} reserve",
        needs_spare=True,
    ),
    _shape("disband", "disband", (replace(_HOLDER, core=True), _WHERE), troops.disband),
    _shape(
        "hold",
        "hold|stay|halt|stand|remain|{stay|stand|sit} {put|tight}|stop building {defenses|defences|}",
        (_WHO, _POST),
        movements.hold,
        spare=f"{_STAYING}|still|firm|fast",
        bare=True,
    ),
    _shape(
        "hold and fire",
        f"{{hold|stand|stay}} {{{_STAYING}|put|}} {{and|&}} {{fire|shoot|fires|shoots}} {{at will|}}|fire at will",
        _ACTING,
        movements.hold_and_fire,
        bare=True,
    ),
    _shape(
        "hold fire",
        "{hold|cease} {your|its|their|} fire|{do not|don't|dont} {fire|shoot}|without {firing|shooting|attacking}",
        _ACTING,
        fighting.hold_fire,
        bare=True,
    ),
    _shape(
        "attack",
        "attack|target|fire|open fire|shoot|hit|bombard|shell|bomb|strike|engage|assault|invade|storm|aim|"
        "{focus|concentrate} {fire|}|go {for|after}",
        (*_PARTIES, *_KINDS),
        fighting.attack,
        spare="other",
        verbless=_is_a_pairing,
    ),
    _shape(
        "fight",
        "fight {it out|it|out|}|resolve|play|use|ask for|request|choose|demand|prefer|{do|settle} {it|this|the|a}",
        (
            Slot("how", (_HOW, _AUTO), (None, "on", "in", "with", "to"), core=True, leads=True),
            _AREA,
            Slot("who", (ARMY,), (None, "with", "for"), leads=True),
        ),
        fighting.fight,
        spare="{the|this} battle|the rest of the battle|out",
        verbless=lambda slots: "how" in slots and slots["how"].kind == _HOW,
    ),
    _shape(
        "auto",
        "auto the rest",
        (Slot("how", (_AUTO,), core=True), _AREA),
        troops.automatic,
        verbless=lambda slots: "how" in slots,
        bare=True,
    ),
    _shape(
        "auto deploy",
        "auto {deploy|place} the rest",
        (_AREA,),
        lambda clause, plan: [parts.deployed_automatically(clause.slots.get("area"), plan)],
        bare=True,
    ),
    _shape(
        "command",
        "{take|resume} {back|} {command|control} {back|again|}|stop fighting automatically",
        (Slot("area", (AREA, NUMBER), ("in", None)),),
        fighting.command,
        spare="{of|} the battle",
        bare=True,
    ),
    _shape("entrench", "entrench|dig {in|trenches|a trench}", _ACTING, movements.entrench, bare=True),
    _shape("evacuate", "evacuate", _ACTING, movements.evacuate, bare=True),
    _shape(
        "get out",
        "get|pull|withdraw",
        (_WHO,),
        movements.evacuate,
        spare="{off|off of|out of|from} the {field|battlefield|map|battle}",
        needs_spare=True,
    ),
    _shape(
        "surrender",
        "surrender|{raise|wave} {the|a} white flag|lay down {its|their|} {arms|weapons}",
        _ACTING,
        movements.surrender,
        bare=True,
    ),
    _shape(
        "split",
        "split {off|}|detach",
        (_TROOPS, _HOLDER, Slot("to", (HEX, NUMBER), ("to", "in", "on"), core=True)),
        troops.split,
    ),
    _shape(
        "merge", "merge|join|combine", (Slot("who", _ACTORS, core=True, leads=True, pronoun=True), _INTO), troops.merge
    ),
    _shape(
        "transfer",
        "transfer|hand over|give",
        (_TROOPS, Slot("into", (UNIT, ARMY, NUMBER), ("to",), core=True), _HOLDER),
        troops.transfer,
    ),
    _shape("capture", "capture|take in|seize|occupy|conquer", _PARTIES, fighting.capture, spare="{the|} prisoners"),
    _shape(
        "take prisoner",
        "take",
        _PARTIES,
        fighting.capture,
        spare="{as|} {prisoner|prisoners|captive}",
        needs_spare=True,
    ),
    _shape("free", "free|rescue|liberate", _PARTIES, fighting.capture, spare="{the|} prisoners"),
    _shape(
        "offer",
        "offer|propose|accept|agree|sign|ask for|request|call for|sue for",
        (Slot("peace", (_PEACE,), (None, "to", "on"), core=True),),
        _peace,
    ),
    _shape("revoke", "revoke|withdraw|retract", (Slot("peace", (_PEACE,), core=True),), _peace),
    _shape(
        "submit",
        "submit to",
        (Slot("enemy", (ENEMY,), core=True),),
        lambda clause, plan: [o.Submit()] if clause.slots else [],
    ),
    _shape(
        "concede",
        "declare {my|our|} submission|{surrender|concede} the war",
        (),
        lambda clause, plan: [o.Submit()],
        bare=True,
    ),
)

_NOUNS = (
    Noun(_HOW, fighting.QUICK, "quick {battle|battles|fight|}|{keep|make} it quick|roll {for|} it"),
    Noun(_HOW, fighting.FOR_NOW, "{automatically|auto} {for now|for this round|this round}"),
    Noun(_HOW, fighting.ON_MAP, "{full|} {battle|hex|} {map|maps}|battlemap|{map|full|hex} {battle|battles}"),
    Noun(_AUTO, fighting.AUTO, "{the rest|everything|everyone|all|all units|the others|} {automatically|auto}"),
    Noun(_AUTO, fighting.AUTO, "automatic|autopilot|{the rest|everything|units} for me"),
    Noun(_HOW, fighting.AUTO, "auto {resolve|battle}"),
    Noun(_HOW, fighting.AUTO, "let the {bot|computer} {finish|fight|play|handle} {it|this|{the|this} battle|the rest}"),
    Noun(
        _AUTO,
        fighting.LINE_UP,
        "{give me the|} {ready made|default|standard} {line up|lineup|setup|deployment}|ready made",
    ),
    Noun(_PEACE, None, "{offer of|} {an|a|} {armistice|truce|ceasefire|peace} {offer|}"),
    Noun(_CITY, None, "city"),
    Noun(_FIELD, None, "field|battlefield"),
)
_THOUSANDS = ("a|one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = (
    (Role.NUMBER, ALL, "{everyone|everybody|everything} {else|}|{all|all the|the} others"),
    *((Role.NUMBER, 1000 * count, f"{{{word}}} thousand") for count, word in enumerate(_THOUSANDS, 1)),
    (Role.MARKER, _BACK, "back {to|into}"),
    (Role.MARKER, "with", "{consisting|made up|composed} of|comprising|containing"),
    (Role.FILLER, "", "at {dawn|daybreak|first light|dusk|nightfall}"),
)
# Elsewhere these hedge an order. Here they are orders.
_FORGET = (
    "leave|leaving|stay|stays|staying|remain|remains|hold|holds|holding|to hold|to raise|to reinforce|contingent|form"
)


def _suited(shape: Shape, stage: Stage) -> Shape:
    shape = replace(shape, example=hints.example(stage, shape.name))
    if stage is Stage.FIELDING and shape.name in ("move", "raise"):
        # Nothing moves yet, so "20 Tanks to 0205" places them.
        placing = shape.name == "raise"
        return replace(shape, verbless=lambda slots: placing and _names_troops_and_hex(slots))
    return shape


@lru_cache(maxsize=32)
def grammar(table: UnitTable, war_map: WarMap, stage: Stage) -> Grammar:
    return Grammar(
        [*_NOUNS, *nouns(table, war_map)],
        [_suited(shape, stage) for shape in _SHAPES],
        frozenset({KIND}),
        AREA,
        patterns=(*look_alikes(table), *PATTERNS),
        fillers=f"as|{_BEARINGS}",
        forget=_FORGET,
        words=_WORDS,
        large_numbers=True,
        strict=True,
    )
