"""What cities are called."""

from bot.games.minewars.content.chance import Chance

FIRST = ("Oakmere", "Tarn")
"""Every island has these two, so that the rulebook's examples work on it."""
OTHERS = (
    ("Ashby", "Appin", "Avalon"),
    ("Bexley", "Bodmin", "Brora"),
    ("Corfe", "Calder", "Cromer"),
    ("Denholm", "Dunbar", "Durness"),
    ("Elgin", "Exmoor", "Eskdale"),
    ("Fenwick", "Forfar", "Falkirk"),
    ("Girvan", "Glamis", "Gosport"),
    ("Hexham", "Hawick", "Huntly"),
    ("Ilkley", "Inver", "Islay"),
    ("Jarrow", "Jura", "Jesmond"),
    ("Kelso", "Kirby", "Kendal"),
    ("Ludlow", "Lanark", "Lydgate"),
    ("Malvern", "Moffat", "Mersea"),
    ("Newlyn", "Norham", "Nevis"),
    ("Penrith", "Padstow", "Porlock"),
    ("Ripon", "Romsey", "Radnor"),
    ("Selby", "Skipton", "Swanage"),
    ("Ullapool", "Upton", "Ugthorpe"),
    ("Vatersay", "Veryan", "Vobster"),
    ("Whitby", "Wexford", "Wigmore"),
    ("Yeovil", "Yarwell", "Yoxall"),
    ("Zennor", "Zetland", "Zelah"),
)
"""By initial. An island takes at most one of each, so a first letter tells its cities apart."""
JOINS = ("and", "or", "then", "not", "if", "but", "except")
"""No part of a city's name may be one of these."""
_ORDER_WORDS = """
    ban vote veto abstain capture take flag unflag deploy mine mines decoy decoys strike reveal harvest build watch
    tower watchtower done ready pass cancel city cities none nothing all the blue red gold purple green lightblue
    water land fertile forest mountain foundation destroyed
"""
RESERVED = frozenset((*JOINS, *_ORDER_WORDS.split()))
"""Words of orders and of GM edits, which no city may be called."""


def city_names(chance: Chance, count: int) -> list[str]:
    return [*FIRST, *map(chance.pick, chance.shuffled(OTHERS))][:count]
