"""A replay's drawing, as jobs for a worker process: so this module needs neither Discord nor the database."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from bot.boards.painting import Painting
from bot.content.painted import gallery
from bot.drawing.film import Frame, Screen, Step, frame_size
from bot.drawing.palette import FIRST_COLOURS, USUAL_EMBLEMS
from bot.engine.contract import AnyGame, Picture, Side
from bot.engine.prose import listed
from bot.services.store import states
from bot.services.workers.jobs import rules_of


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
    frame: Frame | None
    """None if it is only for the chart."""
    strength: dict[int, int]


def draw_phases(
    kind: type[AnyGame],
    phases: Sequence[PhaseToDraw],
    width: int,
    seat: int | None,
    over: bool,
    paintings: Sequence[Painting],
    folder: Path,
) -> list[DrawnPhase]:
    """Both map and figures come from the reader's view. The maps are written in `folder`, unless `width` is 0."""
    from PIL import Image  # here, so that start-up does not load Pillow

    from bot.drawing.saving import saving_within

    rules, drawn = rules_of(kind), []
    for painting in paintings:
        gallery.hang(painting)
    for number, title, base, stored, version in phases:
        state = states.decoded(rules, base, stored, version)
        view = rules.hindsight(state) if over else rules.view(state, seat, {})
        file, frame = folder / f"{number}.png", None
        if width:
            with saving_within(frame_size(width, tall=len(rules.sides(state)) > len(FIRST_COLOURS))):
                file.write_bytes(png := rules.picture(view).png)
            frame = Frame(file, title, number, width, Image.open(BytesIO(png)).height)
        drawn.append(DrawnPhase(number, title, frame, rules.strength(view)))
    return drawn


def encode(screen: Screen, steps: Sequence[Step]) -> list[bytes]:
    from bot.drawing.animation import encoded

    return encoded(screen, steps)


def draw_chart(
    kind: type[AnyGame], drawn: Sequence[DrawnPhase], sides: Mapping[int, Side], title: str
) -> Picture | None:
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
