"""What cities are called."""

from random import Random

FIRST = ("Oakmere", "Tarn")
"""Every island has these two, so that the rulebook's examples work on it."""
OTHERS = (
    ("Ashby", "Alnwick", "Avalon"),
    ("Bexley", "Bodmin", "Burwick"),
    ("Corfe", "Calder", "Cromer"),
    ("Dunwich", "Dalby", "Durness"),
    ("Elgin", "Exmoor", "Eskdale"),
    ("Fenwick", "Forfar", "Frome"),
    ("Glenco", "Garvel", "Gosport"),
    ("Hexham", "Harlow", "Huntly"),
    ("Ilkley", "Inver", "Islay"),
    ("Jarrow", "Jura", "Jesmond"),
    ("Kelso", "Kirby", "Kendal"),
    ("Ludlow", "Lorne", "Lydgate"),
    ("Malvern", "Moffat", "Mersea"),
    ("Newlyn", "Norham", "Nevis"),
    ("Penrith", "Pitlow", "Porlock"),
    ("Ripon", "Romsey", "Radnor"),
    ("Selby", "Skipton", "Sandwick"),
    ("Ulver", "Upton", "Uxley"),
    ("Ventnor", "Varley", "Vobster"),
    ("Whitby", "Wexford", "Wigmore"),
    ("Yeovil", "Yarm", "Yoxall"),
    ("Zennor", "Zetland", "Zelah"),
)
"""By initial. An island takes at most one of each, so a first letter tells its cities apart."""


def city_names(rng: Random, count: int) -> list[str]:
    drawn = sorted(OTHERS, key=lambda _: rng.random())
    return [*FIRST, *(names[int(rng.random() * len(names))] for names in drawn)][:count]
