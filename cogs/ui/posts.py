"""The referee's posts, as Discord shows them."""

from collections.abc import Callable, Sequence

import discord

from bot.engine.contract import Picture, Statblock
from bot.engine.events import Event
from bot.services.outbox import Letter
from bot.services.posts import Button, by_topic
from cogs.ui.controls import PRIMARY, SUCCESS, Address, Rows, button
from cogs.ui.messages import ACCENT, CAUTION, Message, card, packed
from cogs.ui.text import deadline_line, escape, moment

StatblockCards = Callable[[Sequence[Statblock]], list[discord.Embed]]


def statblock_cards(blocks: Sequence[Statblock]) -> list[discord.Embed]:
    embeds: list[discord.Embed] = []
    for block in blocks:
        lines = [f"**{escape(label)}:** {escape(value)}" for label, value in block.lines]
        embeds += card(escape(block.title), lines, block.colour)
    return embeds


def turn_buttons(game: int, phase: int | None) -> Rows:
    return [
        [
            button("Give orders", Address("orders", game, phase), PRIMARY),
            button("Ready", Address("ready", game, phase), SUCCESS),
            button("Status", Address("status", game)),
            button("Help", Address("help", game)),
        ]
    ]


def post_messages(letter: Letter, statblocks: StatblockCards, picture: Picture | None) -> list[Message]:
    """What to read comes first, and what to do comes last, where a phone opens the channel."""
    post = letter.post
    lines = [escape(line) for line in post.lines]
    if post.kind == "notice":
        lines += [*report_lines(post.events), *([deadline_line(post.deadline)] if post.deadline else [])]
        lines += [f"Then {moment(time)}" for time in post.later_deadlines]
        private = post.private_to is not None
        buttons = post.buttons or ((Button("My orders", "orders"),) if private else ())
        row = [button(it.label, Address(it.action, letter.game, argument=it.argument)) for it in buttons]
        rows = [row] if row else []
        lines += [f"Game: <#{letter.channel}>"] if private else []
        messages = packed(card(escape(post.title), lines, CAUTION if private or post.pings else ACCENT), rows)
    else:
        report = report_lines(post.events) or ["Nothing happened."]
        messages = packed(
            [*(card(escape(post.report_title), report) if post.report_title else []), *statblocks(post.statblocks)]
        )
        if post.has_map and picture is None:
            lines.append("The map could not be drawn. Try /map.")
        if post.kind == "turn":
            lines += [
                *([] if post.paused else [deadline_line(post.deadline)]),
                "Tap **Give orders**, or type /order and a sentence.",
            ]
        rows = list(map(list, turn_buttons(letter.game, post.phase))) if post.kind == "turn" else []
        if post.events:
            rows.append([button("Why?", Address("why-post", letter.game, post.phase))])
        messages += packed(card(escape(post.title), lines, footer=post.footer), rows, picture)
    if users := list(
        dict.fromkeys([*(letter.users[seat] for seat in post.pings if seat in letter.users), *post.users])
    ):
        # A phone's notification shows the content and not the embed, so the title is said here too.
        messages[-1].content = f"{escape(post.title)} {' '.join(f'<@{user}>' for user in users)}"
        messages[-1].pings = users
    return messages


def report_lines(events: Sequence[Event]) -> list[str]:
    lines: list[str] = []
    for topic, told in by_topic(events).items():
        lines += ["", f"**{escape(topic)}**"]
        for event in told:
            rule = f" `{event.rule}`" if event.rule else ""
            lines.append(f"{'❌' if event.failure else '•'} {escape(event.text)}{rule}")
            lines += [f"> {escape(step)}" for step in event.arithmetic]
    return lines
