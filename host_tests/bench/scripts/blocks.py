"""Paints random items from memory that holds random pictures, and prints checksums of the strips.

The same on MicroPython and on a PC, so it tells whether blit_thumb.py agrees with blit.py.
"""

from array import array
from binascii import crc32

from hanafuda.rng import Generator
from hanafuda_device.ui import painter

_SIDE = 48


def checksums(count=150):
    below = Generator(1).below
    words = array("H", bytes(2 * painter.WORDS))
    words[painter.SCREEN_WIDTH] = words[painter.SCREEN_HEIGHT] = _SIDE
    words[painter.SPRITE_OFFSETS] = painter.PALETTE_BYTES
    pictures = bytearray(below(256) for _ in range(400))
    strip = bytearray(2 * _SIDE * painter.TILE_HEIGHT)
    found = []
    for number in range(count):
        kind, width, height = 1 + number % 3, 2 + 2 * below(12), 2 + below(22)
        variant, reference = below(2), below(min(width, height) // 2)
        if kind == painter.GLYPH:
            pictures[0], variant, reference = width - below(2), 1 + below(4), 0
            width, height = pictures[0] * variant, height * variant
        elif kind == painter.SPRITE:
            variant, reference = below(8), 0
            width, height = width << variant // 4, height << variant // 4
        elif number % 2:
            width -= 1
        words[painter.CURSOR], words[painter.LIMIT] = painter.ITEMS, painter.WORDS
        x, y = below(_SIDE + 10) - 15, below(_SIDE) - 10
        painter.put(words, kind | variant << 2 | height << 8, x, y, width, below(65536), reference)
        checksum = 0
        while painter.next_rectangle(words, painter.ITEMS + painter.ITEM_WORDS):
            words[painter.STRIP_ROWS] = painter.TILE_HEIGHT
            top = words[painter.TOP]
            for row in range(top, top + words[painter.HEIGHT], painter.TILE_HEIGHT):
                words[painter.STRIP_TOP] = row
                painter.paint(words, 0, strip, pictures, pictures, pictures)
                checksum = crc32(strip, checksum)
        found.append(checksum)
    return found


def run():
    print(checksums())
