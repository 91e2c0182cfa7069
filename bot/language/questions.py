"""Tells a question from an order, and which kind it is. It goes by the English alone, so it serves every game."""

import re
from enum import Enum, auto
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.language.vocabulary import is_english


class Kind(Enum):
    HELP = auto()
    STATUS = auto()
    WAITING = auto()
    DEADLINE = auto()
    ORDERS = auto()
    LEADER = auto()
    HAPPENED = auto()
    WHY = auto()
    ODDS = auto()
    ADVICE = auto()
    THREATS = auto()
    HOW = auto()
    """How to order something."""
    OPTIONS = auto()
    LEGAL = auto()
    PRICE = auto()
    DISTANCE = auto()
    BORDERS = auto()
    BOARD = auto()
    """Where something is, whose it is, or how much of it there is."""
    RULE = auto()
    OTHER = auto()


class Question(NamedTuple):
    kind: Kind
    text: str
    about: str
    """Without the words that make it a question of its kind."""
    certain: bool
    """If not, it may be an order after all, as “show M9” and “have the Tank fire” are."""


_LONGEST = 300
_SENTENCE = re.compile(r"(?:[^.?!;\n]|(?<=\d)\.(?=\d))+[.?!;]*")
_WH = "what|where|who|whom|whose|which|when|why|how"
_AUX = "is|are|am|was|were|do|does|did|can|could|may|should|would|will|has|have"
_POLITE = re.compile(
    r"(?:(?:hey|hi|hello|ok|okay|so|um|uh|hmm|wait|btw|and|also|but|sorry|please|pls|bot|gm|referee|warroom|thanks"
    r"|(?:quick )?question|(?:can|could|would|will) you)\b[ ,:]*)*"
    r"(?P<asks>(?:(?:tell|remind|show) (?:me|us)|(?:do you|does anyone|i want to|i'd like to|let me) know"
    r"|i wonder|any idea)\b,? *)?",
    re.IGNORECASE,
)
_THANKS = re.compile(r"(?:[ ,]*\b(?:please|pls|plz|thanks|thx|ty|again|(?:right )?now|currently))*[\s.?!;]*$", re.I)
_CONTRACTIONS = (
    (rf"\b({_WH})(?:'s|s|'re)\b", r"\1 is"),
    (r"\b(?:can'?t|cannot)\b", "can not"),
    (r"\b(is|are|was|do|does|did|has|have|could)n'?t\b", r"\1 not"),
    (r"^(?:wat|wht|wot)\b", "what"),
    (r"\bu\b", "you"),
    (r"\b(?:are|is) mine$", "do i own"),
)
_SHORT = [(re.compile(short, re.IGNORECASE), full) for short, full in _CONTRACTIONS]
_ANY_SHORT = re.compile("|".join(short for short, _ in _CONTRACTIONS), re.IGNORECASE)
_AND_ASKS = re.compile(r"(?i),? and (?=(?:wh\w+|how) )")
_NO_MARKUP = str.maketrans("’？", "'?", "*_`")
_OPENS = re.compile(
    rf"(?:(?:in|on|at|to|for|from) )?(?:{_WH})\b(?<!when)(?! (?:about|the hell|a)\b)|when (?:{_AUX})\b"
    r"|(?:can|could|may|should|do|did|have|am) (?:i|we)\b"
)
_MAY_OPEN = re.compile(
    r"(?:is|are|does|has|can|may)\b(?! not)|do (?!not|an? |the |it|that|so|nothing)|(?:have|will) (?:they|i|we)\b"
    r"|(?:show|list|explain|describe|define|price|cost|distance|odds)\b"
)
_CUES = sorted({*_WH.split("|"), "much", "many", "cost", "owns", "borders", "waiting", "deadline", "winning", "status"})

