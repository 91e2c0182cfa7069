"""/game: a player's say over their own seat."""

import discord
from discord import app_commands

from bot.services import draws
from bot.services.caller import Caller
from bot.services.seats import concedes
from cogs.game.group import GamesCog
from cogs.host import Press, control
from cogs.panels import Panel
from cogs.replies import answer, wait
from cogs.ui.controls import DANGER, Address, button
from cogs.ui.messages import said
from cogs.ui.text import clock_line, escape


class Seat(GamesCog):
    @GamesCog.group.command(description="Leave the running game; in a long one, your side is offered to a substitute")
    async def resign(self, interaction: discord.Interaction) -> None:
        game = await self.bot.game_of(interaction)
        seat = game.player(self.bot.caller(interaction))
        confirm = button("Resign", Address("resign", game.id, game.phase_id), DANGER)
        then = "You lose at once." if concedes(game) else "It is offered to a substitute, then withdrawn."
        question = f"Resign as {escape(game.sides[seat].name)}? {then}"
        await answer(interaction, said(question, [[confirm]]))

    @GamesCog.group.command(description="Offer a draw, or agree to one")
    @app_commands.describe(undo="Take your offer back")
    async def draw(self, interaction: discord.Interaction, undo: bool = False) -> None:
        await wait(interaction)
        game = await self.bot.game_of(interaction)
        game = await self.warroom.orders.offer_draw(game.id, self.bot.caller(interaction), not undo)
        if game.outcome or undo:
            await answer(interaction, said("The game is drawn." if game.outcome else "Your offer is taken back."))
            return
        lapse = draws.lapse(game, game.player(Caller(interaction.user.id)))
        await answer(interaction, said(f"Your offer stands until {escape(lapse)} ends."))

    @GamesCog.group.command(description="Put off this turn's deadline, from your allowance of away time")
    @app_commands.describe(length="Such as 12h or 2 days")
    async def away(self, interaction: discord.Interaction, length: str) -> None:
        await wait(interaction)
        game = await self.bot.game_of(interaction)
        game = await self.warroom.timing.away(game.id, self.bot.caller(interaction), length)
        await answer(interaction, said(clock_line(game)))

    @control("resign")
    async def press_resign(self, press: Press) -> None:
        await wait(press.interaction)
        await self.warroom.seats.resign(press.address.game, press.caller)
        await answer(press.interaction, said("You have resigned. Thanks for playing."))

    @control("take")
    async def press_take(self, press: Press) -> None:
        await wait(press.interaction)
        seat = int(press.address.argument)
        game = await self.warroom.seats.take(press.address.game, press.caller, seat)
        await answer(press.interaction, await Panel(self.warroom, game, seat).top())

    @control("claim")
    async def press_claim(self, press: Press) -> None:
        await wait(press.interaction)
        await self.warroom.seats.claim_win(press.address.game, press.caller)
        await answer(press.interaction, said("The game is yours."))
