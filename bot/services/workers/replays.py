"""A replay's drawing, as jobs for a worker process: so this module needs neither Discord nor the database."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from bot.boards.painting import Painting
from bot.content.painted import gallery
from bot.drawing.palette import FIRST_COLOURS, USUAL_EMBLEMS
from bot.drawing.sampling import frame_size
from bot.engine.contract import AnyGame, Picture, Side
from bot.engine.prose import counted, listed
from bot.services.store import states

MOST_BYTES = 5 * 1024 * 1024
"""Half of Discord's limit: most people will fetch it on a phone."""


class PhaseToDraw(NamedTuple):
    number: int
    """Its phase's place in the live history, from 1."""
    title: str
    base: bytes | None
    state: bytes
    version: int


class DrawnPhase(NamedTuple):
    number: int
    title: str
    file: Path
    """Its PNG. In memory, a replay's frames would be held twice by the bot and twice by the worker."""
    width: int
    """Of the film that it was drawn for. At 0 it has no PNG, and is only for the chart."""
    strength: dict[int, int]


class Replay(NamedTuple):
    gif: bytes
    alt: str
    frames: int
    phases: int
    chart: Picture | None
    """None if the reader knows no side's strength."""


def draw_phases(
    kind: type[AnyGame],
    phases: Sequence[PhaseToDraw],
    width: int,
    seat: int | None,
    over: bool,
    paintings: Sequence[Painting],
    folder: Path,
) -> list[DrawnPhase]:
    """Both the map and the figures come from the reader's view. The maps are written in `folder`."""
    from bot.drawing.saving import saving_within  # here, so that start-up does not load Pillow

    rules, drawn = kind(), []
    for painting in paintings:
        gallery.hang(painting)
    for number, title, base, stored, version in phases:
        state = states.decoded(rules, base, stored, version)
        view = rules.hindsight(state) if over else rules.view(state, seat, {})
        file = folder / f"{number}.png"
        if width:
            with saving_within(frame_size(width, tall=len(rules.sides(state)) > len(FIRST_COLOURS))):
                file.write_bytes(rules.picture(view).png)
        drawn.append(DrawnPhase(number, title, file, width, rules.strength(view)))
    return drawn


def plan(pairs: Sequence[DrawnPhase], count: int) -> tuple[int, int]:
    from bot.drawing import animation

    frames = [animation.Frame(it.file.read_bytes, it.title, it.number, it.width) for it in pairs]
    return animation.plan([*zip(frames[::2], frames[1::2], strict=True)], count, MOST_BYTES)


def assemble(kind: type[AnyGame], drawn: Sequence[DrawnPhase], sides: Mapping[int, Side], title: str) -> Replay:
    from bot.drawing.animation import Frame, animate

    shots = [Frame(it.file.read_bytes, it.title, it.number, it.width) for it in drawn if it.width]
    gif, frames = animate(shots, MOST_BYTES)
    span = f"{drawn[0].title} to {drawn[-1].title}"
    alt = f"An animation of this game of {title}, in {counted(frames, 'frame')}: {span}."
    return Replay(gif, alt, frames, drawn[-1].number, _chart(kind, drawn, sides, title))


def _chart(kind: type[AnyGame], drawn: Sequence[DrawnPhase], sides: Mapping[int, Side], title: str) -> Picture | None:
    from bot.drawing.chart import Line, chart

    lines = [
        Line(side.name, side.colour, side.emblem or USUAL_EMBLEMS.get(side.colour_name, ""), values)
        for seat, side in sides.items()
        if (values := {phase.number: phase.strength[seat] for phase in drawn if seat in phase.strength})
    ]
    if not lines:
        return None
    courses = [(line.name, list(line.values.values())) for line in lines]
    told = (f"{name} went from {each[0]:,} to {each[-1]:,} (at most {max(each):,})" for name, each in courses)
    png = chart(f"{title}: strength by turn", kind.measure, lines, {phase.number: phase.title for phase in drawn})
    return Picture(png, f"A chart of strength by turn: {kind.measure.lower()}. {listed(told)}.")