_ALONE = {
    Kind.HELP: r"help(?: me)?|commands|i (?:need help|am lost)|i'?m (?:lost|stuck|confused)|how to play",
    Kind.STATUS: r"(?:(?:game|my) )?(?:status|stats|statblock)(?: report| update)?|sitrep",
    Kind.DEADLINE: r"deadline|time left",
    Kind.ORDERS: r"(?:my )?(?:orders|draft)|my plans",
    Kind.LEADER: r"scores?",
    Kind.OPTIONS: r"(?:my )?options",
    Kind.PRICE: r"prices|costs|price list",
    Kind.RULE: r"rules|how to .+",
}
"""Whole messages that ask, though nothing in them says so."""
_KINDS = r"""
HELP      ^how (do WE|do you|to) (play|start|(give|send|write) (an )?orders?)( this| this game)?$
HELP      ^what (can WE (ask|say|type)( you)?|can you do|are the commands)$|^how does this work$
ODDS      ^(what (is|are|would be) )?((my|our|the) )?(odds|chances?|probability)\b
ODDS      ^(who (would win|wins)(?= .* (against|vs))|(would|will) WE win(?= if)|how likely (am i|is it) to)
RULE      ^what happens\b|\b(works?|means?)$|^(explain|define)\b|\brules?\b|^how (is|are) .*ed$
DEADLINE  \bdeadline\b|\btime (is |do \w+ have )?(left|remain\w*)|\borders due\b
DEADLINE  ^(when|what time|how long)\b.*\b(the|this|next) (turn|round|phase|stage)\b
DEADLINE  ^how (long|much time) ((do|have) WE (have|got)|is left)( left)?$
WAITING   \bwaiting\b|\bholding (\w+ )?up\b|^who(se| is) (turn|move|go)\b|^is it .*(turn|move|go)$
WAITING   ^who (goes|moves|plays|is) (next|up)$|^who (still )?(needs|has( yet)?) to\b|^who (has|did) not\b
WAITING   ^(who|is|are|am|has|have|did)\b.*\b(ready|done|finished|submitted|sent|played)( (my |their )?orders)?( yet)?$
WAITING   ^who is (left|missing|late)$
ORDERS    ^(what|which|show|list)\b.*\b(orders|draft|plans)\b(?! can)
ORDERS    ^what (has|have|did) .* (order|pick|vote|plann?)(e?d)?\b|^what have WE done
LEADER    \b(winning|in the lead|leading|losing|(is|WE) (ahead|behind)|the scores?)$|^who (has )?won$
LEADER    ^how (am|are) WE doing$|^who leads$
STATUS    \b((the|my|our) (status|situation|stats|statblock)|going on)$|^(what|which) (turn|round|phase) (is|are)\b
HAPPENED  ^what ((has |just )?happened|changed|did WE miss|is new)|^what did\b|^who (?=\w+ed\b|won|took)
LEGAL     ^why (can not WE|can WE not|can not(?= ))
WHY       ^(why|how come|how did)\b
ADVICE    ^what ((should|do) WE do$|do you (suggest|recommend)|is (the|my) best \w+)
THREATS   \b(threat\w*|in danger|at risk|under attack)\b|^(am i|are we) safe$
THREATS   ^(who |what )?can .*(attack|hit|shoot|reach) (me|us)$
OPTIONS   ^what (can|could) WE (?=(afford|buy)$)
PRICE     \b(costs?|prices?|afford|expensive)\b|^how much (is|are|for|to)\b(?!.*\b(my|our|left|in)\b)
DISTANCE  \bhow (far|close|near)\b(?! (can|do|does)\b)|\bdistance\b|\b(route|path|way) (?=to|from)
DISTANCE  ^how (do|can) WE (get to|get from|reach)\b|^how many \w+ (?=(is it )?(to|from|between)\b)
DISTANCE  ^how many \w+ (?=.*\b(away|apart|reach|get to)\b)
BORDERS   \b(border(s|ing)?|next to|adjacent|neighbou?r\w*|connect\w*|touch\w*|beside|near)\b
HOW       ^how ((do|can|would|should) (WE|you)|to)\b
OPTIONS   ^(to |in )?(what|where|who|which)\b( \w+){0,2}? (can|could|may|should)\b(?! an? )
OPTIONS   ^(what are|show|list)\b.*\b(options|choices|moves)\b
RULE      ^(can|could|may|do|does|will) (an?|you)\b|^how many .* (can|may)\b|^how (long|often)\b
LEGAL     ^(can|could|may|should|what if)( WE)?\b|^(am|are) WE (able|allowed) to\b
LEGAL     ^(is it|would it be) (legal|possible|allowed|ok|okay) (for me )?to\b|^is (?=.* (legal|allowed)$)
RULE      ^what (is|are) an?\b|^what (do|does) .* do$|^when\b|^how (do|does)\b
BOARD     ^(where|whose|who|show|list|how (many|much)|(is|are) there|which)\b|\b(my|our|their)\b|\bare there$
BOARD     ^what (is|are) (there )?(in|at|on)\b|\b(have|has|got|own|owns|owned|holds?|controls?)\b
"""
"""The first that fits decides. WE is "I" or "we"."""
_PATTERNS = [
    (Kind[kind], re.compile(pattern.replace("WE", "(?:i|we)"), re.IGNORECASE))
    for kind, pattern in (line.split(maxsplit=1) for line in _KINDS.strip().splitlines())
]
_WHOLE = [(kind, re.compile(pattern)) for kind, pattern in _ALONE.items()]


