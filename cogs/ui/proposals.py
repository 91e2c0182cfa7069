"""What a message that was not exact is answered with."""

from collections.abc import Sequence

import discord

from bot.engine.prose import listed, quoted
from bot.services.play.proposals import DONE
from bot.services.store.snapshot import Snapshot
from bot.services.store.values import Proposal
from cogs.ui.controls import PRIMARY, SUCCESS, Address, Rows, button
from cogs.ui.messages import CAUTION, card
from cogs.ui.text import escape


def proposal_card(proposal: Proposal, left_over: Sequence[str] = (), more: Sequence[str] = ()) -> list[discord.Embed]:
    lines = [
        "Should your whole draft be this?" if proposal.replaces else "Did you mean this?",
        *_lines(proposal),
        *(["", f"Not understood: {escape(listed(map(quoted, left_over), most=6))}"] if left_over else []),
        *more,
    ]
    return card("Nothing is done until you confirm", lines, CAUTION)


def proposal_rows(game: Snapshot, proposal: Proposal) -> Rows:
    confirm, edit, discard = (_at(game, action, proposal.id) for action in ("confirm", "reword", "discard"))
    return [[button("Confirm", confirm, PRIMARY), button("Edit", edit), button("Discard", discard)]]


def ready_card(game: Snapshot, proposal: Proposal) -> list[discord.Embed]:
    lines = ["You have not confirmed these, so they are not ordered:", *_lines(proposal)]
    return card(f"Before you press {escape(game.phase.finish)}", lines, CAUTION)


def ready_rows(game: Snapshot, proposal: Proposal) -> Rows:
    finish, action = game.phase.finish, "confirm" if DONE in proposal.sentences else "confirm-done"
    both = button(f"Confirm, then {finish}", _at(game, action, proposal.id), SUCCESS)
    return [[both, button(f"{finish} without them", _at(game, "ready", "sure")), button("Back", _at(game, "draft"))]]


def _lines(proposal: Proposal) -> list[str]:
    return [f"❓ **{escape(line)}**" for line in proposal.lines]


def _at(game: Snapshot, action: str, argument: str = "") -> Address:
    return Address(action, game.id, game.phase_id, argument)
