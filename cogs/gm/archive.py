"""/gm: the complete export, and continuing a game from an export."""

import aiohttp
import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.exports.document import MOST_UPLOADED, megabytes
from bot.services.gm.time_controls import next_deadlines
from cogs.game.archive import send_export
from cogs.gm.group import GmCog, with_reason
from cogs.replies import answer
from cogs.server import permissions
from cogs.ui import games
from cogs.ui.messages import said


class Archive(GmCog):
    @GmCog.group.command(description="Get the whole game as a file, secrets included; your look is announced")
    @with_reason
    async def export(self, interaction: discord.Interaction, reason: str = "") -> None:
        game, caller = await self.begin(interaction)
        warning = "" if game.outcome else " It has every draft and this turn's dice key, so keep it from the players."
        words = f"This is the complete export.{warning} /gm import continues it as a new game."
        async with self.warroom.exports.turn_of(interaction.user.id):
            exporting = self.warroom.exports.complete_export(game.id, caller, reason)
            await send_export(interaction, words, f"{game.rules.key}-{game.id}-complete.json", exporting)

    @GmCog.group.command(name="import", description="Continue an exported game in this channel, with you as its GM")
    @app_commands.describe(
        file="From /gm export or /game export",
        deadline="When turns end, such as 48h, daily 20:00 Europe/Berlin or manual; 24h unless set",
        trusted_gm="Whether a GM who also plays may act with no vote",
    )
    async def import_game(
        self, interaction: discord.Interaction, file: discord.Attachment, deadline: str = "", trusted_gm: bool = False
    ) -> None:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("A game needs a channel in a server.")
        if file.size > MOST_UPLOADED:
            limit = megabytes(MOST_UPLOADED)
            raise Refusal(f"That file is {megabytes(file.size)}, and the limit is {limit}. Compress it with gzip.")
        permissions.require(interaction)
        async with self.warroom.exports.turn_of(interaction.user.id):
            try:
                data = await file.read()
            except (discord.HTTPException, aiohttp.ClientError, OSError):
                raise Refusal("I could not fetch that file from Discord. Attach it again.") from None
            lobby = await self.warroom.exports.continue_in_lobby(
                self.bot.caller(interaction),
                interaction.guild_id,
                interaction.channel_id,
                data,
                deadline,
                trusted_gm=trusted_gm,
            )
        await answer(interaction, said("Imported. The board carries over; the players, drafts and dice are new."))
        for message in games.overview(lobby, next_deadlines(lobby, self.bot.clock())):
            await interaction.followup.send(**message.to_send())
