"""A replay's drawing, as jobs for a worker process: so this module needs neither Discord nor the database."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bot.boards.painting import Painting
from bot.content.painted import gallery
from bot.engine.contract import AnyGame, Picture, Side
from bot.engine.prose import counted, listed

MOST_BYTES = 5 * 1024 * 1024
"""Half of Discord's limit: most people will fetch it on a phone."""


class Still(NamedTuple):
    number: int
    """Its phase's place in the live history, from 1."""
    title: str
    state: bytes
    version: int


class Shot(NamedTuple):
    number: int
    title: str
    file: Path
    """Its PNG. In memory, a film's frames would be held twice by the bot and twice by the worker."""
    strength: dict[int, int]


class Replay(NamedTuple):
    gif: bytes
    alt: str
    frames: int
    phases: int
    chart: Picture | None
    """None if the reader knows no side's strength."""


def shoot(
    kind: type[AnyGame],
    stills: Sequence[Still],
    seat: int | None,
    over: bool,
    paintings: Sequence[Painting],
    reel: Path,
) -> list[Shot]:
    """Both the map and the figures come from the reader's view. The maps are written in the folder `reel`."""
    from bot.drawing.animation import FRAME  # here, so that start-up does not load Pillow
    from bot.drawing.saving import saving_within

    rules, shots = kind(), []
    for painting in paintings:
        gallery.hang(painting)
    for number, title, document, version in stills:
        state = rules.decode_state(document, version)
        view = rules.hindsight(state) if over else rules.view(state, seat, {})
        with saving_within(FRAME):
            (file := reel / f"{number}.png").write_bytes(rules.picture(view).png)
        shots.append(Shot(number, title, file, rules.strength(view)))
    return shots


def cut(kind: type[AnyGame], shots: Sequence[Shot], sides: Mapping[int, Side]) -> Replay:
    from bot.drawing.animation import Frame, animate

    gif, frames = animate([Frame(shot.file.read_bytes, shot.title, shot.number) for shot in shots], MOST_BYTES)
    span = f"{shots[0].title} to {shots[-1].title}"
    alt = f"An animation of this game of {kind.title}, in {counted(frames, 'frame')}: {span}."
    return Replay(gif, alt, frames, shots[-1].number, _chart(kind, shots, sides))


def _chart(kind: type[AnyGame], shots: Sequence[Shot], sides: Mapping[int, Side]) -> Picture | None:
    from bot.drawing.chart import Line, chart

    lines = [
        Line(side.name, side.colour, side.colour_name, values)
        for seat, side in sides.items()
        if (values := {shot.number: shot.strength[seat] for shot in shots if seat in shot.strength})
    ]
    if not lines:
        return None
    courses = [(line.name, list(line.values.values())) for line in lines]
    told = (f"{name} went from {each[0]:,} to {each[-1]:,} (at most {max(each):,})" for name, each in courses)
    png = chart(f"{kind.title}: strength by turn", kind.measure, lines, {shot.number: shot.title for shot in shots})
    return Picture(png, f"A chart of strength by turn: {kind.measure.lower()}. {listed(told)}.")
