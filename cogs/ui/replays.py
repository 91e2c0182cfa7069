"""A replay as Discord shows it."""

import io
from dataclasses import dataclass

import discord

from bot.engine.prose import counted
from bot.services.workers.replays import Replay
from cogs.ui.messages import Attachment, Message, card
from cogs.ui.text import clipped, escape


@dataclass
class _Attached(Message):
    name: str = ""
    data: bytes = b""
    alt: str = ""

    def _files(self) -> list[discord.File]:
        return [Attachment(io.BytesIO(self.data), self.name, description=clipped(self.alt, 1024))]


def replay_messages(game: str, replay: Replay, note: str = "") -> list[Message]:
    """A message each, since two pictures in one are cropped to tiles."""
    whole = counted(replay.phases, "position")
    extent = f"{whole}." if replay.frames == replay.phases else f"{replay.frames} of its {whole}, evenly spread."
    embeds = card(f"{game}: the replay", [escape(f"{extent} {note}")])
    messages: list[Message] = [_Attached(embeds=embeds, name="replay.gif", data=replay.gif, alt=replay.alt)]
    if chart := replay.chart:
        messages.append(_Attached(embeds=card("Strength by turn", []), name="chart.png", data=chart.png, alt=chart.alt))
    return messages
