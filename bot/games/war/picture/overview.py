"""The War Map: whole, close up around an area, or as an upload was understood."""

from collections import Counter
from collections.abc import Sequence

from bot.boards.regions import RegionMap
from bot.boards.terrain import Terrain
from bot.content.painted import gallery
from bot.drawing import changes, page, type
from bot.drawing.geometry import Box
from bot.drawing.palette import GREY, ORANGE, QUIET, SIDE_COLOURS, SPACE, WHITE, ink_on, mix
from bot.drawing.regions import ground_of
from bot.drawing.regions.painted import Painted
from bot.drawing.regions.picture import Look, Move, RegionPicture
from bot.drawing.regions.scenery import GROUND, SKYLINE
from bot.drawing.shapes import Shape
from bot.drawing.sprites import Sprite, column, haloed, icon, piled, plate, row, words
from bot.engine.pictures import Picture
from bot.engine.prose import counted
from bot.engine.sides import Side
from bot.games.war import orders
from bot.games.war.content.warmap import Start
from bot.games.war.orders import Plan
from bot.games.war.orders.raising import line_up
from bot.games.war.picture import counters, describe, signs
from bot.games.war.report.changes import on_war_map
from bot.games.war.state import Contingent, State, View

_ERRANDS: dict[object, tuple[Shape, str]] = {
    orders.Build: (signs.HAMMER, "will build"),
    orders.Supply: (signs.PLUS, "will be supplied"),
    orders.Leave: (signs.MINUS, "will leave troops"),
    orders.Hold: (signs.PAUSE, "will hold"),
}


