"""The bot's posts, and a game's replay, as Discord shows them."""

import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.engine.contract import Picture, Shortcut, Statblock
from bot.engine.events import Event
from bot.engine.headlines import GONE
from bot.engine.prose import counted
from bot.services.delivery.outbox import Envelope
from bot.services.delivery.posts import Button, by_topic
from bot.services.history.replays import Replay
from cogs.ui.controls import PLAIN, PRIMARY, SUCCESS, Address, Rows, button, in_rows, tag
from cogs.ui.messages import ACCENT, CAUTION, CONTENT, Attachment, Message, card, packed
from cogs.ui.recaps import summary_lines
from cogs.ui.text import clipped, deadline_line, escape, length, moment

StatblockCards = Callable[[Sequence[Statblock]], list[discord.Embed]]

_FOR_A_NOTE = 60
"""Delivery adds one to the content, if Discord refuses the map."""
_PHONE_LINE, _BETWEEN = 40, " · "
_MOST_STATBLOCKS = 8
"""Twenty would take seven screens of a phone."""
_ARROWS = str.maketrans("+-", "▲▼")


def statblock_cards(blocks: Sequence[Statblock]) -> list[discord.Embed]:
    embeds: list[discord.Embed] = []
    for block in blocks:
        lines = [f"**{escape(label)}:** {escape(value)}" for label, value in block.lines]
        embeds += card(escape(block.title), lines, block.colour)
    return embeds


def shortcut_buttons(game: int, phase: int | None, shortcuts: Sequence[Shortcut]) -> list[discord.ui.Item[Any]]:
    return [
        button(label, Address("shortcut", game, phase, tag(text)), PLAIN if question else PRIMARY)
        for label, text, question in {shortcut.text: shortcut for shortcut in shortcuts}.values()
    ]


def turn_buttons(game: int, phase: int | None, finish: str | None, shortcuts: Sequence[Shortcut]) -> Rows:
    """With no `finish`, they are for readers who can give no orders."""
    usual = [
        *([button("My turn", Address("turn", game), PRIMARY)] if finish else []),
        *([button(finish, Address("ready", game, phase), SUCCESS)] if finish else []),
        button("Report", Address("report", game, phase)),
        button("Status", Address("status", game)),
        button("Help", Address("help", game)),
    ]
    first = shortcut_buttons(game, phase, [shortcut for shortcut in shortcuts if not shortcut.question])
    last = shortcut_buttons(game, phase, [shortcut for shortcut in shortcuts if shortcut.question])
    return [*in_rows(first)[:2], usual, *in_rows(last)[:2]]


def post_messages(envelope: Envelope, statblocks: StatblockCards, picture: Picture | None) -> list[Message]:
    post = envelope.post
    messages = _notice(envelope) if post.kind == "notice" else _illustrated(envelope, statblocks, picture)
    pinged = {seat: envelope.users[seat] for seat in post.pings if seat in envelope.users}
    users = list(dict.fromkeys([*pinged.values(), *post.users]))
    if users or post.kind != "notice":
        # A phone's notification shows the content and no embed, so the title and the news are said here.
        summaries = post.summaries or ()
        named = [pinged.get(summary.seat) for summary in summaries]
        head = " ".join([f"**{escape(post.title)}**", *(f"<@{user}>" for user in users if user not in named)])
        lines = summary_lines(summaries, pinged, CONTENT - _FOR_A_NOTE - length(head))
        messages[-1].content, messages[-1].pings = "\n".join([head, *lines]), users
    return messages


def _own_buttons(envelope: Envelope, buttons: Sequence[Button]) -> list[discord.ui.Item[Any]]:
    return [button(it.label, Address(it.action, envelope.game, argument=it.argument)) for it in buttons]


def _notice(envelope: Envelope) -> list[Message]:
    post, private = envelope.post, envelope.post.private_to is not None
    lines = [*map(escape, post.lines), *report_lines(post.events)]
    lines += [deadline_line(post.deadline)] if post.deadline else []
    lines += [f"Then {moment(time)}" for time in post.later_deadlines]
    lines += [f"Game: <#{envelope.channel}>"] if private else []
    buttons = _own_buttons(envelope, post.buttons or ((Button("My orders", "orders"),) if private else ()))
    return packed(card(escape(post.title), lines, CAUTION if private or post.pings else ACCENT), in_rows(buttons))


