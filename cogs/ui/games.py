"""A game as anyone may see it: its lobby, its status, and its line in a list."""

from collections.abc import Sequence

from bot.engine.contract import AnyGame
from bot.engine.prose import listed
from bot.services.snapshot import Snapshot, Status
from cogs.ui.controls import DANGER, PRIMARY, SUCCESS, Address, button
from cogs.ui.messages import Message, card, packed
from cogs.ui.posts import turn_buttons
from cogs.ui.text import deadline_line, escape, moment


def overview(game: Snapshot) -> list[Message]:
    if game.status is Status.CANCELLED:
        return packed(card(f"{game.rules.title}: lobby closed", ["Open another with /game new."]))
    return _lobby(game) if game.status is Status.LOBBY else _status(game)


def listing(games: Sequence[Snapshot]) -> list[Message]:
    lines = [f"<#{game.channel}> **{game.rules.title}**: {_progress(game)}" for game in games]
    return packed(card("Games in this server", lines or ["None yet. Start one with /game new."]))


def option_lines(rules: AnyGame) -> list[str]:
    return [f"`{option.name}` {option.about}: {option.allowed}" for option in rules.options]


def _lobby(game: Snapshot) -> list[Message]:
    players = [f"`{place}` {escape(seat.player)}" for place, seat in enumerate(game.seats.values(), 1)]
    if len(players) < game.rules.seats.least:
        advice = f"Press **Join** to play. It takes at least {game.rules.seats.least}."
    else:
        advice = "The GM can press **Start** now."
    lines = [*_terms(game), "", f"**Players ({len(players)} of {game.options['seats']})**", *players, "", advice]
    buttons = [
        button("Join", Address("join", game.id), SUCCESS),
        button("Leave", Address("leave", game.id)),
        button("Start", Address("start", game.id), PRIMARY),
        button("Close lobby", Address("close", game.id), DANGER),
    ]
    return packed(card(f"{game.rules.title}: lobby", lines), [buttons])


def _status(game: Snapshot) -> list[Message]:
    lines = [
        f"**{escape(game.sides[seat].name)}** ({escape(held.player)}): {_standing(game, seat)}"
        for seat, held in game.seats.items()
    ]
    if game.outcome:
        return packed(card(f"{game.rules.title}: game over", [escape(game.outcome.reason), "", *lines]))
    lines += ["", deadline_line(game.deadline), *_terms(game)]
    return packed(card(f"{game.rules.title}: {escape(game.phase.title)}", lines), turn_buttons(game.id, game.phase_id))


def _standing(game: Snapshot, seat: int) -> str:
    if game.outcome and seat in game.outcome.winners:
        return "🏆 won"
    if seat not in game.phase.playing:
        return "out"
    if game.outcome:
        return "lost" if game.outcome.winners else "drew"
    ready = "⏳ not ready" if seat in game.awaited else "✅ ready"
    return f"{ready}, offers a draw" if game.drafts[seat].offers_draw else ready


def _terms(game: Snapshot) -> list[str]:
    options = " ".join(f"`{name}={value}`" for name, value in game.options.items() if value is not None)
    lines = [f"**GM:** <@{game.gm}>", f"**Turn length:** {game.schedule}", f"**Options:** {options}"]
    return [*lines, "**Practice dice:** anyone can foresee the rolls."] if game.practice else lines


def _progress(game: Snapshot) -> str:
    if game.status is Status.LOBBY:
        return f"lobby, {len(game.seats)} of {game.options['seats']} seats taken"
    waiting = escape(listed((game.sides[seat].name for seat in game.awaited), most=3) or "the referee")
    return f"{escape(game.phase.title)}, waiting for {waiting}" + (
        f" until {moment(game.deadline)}" if game.deadline else ""
    )
