"""The War Map: whole, or cropped around an area."""

from collections.abc import Sequence

from PIL import Image

from bot.boards.terrain import Terrain
from bot.content.painted import gallery
from bot.drawing import type
from bot.drawing.geometry import Box
from bot.drawing.palette import GREY, ORANGE, SIDE_COLOURS, SPACE, WHITE, ink_on, mix
from bot.drawing.shapes import Shape
from bot.drawing.sprites import Sprite, icon, piled, row, words
from bot.games.war import orders
from bot.games.war.lineup import line_up
from bot.games.war.picture import counters, describe, page, signs
from bot.games.war.picture.land import Land, land_of, light_up
from bot.games.war.picture.scenery import GROUND, SKYLINE
from bot.games.war.picture.strokes import draw_arrow, gap_between
from bot.games.war.plans import TurnPlan
from bot.games.war.state import Contingent, State, View

_ERRANDS: dict[object, tuple[Shape, str]] = {
    orders.Build: (signs.HAMMER, "will build"),
    orders.Supply: (signs.PLUS, "will be supplied"),
    orders.Leave: (signs.MINUS, "will leave troops"),
    orders.Hold: (signs.PAUSE, "will hold"),
}
_CROP = (840, 720)
_BADGE_REACH = 120


class Overview:
    """`boxes` has where each area's label went, and `key` the signs that were used, by their meaning."""

    def __init__(self, view: View, draft: Sequence[orders.Order], focus: int | None = None) -> None:
        self.board, self.seat, self.draft = view.board, view.seat, draft
        board, painting = view.board, gallery.find(view.board.map.painting)
        colours = {area: SIDE_COLOURS[board.name(seat)] for area, seat in board.owners.items()}
        self.land: Land = land_of(board.map, colours, painting)
        self.painted = painting is not None
        self.key: dict[str, Sprite] = {}
        self._raised = _to_be_raised(view, draft)
        if focus:
            light_up(self.land, board.map, painting, focus)
        labels = {area.number: self._label(area.number) for area in board.map.areas}
        self.boxes = {number: self.land.place(number, label) for number, label in labels.items()}
        for trail in board.trails:
            self._arrow(trail.origin, trail.destination, SIDE_COLOURS[board.name(trail.seat)], trail.retreat, 12)
        seen = self._window(focus)[0] if focus else None
        # Badges stick out to the east, so the east goes first.
        for number in sorted(labels, key=lambda number: -self.boxes[number].left):
            if seen is None or _near(self.boxes[number], seen, self.land.px(_BADGE_REACH)):
                labels[number].stamp(self.land.image, *self.boxes[number][:2])
        for order in draft:
            if isinstance(order, orders.Move | orders.Retreat) and (army := board.army(view.seat or 0, order.army)):
                self._arrow(army.area, order.to, WHITE, isinstance(order, orders.Retreat), 15)

    def _label(self, number: int) -> Sprite:
        board, px, area = self.board, self.land.px, self.board.map.area(number)
        present = board.standing_in(number)
        lines = [counters.area_tag(board, number, px)]
        if len(present) > 1:
            lines += [self._badged(counters.slim_counter(board, each, px), each, 1) for each in present]
        elif present:
            lines.append(self._badged(counters.counter(board, present[0], px), present[0], 4))
        elif number in self._raised:
            lines.append(counters.counter(board, self._raised[number], px, drafted=True))
            self.key["will be raised"] = signs.plate(56, 36, SPACE, WHITE)
        elif caption := area.name or (area.terrain.value if self.painted else ""):
            lines += caption_of(caption, area.terrain, self.land)
        return signs.column(lines, 0)

    def _badged(self, counter: Sprite, contingent: Contingent, most: int) -> Sprite:
        marks = [
            (*_ERRANDS[order.__class__], WHITE)
            for order in self.draft
            if isinstance(order, orders.Build | orders.Supply | orders.Leave | orders.Hold)
            and (self.seat, order.army) == (contingent.seat, contingent.number)
        ]
        marks += [(*condition, ORANGE) for condition in counters.conditions(self.board, contingent)]
        self.key |= {meaning: signs.badge(shape, 42, colour) for shape, meaning, colour in marks[:most]}
        at_rim = self.land.middles[contingent.area][0] + counter.width * 0.75 > self.land.image.width
        return signs.badged(
            counter, [signs.badge(shape, self.land.px(37), ink) for shape, _, ink in marks[:most]], at_rim
        )

    def _arrow(self, origin: int, destination: int, colour: int, dotted: bool, width: int) -> None:
        if origin != destination:
            width = self.land.px(width)
            ends = gap_between(self.boxes[origin], self.boxes[destination], width, 0 if colour == WHITE else width)
            draw_arrow(self.land.image, *ends, colour, width, dotted)

    def whole(self) -> Image.Image:
        board, width = self.board, self.land.image.width
        above = [page.heading(describe.headline(board), "YOUR ORDERS" if self.draft else "RULES OF WAR", width)]
        above += page.flowed(_standings(board), width, 10)
        below = page.flowed(self.land.legend, width) + page.flowed(self._key(), width)
        return page.framed(self.land.image, above, below)

    def around(self, number: int) -> Image.Image:
        """With all that stands there in words, which the whole map has no room for."""
        window, zoom = self._window(number)
        body = self.land.image.crop(window)
        body = body.resize((body.width * zoom, body.height * zoom), Image.Resampling.BICUBIC)
        title = page.heading(f"Area {self.board.map.area(number).label}", self.board.terrain(number), body.width, 52)
        facts = describe.area_facts(self.board, number)
        return page.framed(body, [title], [line for fact in facts for line in page.paragraph(fact, body.width)])

    def _window(self, number: int) -> tuple[Box, int]:
        """What a crop shows, and how many times it is enlarged."""
        image, zoom = self.land.image, max(1, round(110 / self.land.spacing))
        size = min(image.width, _CROP[0] // zoom), min(image.height, _CROP[1] // zoom)
        return Box.centred(self.land.middles[number], size).moved_into(Box(0, 0, *image.size)), zoom

    def _key(self) -> list[Sprite]:
        board = self.board
        moves = any(isinstance(order, orders.Move | orders.Retreat) for order in self.draft)
        sample = piled(signs.plate(76, 42, GREY), words("9.5k", 32, SPACE))
        shown = (
            (bool(board.contingents), "fighting strength", sample),
            (bool(board.defenses), "defenses", icon(signs.FORT, 38, WHITE)),
            (bool(board.battles), "battle", icon(signs.SWORDS, 38, ORANGE)),
            (any(not board.battle_in(area) for area in board.fought), "fought over", icon(signs.BURST, 38, ORANGE)),
            (bool(board.trails), "last move", icon(signs.ONWARD, 38, GREY)),
            (any(trail.retreat for trail in board.trails), "retreat", icon(signs.DOTTED, 46, GREY)),
            (moves, "your move", icon(signs.ONWARD, 38, WHITE)),
        )
        used = {meaning: sign for holds, meaning, sign in shown if holds} | dict(sorted(self.key.items()))
        return [page.entry(sign, meaning) for meaning, sign in used.items()]


def _near(one: Box, other: Box, reach: int) -> bool:
    gaps = (one.left - other.right, other.left - one.right, one.top - other.bottom, other.top - one.bottom)
    return max(gaps) < reach


def _to_be_raised(view: View, draft: Sequence[orders.Order]) -> dict[int, Contingent]:
    """By area, with those of the ready-made line-up if the draft asks for it."""
    if not any(isinstance(order, orders.Raise | orders.LineUp) for order in draft):
        return {}
    plan = TurnPlan(view, draft)
    for order in line_up(plan) if orders.LineUp() in draft else ():
        plan.take(order)
    return {new.area: new for new in plan.raised.values()}


def caption_of(text: str, terrain: Terrain, land: Land) -> list[Sprite]:
    """In up to two lines, or none if it would run into the next area."""
    size, room = land.px(32), max(land.px(128), land.spacing * 0.9)
    lines = [text] if type.line(text, size).width <= room else text.rsplit(" ", 1)
    if any(type.line(line, size).width > room for line in lines):
        return []
    ink, halo = (WHITE, GROUND[terrain]) if terrain is Terrain.SEA else (SPACE, mix(GROUND[terrain], WHITE, 0.7))
    return [Sprite(0, 4), *(signs.haloed(line, size, ink, halo) for line in lines)]


def _standings(board: State) -> list[Sprite]:
    """Each alliance, with its nations' cities."""
    alliances: dict[int, list[Sprite]] = {}
    for seat, nation in sorted(board.nations.items()):
        colour = SIDE_COLOURS[nation.colour] if nation.out is None else mix(SPACE, SIDE_COLOURS[nation.colour], 0.25)
        ink = ink_on(colour) if nation.out is None else GREY
        parts = [signs.emblem(nation.colour, 32, ink), words(nation.colour, 36, ink)]
        if nation.out is None:
            parts += [Sprite(2, 0), words(str(len(board.cities_of(seat))), 40, ink), icon(SKYLINE, 28, ink)]
        content = row(parts, 5)
        chip = piled(signs.plate(content.width + 24, 60, colour), content)
        alliances.setdefault(nation.alliance, []).append(chip)
    first, *others = (row(chips, 0) for chips in alliances.values())
    return [first, *(row([words("v", 34, signs.QUIET), other], 10) for other in others)]
