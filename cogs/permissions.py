"""The least that the bot needs in a channel."""

import discord

from bot.engine.errors import Refusal
from bot.engine.prose import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
LEAST = discord.Permissions(**dict.fromkeys(_NAMES, True))


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=LEAST, scopes=("bot", "applications.commands"))


def problem(interaction: discord.Interaction) -> str | None:
    granted = interaction.app_permissions
    if interaction.guild_id is None or granted.administrator:
        return None
    needless = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    if missing := [name for flag, name in _NAMES.items() if flag != needless and not getattr(granted, flag)]:
        return f"I can't post turns here without {listed(missing)}. Ask an admin to allow me that in this channel."
    return None


def require(interaction: discord.Interaction) -> None:
    if reason := problem(interaction):
        interaction.extras.pop("game", None)  # Or the answer would be followed by the same words as a warning.
        raise Refusal(reason)
