"""The outbox's other lanes, as Discord messages: press, and the replay that follows an ending."""

from bot.games import registry
from bot.services.delivery.outbox import Letter, ReplayOutbox
from bot.services.delivery.sender import Courier
from bot.services.errors import DatabaseAway, log_fault
from cogs.host import Host
from cogs.tasks.delivery import Delivery
from cogs.ui import press
from cogs.ui.messages import Message
from cogs.ui.replays import replay_messages


class _PressDelivery(Delivery):
    async def messages(self, letter: Letter) -> list[Message]:
        return press.letter(letter.game, letter.post, letter.channel)


class _ReplayDelivery(Delivery):
    async def messages(self, letter: Letter) -> list[Message]:
        try:
            replay = await self._bot.warroom.replays.closing(letter.game, letter.post.phase)
        except DatabaseAway:
            raise
        except Exception as error:  # The game is over without it, and another try would fail in the same way.
            log_fault(error, f"drawing the replay of game {letter.game}")
            return []
        return replay_messages(registry.find(letter.kind).title, replay) if replay else []


def other_couriers(bot: Host) -> list[Courier]:
    return [
        Courier(bot.warroom.inbox, bot.clock, _PressDelivery(bot)),
        Courier(ReplayOutbox(bot.warroom.store), bot.clock, _ReplayDelivery(bot)),
    ]
