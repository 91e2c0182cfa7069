"""/game: looking back over a game, and taking a copy of it."""

import asyncio
import io

import discord
from discord import app_commands

from bot.services.archive.document import for_upload
from cogs.game.group import GamesCog
from cogs.history import show_turn, turn_suggestions
from cogs.replies import wait
from cogs.ui.messages import Attachment


class Archive(GamesCog):
    @GamesCog.group.command(description="See a past turn, with its report and map")
    @app_commands.describe(turn="Its number or name; the latest, unless set")
    async def history(self, interaction: discord.Interaction, turn: str = "") -> None:
        await wait(interaction)
        await show_turn(self.bot, interaction, await self.bot.game_of(interaction), turn)

    @history.autocomplete("turn")
    async def complete_turn(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await turn_suggestions(self.bot, interaction, typed)

    @GamesCog.group.command(description="Get the game's public record as a file, to check its dice and results")
    async def export(self, interaction: discord.Interaction) -> None:
        await wait(interaction)
        game = await self.bot.game_of(interaction)
        data = await self.warroom.archive.public_export(game.id)
        words = (
            "This is the game's public record, with no drafts and no unrevealed keys. `warroom verify FILE` checks "
            "its dice and results, and prints the journal hash to compare with the one on the latest turn post."
        )
        await send_export(interaction, words, f"{game.rules.key}-{game.id}.json", data)


async def send_export(interaction: discord.Interaction, words: str, name: str, data: bytes) -> None:
    """It follows `wait`, so only the asker gets it."""
    name, data = await asyncio.to_thread(for_upload, name, data)
    await interaction.edit_original_response(content=words, attachments=[Attachment(io.BytesIO(data), name)])