class Overview(RegionPicture):
    """`key` has the signs that were used, by their meaning."""

    def __init__(self, view: View, draft: Sequence[orders.Order], focus: int | None = None) -> None:
        board = view.board
        colours = {seat: board.side(seat).colour for seat in board.nations}
        ground = ground_of(board.map.region_map(gallery.find(board.map.painting)))
        self.changes, self._close = on_war_map(view._replace(earlier=None) if draft else view), bool(focus)
        looks = {area: Look(colours[seat]) for area, seat in board.owners.items()}
        looks |= {area: looks.get(area, Look(GREY))._replace(changed=True) for area in self.changes.hands}
        super().__init__(ground, looks, focus, sides=colours.values())
        self.board, self.seat, self.draft, self.px = board, view.seat, draft, counters.Scale(self.scale)
        self.key: dict[str, Sprite] = {}
        self._raised = _to_be_raised(view, draft)
        labels = {number: self._label(number) for number in self.rooms}
        self.boxes = {number: self.place(number, label) for number, label in labels.items()}
        self.draw_moves([Move(it.origin, it.destination, colours[it.seat], it.retreat) for it in board.trails])
        # Badges stick out to the east, so the east goes first.
        frame = Box.at(0, 0, self.image.size).grown(self.px(60))
        shown = (number for number, box in self.boxes.items() if box.overlaps(frame))
        for number in sorted(shown, key=lambda number: -self.boxes[number].left):
            labels[number].stamp(self.image, *self.boxes[number][:2])
        ends = {army.number: army.area for army in (*board.armies(view.seat or 0), *self._raised.values())}
        for at, order in enumerate((*draft, *view.later)):
            if (
                isinstance(order, orders.Move | orders.Retreat)
                and order.army in ends
                and order.to in board.map.by_number
            ):
                dotted = at >= len(draft) or isinstance(order, orders.Retreat)
                self.draw_moves([Move(ends[order.army], order.to, dotted=dotted)])
                ends[order.army] = order.to
                if at >= len(draft):
                    self.key["planned"] = icon(signs.DOTTED, 46, WHITE)

    def _label(self, number: int) -> Sprite:
        board, px, area = self.board, self.px, self.board.map.area(number)
        present = board.standing_in(number)
        busy = self._close or present or number in self._raised
        lines = [counters.area_tag(board, number, px, quiet=not busy)]
        if len(present) > 1:
            lines += [self._badged(counters.slim_counter(board, each, px), each, 1) for each in present]
        elif present:
            lines.append(self._badged(counters.counter(board, present[0], px, plain=not self._close), present[0], 4))
        elif number in self._raised:
            lines.append(counters.counter(board, self._raised[number], px, drafted=True))
            self.key["will be raised"] = plate(56, 36, SPACE, WHITE)
        elif self._close or area.terrain is Terrain.CITY or self.ground.map.painting:
            lines += _caption(area.name or (area.terrain.value if self.ground.map.painting else ""), area.terrain, self)
        return column([*lines, *self._changes(number, [each.seat for each in present])], 0)

    def _changes(self, number: int, present: list[int]) -> list[Sprite]:
        if number not in self.changes.losses and number not in self.changes.new:
            return []
        size, losses = self.px(32), Counter[int]()
        for loss in self.changes.losses.get(number, ()):
            losses[loss.seat] += loss.strength
        marks = [
            signs.loss(None if present == [seat] else self.board.side(seat), lost, size)
            for seat, lost in losses.items()
        ]
        return marks + [changes.gain(size, words("new", size, WHITE))] * (number in self.changes.new)

    def _badged(self, counter: Sprite, contingent: Contingent, most: int) -> Sprite:
        marks = [
            (*_ERRANDS[order.__class__], WHITE)
            for order in self.draft
            if isinstance(order, orders.Build | orders.Supply | orders.Leave | orders.Hold)
            and (self.seat, order.army) == (contingent.seat, contingent.number)
        ]
        marks += [(*condition, ORANGE) for condition in counters.conditions(self.board, contingent)]
        self.key |= {meaning: signs.badge(shape, 42, colour) for shape, meaning, colour in marks[:most]}
        to_rim = self.ground.size[0] - self.ground.middles[contingent.area][0]
        at_rim = to_rim * self.window.zoom < counter.width * 0.75
        return signs.badged(counter, [signs.badge(shape, self.px(37), ink) for shape, _, ink in marks[:most]], at_rim)

    def whole(self) -> bytes:
        board, width = self.board, self.image.width
        above = [page.heading(describe.headline(board), "YOUR ORDERS" if self.draft else "RULES OF WAR", width)]
        above += page.flowed(_standings(board), width, 10)
        return self.png(above, page.flowed(self.ground.legend, width) + page.flowed(self._key(), width))

    def around(self, number: int) -> bytes:
        """With all that stands there in words, which the whole map has no room for."""
        width = self.image.width
        title = page.heading(f"Area {self.board.map.area(number).label}", self.board.terrain(number), width, 52)
        facts = describe.area_facts(self.board, number)
        return self.png([title], [line for fact in facts for line in page.paragraph(fact, width)])

    def _key(self) -> list[Sprite]:
        board = self.board
        moves = any(isinstance(order, orders.Move | orders.Retreat) for order in self.draft)
        sample = piled(plate(76, 42, GREY), words("9.5k", 32, SPACE))
        shown = (
            (bool(board.contingents), "fighting strength", sample),
            (bool(board.defenses), "defenses", icon(signs.FORT, 38, WHITE)),
            (bool(board.battles), "battle", icon(signs.SWORDS, 38, ORANGE)),
            (any(not board.battle_in(area) for area in board.fought), "fought over", icon(signs.BURST, 38, ORANGE)),
            (bool(board.trails), "last move", icon(signs.ONWARD, 38, GREY)),
            (any(trail.retreat for trail in board.trails), "retreat", icon(signs.DOTTED, 46, GREY)),
            (bool(self.changes.hands), "changed hands", changes.changed_hands(42)),
            (bool(self.changes.losses), "strength lost", signs.loss(None, 500, 32)),
            (moves, "your move", icon(signs.ONWARD, 38, WHITE)),
        )
        used = {meaning: sign for holds, meaning, sign in shown if holds} | dict(sorted(self.key.items()))
        return [page.entry(sign, meaning) for meaning, sign in used.items()]


