"""A player's own panel: the receipt, the draft, and the controls that change it."""

from collections.abc import Sequence

import discord

from bot.engine.contract import Picture
from bot.engine.prose import listed, shortened
from bot.engine.receipts import Refused
from bot.services.orders import Answer
from bot.services.snapshot import Snapshot
from cogs.ui.controls import DANGER, PLAIN, SUCCESS, Address, Entry, Rows, button, paged, tag
from cogs.ui.menus import Menu
from cogs.ui.messages import BAD, CAUTION, GOOD, Message, card, packed
from cogs.ui.text import clock_line, escape

_MOST_LISTED = 25


def receipt_card(answer: Answer) -> list[discord.Embed]:
    lines = [
        *(f"✅ {escape(sentence)}" for sentence in answer.accepted),
        *(f"🗑️ Cancelled: {escape(sentence)}" for sentence in answer.cancelled),
        *refused_lines(answer.refused),
        *ignored_lines(answer.ignored),
        *_capped([f"ℹ️ {escape(note)}" for note in answer.notes], "notes"),
    ]
    if not lines:
        return []
    changed = answer.accepted or answer.cancelled
    if answer.refused:
        return card("Partly accepted" if changed else "Refused", lines, CAUTION if changed else BAD)
    return card("Accepted" if changed else "No new orders", lines, GOOD if changed else CAUTION)


def refused_lines(refused: Sequence[Refused]) -> list[str]:
    return _capped([f"❌ “{escape(shortened(text, 300))}”\n> {escape(why)}" for text, why in refused], "were refused")


def ignored_lines(ignored: Sequence[str]) -> list[str]:
    return _capped([f"➖ Ignored: “{escape(shortened(text, 300))}”" for text in ignored], "were ignored")


def panel(
    game: Snapshot, seat: int, above: Sequence[discord.Embed] = (), rows: Rows = (), picture: Picture | None = None
) -> list[Message]:
    return packed([*above, *draft_card(game, seat)], rows or _controls(game, seat), picture)


def resolved_card(answer: Answer) -> list[discord.Embed]:
    return card("That turn has resolved", [f"The report is in <#{answer.game.channel}>."], GOOD)


def menu_rows(game: Snapshot, menu: Menu, page: int = 0) -> Rows:
    up = menu.parent().path
    back = [button("Back", _at(game, "menu", tag(*up)))] if up else []
    return [*_menu(game, menu, page), [*back, button("My orders" if up else "Back", _at(game, "draft"))]]


def removal_rows(game: Snapshot, seat: int, page: int = 0) -> Rows:
    numbers = {sentence: number for number, sentence in reversed(list(enumerate(game.sentences(seat), 1)))}
    entries = [
        Entry(f"{numbers[sentence]}. {sentence}", tag(sentence))
        for sentence in sorted(numbers, key=numbers.__getitem__)
    ]
    rows = paged("Remove which order?", _at(game, "cancel"), entries, _at(game, "remove"), page)
    return [*rows, [button("Back", _at(game, "draft"))]]


def _controls(game: Snapshot, seat: int) -> Rows:
    draft = game.drafts[seat]
    ready = ("Not ready", _at(game, "unready"), PLAIN) if draft.ready else ("Ready", _at(game, "ready"), SUCCESS)
    buttons = [button(*ready), button("Edit", _at(game, "edit")), button("Preview", _at(game, "orders"))]
    if draft.orders:
        buttons.append(button("Remove", _at(game, "remove"), DANGER))
    return [*_menu(game, Menu(game.choices(seat))), buttons]


def _menu(game: Snapshot, menu: Menu, page: int = 0) -> Rows:
    prompt = " › ".join(menu.path) + " ›" if menu.path else "Add an order"
    return paged(prompt, _at(game, "pick"), menu.entries(), _at(game, "menu", tag(*menu.path)), page)


def draft_card(game: Snapshot, seat: int) -> list[discord.Embed]:
    draft, side, sentences = game.drafts[seat], game.sides[seat], game.sentences(seat)
    lines = [f"`{number}` {escape(sentence)}" for number, sentence in enumerate(sentences, 1)]
    lines = [*(lines or ["No orders yet."]), "", f"**Left:** {escape(game.budget(seat))}"]
    lines += [f"⚠️ {escape(warning)}" for warning in game.warnings(seat)]
    if dropped := [order for order in draft.dropped if order.text not in sentences]:
        lines += ["", "**No longer legal, and dropped**", *refused_lines(dropped)]
    if not draft.ready:
        status = "Not ready. These orders count even if you never press Ready."
    elif game.awaited:
        status = f"**You are ready.** Waiting for {escape(listed(game.sides[other].name for other in game.awaited))}."
    else:
        status = "**Everyone is ready.**"
    lines += ["", status, clock_line(game)]
    return card(f"{escape(side.name)}: orders for {escape(game.phase.title)}", lines, side.colour)


def _at(game: Snapshot, action: str, argument: str = "") -> Address:
    return Address(action, game.id, game.phase_id, argument)


def _capped(lines: list[str], what: str) -> list[str]:
    extra = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"… and {extra} more {what}."] if extra > 1 else lines
