"""Colours by their job. Screens name a job; the layout picks the colour or the mono scheme."""

from hanafuda.compat import const

# Grounds.
BAR = const(0)
PANEL = const(1)
FELT = const(2)
SLOT = const(3)
BANNER = const(4)
WARNING = const(5)
SHADOW = const(6)
CALM = const(7)
CALM_SHADOW = const(8)
CHIP = const(9)
BADGE = const(10)
PLANT = const(11)
RULE = const(12)
# Inks.
TEXT = const(13)
WHITE = const(14)
GOLD = const(15)
MUTED = const(16)
FAINT = const(17)
ON_FELT = const(18)
ON_WARNING = const(19)
CREAM = const(20)
PETAL = const(21)
ALERT = const(22)
KIND_INKS = const(23)  # four, in the order of the kinds
PURE = const(27)  # red, green and blue, for the test screen
# On gold or white.
INK = const(30)

COLOUR = (
    0x101018, 0x292031, 0x10655A, 0x104D42, 0xDE2821, 0x631018, 0x8C1421, 0x2151CE, 0x182C84,
    0x423C5A, 0x6B34AD, 0x187563, 0x187D6B,
    0xFFF3DE, 0xFFFFFF, 0xFFCB29, 0x9C96AD, 0x5A5573, 0x7BC7B5, 0xFFAA9C, 0xFFEBAD, 0xFFB6C6,
    0xDE2821, 0xFFCB29, 0x7BD7FF, 0xFF7D73, 0xA5D739, 0xFF0000, 0x00FF00, 0x0000FF,
    0x101018,
)  # fmt: skip
MONO = (0,) * TEXT + (0xFFFFFF,) * (INK - TEXT) + (0,)


def panel_colour(rgb: int) -> int:
    """RGB565, with the bytes swapped so that a little-endian store sends the high one first."""
    colour = (rgb >> 8 & 0xF800) | (rgb >> 5 & 0x07E0) | (rgb >> 3 & 0x001F)
    return (colour & 0xFF) << 8 | colour >> 8
