"""The sentences of a duel. Each seat has its own grammar, in which its ships and the enemy's are different nouns."""

import re
from functools import cache

from bot.engine.reading.grammar import NUMBER, Grammar, Named, Shape, Slot
from bot.engine.reading.vocabulary import Noun, Pattern
from bot.engine.reading.words import ALL, Hedge, Role, Sense
from bot.games.duel import meanings
from bot.games.duel.meanings import ANY, AUTO, BOTH, DISTANCE, EVERY, FOE, SHOTS, TIMES, WAY
from bot.games.duel.state import CALL_SIGNS, SIDES, rival
from bot.games.duel.words import CELL, CELLS, FACING, FACING_MARKER, FACINGS, SHIP

_SMALL = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = ("first", "second", "third", "fourth", "fifth")
_COUNT = rf"(?:[0-9]{{1,3}}|{'|'.join(_SMALL)})"
_HEXES = "hex|hexes|hexs|space|spaces|cell|cells|step|steps|tile|tiles|square|squares"
_AHEAD = "ahead|forward|forwards|fwd"
_TOP_SPEED = "{full|top|max|maximum|flank} {speed|throttle|thrust|burn}"
_CRAFT = "{ship|spaceship|vessel|craft}"


def _count(text: str) -> int:
    word = re.split(r"[^a-z0-9]|(?<=[0-9])(?=[a-z])", text)[0]
    return int(word) if word.isdigit() else _SMALL.index(word)


