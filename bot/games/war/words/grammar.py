"""The shapes of this game's sentences. Most verbs serve both maps, and what they name tells which is meant."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from bot.engine.reading.grammar import NUMBER, Clause, Filled, Grammar, Shape, Slot
from bot.engine.reading.vocabulary import Noun
from bot.engine.reading.words import ALL, IT, Role
from bot.games.war import orders as o
from bot.games.war.kinds import UnitTable
from bot.games.war.maps.warmap import WarMap
from bot.games.war.plans import Plan
from bot.games.war.state import Stage
from bot.games.war.words import fighting, movements, troops
from bot.games.war.words.nouns import AREA, ARMY, ENEMY, HEX, KIND, PATTERNS, UNIT, look_alikes, nouns

_HOW, _AUTO, _PEACE, _CITY, _FIELD = "how", "auto", "peace", "city", "field"
_PLACES = (AREA, HEX, NUMBER)
_ACTORS = (ARMY, UNIT, NUMBER, IT)

_WHO = Slot("who", (*_ACTORS, KIND, HEX), (None, "with"), core=True, leads=True, pronoun=True)
_HOLDER = Slot("who", _ACTORS, (None, "from", "with"), leads=True, pronoun=True)
_ORIGIN = Slot("origin", _PLACES, ("from", "in", "on"), private=True)
_WHERE = Slot("origin", _PLACES, ("in",))
_TO = Slot("to", _PLACES, ("to", "on", None), core=True, second="Each moves once a turn, to one place.")
_AREA = Slot("area", (AREA, NUMBER), ("in", "for"))
_TROOPS = Slot("troops", (KIND,), ("with", None), core=True, lists=True, gathers=True)
_INTO = Slot("into", (UNIT, NUMBER), ("to", "with", None), core=True)
_ANYHOW = (None, "with", "in", "on", "against")
_PARTIES = tuple(
    Slot(name, (*_ACTORS, AREA, HEX, ENEMY), _ANYHOW, core=True, leads=True, foreign=True, pronoun=True)
    for name in ("a", "b")
)
_KINDS = tuple(Slot(name, (KIND,), (*_ANYHOW, "to"), core=True, leads=True, foreign=True) for name in ("c", "d"))
_ACTING = (_WHO, _ORIGIN)
_BEARINGS = "{north|south|} {east|west|}|northeast|northwest|southeast|southwest"


def _is_a_pairing(slots: dict[str, Filled]) -> bool:
    """ "Tanks vs Infantry"."""
    return slots.keys() == {"c", "d"} and slots["d"].marker is None and slots["c"].marker in ("against", "to", "on")


def _is_a_placing(slots: dict[str, Filled]) -> bool:
    """ "500 Infantry at 0205"."""
    return slots.keys() == {"troops", "place"} and slots["place"].kind == HEX and slots["place"].marker != "to"


def _peace(clause: Clause, plan: Plan) -> Iterator[o.Order]:
    if "peace" in clause.slots:
        yield o.Armistice(clause.shape == "offer")


_SHAPES = (
    Shape(
        "move",
        "move|march|send|go|sail|fly|bring|take|relocate|head|proceed|enter",
        (_WHO, _TO, _ORIGIN),
        movements.move,
        "Move 1st Army to 15",
        spare=_BEARINGS,
        verbless=lambda slots: "to" in slots and slots["to"].marker == "to" and "who" in slots,
    ),
    Shape(
        "raise",
        "raise|muster|form {up|}|assemble|station|create|recruit|mobilise|mobilize|deploy|place|put|set up|line up",
        (
            Slot("who", (ARMY,), leads=True),
            Slot("place", _PLACES, ("in", "on", "to"), core=True),
            _AREA,
            _TROOPS,
            Slot("how", (_AUTO,), core=True, leads=True),
        ),
        troops.raise_or_deploy,
        "Raise 3rd Army in 14 with 8000 Infantry, 60 Tanks and 20 Fighters",
        spare="new|fresh|standard|full|consisting|made up|the rest|from {the|my|} reserve",
        verbless=_is_a_placing,
    ),
    Shape(
        "advance",
        "advance|push|charge|close in|advance and {fire|attack}",
        (_WHO, Slot("to", (*_PLACES, ENEMY), ("to", "on", "against", None)), _ORIGIN),
        movements.advance,
        "Advance unit 2 on 0507",
        spare=f"forward|forwards|onward|{_BEARINGS}",
        bare=True,
    ),
    Shape(
        "retreat",
        "retreat|withdraw|fall back|pull back|pull out|flee",
        (_WHO, _TO, _ORIGIN),
        movements.retreat,
        "Retreat 3rd Army to 9",
        spare=_BEARINGS,
    ),
    Shape(
        "build",
        "build|construct|fortify|{keep|continue|go on} building",
        (Slot("who", _ACTORS, (None, "with", "for"), core=True, leads=True, pronoun=True), _ORIGIN),
        movements.build,
        "Build defenses with 3rd Army",
        spare="defenses|defences|defense|defence|fortifications|bunkers|some",
        bare=True,
    ),
    Shape(
        "supply",
        "supply|resupply|refill|reinforce|replenish|refit|top up|pick up|draw",
        (Slot("who", _ACTORS, (None, "to"), core=True, leads=True, pronoun=True), _ORIGIN, _TROOPS),
        troops.supply,
        "Supply 3rd Army",
        spare="from {the|my|} reserve",
        bare=True,
    ),
    Shape(
        "leave",
        "leave|drop off|exit",
        (_TROOPS, _HOLDER, Slot("city", (_CITY,), ("in",)), Slot("field", (_FIELD,), core=True), _WHERE),
        troops.leave,
        "Leave 20 Tanks of 3rd Army in the city",
        spare="behind",
    ),
    Shape(
        "hold",
        "hold|stay|halt|stand|stop building {defenses|defences|}",
        _ACTING,
        movements.hold,
        "Hold 3rd Army",
        spare="position|positions|ground|still|firm|fast|the line|in place|where it is",
        bare=True,
    ),
    Shape(
        "hold and fire",
        "{hold|stand|stay} {position|} {and|&} {fire|shoot|fires}|fire at will",
        _ACTING,
        movements.hold_and_fire,
        "Hold and fire with unit 2",
        bare=True,
    ),
    Shape(
        "hold fire",
        "{hold|cease} {your|its|} fire|{do not|don't|dont} {fire|shoot}|without {firing|shooting|attacking}",
        _ACTING,
        fighting.hold_fire,
        "Hold fire with unit 2",
        bare=True,
    ),
    Shape(
        "attack",
        "attack|target|fire|open fire|shoot|hit|bombard|shell|bomb|strike|engage|assault|invade",
        (*_PARTIES, *_KINDS),
        fighting.attack,
        "Attack unit 14 with unit 2",
        spare="other",
        verbless=_is_a_pairing,
    ),
    Shape(
        "fight",
        "fight {it out|out|}|resolve|play|use|ask for|request|choose|demand",
        (Slot("how", (_HOW, _AUTO), (None, "on", "in", "with", "to"), core=True, leads=True), _AREA),
        fighting.fight,
        "Fight a quick battle",
        spare="{the|this} battle|the rest {of the battle|}|out",
        verbless=lambda slots: "how" in slots and slots["how"].kind == _HOW,
    ),
    Shape(
        "auto",
        "",
        (Slot("how", (_AUTO,), core=True), _AREA),
        troops.automatic,
        "Fight automatically",
        verbless=lambda slots: "how" in slots,
    ),
    Shape("entrench", "entrench|dig in", _ACTING, movements.entrench, "Entrench unit 3", bare=True),
    Shape("evacuate", "evacuate", _ACTING, movements.evacuate, "Evacuate unit 3", bare=True),
    Shape(
        "surrender",
        "surrender|{raise|raises|wave|waves} {the|a} white flag",
        _ACTING,
        movements.surrender,
        "Surrender unit 3",
        bare=True,
    ),
    Shape(
        "split",
        "split {off|}|detach",
        (_TROOPS, _HOLDER, Slot("to", (HEX, NUMBER), ("to", "in", "on"), core=True)),
        troops.split,
        "Split 200 Infantry from unit 2 to 0508",
    ),
    Shape(
        "merge",
        "merge|join|combine",
        (Slot("who", _ACTORS, core=True, leads=True, pronoun=True), _INTO),
        troops.merge,
        "Merge unit 3 into unit 2",
    ),
    Shape(
        "transfer",
        "transfer|hand over|give",
        (_TROOPS, Slot("into", (UNIT, ARMY, NUMBER), ("to",), core=True), _HOLDER),
        troops.transfer,
        "Transfer 5 Tanks from unit 2 to unit 3",
    ),
    Shape(
        "capture",
        "capture|take in|seize|occupy|conquer",
        _PARTIES,
        fighting.capture,
        "Capture unit 14 with unit 2",
        spare="{the|} prisoners",
    ),
    Shape(
        "take prisoner",
        "take",
        _PARTIES,
        fighting.capture,
        "Take unit 14 prisoner with unit 2",
        spare="{as|} {prisoner|prisoners|captive}",
        needs_spare=True,
    ),
    Shape(
        "free", "free|rescue|liberate", _PARTIES, fighting.capture, "Free unit 3 with unit 2", spare="{the|} prisoners"
    ),
    Shape(
        "offer",
        "offer|propose|accept|agree|sign|ask for|request|call for|sue for",
        (Slot("peace", (_PEACE,), (None, "to", "on"), core=True),),
        _peace,
        "Offer armistice",
    ),
    Shape("revoke", "revoke|withdraw|retract", (Slot("peace", (_PEACE,), core=True),), _peace, "Revoke armistice"),
    Shape(
        "submit",
        "submit to",
        (Slot("enemy", (ENEMY,), core=True),),
        lambda clause, plan: [o.Submit()] if clause.slots else [],
        "Submit to the enemy",
    ),
    Shape(
        "concede",
        "declare {my|our|} submission|{surrender|concede} the war",
        (),
        lambda clause, plan: [o.Submit()],
        "Submit to the enemy",
        bare=True,
    ),
)

_NOUNS = (
    Noun(_HOW, fighting.QUICK, "quick {battle|battles|fight|}"),
    Noun(_HOW, fighting.FOR_NOW, "{automatically|auto} {for now|for this round|this round}"),
    Noun(_HOW, fighting.ON_MAP, "{battle|hex|} {map|maps}|battlemap|{map|full|hex} {battle|battles}"),
    Noun(_AUTO, fighting.AUTO, "{the rest|everything|everyone|all|all units|the others|} {automatically|auto}"),
    Noun(_AUTO, fighting.AUTO, "automatic|autopilot|ready made {line up|lineup|}"),
    Noun(_PEACE, None, "{offer of|} {an|a|} {armistice|truce|ceasefire|peace} {offer|}"),
    Noun(_CITY, None, "city"),
    Noun(_FIELD, None, "field|battlefield"),
)
_THOUSANDS = ("a|one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = (
    (Role.NUMBER, ALL, "{everyone|everybody|everything} {else|}"),
    *((Role.NUMBER, 1000 * count, f"{{{word}}} thousand") for count, word in enumerate(_THOUSANDS, 1)),
)
# Elsewhere these hedge an order. Here they are orders.
_FORGET = "leave|leaving|stay|stays|staying|hold|holds|holding|to hold|to raise|to reinforce|contingent|form"
# The first shape's example is shown for whatever cannot be read, so it has to suit the phase.
_EXAMPLES = {
    Stage.DEPLOYMENT: "Raise 1st Army in 14 with 8000 Infantry and 60 Tanks",
    Stage.ENGAGEMENT: "Fight a quick battle",
    Stage.FIELDING: "Deploy 500 Infantry at 0205",
    Stage.ROUND: "Move unit 2 to 0507",
}


@lru_cache(maxsize=32)
def grammar(table: UnitTable, war_map: WarMap, stage: Stage) -> Grammar:
    first, *others = _SHAPES
    return Grammar(
        [*_NOUNS, *nouns(table, war_map)],
        (replace(first, example=_EXAMPLES.get(stage, first.example)), *others),
        frozenset({KIND}),
        AREA,
        patterns=(*look_alikes(table), *PATTERNS),
        forget=_FORGET,
        words=_WORDS,
        large_numbers=True,
        strict=True,
    )
