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
