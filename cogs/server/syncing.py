"""Keeping Discord's list of the bot's commands the same as the bot's own."""

from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommand, AppCommandContext, AppCommandGroup, AppInstallationType, Argument

Outline = dict[str, tuple[object, ...]]
"""What Discord is told of each command, by its name."""


async def sync_commands(tree: app_commands.CommandTree[Any]) -> None:
    """Only if they differ, since Discord rations it. Discord is asked, as another release may have run meanwhile."""
    for command in tree.get_commands():
        command.allowed_contexts = AppCommandContext(guild=True, dm_channel=not command.guild_only)
        command.allowed_installs = AppInstallationType(guild=True)
    if _outline(tree.get_commands()) != _outline(await tree.fetch_commands()):
        await tree.sync()


def _outline(commands: Iterable[Any]) -> Outline:
    """Discord keeps the commands in any order."""
    return {command.name: (*_access(command), *_usage(command)) for command in commands}


def _access(command: Any) -> tuple[object, ...]:
    """discord.py misreads the contexts of a command that it has fetched, so `dm_permission` stands for them."""
    if isinstance(command, AppCommand):
        return command.dm_permission, command.default_member_permissions
    return not command.guild_only, command.default_permissions


def _usage(command: Any) -> tuple[object, ...]:
    """Of a command, a subcommand or an option, whether it is ours or Discord's copy."""
    own: tuple[str, float | None, float | None]
    match command:
        case app_commands.ContextMenu():
            return command.name, "", []
        case app_commands.Group():
            return command.name, command.description, [*map(_usage, command.commands)]
        case app_commands.Command():
            return command.name, command.description, [*map(_usage, command.parameters)]
        case AppCommand() | AppCommandGroup():
            return command.name, command.description, [*map(_usage, command.options)]
        case Argument(type=discord.AppCommandOptionType.string):
            own = command.name, command.min_length, command.max_length
        case Argument():
            own = command.name, command.min_value, command.max_value
        case _:
            own = command.display_name, command.min_value, command.max_value
    choices = [(choice.name, choice.value) for choice in command.choices]
    return *own, command.description, command.type, command.required, command.autocomplete, choices
