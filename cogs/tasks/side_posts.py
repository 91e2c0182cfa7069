"""The outbox's other queues, as Discord messages: press, and the replay that follows an ending."""

from bot.games import registry
from bot.services.delivery.outbox import Envelope, ReplayOutbox
from bot.services.delivery.sender import Sender
from bot.services.errors import DatabaseAway, log_fault
from cogs.host import Host
from cogs.tasks.delivery import Delivery
from cogs.ui import press
from cogs.ui.messages import Message
from cogs.ui.replays import replay_messages


class _PressDelivery(Delivery):
    async def messages(self, envelope: Envelope) -> list[Message]:
        return press.letter(envelope.game, envelope.post, envelope.channel)


class _ReplayDelivery(Delivery):
    async def messages(self, envelope: Envelope) -> list[Message]:
        try:
            replay = await self._bot.warroom.replays.closing(envelope.game, envelope.post.phase)
        except DatabaseAway:
            raise
        except Exception as error:  # The game is over without it, and another try would fail in the same way.
            log_fault(error, f"drawing the replay of game {envelope.game}")
            return []
        return replay_messages(registry.find(envelope.kind).title, replay) if replay else []


def other_senders(bot: Host) -> list[Sender]:
    return [
        Sender(bot.warroom.inbox, bot.clock, _PressDelivery(bot)),
        Sender(ReplayOutbox(bot.warroom.store), bot.clock, _ReplayDelivery(bot)),
    ]
