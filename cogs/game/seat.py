"""/game: a player's say over their own seat."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.caller import Caller
from bot.services.gm.powers import FOG_LIFTS
from bot.services.play import draws
from bot.services.play.seats import concedes
from cogs.game.group import GamesCog
from cogs.host import Tap, control
from cogs.play.panels import Panel
from cogs.replies import answer
from cogs.ui.controls import DANGER, Address, button
from cogs.ui.messages import said
from cogs.ui.text import clock_line, escape

_IF_IT_ENDS = "If that ends the game, the fog lifts for good, and everyone sees every secret."


class Seat(GamesCog):
    @GamesCog.group.command(description="Leave the running game; in a long one, your side is offered to a substitute")
    async def resign(self, interaction: discord.Interaction) -> None:
        game = await self.bot.game_of(interaction)
        seat = game.player(self.bot.caller(interaction))
        confirm = button("Resign", Address("resign", game.id, game.phase_id), DANGER)
        then = "You lose at once." if concedes(game, seat) else "Its orders are dropped, and a substitute is sought."
        then += f" {_IF_IT_ENDS}" * game.rules.fog
        question = f"Resign as {escape(game.sides[seat].name)}? {then}"
        await answer(interaction, said(question, [[confirm]]))

    @GamesCog.group.command(description="Offer a draw, or agree to one")
    @app_commands.describe(undo="Take your offer back")
    async def draw(self, interaction: discord.Interaction, undo: bool = False) -> None:
        game = await self.bot.game_of(interaction)
        if game.rules.fog and not undo:
            game.person(self.bot.caller(interaction))
            offer = button("Offer a draw", Address("draw", game.id, game.phase_id), DANGER)
            await answer(interaction, said(f"Offer a draw, or agree to one? {_IF_IT_ENDS}", [[offer]]))
        else:
            await self._offer_draw(interaction, game.id, self.bot.caller(interaction), undo=undo)

    @control("draw")
    async def tap_draw(self, tap: Tap) -> None:
        await self._offer_draw(tap.interaction, tap.address.game, tap.caller, undo=False)

    async def _offer_draw(self, interaction: discord.Interaction, game_id: int, caller: Caller, *, undo: bool) -> None:
        game = await self.warroom.orders.offer_draw(game_id, caller, not undo)
        if game.outcome or undo:
            await answer(interaction, said("The game is drawn." if game.outcome else "Your offer is taken back."))
            return
        lapse = draws.lapse(game, game.player(Caller(interaction.user.id)))
        await answer(interaction, said(f"Your offer stands until {escape(lapse)} ends."))

    @GamesCog.group.command(description="Put off this turn's deadline, or let a computer play until you are back")
    @app_commands.describe(
        length="Such as 12h or 2 days, from your allowance of away time",
        computer="A computer plays for you until your next order; the result still counts for you",
    )
    async def away(self, interaction: discord.Interaction, length: str = "", computer: bool = False) -> None:
        game = await self.bot.game_of(interaction)
        if bool(length) == computer:
            raise Refusal(
                "Give either a length, such as 12h, to put off the deadline, or computer:True for a stand-in."
            )
        if computer:
            await self.warroom.computer_seats.stand_in(game.id, self.bot.caller(interaction))
            await answer(interaction, said("A computer plays for you now. Any order of yours takes the seat back."))
            return
        game = await self.warroom.time_controls.away(game.id, self.bot.caller(interaction), length)
        await answer(interaction, said(clock_line(game)))

    @control("resign")
    async def tap_resign(self, tap: Tap) -> None:
        await self.warroom.seats.resign(tap.address.game, tap.caller)
        await answer(tap.interaction, said("You have resigned. Thanks for playing."))

    @control("take")
    async def tap_take(self, tap: Tap) -> None:
        seat = int(tap.address.argument)
        game = await self.warroom.seats.take(tap.address.game, tap.caller, seat)
        await answer(tap.interaction, await Panel(self.warroom, game, seat).top())

    @control("stand-in")
    async def tap_stand_in(self, tap: Tap) -> None:
        if int(tap.address.argument) not in (await self.warroom.snapshot(tap.address.game)).offered:
            raise Refusal("That seat is no longer on offer.")
        await self.warroom.computer_seats.stand_in(tap.address.game, tap.caller, tap.address.argument)
        await answer(tap.interaction, said("A computer plays that side now."))

    @control("back")
    async def tap_return(self, tap: Tap) -> None:
        game = await self.warroom.computer_seats.stand_down(tap.address.game, tap.caller, tap.address.argument)
        seat = int(tap.address.argument)
        own = game.seat_of(tap.caller) == seat
        await answer(tap.interaction, await Panel(self.warroom, game, seat).top() if own else said("Done."))

    @control("resume")
    async def tap_resume(self, tap: Tap) -> None:
        caller = replace(tap.caller, phase=int(tap.address.argument))
        game = await self.warroom.time_controls.resume_overdue(tap.address.game, caller)
        await answer(tap.interaction, said(clock_line(game)))

    @control("claim")
    async def tap_claim(self, tap: Tap) -> None:
        game = await self.warroom.snapshot(tap.address.game)
        if game.rules.fog and not tap.address.argument:
            game.player(tap.caller)
            claim = button("Claim the win", tap.address._replace(argument="sure"), DANGER)
            await answer(tap.interaction, said(f"Claim the win? {FOG_LIFTS}", [[claim]]))
            return
        await self.warroom.seats.claim_win(tap.address.game, tap.caller)
        await answer(tap.interaction, said("The game is yours."))
