"""Rosters as people type them."""

from bot.engine.materials import Upload
from bot.games.squares.content.rosters import UNITS


def test_a_currency_and_a_column_of_notes_change_nothing():
    header = "name,cost,health,attack,range,move"
    clean = f"{header}\nKnight,24,14,6,1,4\nSlinger,12,6,4,4,3"
    typed = f"{header},notes\nKnight,$24,14,6,1,4,{'Too strong? ' * 8}\nSlinger,12 pts,6,4,4,3,"
    assert UNITS.read(Upload("", typed.encode())) == UNITS.read(Upload("", clean.encode()))
