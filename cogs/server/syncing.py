"""Keeping Discord's list of the bot's commands the same as the bot's own."""

from collections.abc import Mapping, Sequence
from typing import Any

from discord.app_commands import AppCommandContext, AppInstallationType

from cogs.host import Host


async def sync_commands(bot: Host) -> None:
    """Only if they differ, since Discord rations it. Discord is asked, as another release may have run meanwhile.

    `CommandTree.sync` cannot leave out the deprecated `dm_permission`, so this makes the two requests itself.
    """
    assert bot.application_id
    ours: list[Any] = [_with_contexts(command.to_dict(bot.tree)) for command in bot.tree.get_commands()]
    if differ(ours, await bot.http.get_global_commands(bot.application_id)):
        await bot.http.bulk_upsert_global_commands(bot.application_id, ours)


def _with_contexts(command: dict[str, Any]) -> dict[str, Any]:
    """All work in the servers that have added the bot, and all but the `guild_only` ones in a DM with it."""
    contexts = AppCommandContext(guild=True, dm_channel=command.pop("dm_permission"))
    installs = AppInstallationType(guild=True)
    return command | {"contexts": contexts.to_array(), "integration_types": installs.to_array()}


def differ(ours: Sequence[Mapping[str, Any]], theirs: Sequence[Mapping[str, Any]]) -> bool:
    """Discord adds fields of its own to each command, and keeps them in any order."""
    fields = {"description", "options", *(field for command in ours for field in command)}

    def by_name(commands: Sequence[Mapping[str, Any]]) -> dict[tuple[str, int], object]:
        return {(it["name"], it["type"]): _stated({field: it.get(field) for field in fields}) for it in commands}

    return by_name(ours) != by_name(theirs)


def _stated(part: object) -> object:
    """Without what is empty or false, which Discord may leave out. A limit of 0 is neither."""
    if isinstance(part, dict):
        return {name: _stated(it) for name, it in part.items() if it is not False and it not in (None, "", [], {})}
    return [_stated(it) for it in part] if isinstance(part, list) else part
