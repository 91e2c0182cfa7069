"""Cell names, as in a spreadsheet: A1 is the top left, and column AA comes after Z."""

import re

_NAME = re.compile(r"([A-Za-z]{1,2})([0-9]{1,3})")


def column_name(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("A") + letter)


def cell_name(column: int, row: int) -> str:
    """Both count from 0."""
    return f"{column_name(column)}{row + 1}"


def read_cell(name: str) -> tuple[int, int] | None:
    """The column and the row, counting from 0."""
    if not (found := _NAME.fullmatch(name)):
        return None
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2]) - 1
