"""The button behind which a private post waits when it could not go by DM."""

from cogs.host import Cog, Host, Press, control
from cogs.replies import answer
from cogs.ui.posts import post_messages


class Inbox(Cog):
    @control("inbox")
    async def press_open(self, press: Press) -> None:
        letter = await self.warroom.outbox.kept(press.address.game, press.caller, int(press.address.argument))
        await answer(press.interaction, post_messages(letter, self.bot.game_cogs[letter.kind].statblocks, None))


async def setup(bot: Host) -> None:
    await bot.add_cog(Inbox(bot))
