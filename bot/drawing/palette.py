"""Colours, as 0xRRGGBB. Embeds use them too, so this module must not import Pillow."""

SPACE = 0x0B0E1A
WHITE = 0xFCFCEA

# On SPACE these stay apart under red-green colour blindness.
SIDE_COLOURS: dict[str, int] = {
    "Blue": 0x5199FC,
    "Red": 0xF30009,
    "Green": 0x1B9063,
    "Light Blue": 0x6CE1FC,
    "Gold": 0xF3CF09,
    "Purple": 0x7E48A2,
}

GREY = 0x8A94B0
ORANGE = 0xFF8A1E


def rgb(colour: int) -> tuple[int, int, int]:
    return colour >> 16, colour >> 8 & 0xFF, colour & 0xFF


def mix(under: int, over: int, part: float) -> int:
    red, green, blue = (round(low + (high - low) * part) for low, high in zip(rgb(under), rgb(over), strict=True))
    return red << 16 | green << 8 | blue


QUIET = mix(GREY, WHITE, 0.55)
"""For words that matter less."""


def _luminance(colour: int) -> float:
    red, green, blue = (float((channel / 255) ** 2.2) for channel in rgb(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(colour: int) -> int:
    """The colour to write in, on this one."""
    return SPACE if _luminance(colour) > 0.26 else WHITE


def on_space(colour: int) -> int:
    """A dark colour lightened until it can be read on SPACE or on its own tint."""
    return colour if ink_on(colour) == SPACE else mix(colour, WHITE, 0.3)
