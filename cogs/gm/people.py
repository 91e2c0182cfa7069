"""/gm: who plays, and who runs the game."""

import discord
from discord import app_commands

from bot.engine.errors import Refusal
from bot.services.store.snapshot import Snapshot
from cogs.gm.group import GmCog, person, with_reason
from cogs.replies import answer
from cogs.server.channels import channels_of
from cogs.ui.messages import said


class People(GmCog):
    @GmCog.group.command(description="Give a side to another player; the old one loses it at once")
    @app_commands.describe(side="Which side", player="Its new player")
    @app_commands.autocomplete(side=GmCog.complete_side)
    @with_reason
    async def replace(
        self, interaction: discord.Interaction, side: str, player: discord.Member, reason: str = ""
    ) -> None:
        game, caller = await self.begin(interaction)
        await self._require_here(interaction, game, player)
        await self.warroom.seats.replace(game.id, caller, side, *person(player), reason)
        await answer(interaction, said(f"{player.mention} has the seat now."))

    @GmCog.group.command(description="Let a computer play a side until its player gives an order")
    @app_commands.describe(side="Which side", off="Wait for its player again")
    @app_commands.autocomplete(side=GmCog.complete_side)
    @with_reason
    async def computer(self, interaction: discord.Interaction, side: str, off: bool = False, reason: str = "") -> None:
        game, caller = await self.begin(interaction)
        game.require_gm(caller)
        await (self.warroom.computer_seats.stand_down if off else self.warroom.computer_seats.stand_in)(
            game.id, caller, side, reason
        )
        await answer(interaction, said("Its player has it back." if off else "A computer plays that side now."))

    @GmCog.group.command(description="Withdraw a side now, or take a player out of the lobby")
    @app_commands.describe(side="Which side, or in a lobby which player")
    @app_commands.autocomplete(side=GmCog.complete_side)
    @with_reason
    async def remove(self, interaction: discord.Interaction, side: str, reason: str = "") -> None:
        game, caller = await self.begin(interaction)
        await self.warroom.seats.remove(game.id, caller, side, reason)
        await answer(interaction, said("Removed. They can join again only if you name them in /gm addback."))

    @GmCog.group.command(description="Bring back a side that was withdrawn, or let a removed player join the lobby")
    @app_commands.describe(side="Which side", player="Who plays it; its last player unless set")
    @app_commands.autocomplete(side=GmCog.complete_side)
    @with_reason
    async def addback(
        self, interaction: discord.Interaction, side: str = "", player: discord.Member | None = None, reason: str = ""
    ) -> None:
        game, caller = await self.begin(interaction)
        user, name = person(player) if player else (None, "")
        await self._require_here(interaction, game, player)
        await self.warroom.seats.add_back(game.id, caller, side, user, name, reason)
        await answer(interaction, said("That side is back in the game." if game.phase_id else "They may join again."))

    @GmCog.group.command(description="Give someone a GM's powers in this game")
    @app_commands.describe(user="Who", remove="Take the powers away instead")
    @with_reason
    async def cogm(
        self, interaction: discord.Interaction, user: discord.Member, remove: bool = False, reason: str = ""
    ) -> None:
        game, caller = await self.begin(interaction)
        await self._require_here(interaction, game, None if remove else user)
        await self.warroom.admin.set_co_gm(game.id, caller, *person(user), not remove, reason)
        await answer(interaction, said(f"{user.mention} is {'no longer' if remove else 'now'} a co-GM."))

    @GmCog.group.command(description="Set the role whose holders are GMs of every game here (Manage Server)")
    @app_commands.describe(role="The role; leave it out to have none")
    @with_reason
    async def role(self, interaction: discord.Interaction, role: discord.Role | None = None, reason: str = "") -> None:
        if role and role.id == interaction.guild_id:
            raise Refusal("That would let everyone read everyone's orders. Pick a role that only GMs have.")
        caller = self.bot.caller(interaction)
        await self.warroom.admin.set_gm_role(caller, role.id if role else None, role.name if role else "", reason)
        await answer(interaction, said(f"The GM role is now {role.mention}." if role else "There is no GM role now."))

    async def _require_here(self, interaction: discord.Interaction, game: Snapshot, who: discord.Member | None) -> None:
        game.require_gm(self.bot.caller(interaction))
        if who and not who.bot:
            await channels_of(self.bot).require_here(interaction, who)
