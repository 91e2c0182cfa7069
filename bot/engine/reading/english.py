"""The words that every game shares. In a list, `|` separates phrases and `{a|b|}` offers a, b or nothing."""

from typing import Any

from bot.engine.reading.words import ALL, IT, ME, THERE, Hedge, Role, Sense
from bot.language.normalise import STAR

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SMALL = [*_UNITS.split(), "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_NUMBERS = (
    dict(enumerate(_SMALL))
    | {
        20 + 10 * tens + units: f"{name} {_SMALL[units] if units else ''}"
        for tens, name in enumerate(_TENS)
        for units in range(10)
    }
    | {100 * hundreds: f"{_SMALL[hundreds]} hundred" for hundreds in range(1, 10)}
)
_AIMS = (
    "fund|finance|pay|afford|cover|raise|boost|increase|improve|earn|gain|help|support|strengthen|bolster|prepare|"
    "expand our|expand my|show|prove|thank|celebrate|deter|scare|scout|explore|stop|prevent|counter|intercept|"
    "meet|be safe|be ready|get {some|more|extra|ready}|make {some|more|extra|money|cash|sure|room}|keep|save|seal"
)
_GUARDING = "defend|guard|reinforce|protect|garrison|hold|secure|patrol|watch"
_BENEFITS = (
    "glory|honor|honour|income|profit|defense|defence|safety|protection|security|peace|friendship|good measure|"
    "future|later use|war effort|motherland|fatherland|win|fun|funds|economy|support|backup"
)

COURTESIES = (
    "please|pls|plz|kindly|thanks|thank you|thx|ty|cheers|hi|hello|hey|ok|okay|gm|bot|warroom|referee|hereby|"
    "now|right now|immediately|{for|} this {turn|round}|also|as well|{my|our|} {order|orders}|here are my orders"
)
"""Whole phrases that cannot change a meaning, wherever they stand. docs/playing/orders.md lists them."""
SELF = "i|we|i 'm|we 're|i am|we are|im"
OPENERS = (
    f"{SELF}|i 'll|we 'll|will|shall|be|let 's|lets|let us|want to|{{would|'d}} like to|id like to|gonna|i 'm gonna|"
    "go ahead and|first|second|third|finally|lastly"
)
"""These are courtesies only just before a verb."""
LABELS = "#|just|only|exactly|units of|unit of|{the|} {region|system|sector} of"
"""These belong just before a count or a name."""
PLAIN_JOINS = "and|&|+|plus|as well as|along with|together with|and also|then|and then|next|after that|followed by"
PASSING = "pass|skip|do nothing|no orders|{pass|skip} {my|this|the|} turn"
"""The ways to finish a turn that also say that it has no orders."""
MISTYPED = "form|frm|fro|fom|frmo|rom|too|ot|tp"
"""These are read as "from" and "to", which is a guess."""
TALK = "clear|same again|submit|right"
"""By themselves, these are as often talk."""

