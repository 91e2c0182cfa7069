"""The orders of both games, and their language."""

from functools import lru_cache

from bot.engine.orders import forms
from bot.games.squares.orders import words
from bot.games.squares.orders.actions import relies
from bot.games.squares.orders.attacks import GUNS, Attack, FormationAttack
from bot.games.squares.orders.moves import FormationMove, FormationTurn, Move, Turn
from bot.games.squares.orders.preparations import ONE_OF_EACH, Automatic, Deploy, Edge, Pick
from bot.games.squares.state import Stage
from bot.language.english import HANDING_OVER
from bot.language.forms import Language
from bot.language.vocabulary import Noun
from bot.language.words import ALL, Role

Order = Automatic | Pick | Edge | Deploy | Move | Turn | Attack | FormationMove | FormationTurn | FormationAttack

_SET_UP = forms([Pick, Edge, Deploy, Automatic])
_PLAY = forms([Move, Attack, Turn, FormationMove, FormationAttack, FormationTurn])
_WORDS = (
    words.FACING_WORDS,
    HANDING_OVER,
    (Role.MARKER, "to", "~(stop|stops|stopping|halt|halts|(end|ends|ending) up) (at|on)"),
    words.CELL_WORDS,
    (Role.COMMAND, "ready", "end (my|) (go|)|~go ahead (red|blue)"),
    (Role.COMMAND, "pass", "skip"),
    (Role.FILLER, "", "(my|our|that|a) turn|take that"),
)
_PLAY_WORDS = (
    (Role.MARKER, "around", "around|about|round|pivoting (on|around|about|at)"),
    (Role.MARKER, "to", "(around|round|about) to (face|~)"),
    (Role.MARKER, "on", "(sitting|standing|parked|that 's|that is) on|~(holding|camping)"),
    (Role.MARKER, "with", "use"),
    (Role.PRONOUN, "it", "~(the|that|) same (target|one|guy|enemy|unit|ship|fleet)"),
    (Role.MARKER, "without", "~(but (not|leave)|leaving (out|behind|)|minus)"),
    (Role.FILLER, "", "form"),  # Here it is no slip for "from".
    (Role.NUMBER, 1, "a (cell|square|tile|space|step|pace)|~(a (bit|little|touch))"),
    (Role.NUMBER, ALL, "(at|) (full|top|max|maximum|flank) (speed|distance|move|throttle|tilt)|flat out|all the way"),
    (Role.NUMBER, ALL, "as far as (possible|it can)"),
    (Role.JOIN, "then", "~so (that|) (he|she|it|they) (can|)"),
    (Role.CUE, "change", "shorten|lengthen|extend|further|farther|less|fewer|shorter"),
    (Role.NOT, "", "hold (the|my)|without (attacking|firing|shooting|moving|turning)"),
    (Role.NOT, "all", "(hold|holds|holding) (its|his|her|) (fire|position|still)|stays|(sit|sits) (this one|) out"),
)
_PLACES = (
    Noun("point", None, "point|(control|capture) point|centre|center|middle|~(objective|hill|mid)"),
    Noun("more", 1, "~(further|farther|(cell|square|step|space) more)"),
    Noun("more", -1, "~(less|fewer|short|shorter)"),
)


@lru_cache(maxsize=32)
def language(kinds: tuple[str, ...], stage: Stage) -> Language:
    """Every stage knows every order, so that one out of season is refused with the reason."""
    nouns, patterns = list(words.nouns(kinds)), words.patterns(picking=stage is Stage.PICK)
    nouns += [ONE_OF_EACH if stage is Stage.PICK else words.ANY_UNIT]
    if stage is not Stage.PLAY:
        return Language([*_SET_UP, *_PLAY], nouns, patterns, _WORDS, "kind", "cell", relies, _settles)
    nouns += [*words.SPINS, *GUNS, *_PLACES]
    return Language([*_PLAY, *_SET_UP], nouns, patterns, (*_WORDS, *_PLAY_WORDS), "way|more", "cell", relies)


def _settles(order: Order) -> object:
    return order if isinstance(order, Automatic) else Edge if isinstance(order, Edge) else None
