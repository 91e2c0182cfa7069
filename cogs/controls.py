"""Routes every button, menu and form to its cog, by its id."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.engine.errors import Refusal
from cogs.acknowledging import acknowledge
from cogs.host import Cog, Host, Tap
from cogs.replies import explain
from cogs.ui.controls import Address


class Controls(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: dict[str, Any] = dict(interaction.data or {})
        address = Address.read(data.get("custom_id", ""))
        try:
            self.bot.rate_limit.count(interaction.user.id, self.bot.clock())
            if address is None or address.action not in self.bot.controls:
                raise Refusal("That button no longer does anything. /game status has the current ones.")
            await acknowledge(interaction, address.action)
            if interaction.guild_id and address.game:
                if (await self.warroom.snapshot(address.game)).server != interaction.guild_id:
                    raise Refusal("That button belongs to a game in another server.")
                interaction.extras["game"] = address.game
            caller = self.bot.caller(interaction, address.phase)
            value = next(_values(data), "")
            if address.argument.endswith("/"):  # A menu of pages: what was picked completes the address.
                address, value = address._replace(argument=address.argument + value), ""
            await self.bot.controls[address.action](Tap(interaction, address, caller, value))
        except Exception as error:
            await explain(interaction, error, f"answering the control {address and address.action}")


def _values(part: dict[str, Any]) -> Iterator[str]:
    """What was picked in a menu or typed in a form, however deep its layout puts it."""
    yield from part.get("values", ())
    if part.get("value"):
        yield part["value"]
    for child in (*part.get("components", ()), *([part["component"]] if "component" in part else ())):
        yield from _values(child)


async def setup(bot: Host) -> None:
    await bot.add_cog(Controls(bot))
