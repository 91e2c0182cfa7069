"""A game's live history as an animation and a chart, for one reader."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import select

from bot.boards.painting import Painting
from bot.drawing.film import WIDTH, Encoder, Screen, Step, animate, plan, samples, spread
from bot.engine.errors import Refusal
from bot.engine.pictures import Picture
from bot.engine.prose import counted
from bot.services.caller import Caller
from bot.services.library.paintings import at_hand
from bot.services.store.snapshot import Snapshot
from bot.services.store.transactions import Store
from bot.services.store.values import Status
from bot.services.workers import drawing, replays
from bot.services.workers.replays import DrawnPhase, PhaseToDraw
from models.tables import PhaseRow

MOST_FRAMES = 80
MOST_BYTES = 5 * 1024 * 1024
"""Half of Discord's limit: most people will fetch it on a phone."""
MOST_WAITING = 4
COOLDOWN = timedelta(seconds=30)
_FRAMES_A_JOB, _STEPS_A_JOB = 2, 10
"""Frames share the drawing process with the players' maps, which wait for no more than these."""
_MOST_KEPT = 3


class Replay(NamedTuple):
    gif: bytes
    alt: str
    frames: int
    phases: int
    chart: Picture | None
    """None if the reader knows no side's strength."""


class Replays:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0
        self._asked: dict[int, datetime] = {}
        self._kept: OrderedDict[int | None, Replay] = OrderedDict()
        """Of finished games, by their last phase. A quick answer in a running game could tell that nobody had moved."""

    async def asked_for(self, game: Snapshot, caller: Caller) -> Replay:
        """What the caller's seat, or else the public, could see at the time. Once the game is over, everything."""
        if game.phase_id is None:
            game.require_open(caller)
        if kept := self._kept.get(game.phase_id):
            return kept
        if self._waiting >= MOST_WAITING:
            raise Refusal("I am busy drawing other replays. Try again in a minute.")
        if caller.user:
            self._cool_down(caller.user)
        self._waiting += 1
        try:
            return await self._made(game, game.seat_of(caller))
        finally:
            self._waiting -= 1

    async def closing(self, game_id: int, phase: int | None) -> Replay | None:
        """The replay to post for the ending that has this phase, unless that has been undone."""
        game = await self._store.snapshot(game_id)
        return await self._made(game, None) if game.status is Status.FINISHED and game.phase_id == phase else None

    def _cool_down(self, user: int) -> None:
        now = self._store.clock()
        self._asked = {other: until for other, until in self._asked.items() if until > now}
        if user in self._asked:
            left = counted(ceil((self._asked[user] - now).total_seconds()), "second")
            raise Refusal(f"I draw one replay for you every {COOLDOWN.seconds} seconds. Ask again in {left}.")
        self._asked[user] = now + COOLDOWN

    async def _made(self, game: Snapshot, seat: int | None) -> Replay:
        over = game.status is Status.FINISHED
        async with self._one_at_a_time:
            if kept := self._kept.get(game.phase_id):
                return kept
            with TemporaryDirectory(prefix="warroom-replay-", ignore_cleanup_errors=True) as folder:
                replay = await self._draw(game, seat, over, Path(folder))
            if over:
                self._kept[game.phase_id] = replay
                if len(self._kept) > _MOST_KEPT:
                    self._kept.popitem(last=False)
            return replay

    async def _draw(self, game: Snapshot, seat: int | None, over: bool, folder: Path) -> Replay:
        phases, paintings = await self._live_history(game), await self._paintings(game)

        async def draw(numbers: Sequence[int], width: int) -> list[DrawnPhase]:
            drawn, kind = [], type(game.rules)
            for start in range(0, len(numbers), _FRAMES_A_JOB):
                batch = await self._to_draw(game, {phases[it - 1]: it for it in numbers[start : start + _FRAMES_A_JOB]})
                drawn += await drawing.run(replays.draw_phases, kind, batch, width, seat, over, paintings, folder)
            return drawn

        gif, frames, drawn = await shoot(len(phases), draw, _encode)
        title, span = game.rules.title, f"{drawn[0].title} to {drawn[-1].title}"
        alt = f"An animation of this game of {title}, in {counted(frames, 'frame')}: {span}."
        chart = await drawing.run(replays.draw_chart, type(game.rules), drawn, game.sides, title)
        return Replay(gif, alt, frames, len(phases), chart)

    async def _live_history(self, game: Snapshot) -> list[int]:
        """From the first phase to the current one. Undone phases are not on the way."""
        async with self._store.database.reading() as session:
            rows = await session.execute(select(PhaseRow.id, PhaseRow.parent_id).filter_by(game_id=game.id))
            parents = {row.id: row.parent_id for row in rows}
        phases, phase = [], game.phase_id
        while phase is not None:
            if phase not in parents:
                raise _deleted(game)
            phases.append(phase)
            phase = parents[phase]
        return phases[::-1]

    async def _to_draw(self, game: Snapshot, numbers: dict[int, int]) -> list[PhaseToDraw]:
        """The open phase is shown as it was when the reader asked, since their seat may have changed hands since."""
        query = select(PhaseRow.id, PhaseRow.title, PhaseRow.state, PhaseRow.state_version)
        async with self._store.database.reading() as session:
            rows = (await session.execute(query.where(PhaseRow.id.in_(numbers)).order_by(PhaseRow.id))).all()
        if len(rows) < len(numbers):
            raise _deleted(game)
        return [
            PhaseToDraw(numbers[phase], title, None, game.rules.encode_state(game.state), game.rules.state_version)
            if phase == game.phase_id
            else PhaseToDraw(numbers[phase], title, game.base, state, version)
            for phase, title, state, version in rows
        ]

    async def _paintings(self, game: Snapshot) -> Sequence[Painting]:
        return await at_hand(self._store.database, game.rules.artwork(game.state))


async def shoot(
    phases: int, draw: Callable[[Sequence[int], int], Awaitable[list[DrawnPhase]]], encode: Encoder
) -> tuple[bytes, int, list[DrawnPhase]]:
    """The GIF, its length in frames, and the phases to chart. Samples tell which frames to draw, and how wide."""
    numbers = [place + 1 for place in spread(phases, MOST_FRAMES)]
    drawn = await draw([numbers[place] for place in samples(len(numbers))], WIDTH)
    width, count = await plan([it.frame for it in drawn if it.frame], len(numbers), MOST_BYTES, encode)
    kept, left = {numbers[place] for place in spread(len(numbers), count)}, {*numbers} - {it.number for it in drawn}
    drawn += await draw(sorted(left & kept), width) + await draw(sorted(left - kept), 0)
    drawn.sort(key=lambda it: it.number)
    return *await animate([it.frame for it in drawn if it.frame and it.number in kept], MOST_BYTES, encode), drawn


async def _encode(screen: Screen, steps: Sequence[Step]) -> list[bytes]:
    parts = []
    for start in range(0, len(steps), _STEPS_A_JOB):
        parts += await drawing.run(replays.encode, screen, steps[start : start + _STEPS_A_JOB])
    return parts


def _deleted(game: Snapshot) -> Refusal:
    return Refusal(f"Game {game.id} has been deleted.")
