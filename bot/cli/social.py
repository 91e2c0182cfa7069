"""Replays and press at the table."""

import re
from collections.abc import Callable
from pathlib import Path

from bot.cli.replies import Reply
from bot.engine.errors import Refusal
from bot.engine.prose import listed
from bot.services.caller import GM, Caller
from bot.services.store.snapshot import Snapshot
from bot.services.warroom import Warroom

HELP = """\
/replay FILE.gif [SEAT]     write the game so far as that seat saw it, and its chart as FILE-chart.png
/press SEAT to SEATS: TEXT  write to other seats, or to all; the GM's /press off and /press on switch it
/inbox SEAT [PAGE]          a seat's press, sent and received
/mute SEAT: SENDER          hide a sender's press; /unmute shows it again"""

_FILE_AND_SEAT = re.compile(r'"?(.+?)(\.gif)"?(?:\s+(.+))?', re.IGNORECASE)
_PRESS = re.compile(r"([^:]+?) to ([^:]+):(.*)", re.IGNORECASE | re.DOTALL)
_SEAT_AND_PAGE = re.compile(r"(.*?)(?:\s+([1-9][0-9]{0,5}))?", re.DOTALL)


class Social:
    def __init__(
        self,
        warroom: Warroom,
        game: Callable[[], Snapshot],
        speak_as: Callable[[str], Caller],
        write: Callable[[Path, bytes], None],
    ) -> None:
        self._warroom, self._game, self._speak_as, self._write = warroom, game, speak_as, write
        self.commands = {
            "/replay": self._replay,
            "/press": self._press,
            "/inbox": self._inbox,
            "/mute": self._mute,
            "/unmute": self._unmute,
        }

    async def _replay(self, rest: str) -> Reply:
        if (named := _FILE_AND_SEAT.fullmatch(rest)) is None:
            raise Refusal("Name a file that ends in .gif, as in /replay game.gif, and then a seat for its view.")
        stem, ending, seat = named.groups()
        replay = await self._warroom.replays.asked_for(self._game(), self._speak_as(seat) if seat else Caller())
        self._write(Path(stem + ending), replay.gif)
        lines = [f"Wrote {stem}{ending}. {replay.alt}"]
        if replay.chart:
            self._write(Path(f"{stem}-chart.png"), replay.chart.png)
            lines.append(f"Wrote {stem}-chart.png. {replay.chart.alt}")
        return Reply("\n".join(lines))

    async def _press(self, rest: str) -> Reply:
        switch, _, reason = rest.partition(" -- ")
        if switch.lower() in ("on", "off"):
            await self._warroom.press.allow(self._game().id, GM, switch.lower() == "on", reason)
            return Reply()
        if (parts := _PRESS.fullmatch(rest)) is None:
            raise Refusal("Say who writes to whom, as in /press 1 to 2, 3: Shall we talk?")
        sent = await self._warroom.press.send(self._game().id, self._speak_as(parts[1]), parts[2], parts[3])
        return Reply(f"Sent to {listed(sent.to)}.", notes=sent.notes)

    async def _inbox(self, rest: str) -> Reply:
        parts = _SEAT_AND_PAGE.fullmatch(rest)
        assert parts
        page = await self._warroom.inbox.page(self._game().id, self._speak_as(parts[1]), int(parts[2] or 1) - 1)
        messages = [post.text() for post, _ in page.messages] or ["No press yet."]
        return Reply("\n\n".join([*messages, f"Page {page.number + 1} of {page.pages}."]))

    async def _mute(self, rest: str, muted: bool = True) -> Reply:
        name, _, sender = rest.partition(":")
        side = await self._warroom.inbox.mute(self._game().id, self._speak_as(name), sender, muted)
        return Reply(f"{side} is {'muted' if muted else 'unmuted'}.")

    async def _unmute(self, rest: str) -> Reply:
        return await self._mute(rest, muted=False)
