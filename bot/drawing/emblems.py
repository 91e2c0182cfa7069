"""Each side's emblem, so that no one has to tell sides apart by colour alone."""

from bot.drawing.shapes import Shape, disc, hole, polygon, star

# Keyed like SIDE_COLOURS.
EMBLEMS: dict[str, Shape] = {
    "Blue": polygon(10, 88, 0, 22, 29, 48, 50, 8, 71, 48, 100, 22, 90, 88),  # a crown
    "Red": polygon(40, 0, 82, 0, 60, 36, 90, 36, 28, 100, 42, 58, 12, 58),  # a bolt
    "Green": disc(24, (50, 27)) + disc(24, (24, 72)) + disc(24, (76, 72)),  # a trefoil
    "Light Blue": star(3, 50, 50) + hole(star(3, 22, 22)),  # a honeycomb cell
    "Gold": star(5, 53, 24, (50, 55)),
    "Purple": disc(48, (54, 50)) + hole(disc(37, (78, 42))),  # a crescent
}