COMMON: list[tuple[Role, Any, str]] = [
    (Role.FILLER, "", COURTESIES),
    *((Role.NUMBER, value, name) for value, name in _NUMBERS.items()),
    (Role.NUMBER, 1, "{a|one|} {single|lone}|another|another one"),
    (Role.NUMBER, 2, "both|{a|} {couple|pair}"),
    (Role.NUMBER, 12, "a dozen"),
    (Role.NUMBER, 100, "{a|} hundred"),
    (Role.NUMBER, ALL, "all|every|every single|every last|entire|whole|rest|remaining|remainder|max|all remaining"),
    (Role.ARTICLE, "a", "a|an"),
    (Role.ARTICLE, "the", "the|that|those|these|this|any|teh|its"),
    (Role.ARTICLE, "my", "my|our|my own|our own"),
    (Role.ARTICLE, "their", "their|his|her|enemy|enemies|hostile|rival|opposing"),
    (Role.ARTICLE, "each", "each|apiece|each of"),
    (Role.POSSESSIVE, None, "'s"),
    (Role.MARKER, "from", "from|form|frm|fro|fom|frmo|rom|out of|out from|away from|off of|←"),
    (Role.MARKER, "to", "to|into|in to|onto|on to|toward|towards|too|ot|tp|{over|up|down|back|out|across} to|→|="),
    (Role.MARKER, "in", "in|at|inside|within|@|{stationed|located|based|sitting|parked|currently|over} {in|at}"),
    (Role.MARKER, "in", "{that|which} {is|are} {in|at}|that 's in|{i|we} have {in|at}"),
    (Role.MARKER, "on", "on|upon"),
    (Role.MARKER, "with", "with|w /|using"),
    (Role.MARKER, "against", "against|vs|versus"),
    (Role.MARKER, "for", "for|in {exchange|return} for"),
    (Role.MARKER, "through", "via|across"),
    (Role.MARKER, "by", "by"),
    (Role.MARKER, "beside", "next to"),  # or it would be "then to"
    (Role.NOUN, (Sense(THERE, None),), "there|here|{that|this|the same|same} {region|system|place|area}"),
    (Role.NOUN, (Sense(IT, None),), "it|them"),
    (Role.NOUN, (Sense(ME, None),), "me|us|myself|ourselves"),
    (Role.FILLER, "subject", "i|we|i 'm|we 're|i am|we are|im|i 'll|we 'll|ill|let 's|lets|let us|let me|i 'm gonna"),
    (Role.FILLER, "wish", "be|want|wants|wish|wishes|need|needs|wanna|{would|'d} {like|love}|id like|like to"),
    (Role.FILLER, "wish", "{want|wants|wish|wishes|need|needs|would like|'d like|id like|would love|'d love} to"),
    (Role.FILLER, "wish", "{is|are|am} to|to be|have {my|our}|have the|it 's time to|time to"),
    (Role.FILLER, "wish", "{is|are} {hereby|} {ordered|instructed|directed} to|{is|are} hereby|see {to it|} that"),
    (Role.FILLER, "copula", "is|are|am|has|have|'ve|'re|'m"),
    (Role.FILLER, "of", "of|belonging to|owned by"),
    (Role.FILLER, "", "will|shall|must|'ll|gonna|{decide|decided|choose|chose|intend|elect|opt|have} to"),
    (Role.FILLER, "", "if you please|lol|haha|gg|gl|fear not|alright|right|well|yes|yeah|yep|oh|um|uh|hmm|sir"),
    (Role.FILLER, "", "just|only|for now|today|at once|right away|asap"),
    (Role.FILLER, "", "first|firstly|second|secondly|third|thirdly|finally|lastly|additionally|meanwhile"),
    (Role.FILLER, "", "again|officially|formally|simply|quickly|straight|directly|go ahead and"),
    (Role.FILLER, "", "ordering|decree|decrees|command|commands|instruct|instructs|x|more|available"),
    (Role.FILLER, "", "{start|starts|begin|begins|commence|commences}|units of|unit of|exactly"),
    (Role.FILLER, "", "{the|} {region|system|sector} of|region|regions|system|systems|sector|for my turn|my turn"),
    (Role.FILLER, "", "{do not|don't|dont} forget to|remember to|{make|be} sure to"),
    (Role.JOIN, "and", "and|&|+|plus|adn|nad|as well as|along with|together with|and also|while"),
    (Role.JOIN, "then", "then|and then|next|after that|afterwards|afterward|so|followed by"),
    (Role.JOIN, "but", "but|however|though|although"),
    (Role.JOIN, ",", ","),
    (Role.PURPOSE, None, f"to {{{_GUARDING}}}"),
    (
        Role.PURPOSE,
        None,
        f"{{in order|so as}} to|because|cuz|since|so that|so {{i|we}} can|just in case|to {{{_AIMS}}}",
    ),
    (Role.PURPOSE, None, f"for {{the|our|my|some|extra|more|great|some extra|the extra|}} {{{_BENEFITS}}}"),
    (Role.PURPOSE, None, "for {some|extra|more|the|some extra|the extra|quick} {cash|money}|in the name of"),
    (Role.PURPOSE, None, "as {a|an} {precaution|gift|gesture|token|sign|warning|bribe|reward}|as {agreed|promised}"),
    (Role.PURPOSE, None, "as {tribute|payment|thanks|backup|reinforcements|planned|usual}"),
    (Role.HEDGE, Hedge.NEGATION, "not|no|n't|never|nor|neither|cannot|without|stop|avoid|refuse|refuses|nobody|none"),
    (Role.HEDGE, Hedge.NEGATION, "dont|wont|cant|shouldnt|doesnt|didnt|mustnt|wouldnt|isnt|arent|nothing|no longer"),
    (Role.HEDGE, Hedge.NEGATION, "{do|does|did|don|doesn|didn|won|can|could|should|would|may|must|will} {not|n't}"),
    (Role.HEDGE, Hedge.NEGATION, "{wo|ca|sha} n't|hold off|refrain|skip|no need|under no circumstances|nope|nah"),
    (Role.HEDGE, Hedge.CONDITION, "if|iff|only if|unless|when|whenever|only when|until|till|once|provided|providing"),
    (Role.HEDGE, Hedge.CONDITION, "assuming|supposing|suppose|otherwise|else|depending|{as|so} long as|as soon as"),
    (Role.HEDGE, Hedge.CONDITION, "in the event|on {the|} condition|after|only after|before|whether|failing that"),
    (Role.HEDGE, Hedge.CONDITION, "in {that|which|} case|in {return|exchange}|pending|subject to|contingent|barring"),
    (
        Role.HEDGE,
        Hedge.CONDITION,
        "{on|upon} {delivery|receipt|payment}|{as a|} last resort|worst case|permitting|fallback|contingency",
    ),
    (Role.HEDGE, Hedge.DOUBT, "plan b|backup plan|option|options|alternative|alternatively|tentative|proposal"),
    (Role.HEDGE, Hedge.CONDITION, "{funds|cash|money|budget|time} allowing|where possible|{as|where} needed"),
    (Role.HEDGE, Hedge.DOUBT, "{do not|don't|dont} submit|not final"),
    (Role.HEDGE, Hedge.DOUBT, "tentatively|provisional|provisionally|optional|optionally|tbd|tbc|undecided|unsure"),
    (Role.HEDGE, Hedge.DOUBT, "plan a|bluff|fake {order|orders}|{note|reminder} to self|old {order|orders}"),
    (Role.HEDGE, Hedge.EXCEPTION, "bar|save for|besides|excluded|exempt"),
    (Role.HEDGE, Hedge.KEEP, "reserve|reserving|set aside"),
    (
        Role.HEDGE,
        Hedge.REPLACEMENT,
        "replacing|sorry|typo|edit|revised|amended|update|updated|change of {plan|plans}|in total",
    ),
    (Role.HEDGE, Hedge.RETRACTION, "cancelled|canceled|retracted|disregard|ignore {this|it|me|above|the above}"),
    (Role.HEDGE, Hedge.RETRACTION, "please ignore|abort|postponed|on hold|hold that thought|null and void|/ s"),
    (Role.HEDGE, Hedge.RETRACTION, "bad idea|changed my mind|my {bad|mistake}|{that|this} {is|was|'s} a mistake"),
    (Role.HEDGE, Hedge.RETRACTION, "wrong {channel|chat|game|thread|window|order}|do the opposite"),
    (Role.HEDGE, Hedge.RETRACTION, STAR),
    (Role.HEDGE, Hedge.EXCEPTION, "{double|triple|halve|half of} {that|it}"),
    (Role.HEDGE, Hedge.QUESTION, "{can|could|should|would|may|shall|will|do|does|did|am|are} {i|we|you}|is it|what"),
    (Role.HEDGE, Hedge.QUESTION, "how|why|where|who|which|whats|wonder|wondering|is there|are there"),
    (Role.HEDGE, Hedge.DOUBT, "maybe|perhaps|might|may|could|can|should|would|'d|probably|possibly|hopefully|idk"),
    (Role.HEDGE, Hedge.DOUBT, "think|thinking|thought|consider|considering|tempted|hypothetically|pretend|imagine"),
    (
        Role.HEDGE,
        Hedge.DOUBT,
        "said|says|told|tells|suggests|suggested|asked|asks|wants me|heard|example|e g|idea|ideas",
    ),
    (Role.HEDGE, Hedge.TIME, "{next|last|per|following|previous|another|a later} {turn|round|week|time}"),
    (Role.HEDGE, Hedge.TIME, "{every|each} {week|time|day}|every {other|second} turn"),
    (Role.HEDGE, Hedge.TIME, "{starting|from|on|next} {monday|tuesday|wednesday|thursday|friday|saturday|sunday}"),
    (Role.HEDGE, Hedge.EVERY_TURN, "{every|each} {turn|round}|standing {order|orders}"),
    (Role.HEDGE, Hedge.TIME, "later|tomorrow|yesterday|soon|eventually|someday|some day|one day|already|earlier"),
    (Role.HEDGE, Hedge.TIME, "turn after|turns|future|previously|ago|always|from now on|was|were|had|did|twice"),
    (
        Role.HEDGE,
        Hedge.EXCEPTION,
        "except|excluding|{apart|aside} from|other than|all but|minus|instead of|rather than",
    ),
    (Role.HEDGE, Hedge.CHOICE, "or|either|and / or"),
    (Role.HEDGE, Hedge.KEEP, "leave|leaving|keep|keeping|keeps|stay|stays|staying|remain|remains|hold|holds|holding"),
    (
        Role.HEDGE,
        Hedge.REPLACEMENT,
        "instead|actually|correction|change|replace|make {it|that}|{i|} {mean|meant}|rather",
    ),
    (
        Role.HEDGE,
        Hedge.RETRACTION,
        "no wait|wait no|wait|{just|} kidding|jk|joking|not really|oops|whoops|psych|or not",
    ),
    (Role.HEDGE, Hedge.RETRACTION, "actually no|no actually|on second {thought|thoughts}"),
    (Role.COMMAND, "ready", "done|ready|finished|rdy|all done|{end|finish} {my|the|of|} {turn|orders}|eot|submit"),
    (Role.COMMAND, "ready", "that {'s|is} {all|it}|thats {all|it}|no {more|further|} orders|do nothing|nothing else"),
    (Role.COMMAND, "ready", "{pass|skip} {my|this|the} turn|{pass|skip} turn|lock {it|} in|submit {my|} orders"),
    (Role.COMMAND, "unready", "unready|not {ready|done|finished} {yet|}"),
    (Role.COMMAND, "cancel", "cancel|remove|delete|undo|scrap|scratch|withdraw order|take back|drop|forget|cancle"),
    (Role.COMMAND, "cancel last", "never mind|nevermind|nvm|{ignore|disregard|belay|strike} that|take that back"),
    (Role.COMMAND, "cancel all", "clear|reset|start {over|again}|{cancel|remove|delete|undo|clear|scrap} everything"),
    (Role.COMMAND, "cancel all", "{clear|reset|cancel|delete|scrap} {my|the|} {draft|orders}"),
    (Role.COMMAND, "cancel all", "{ignore|disregard|forget} {my|the|all|all my|} {previous|earlier|old|other} orders"),
    (Role.COMMAND, "repeat", "{repeat|same as} {my|the|} {orders {from|of}|} last {turn|round} {'s|} {orders|}"),
    (Role.COMMAND, "repeat", "repeat my last orders|same {orders|} again|same orders as last turn"),
    (Role.COMMAND, "stop standing", "{cancel|stop|clear} {all|} {my|the|} {every turn|standing} {order|orders|}"),
    (Role.COMMAND, "last", "{last|latest|previous} {one|}"),
    *((Role.MARK, mark, mark) for mark in ".!?:-()•"),
    (Role.MARK, ".", ";|/"),
    (Role.MARK, "(", "["),
    (Role.MARK, ")", "]"),
    (Role.FILLER, "", "#"),
]

GUARDING = frozenset(f"to {verb}" for verb in _GUARDING.split("|"))
"""Reasons that can also name a destination: "send a fleet to guard Stain"."""

_FOREIGN_VERBS = (
    "abandon ambush arm blockade board bomb bribe capture cloak conquer convoy decommission demolish dismantle disband "
    "entrench escort evacuate explore extract flank fortify harass harvest hire infiltrate intercept investigate land "
    "liberate load loot merge mobilise mobilize nuke plunder rebuild recapture recon recycle refit refuel relieve "
    "rename repair research resupply retake sabotage salvage scan scout scuttle seize spy steal surrender surround "
    "survey target tax teleport terraform unload upgrade"
)
FOREIGN_VERBS = frozenset(_FOREIGN_VERBS.split())
"""What players of other games order. A game that has no such order refuses one, rather than pass it over as story."""
