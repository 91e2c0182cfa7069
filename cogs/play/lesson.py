"""The guided first game, which /help offers."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from bot.engine.errors import Refusal
from bot.games.empires.lesson import OPTIONS
from cogs.game.lobby import start_in_public
from cogs.games.base import game_cog
from cogs.host import Cog, Host, Tap, control
from cogs.play.panels import Panel
from cogs.replies import answer
from cogs.server import permissions
from cogs.ui import lesson
from cogs.ui.controls import tag

_POSTING_SECONDS = 5


class Lesson(Cog):
    @control("learn")
    async def tap_learn(self, tap: Tap) -> None:
        interaction, caller = tap.interaction, tap.caller
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("A game needs a channel in a server. Use /help there.")
        permissions.require(interaction)
        lobby = await self.warroom.lobby.open(
            caller, interaction.guild_id, interaction.channel_id, lesson.GAME, OPTIONS
        )
        lobby = await self.warroom.computer_seats.sit_down(lobby.id, replace(caller, request=None), 1, guided=True)
        game = await start_in_public(self.warroom, interaction, lobby, caller)
        with suppress(TimeoutError):  # The panel belongs under the first turn's post, where a phone is looking.
            await asyncio.wait_for(self.bot.sender.idle(), _POSTING_SECONDS)
        for message in await Panel(self.warroom, game, 1).top():
            await interaction.followup.send(**message.to_send(), ephemeral=True)

    @control("try")
    async def tap_try(self, tap: Tap) -> None:
        game = await self.warroom.snapshot(tap.address.game)
        seat = game.mover(tap.caller)
        page, cog = lesson.page_of(game, seat), game_cog(self.bot, game.rules.key)
        if page is None or tag(*page.orders) != tap.address.argument:  # The draft has changed since.
            await answer(tap.interaction, await Panel(self.warroom, game, seat).top())
        else:
            await answer(
                tap.interaction, await cog.receipt(await cog.receive(game, tap.caller, "\n".join(page.orders)))
            )


async def setup(bot: Host) -> None:
    await bot.add_cog(Lesson(bot))
