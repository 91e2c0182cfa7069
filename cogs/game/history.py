"""/game: looking back over a game, and taking a copy of it."""

import asyncio
import io
from collections.abc import Awaitable

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.exports.document import for_upload
from bot.services.store.values import Status
from cogs.game.group import GamesCog
from cogs.play.history import show_turn, turn_names
from cogs.replies import answer
from cogs.tasks.delivery import ABOUT_THE_MESSAGE
from cogs.ui.menus import suggesting
from cogs.ui.messages import Attachment
from cogs.ui.posts import replay_messages


class History(GamesCog):
    @GamesCog.group.command(description="See a past turn, with its report and map")
    @app_commands.describe(turn="Its number or name; the latest, unless set")
    async def history(self, interaction: discord.Interaction, turn: str = "") -> None:
        await show_turn(self.bot, interaction, await self.bot.game_of(interaction), turn)

    @history.autocomplete("turn")
    @suggesting
    async def complete_turn(self, interaction: discord.Interaction, typed: str) -> list[str]:
        return await turn_names(self.bot, interaction, typed)

    @GamesCog.group.command(description="Get the game's public record as a file, to check its dice and results")
    async def export(self, interaction: discord.Interaction) -> None:
        game = await self.bot.game_of(interaction)
        words = (
            "This is the game's public record, with no drafts and no unrevealed keys. `warroom verify FILE` checks "
            "its dice and results, and prints the journal hash to compare with the one on the latest turn post."
        )
        async with self.warroom.exports.turn_of(interaction.user.id):
            exporting = self.warroom.exports.public_export(game.id)
            await send_export(interaction, words, f"{game.rules.key}-{game.id}.json", exporting)

    @GamesCog.group.command(description="Watch the game so far, with a chart of each side's strength")
    async def replay(self, interaction: discord.Interaction) -> None:
        game, caller = await self.bot.game_of(interaction), self.bot.caller(interaction)
        replay = await self.warroom.replays.asked_for(game, caller)
        seat = game.seat_of(caller)
        reader = game.sides[seat].name if seat else "an onlooker"
        note = f"As {reader} saw it." if game.status is Status.RUNNING else ""
        await answer(interaction, replay_messages(game.rules.title, replay, note))


async def send_export(interaction: discord.Interaction, words: str, name: str, exporting: Awaitable[bytes]) -> None:
    """It follows `wait`, so only the asker gets it. Of a file that is compressed, only that form stays in memory."""
    name, data = await asyncio.to_thread(for_upload, name, await exporting)
    try:
        await interaction.edit_original_response(content=words, attachments=[Attachment(io.BytesIO(data), name)])
    except discord.HTTPException as error:
        if cause := ABOUT_THE_MESSAGE.get(error.code):
            raise Refusal(f"Discord would not take the file. {cause}") from None
        raise
