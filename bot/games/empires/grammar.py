"""The words and sentence shapes of Space Empires."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.engine.reading.grammar import NUMBER, Filled, Grammar, Shape, Slot
from bot.engine.reading.normalise import normalise
from bot.engine.reading.vocabulary import Noun
from bot.games.empires import meanings
from bot.games.empires.content.starmap import StarMap, Start
from bot.games.empires.pieces import Construction, Fleet, Goods

REGION, FACTION, FLEET, CONSTRUCTION, GOODS = "region", "faction", "fleet", "construction", "goods"
COUNTABLE = frozenset((FLEET, CONSTRUCTION, GOODS))

_NICKNAMES = {
    "The Empire": "emperor|empress|imperials|imperial|emp",
    "The Federation": "fed|feds",
    "The Coalition": "coal",
    "Purple": "violet",
    "Light Blue": "cyan|lightblue|lb|teal|sky blue",
    "Gold": "yellow",
}
_REGULAR = "regular|reg|normal|standard|basic|ordinary"
_DEFENSE = "defense|defence|def|defensive"
_CAPITAL = "capital|cap|capitol"
_WAYS = (
    "{via|through|thru|using|across|by|over|to|} {the|my|our|all|all my|all our|all of my|} "
    "{{jump|} {node|nodes|gate|gates}|jumpnode|jumpnodes|space|territory|blockade|blockades}"
)
_PASSAGE = f"{{safe|free|jump|}} {{passage|access|permission|transit}}|rights|right of way|{_WAYS}"
_CROSSING = "pass|jump|cross|use|travel|go through|move through|come through"
_BATTLE = "battle|battles|fight|fights|fighting|combat|fray"


def _fleet(kind: Fleet, names: str, plurals: str, more: str = "") -> Noun:
    one = f"{{{names}}} {{ship|}} {{fleet|}}|{{{names}}} ships fleet{more}"
    return Noun(FLEET, kind, one, f"{{{names}}} {{ship|ships|}} fleets|{{{names}}} ships|{plurals}")


def nouns(regions: Sequence[str], starts: Sequence[Start], core: str) -> list[Noun]:
    found = [
        Noun(FLEET, meanings.PLAIN_FLEET, "fleet|flt", "fleets|flts"),
        _fleet(Fleet.REGULAR, _REGULAR, "regulars|regs", "|rf"),
        _fleet(Fleet.DEFENSE, _DEFENSE, "defs|defenses|defences|defenders", "|df"),
        _fleet(Fleet.CAPITAL, _CAPITAL, "capitals|caps|capships", "|capship {fleet|}|csf|cs fleet"),
        Noun(FLEET, meanings.SHIPS, "ship", "ships|forces|units|armada|navy"),
        Noun(FLEET, meanings.EVERYTHING, "", "everything"),
        Noun(CONSTRUCTION, Construction.TDA, "tda|{territory|territorial|} {defense|defence} array|array", "tdas"),
        Noun(CONSTRUCTION, Construction.TOWER, "{mining|} tower|mt|mine", "{mining|} towers|mines"),
        Noun(CONSTRUCTION, Construction.CSAA, "csaa|{capital ship|capital|cap|ship|} assembly array|array", "csaas"),
        Noun(CONSTRUCTION, Construction.CSAA, "{capital|cap|} {shipyard|yard}"),
        Noun(GOODS, Goods.CASH, "cash|money|credit|credits|isk|dollars|bucks|coins|$|c|cr"),
        Noun(GOODS, Goods.TECHNETIUM, "technetium|tech|techs|tc|t|tec"),
    ]
    if core:
        called = f"{{yulai|{spelled(core)}|}} core"
        found += [Noun(REGION, meanings.CORE, called), Noun(CONSTRUCTION, meanings.CORE, called)]
    found += [Noun(REGION, name, spelled(name), name=_proper(name)) for name in regions]
    for start in starts:
        short, colour = spelled(start.faction.removeprefix("The ")), start.colour
        others = "|".join(nicknames(start.faction, colour))
        spellings = f"{short}|{short}s|{colour} {{player|team|faction|}}|{colour}s|{others}"
        found.append(Noun(FACTION, start.faction, spellings, name=_proper(start.faction)))
    return found


def nicknames(faction: str, colour: str) -> tuple[str, ...]:
    return tuple(name for key in (faction, colour) if key in _NICKNAMES for name in _NICKNAMES[key].split("|"))


def spelled(name: str) -> str:
    """A name from a map as the reader will meet it, with its apostrophes and without."""
    plain = normalise(f"to {name}").text.removeprefix("to ").lower()
    forms = (re.findall(r"'s\b|[^\W_]+", each) for each in (plain, plain.replace("'", "")))
    return "|".join(dict.fromkeys(" ".join(form) for form in forms))


def _proper(name: str) -> str:
    """Only a name of plain words gets short forms: those of "Sector 2" would include the count 2."""
    return name if re.fullmatch("[A-Za-z]{2,}(?: [A-Za-z]{2,})*", name) else ""


def _is_a_move(said: dict[str, Filled]) -> bool:
    """ "2 fleets Paradis → Querious", but not "1 in North Delve"."""
    return "to" in said and said["to"].marker == "to" and ("from" in said or "what" in said)


def _is_a_build(said: dict[str, Filled]) -> bool:
    """ "TDA in Khanid", but not "the tower in Stain"."""
    what = said.get("what")
    return what is not None and what.kind == CONSTRUCTION and what.article in (None, "a") and "where" in said


def _is_a_gift(said: dict[str, Filled]) -> bool:
    return "whom" in said and said["whom"].marker == "to" and "what" in said and said["what"].value is not None


def _whom(*markers: str | None, subject: bool = False) -> Slot:
    return Slot("whom", (FACTION,), markers, core=True, spelled=True, leads=subject, subject=subject)


def _passage(whom: Slot) -> tuple[Slot, ...]:
    return (
        replace(whom, kinds=(FACTION, meanings.EVERYONE)),
        Slot("where", (REGION,), ("in", "through", "on", "from", "for", "to", None)),
        Slot("beyond", (REGION,), ("to",)),
    )


_AMOUNT = Slot("what", (GOODS, NUMBER), core=True, spelled=True, lists=True)
_PRICE = Slot("price", (GOODS, NUMBER), ("for", "in"), private=True)
_RENTED = Slot("where", (REGION,), (None, "in", "on", "from"), core=True, leads=True, pronoun=True, lists=True)
_FRONT = Slot("where", (REGION,), ("in", None), spelled=True)
_ONE_BORDER = "A fleet crosses one border a turn, so name one region to leave and one to enter. (Rule 3.2)"

SHAPES = (
    Shape(
        "move",
        "move|mv|send|go|jump|fly|advance|transfer|relocate|shift|deploy|redeploy|dispatch|bring|take|head|warp|march|"
        "sail|travel|proceed|return|retreat|withdraw|pull|recall|report to|split|set course|make for|depart|"
        "{pull|fall|move|send|bring|go|head} back|reposition|movement|push",
        (
            Slot("what", (FLEET, NUMBER), (None, "with"), spelled=True, leads=True, lists=True),
            Slot("from", (REGION,), ("from", "in", None), spelled=True, leads=True, second=_ONE_BORDER),
            Slot("to", (REGION,), ("to", None, "in", "on", "for"), core=True, spelled=True, second=_ONE_BORDER),
        ),
        meanings.move,
        "Move 1 regular fleet from Paradis to North Delve",
        participles="moved|sent|transferred|relocated|dispatched",
        spare=f"{_WAYS}|over|back|out|up|down|forward|other|stationed|mobile",
        verbless=_is_a_move,
        early=True,
    ),
    Shape(
        "reinforce",
        "reinforce|garrison|occupy|enter",
        (
            Slot("to", (REGION,), core=True),
            Slot("what", (FLEET, NUMBER), ("with",), core=True, spelled=True),
            Slot("what", (FLEET, NUMBER), leads=True, subject=True),
            Slot("from", (REGION,), ("from", "in", None), spelled=True, leads=True),
        ),
        meanings.move,
        "Move 1 regular fleet from Paradis to North Delve",
        early=True,
    ),
    Shape(
        "build",
        "build|bld|construct|make|create|produce|erect|spawn|break ground {on|}|"
        "commission|assemble|train|buy|purchase|put {up|down|}|place|"
        "set up|establish|install|raise|recruit|add|queue {up|}|deploy|get|construction|production|work on|lay down",
        (
            Slot("what", (FLEET, CONSTRUCTION, NUMBER), core=True, spelled=True, leads=True, lists=True),
            Slot("where", (REGION,), ("in", "on", "for", None), spelled=True, leads=True, pronoun=True),
            _PRICE,
        ),
        meanings.build,
        "Build a Mining Tower in Stain",
        participles="built|constructed|made|erected",
        spare="new|brand new|fresh|extra|additional|up|shipyards|yards|docks",
        verbless=_is_a_build,
    ),
    Shape(
        "claim",
        "claim|colonize|colonise|annex|settle|expand|lay claim",
        (
            Slot("where", (REGION,), (None, "to", "in"), core=True, spelled=True, pronoun=True, lists=True),
            Slot("what", (CONSTRUCTION,), ("with",), spelled=True),
        ),
        meanings.claim,
        "Build a TDA in Khanid",
    ),
    Shape(
        "attack",
        "attack|atk|assault|strike|hit|destroy|engage|raid|siege|besiege|bombard|invade|kill|fight|smash|crush|raze|"
        "{launch|make|mount|conduct} {an|a|another|} {attack|assault|strike|offensive}|fire|open fire|take out|"
        "lay siege|blow up|wipe out|shoot|breach|finish off",
        (
            Slot("what", (CONSTRUCTION, FLEET), (None, "against", "on", "in", "to"), core=True, foreign=True),
            Slot("whom", (FACTION,), (None, "against", "on", "in", "to"), foreign=True),
            Slot("where", (REGION,), ("in", None, "on", "against", "to"), True, True, foreign=True, pronoun=True),
            Slot("using", (FLEET, NUMBER), ("with",)),
            Slot("using", (FLEET, NUMBER), leads=True, subject=True),
            Slot("from", (REGION,), ("from", "in", None), leads=True),
        ),
        meanings.attack,
        "Launch an attack against The Fleet's TDA in Providence",
        participles="attacked|destroyed",
    ),
    Shape(
        "join",
        "join {forces|up|in|}|side|support|assist|help|aid|back up|fight {for|alongside|beside|with}|ally",
        (_whom(None, "with", "on"), _FRONT),
        meanings.join,
        "Join The Swarm in Khanid",
        spare=f"{_BATTLE}|'s side|sides",
        rides="move",
    ),
    Shape(
        "stay out",
        "{stay|keep|sit} out {of it|}|sit it out|{stay|remain} neutral|stand {aside|down}|hold {your|} fire|"
        f"avoid {{the|any|all|}} {{{_BATTLE}}}|{{do not|don't|dont|not}} {{fight|engage}}|"
        f"{{do not|don't|dont}} join {{the|any}} {{{_BATTLE}}}|without {{fighting|engaging}}",
        (_FRONT,),
        meanings.stay_out,
        "Move 2 regular fleets from Stain to Khanid and stay out of battle",
        spare=_BATTLE,
        rides="move",
    ),
    Shape(
        "rent",
        "{rent|lease} {out|}|rentout|{let|hire} out",
        (_RENTED, Slot("price", (GOODS,), ("for",), private=True)),
        meanings.rent,
        "Rent out Stain",
        participles="{rented|leased} {out|}",
        spare="out",
    ),
    Shape(
        "put", "put", (_RENTED,), meanings.rent, "Rent out Stain", spare="{up|out|} for {rent|lease}", needs_spare=True
    ),
    Shape(
        "unrent",
        "unrent|un rent|unlease|derent|{stop|cease|quit} {renting|leasing} {out|}|reclaim|"
        "end {the|} {rent|lease|rental}",
        (_RENTED,),
        meanings.rent,
        "Unrent Stain",
        participles="unrented",
        early=True,
    ),
    Shape(
        "sell",
        "sell {off|}|cash in|convert|liquidate|dump|sale",
        (_AMOUNT, Slot("price", (GOODS, NUMBER), ("for", "to"), private=True)),
        meanings.sell,
        "Sell 2 technetium",
        participles="sold",
        spare="{on|to|at|in} {the|} {open|} market",
        early=True,
    ),
    Shape(
        "give",
        "give|gift|send|pay|donate|transfer|hand {over|}|grant|wire|bestow",
        (_AMOUNT, _whom("to", None, "on")),
        meanings.give,
        "Give 10 cash to The Swarm",
        participles="given|sent|paid",
        verbless=_is_a_gift,
        final="A gift brings nothing back. For a deal, write “Trade 10 cash for 2 technetium with The Swarm”.",
    ),
    Shape(
        "trade",
        "trade|swap|exchange|offer|barter|sell|give|pay|{offer|propose|make} a {trade|deal}",
        (_AMOUNT, Slot("return", (GOODS, NUMBER), ("for",), core=True, foreign=True), _whom("with", "to", None)),
        meanings.trade,
        "Trade 10 cash for 2 technetium with The Swarm",
        single=True,
    ),
    Shape(
        "buy",
        "buy|purchase",
        (_AMOUNT, Slot("return", (GOODS, NUMBER), ("for", "with"), core=True), _whom("from", None)),
        meanings.trade,
        "Trade 10 cash for 2 technetium with The Swarm",
        single=True,
    ),
    Shape(
        "grant",
        "grant|allow|permit|let|give|open|authorize|authorise",
        _passage(_whom("to", None, "for")),
        meanings.passage,
        "Grant passage to The Swarm",
        spare=f"{_PASSAGE}|{{to|}} {{pass|cross|use|go through|move through|jump through}}|to jump|freely|through|thru",
        needs_spare=True,
    ),
    Shape(
        "may pass",
        f"{{may|can}} {{now|freely|}} {{{_CROSSING}}}|{{is|are}} {{allowed|free|welcome|permitted}} to {{{_CROSSING}}}|"
        f"{{has|have}} {{my|our|}} permission to {{{_CROSSING}}}",
        _passage(_whom(None, subject=True)),
        meanings.passage,
        "Grant passage to The Swarm",
        spare=f"{_WAYS}|freely|through|thru",
    ),
    Shape(
        "revoke",
        f"revoke|rescind|deny|withdraw|block|close|{{may|can}} no longer {{{_CROSSING}}}",
        _passage(Slot("whom", (FACTION,), ("from", "for", "to", None), core=True, spelled=True, leads=True)),
        meanings.passage,
        "Revoke passage from The Swarm",
        spare=f"{_PASSAGE}|to {{pass|cross|use|jump}}|through|thru",
    ),
)


def grammar(star_map: StarMap) -> Grammar:
    return grammar_of(star_map.names, star_map.starts, star_map.core)


@lru_cache(maxsize=32)
def grammar_of(regions: tuple[str, ...], starts: tuple[Start, ...], core: str) -> Grammar:
    home = Noun(REGION, meanings.HOME, "home {region|system|world|base|}|homeworld|homeland")
    everyone = Noun(meanings.EVERYONE, meanings.EVERYONE, "everyone|everybody|all {other|} {factions|players}")
    return Grammar(
        [*nouns(regions, starts, core), home, everyone],
        SHAPES,
        COUNTABLE,
        place=REGION,
        tallies="cash|$|c|cost|costs|turn|turns|cv|income|left",
        fillers="{high|fleet} command|admiral|admirals|admiralty|majesty|his majesty|her majesty|treasury|engineers",
    )