def questions_in(text: str) -> tuple[list[Question], bool]:
    """The questions of a message, and whether it has anything else to say."""
    if text.strip() == "?":
        return [Question(Kind.HELP, "", "", True)], False
    found = _SENTENCE.findall(_AND_ASKS.sub("\n", text.translate(_NO_MARKUP)))
    sentences = [(sentence, bare) for sentence in map(str.strip, found) if (bare := _bare(sentence))]
    questions = [_question(sentence, bare, alone=len(sentences) == 1) for sentence, bare in sentences]
    return [it for it in questions if it], not all(questions)


def _bare(sentence: str) -> str:
    return _THANKS.sub("", _POLITE.sub("", sentence, count=1)) if len(sentence) <= _LONGEST else sentence


def _question(sentence: str, bare: str, *, alone: bool) -> Question | None:
    if len(sentence) > _LONGEST:
        return None
    text, opening = " ".join(bare.split()), _POLITE.match(sentence)
    for short, full in _SHORT if _ANY_SHORT.search(text) else ():
        text = short.sub(full, text)
    text = _mended(text, 1)
    lowered, marked = text.lower(), "?" in sentence
    named = next((kind for kind, pattern in _WHOLE if pattern.fullmatch(lowered)), None) if alone or marked else None
    certain = bool(named or (opening and opening["asks"]) or _OPENS.match(lowered))
    if not (certain or marked or _MAY_OPEN.match(lowered)):
        return None
    if named and not lowered.startswith("how to "):
        return Question(named, text, "", True)
    certain |= marked and bool(re.match(rf"(?:{_AUX})\b", lowered))
    certain &= bool(named) or marked or not re.search(r"(?i)^(?:can|could).* please\W*$", sentence)  # It is a request.
    text = _mended(text)
    for kind, pattern in _PATTERNS:
        if cue := pattern.search(text):
            about = text if kind in (Kind.RULE, Kind.BOARD) else f"{text[: cue.start()]} {text[cue.end() :]}".strip()
            return Question(kind, text, about, certain)
    return Question(Kind.OTHER, text, text, certain)


def _mended(text: str, most: int | None = None) -> str:
    """Only a word that is no English, and has no capital in mid-sentence, as a name would."""
    words = text.split(" ")
    for at, word in enumerate(words[:most]):
        if len(word) > 2 and word.isalpha() and (word.islower() or not at) and not is_english(word.lower()):
            cues = [cue for cue in _CUES if len(cue) > 4 or sorted(cue) == sorted(word.lower())]
            if near := process.extractOne(word.lower(), cues, scorer=OSA.distance, score_cutoff=1):
                words[at] = near[0]
    return " ".join(words)
