"""/gm. The services check who may use it, since Discord cannot know who a game's GM is."""

import discord
from discord import app_commands

from cogs.host import Cog, Host
from cogs.replies import answer, wait
from cogs.ui.drafts import ignored_lines, refused_lines
from cogs.ui.messages import BAD, GOOD, card, packed, said
from cogs.ui.text import deadline_line, escape


class GameMaster(Cog):
    group = app_commands.Group(name="gm", description="Run a game: for its GM, or with Manage Server", guild_only=True)

    @group.command(description="Resolve the turn now, with the orders as they stand")
    async def resolve(self, interaction: discord.Interaction) -> None:
        await wait(interaction)
        game = await self.bot.game_of(interaction)
        await self.warroom.turns.resolve(game.id, self.bot.caller(interaction, game.phase_id))
        await answer(interaction, said(f"{escape(game.phase.title)} is resolved."))

    @group.command(description="Set how long turns last; this turn's time starts again")
    @app_commands.describe(length="Such as 48h, 90 minutes, 1d 12h, or manual for no deadline")
    async def deadline(self, interaction: discord.Interaction, length: str) -> None:
        await wait(interaction)
        game = await self.bot.game_of(interaction)
        game = await self.warroom.overrides.set_deadline(game.id, self.bot.caller(interaction), length)
        deadline = f"\n{deadline_line(game.deadline)}" if game.phase_id else ""
        await answer(interaction, said(f"**Turn length:** {game.schedule}{deadline}"))

    @group.command(description="Change the game in sentences; every change is announced")
    @app_commands.describe(text="What to change; /help has examples")
    async def edit(self, interaction: discord.Interaction, text: str) -> None:
        await wait(interaction)
        game = await self.bot.game_of(interaction)
        receipt = await self.warroom.overrides.edit(game.id, self.bot.caller(interaction), text)
        lines = [
            *(f"✅ {escape(sentence)}" for sentence in receipt.accepted),
            *refused_lines(receipt.refused),
            *ignored_lines(receipt.ignored),
            *(f"ℹ️ {escape(note)}" for note in receipt.notes),
        ]
        if receipt.accepted:
            await answer(interaction, packed(card("Edited", lines, GOOD)))
        else:
            examples = ["", "**Edits look like this**", *(f"> {example}" for example in game.rules.edit_examples)]
            await answer(interaction, packed(card("Nothing was changed", [*lines, *examples], BAD)))


async def setup(bot: Host) -> None:
    await bot.add_cog(GameMaster(bot))
