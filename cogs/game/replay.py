"""/game: the whole game as an animation."""

import discord

from bot.services.store.values import Status
from cogs.game.group import GamesCog
from cogs.replies import answer
from cogs.ui.replays import replay_messages


class Replay(GamesCog):
    @GamesCog.group.command(description="Watch the game so far, with a chart of each side's strength")
    async def replay(self, interaction: discord.Interaction) -> None:
        game, caller = await self.bot.game_of(interaction), self.bot.caller(interaction)
        replay = await self.warroom.replays.asked_for(game, caller)
        seat = game.seat_of(caller)
        reader = game.sides[seat].name if seat else "an onlooker"
        note = f"As {reader} saw it." if game.status is Status.RUNNING else ""
        await answer(interaction, replay_messages(game.rules.title, replay, note))
