"""/gm move and /gm delete. Both can name a game from another channel, since its own may be gone."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.engine.prose import quoted
from bot.services.caller import Caller
from bot.services.snapshot import Snapshot
from cogs import permissions
from cogs.gm.group import GmCog, with_reason
from cogs.host import Press, control
from cogs.replies import answer, wait
from cogs.ui.controls import DANGER, PAGE, Address, button
from cogs.ui.messages import said
from cogs.ui.text import clipped, escape


class Place(GmCog):
    async def complete_game(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        offered = []
        for game in await self._own_games(interaction, self.bot.caller(interaction)):
            channel = getattr(self.bot.get_channel(game.channel or 0), "name", "a channel that is gone")
            name = f"Game {game.id}: {game.rules.title} in {channel}"
            if typed.lower() in name.lower():
                offered.append(app_commands.Choice(name=clipped(name, 100), value=str(game.id)))
        return offered[:PAGE]

    @GmCog.group.command(description="Move a game to the channel where you say this")
    @app_commands.describe(game="Which game; needed only if you run several")
    @app_commands.autocomplete(game=complete_game)
    @with_reason
    async def move(self, interaction: discord.Interaction, game: str = "", reason: str = "") -> None:
        await wait(interaction)
        permissions.require(interaction)
        caller, here = self.bot.caller(interaction), interaction.channel_id or 0
        others = [found for found in await self._own_games(interaction, caller) if found.channel != here]
        if not game and len(others) != 1:
            raise Refusal("Use /gm move in the channel that the game should move to, and pick one that you are GM of.")
        moving = await self._named(game, caller) if game else others[0]
        before = await self.warroom.hosting.move(moving.id, caller, here, reason)
        self.bot.courier.retry(before.id)
        await self._tell(before, f"{escape(caller.name)} moved this channel's game to <#{here}>.")
        await answer(interaction, said("The game is here now."))

    @GmCog.group.command(description="Delete a game and all its history, for good")
    @app_commands.describe(game="Which game; this channel's unless set")
    @app_commands.autocomplete(game=complete_game)
    async def delete(self, interaction: discord.Interaction, game: str = "") -> None:
        await wait(interaction)
        caller = self.bot.caller(interaction)
        doomed = await self._named(game, caller) if game else await self.bot.game_of(interaction)
        doomed.require_gm(caller)
        question = (
            f"Delete game {doomed.id}, {doomed.rules.title} in <#{doomed.channel}>, with all its history? "
            "This cannot be undone. /gm export keeps a copy, and /gm end finishes a game without deleting it."
        )
        await answer(interaction, said(question, [[button("Delete it", Address("delete", doomed.id), DANGER)]]))

    @control("delete")
    async def press_delete(self, press: Press) -> None:
        await wait(press.interaction)
        game = await self.warroom.hosting.delete(press.address.game, press.caller)
        press.interaction.extras.pop("game", None)
        await self._tell(game, f"{escape(press.caller.name)} deleted this channel's game of {game.rules.title}.")
        await answer(press.interaction, said("The game is deleted."))

    async def _named(self, number: str, caller: Caller) -> Snapshot:
        """A game of another server is not admitted to exist."""
        with suppress(Refusal, ValueError):
            if (game := await self.warroom.snapshot(int(number))).server == caller.server:
                return game
        raise Refusal(f"This server has no game {quoted(number)}. Pick one from the list.")

    async def _own_games(self, interaction: discord.Interaction, caller: Caller) -> list[Snapshot]:
        return [
            game for game in await self.warroom.directory.in_server(interaction.guild_id or 0) if game.has_gm(caller)
        ]

    async def _tell(self, game: Snapshot, text: str) -> None:
        """In a channel that the game has left, which its outbox no longer reaches and which may be gone."""
        with suppress(discord.HTTPException):
            await self.bot.get_partial_messageable(game.channel or 0).send(**said(text)[0].to_send())
