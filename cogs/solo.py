"""Games that need nobody else, and so start as soon as they are made."""

from dataclasses import replace

import discord

from bot.engine.contract import AnyGame
from bot.engine.errors import Refusal
from bot.engine.prose import counted
from bot.games import registry
from bot.services.caller import Caller
from bot.services.lobby.lobbies import game_row
from bot.services.lobby.seating import split_options
from bot.services.store.snapshot import Snapshot
from bot.services.warroom import Warroom
from cogs.replies import answer_in_public
from cogs.ui import games


def read_computers(kind: str, options: str, computers: int, *, challenge: bool) -> tuple[str, int]:
    """The options without the computers, and their number, which leaves a seat for whoever asks."""
    rules = registry.find(kind)
    if computers >= (most := rules.seats.most):
        raise Refusal(f"{rules.title} has room for you and at most {counted(most - 1, 'computer')}.")
    options, computers = split_options(rules, options, computers)
    if computers and challenge:
        raise Refusal(_either_or(rules, computers))
    if computers and computers >= (seats := int(game_row(kind, options, "", None).options["seats"] or 0)):
        raise Refusal(f"{counted(seats, 'seat')} can hold you and at most {counted(seats - 1, 'computer')}.")
    return options, computers


def _either_or(rules: AnyGame, computers: int) -> str:
    if rules.seats.most == 2:
        return (
            f"{rules.title} has two seats. Leave out computers to play your opponent, or opponent to play a computer."
        )
    computers = min(computers, rules.seats.most - 2)
    return (
        "A challenge has two seats. For a game with both of you and computers, leave out opponent, and use "
        f"computers:{computers} with options:seats={computers + 2}. Your friend then presses Join."
    )


async def start_in_public(
    warroom: Warroom, interaction: discord.Interaction, lobby: Snapshot, caller: Caller
) -> Snapshot:
    """If the board cannot be made, the lobby is left for another try."""
    try:
        game = await warroom.lobby.begin(lobby, replace(caller, request=None, phase=None))
    except Exception:
        await answer_in_public(interaction, games.overview(lobby), aside="The game could not start.")
        raise
    await answer_in_public(interaction, games.begun(game))
    return game