_PATTERNS = (
    CELLS,
    # "Ahead" is a verb, except in "3 ahead".
    Pattern(
        rf"{_COUNT} +(?:(?:{_HEXES}) +)?(?:straight +)?(?:{_AHEAD})(?! +{_COUNT}\b)",
        lambda text: [Sense(DISTANCE, _count(text))],
    ),
    Pattern(rf"{_COUNT} +(?:times?|sides?)", lambda text: [Sense(TIMES, _count(text))]),
    Pattern(
        r"[0-9]{2,3} *(?:°|deg|degrees)", lambda text: [] if _count(text) % 60 else [Sense(TIMES, _count(text) // 60)]
    ),
)
_NOUNS = (
    *FACINGS,
    Noun(WAY, -1, "left|l|port|anticlockwise|anti clockwise|counterclockwise|counter clockwise|ccw"),
    Noun(WAY, 1, "right|r|starboard|clockwise|cw"),
    Noun(WAY, 3, "around|round|about|back|backward|backwards"),
    Noun(DISTANCE, None, _HEXES),
    Noun(
        DISTANCE,
        ALL,
        f"{{{_TOP_SPEED}|full|flat out|all the way}} {{{_AHEAD}|}}",
    ),
    Noun(DISTANCE, ALL, "as far as {possible|i can|it can|you can}|{max|maximum} distance"),
    *(Noun(TIMES, count, word) for count, word in enumerate(("once", "twice", "thrice"), 1)),
    Noun(SHOTS, None, "shot|shots"),
    Noun(SHOTS, ALL, "everything"),
    Noun(AUTO, True, "automatically|automatic|auto|for me|{anywhere|wherever} {is fine|will do|}"),
    Noun(FOE, ANY, "it|him|her|them|target"),
    Noun(SHIP, ANY, f"{_CRAFT}|it|me"),
    Noun(SHIP, EVERY, "{all|every|each} {of|} {my|the|} {ship|ships}|everyone|everybody|ships|fleet"),
    Noun(SHIP, BOTH, "both {of|} {my|the|} ships"),
    Noun(FOE, EVERY, "{at|on} both {ships|of them|}"),
    Noun(FOE, ANY, f"{{enemy|opponent|foe|hostile}} {{'s|}} {{{_CRAFT}|}}|{{their|his|her|your|other}} {_CRAFT}"),
)
_WORDS = (
    FACING_MARKER,
    (Role.ARTICLE, "each", "both"),
    (Role.COMMAND, "ready", "pass|skip|end|over to you|your {turn|move|go}|{that 's|thats} my {turn|move|go}"),
    (Role.FILLER, "", "all right|come on|{nice|good|great} {move|turn}|due"),
    (
        Role.FILLER,
        "",
        "{hold|holding} {my|your|} fire|cease fire|ceasefire",
    ),
    (Role.HEDGE, Hedge.CONDITION, "once {i|we|he|she|they|it|in|you|red|blue}"),
)

_SHIP = Slot(SHIP, (SHIP,), (None, "with"), leads=True)
_TIMES = Slot(TIMES, (TIMES, NUMBER), (None, "by"), private=True)
_FACING = Slot(FACING, (FACING,), (None, "to", "facing"), core=True)
_SHAPES = (
    Shape(
        "move",
        f"move|go|fly|advance|proceed|head|thrust|sail|travel|drift|continue|mv|{_AHEAD}|{{move|go}} straight on|"
        "creep|crawl|cruise|charge|zoom|boost|accelerate|close in|carry on|keep {going|moving|flying|straight}",
        (
            _SHIP,
            Slot("first", (WAY,), leads=True, subject=True, private=True),
            Slot(DISTANCE, (DISTANCE, NUMBER), (None, "by", "for", "in"), core=True, leads=True),
            Slot(CELL, (CELL,), ("to", None), second="A ship moves once a turn, in a straight line."),
            Slot("origin", (CELL,), ("from",), private=True),
            Slot(FACING, (FACING,), (None, "to", "facing")),
            Slot(WAY, (WAY,), (None, "to"), private=True),
        ),
        meanings.move,
        "Move 4",
        bare=True,
        verbless=lambda slots: DISTANCE in slots and (slots[DISTANCE].kind == DISTANCE or FACING in slots),
    ),
    Shape(
        "turn",
        "turn|rotate|pivot|spin|bank|veer|swerve|steer|swing|yaw|come|hard|hard a",
        (_SHIP, Slot(WAY, (WAY,), (None, "to"), core=True, leads=True), _FACING, _TIMES),
        meanings.turn,
        "Turn left",
        bare=True,
        verbless=lambda slots: WAY in slots and slots[WAY].value != 3 and slots[WAY].count is None,
    ),
    Shape(
        "fire",
        "fire|shoot|attack|blast|open fire|take {a|the|my} shot|fire away|{fire|shoot} {the|my|} {guns|lasers|weapons}",
        (
            _SHIP,
            Slot("target", (FOE, CELL, SHIP), ("in", "on", "against", "to", None), core=True, foreign=True),
            Slot("where", (CELL,), ("in", "on"), private=True),
            Slot(TIMES, (TIMES, SHOTS), private=True),
        ),
        meanings.fire,
        "Fire at K14",
        bare=True,
    ),
    Shape(
        "deploy",
        "deploy|place|put|set up|setup|start|spawn|autodeploy",
        (
            _SHIP,
            Slot(CELL, (CELL,), ("in", "on", "to", None), core=True),
            Slot(FACING, (FACING,), (None, "to", "facing")),
            Slot(AUTO, (AUTO,), leads=True),
        ),
        meanings.deploy,
        "Deploy at K2 facing south",
        bare=True,
        verbless=lambda slots: AUTO in slots or (CELL in slots and slots[CELL].marker is None),
    ),
    Shape("face", "face|point", (_SHIP, _FACING), meanings.turn, "Face south-east", rides="deploy"),
    Shape(
        "stay",
        "stay|stay {put|still|here|there|where i am}|hold {position|still}|stand still|sit {still|tight}",
        (_SHIP,),
        meanings.stay,
        "Stay put",
        bare=True,
    ),
)


def _same_ship(later: Named, earlier: Named, plan: object) -> bool:
    """An order relies on every earlier one, unless the two name different ships."""
    ours, theirs = ({value for kind, value in names if kind == SHIP} - {ANY} for names in (later, earlier))
    return not ours or not theirs or bool({EVERY, BOTH} & (ours | theirs) or ours & theirs)


@cache
def grammar(seat: int) -> Grammar:
    names = [
        noun
        for kind, side in ((SHIP, seat), (FOE, rival(seat)))
        for noun in (
            Noun(kind, ANY, f"{SIDES[side]} {{{{'s|}} {_CRAFT}|}}"),
            *(Noun(kind, name, name, name=name) for name in CALL_SIGNS[side]),
        )
    ]
    places = [Noun(SHIP, name, f"{place} {_CRAFT}") for name, place in zip(CALL_SIGNS[seat], _PLACES, strict=True)]
    return Grammar(
        [*_NOUNS, *names, *places],
        _SHAPES,
        countable=frozenset({WAY, DISTANCE, SHOTS}),
        place=SHIP,
        patterns=_PATTERNS,
        forget="skip|once|turns|stays|staying|it|them|me|x|{every|each} {turn|round}|standing {order|orders}",
        words=(*_WORDS, (Role.HEDGE, Hedge.TIME, "{every|each} {turn|round}")),
        strict=True,
        relies=_same_ship,
        collective=frozenset({(SHIP, EVERY), (SHIP, BOTH)}),
    )