def _illustrated(envelope: Envelope, statblocks: StatblockCards, picture: Picture | None) -> list[Message]:
    """The statblocks come first. The last message, where a phone opens the channel, is enough by itself."""
    post = envelope.post
    lines = [escape(line) for line in post.lines]
    if post.has_map and picture is None:
        lines.append("The map could not be drawn. Try /map.")
    if crowded := len(post.statblocks) > _MOST_STATBLOCKS:
        lines.append("/statblock has each side's figures.")
    if post.kind == "turn":
        lines += [] if post.paused else [deadline_line(post.deadline)]
        if post.takes_orders and not post.report_title:
            lines.append("Tap **My turn**, or type /order and a sentence.")
        rows = turn_buttons(envelope.game, post.phase, post.finish if post.takes_orders else None, post.shortcuts)
    else:
        rows = in_rows(
            [*_own_buttons(envelope, post.buttons), button("Report", Address("report", envelope.game, post.phase))]
        )
    last = packed(card("", lines, footer=post.footer), rows, picture)
    if crowded:
        return last
    if post.summaries is not None:
        blocks = (embed for block in post.statblocks for embed in _compact(block, post.changes.get(block.seat, {})))
        return [*packed(blocks), *last]
    # The first release may have sent some of this post, so it must fall into the same parts as it did then.
    report = report_lines(post.events) or ["There is nothing public to report."]
    head = card(escape(post.report_title), report) if post.report_title else []
    return last if post.brief else [*packed([*head, *statblocks(post.statblocks)]), *last]


def _compact(block: Statblock, changes: Mapping[str, str]) -> list[discord.Embed]:
    """Short lines share a row, what has changed is in bold, and what has gone is struck out."""
    rows, room = list[str](), 0
    for label, value in block.compact.items():
        line, step = f"{escape(label)}: {escape(value)}", changes.get(label, "").translate(_ARROWS)
        width = len(f"{label}: {value} {step}".rstrip())
        line = f"**{line}** {step}".rstrip() if label in changes else line
        if width <= room:
            rows[-1] += _BETWEEN + line
        else:
            rows.append(line)
            room = _PHONE_LINE
        room -= width + len(_BETWEEN)
    gone = _BETWEEN.join(f"~~{escape(label)}~~" for label, step in changes.items() if step == GONE)
    return card(escape(block.title), [*rows, *filter(None, [gone])], block.colour)


def report_lines(events: Sequence[Event], dice: Callable[[Sequence[str]], list[str]] = lambda _: []) -> list[str]:
    lines: list[str] = []
    for topic, told in by_topic(events).items():
        lines += ["", f"**{escape(topic)}**"]
        for event in told:
            rule = f" `{event.rule}`" if event.rule else ""
            lines.append(f"{'❌' if event.failure else '•'} {escape(event.text)}{rule}")
            lines += [f"> {escape(step)}" for step in event.arithmetic]
            lines += [f"> 🎲 {escape('; '.join(rolls))}"] if event.dice and (rolls := dice(event.dice)) else []
    return lines


@dataclass
class _Attached(Message):
    name: str = ""
    data: bytes = b""
    alt: str = ""

    def _files(self) -> list[discord.File]:
        return [Attachment(io.BytesIO(self.data), self.name, description=clipped(self.alt, 1024))]


def replay_messages(game: str, replay: Replay, note: str = "") -> list[Message]:
    """A message each, since two pictures in one are cropped to tiles."""
    whole = counted(replay.phases, "position")
    extent = f"{whole}." if replay.frames == replay.phases else f"{replay.frames} of its {whole}, evenly spread."
    embeds = card(f"{game}: the replay", [escape(f"{extent} {note}")])
    messages: list[Message] = [_Attached(embeds=embeds, name="replay.gif", data=replay.gif, alt=replay.alt)]
    if chart := replay.chart:
        messages.append(_Attached(embeds=card("Strength by turn", []), name="chart.png", data=chart.png, alt=chart.alt))
    return messages
