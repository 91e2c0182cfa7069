"""The button behind which a private post waits when it could not go by DM."""

from cogs.host import Cog, Host, Tap, control
from cogs.replies import answer
from cogs.ui.posts import post_messages


class Inbox(Cog):
    @control("inbox")
    async def tap_open(self, tap: Tap) -> None:
        envelope = await self.warroom.outbox.kept(tap.address.game, tap.caller, int(tap.address.argument))
        await answer(tap.interaction, post_messages(envelope, self.bot.game_cogs[envelope.kind].statblocks, None))


async def setup(bot: Host) -> None:
    await bot.add_cog(Inbox(bot))
