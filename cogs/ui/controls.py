"""Buttons, menus and forms. Each carries all that it needs in its id, so it still works after a restart.

Old posts keep their ids for ever: never rename an action or change what its argument means.
"""

import hashlib
from collections.abc import Sequence
from typing import Any, NamedTuple

import discord

from cogs.ui.text import clipped

Rows = Sequence[Sequence[discord.ui.Item[Any]]]

PAGE = 25
ROWS = 5
_PAGES_TO_TURN = 3
FORM_LENGTH = 4000
PRIMARY = discord.ButtonStyle.primary
PLAIN = discord.ButtonStyle.secondary
SUCCESS = discord.ButtonStyle.success
DANGER = discord.ButtonStyle.danger


class Address(NamedTuple):
    action: str
    game: int = 0
    phase: int | None = None
    argument: str = ""

    def __str__(self) -> str:
        return f"war:{self.action}:{self.game}:{self.phase or ''}:{self.argument}"

    @classmethod
    def read(cls, custom_id: str) -> "Address | None":
        try:
            mark, action, game, phase, argument = custom_id.split(":", 4)
            return cls(action, int(game), int(phase) if phase else None, argument) if mark == "war" else None
        except ValueError:
            return None


class Entry(NamedTuple):
    label: str
    value: str
    detail: str = ""


def tag(*words: str) -> str:
    """A short name for something too long for an id. Unlike a position, it cannot come to mean something else."""
    return hashlib.blake2s("\0".join(words).encode(), digest_size=8).hexdigest()


def button(label: str, address: Address, style: discord.ButtonStyle = PLAIN) -> discord.ui.Item[Any]:
    return discord.ui.Button(label=clipped(label, 80), custom_id=str(address), style=style)


def select(prompt: str, address: Address, entries: Sequence[Entry], several: bool = False) -> discord.ui.Item[Any]:
    options = [
        discord.SelectOption(label=clipped(label, 100), value=value, description=clipped(detail, 100) or None)
        for label, value, detail in entries
    ]
    most = len(options) if several else 1
    return discord.ui.Select(placeholder=clipped(prompt, 150), custom_id=str(address), options=options, max_values=most)


def paged(prompt: str, address: Address, entries: Sequence[Entry], pager: Address, page: int = 0) -> Rows:
    """A menu of any length. A control for another page goes to `pager`, with `/PAGE` after its argument."""
    pages = -(-len(entries) // PAGE)
    if pages < 2:
        return [[select(prompt, address, entries)]] if entries else []
    page = min(page, pages - 1)
    turning = turners(pager, page, pages)
    menu = [select(f"{prompt} ({page + 1} of {pages})", address, entries[page * PAGE :][:PAGE])]
    if pages <= _PAGES_TO_TURN:
        return [menu, turning]
    return [menu, [select("Go to page…", pager._replace(argument=f"{pager.argument}/"), _index(entries))], turning]


def page_count(count: int, a_page: int) -> int:
    return max(1, -(-count // a_page))


def turners(pager: Address, page: int, pages: int) -> list[discord.ui.Item[Any]]:
    return [
        button(label, pager._replace(argument=f"{pager.argument}/{to}"))
        for label, to in (("Previous page", page - 1), ("Next page", page + 1))
        if 0 <= to < pages
    ]


def _index(entries: Sequence[Entry]) -> list[Entry]:
    """The pages, by their first and last entries; spread evenly, if there are more than a menu holds."""
    last, index = (len(entries) - 1) // PAGE, []
    for page in dict.fromkeys(round(step * last / (PAGE - 1)) for step in range(PAGE)):
        held = entries[page * PAGE :][:PAGE]
        index.append(Entry(f"{page + 1}: {clipped(held[0].label, 44)} … {clipped(held[-1].label, 44)}", str(page)))
    return index


def in_rows(buttons: Sequence[discord.ui.Item[Any]]) -> Rows:
    return [buttons[at : at + 5] for at in range(0, len(buttons), 5)]


def view_of(rows: Rows) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()  # discord.py keeps every live view in memory; ours are answered by id instead.
    return view


def form(
    title: str, address: Address, label: str, text: str, example: str, most: int = FORM_LENGTH
) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clipped(title, 45), custom_id=str(address), timeout=None)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text",
        style=discord.TextStyle.paragraph,
        default=text or None,
        placeholder=clipped(example, 100),
        required=False,
        max_length=most,
    )
    modal.add_item(discord.ui.Label(text=label, component=box))
    modal.stop()
    return modal