def preview(map: RegionMap, start: Start) -> Picture:
    """With the maker's first start. On a painting, every border and terrain that was guessed is spelt out."""
    owners = {
        number: Side.of(nation, nation) for nation, areas in zip(SIDE_COLOURS, start, strict=False) for number in areas
    }
    looks = {number: Look(nation.colour) for number, nation in owners.items()}
    picture = RegionPicture(ground_of(map), looks, sides=[look.colour for look in looks.values()])
    if isinstance(picture.ground, Painted):
        picture.ground.draw_borders(picture.image)
    for area in map.regions:
        terrain = area.terrain or Terrain.PLAIN
        px = counters.Scale(picture.scale)
        tag = counters.tag(area.number, owners.get(area.number), terrain is Terrain.CITY, (), px)
        label = column(
            [tag, *_caption(terrain.value if map.painting and not map.source else area.name, terrain, picture)], 0
        )
        label.stamp(picture.image, *picture.place(area.number, label)[:2])
    width, areas = picture.image.width, counted(len(map.regions), "area")
    title = page.heading(areas, f"as {len(start)} nations start" if start else "WAR MAP", width)
    png = picture.png([title], page.flowed(picture.ground.legend, width))
    return Picture(png, f"The War Map, with its {areas} numbered.")


def _to_be_raised(view: View, draft: Sequence[orders.Order]) -> dict[int, Contingent]:
    """By area, with those of the ready-made line-up if the draft asks for it."""
    if not any(isinstance(order, orders.Raise | orders.LineUp) for order in draft):
        return {}
    plan = Plan(view, draft)
    for order in line_up(plan) if orders.LineUp() in draft else ():
        plan.take(order)
    return {new.area: new for new in plan.raised.values()}


def _caption(text: str, terrain: Terrain, picture: RegionPicture) -> list[Sprite]:
    """In up to two lines, or none if it would run into the next area."""
    size, room = round(32 * picture.scale), max(128 * picture.scale, picture.ground.usual * picture.window.zoom * 0.9)
    lines = [text] if type.line(text, size).width <= room else text.rsplit(" ", 1)
    if not text or any(type.line(line, size).width > room for line in lines):
        return []
    ink, halo = (WHITE, GROUND[terrain]) if terrain is Terrain.SEA else (SPACE, mix(GROUND[terrain], WHITE, 0.7))
    return [Sprite(0, 4), *(haloed(line, size, ink, halo) for line in lines)]


def _standings(board: State) -> list[Sprite]:
    """Each alliance, with its nations' cities."""
    alliances: dict[int, list[Sprite]] = {}
    for seat, nation in sorted(board.nations.items()):
        colour = SIDE_COLOURS[nation.colour] if nation.out is None else mix(SPACE, SIDE_COLOURS[nation.colour], 0.25)
        ink = ink_on(colour) if nation.out is None else GREY
        parts = [signs.emblem(board.side(seat), 32, ink), words(board.name(seat), 36, ink)]
        if nation.out is None:
            parts += [Sprite(2, 0), words(str(len(board.cities_of(seat))), 40, ink), icon(SKYLINE, 28, ink)]
        content = row(parts, 5)
        chip = piled(plate(content.width + 24, 60, colour), content)
        alliances.setdefault(nation.alliance, []).append(chip)
    versus = words("v", 34, QUIET)
    if len(board.nations) <= 6 and not any(nation.name for nation in board.nations.values()):
        first, *others = (row(chips, 0) for chips in alliances.values())
        return [first, *(row([versus, other], 10) for other in others)]
    # One by one, since an alliance may be longer than a line.
    parted = [versus] * (len(alliances) < len(board.nations))
    return [sprite for chips in alliances.values() for sprite in (*parted, *chips)][len(parted) :]
