"""The viper kernels that record a display list and paint it into strips.

All of them work on one array of 16-bit words. It holds the job, which tiles need painting, and
the items. A kernel stays under 2 KB of machine code, the reach of a Cortex-M0 branch.
"""

from hanafuda.compat import const, micropython, ptr8, ptr16, ptr32
from hanafuda_device.ui.blit import blit_fill, blit_glyph, blit_sprite

MAX_ITEMS = const(640)
BIAS = const(256)  # added to every stored coordinate, so that none is negative
TILE_WIDTH = const(16)
TILE_HEIGHT = const(8)

# Words 0-59 are 32-bit masks of dirty tiles, one for each row of tiles.
SCREEN_WIDTH = const(60)
SCREEN_HEIGHT = const(61)
CURSOR = const(62)  # where the next item goes
LIMIT = const(63)  # the end of the layer being drawn
LOST = const(64)  # counts what did not fit
LEFT = const(65)  # the rectangle being painted
TOP = const(66)
WIDTH = const(67)
HEIGHT = const(68)
STRIP_TOP = const(69)
STRIP_ROWS = const(70)
PICKED = const(71)
SLOT_COLOUR = const(72)  # the two colours of a GHOST
PLANT_COLOUR = const(73)
MISSING = const(74)  # 1 + the sprite or glyph that must be cached before painting can go on
_OUT = const(76)  # to 85: the block for blit.py, which explains them
_LINE = const(77)
_COLUMNS = const(78)
_ROWS = const(79)
_INK = const(80)
_SOURCE = const(81)
_STRIDE = const(82)
_COLUMN = const(83)
_ROW = const(84)
_STEP = const(85)
SPRITE_OFFSETS = const(86)  # in the cache, by sprite; 0 if it is not there
PICKS = const(214)  # the items that touch the rectangle
ITEMS = const(PICKS + MAX_ITEMS)
ITEM_WORDS = const(6)
WORDS = const(ITEMS + ITEM_WORDS * MAX_ITEMS)

# An item. Its first word is the kind, a variant << 2 and the height << 8; 0 is no item.
X = const(1)
Y = const(2)
ITEM_WIDTH = const(3)
COLOUR = const(4)  # RGB565 with its bytes swapped, as the panel takes it
REFERENCE = const(5)

FILL = const(1)  # reference: the corners' radius
GLYPH = const(2)  # reference: offset in the font; variant: scale
SPRITE = const(3)  # reference: 64 * size + sprite

FLAT_BOTTOM = const(1)  # variant of a FILL
DIM = const(1)  # variants of a SPRITE
DARK = const(2)
GHOST = const(3)
DOUBLED = const(4)

# A glyph in the font, followed by its rows of bits.
GLYPH_WIDTH = const(0)
GLYPH_HEIGHT = const(1)
GLYPH_ADVANCE = const(2)
GLYPH_TOP = const(3)
_GLYPH_BITS = const(4)

# A square character is not in the font. Its reference is one of these plus its code.
CACHED = const(0x8000)
CACHED_SMALL = const(0x9020)  # half the slots further on
GLYPH_SLOTS = const(64)
GLYPH_SLOT_BYTES = const(22)

PALETTE_BYTES = const(32)  # a sprite's, and the scratch one that starts the cache

_UNIT_STEP = const(4096)
_CHEAP_TILES = const(6)  # painting this many clean ones in a row costs less than a new rectangle


@micropython.viper
def put(memory: object, head: int, x: int, y: int, width: int, colour: int, reference: int):  # type: ignore[no-untyped-def]
    """Stores the next item. If it differs from the one there, both their tiles become dirty."""
    words = ptr16(memory)
    at = words[CURSOR]
    if at >= words[LIMIT]:
        words[LOST] += 1
        return
    words[CURSOR] = at + ITEM_WORDS
    x += BIAS
    y += BIAS
    if (
        words[at] == head
        and words[at + X] == x
        and words[at + Y] == y
        and words[at + ITEM_WIDTH] == width
        and words[at + COLOUR] == colour
        and words[at + REFERENCE] == reference
    ):
        return
    dirty = ptr32(memory)
    for _ in range(2):
        left = words[at + X] - BIAS
        top = words[at + Y] - BIAS
        right = left + words[at + ITEM_WIDTH]
        bottom = top + (words[at] >> 8)
        if left < 0:
            left = 0
        if top < 0:
            top = 0
        if right > words[SCREEN_WIDTH]:
            right = words[SCREEN_WIDTH]
        if bottom > words[SCREEN_HEIGHT]:
            bottom = words[SCREEN_HEIGHT]
        if left < right and top < bottom:
            columns = (2 << ((right - 1) >> 4)) - (1 << (left >> 4))
            for row in range(top >> 3, (bottom + 7) >> 3):
                dirty[row] = dirty[row] | columns
        words[at] = head
        words[at + X] = x
        words[at + Y] = y
        words[at + ITEM_WIDTH] = width
        words[at + COLOUR] = colour
        words[at + REFERENCE] = reference


@micropython.viper
def next_rectangle(memory: object, end: int) -> bool:
    """Takes a rectangle of dirty tiles as the job, and picks the items before `end` on it."""
    words = ptr16(memory)
    dirty = ptr32(memory)
    rows = (words[SCREEN_HEIGHT] + 7) >> 3
    first = 0
    while first < rows and dirty[first] == 0:
        first += 1
    if first == rows:
        return False
    left = 0
    while dirty[first] >> left & 1 == 0:
        left += 1
    right = left
    while dirty[first] >> right & 7:  # across short gaps
        right += 1
    run = (1 << right) - (1 << left)
    last = first
    while last < rows and dirty[last] & run:
        clean = dirty[last] & run ^ run
        for _ in range(_CHEAP_TILES):
            clean &= clean - 1
        if clean and last > first:
            break
        dirty[last] = (dirty[last] | run) ^ run
        last += 1
    top = first * TILE_HEIGHT
    bottom = last * TILE_HEIGHT
    if bottom > words[SCREEN_HEIGHT]:
        bottom = words[SCREEN_HEIGHT]
    words[LEFT] = left * TILE_WIDTH
    words[TOP] = top
    words[WIDTH] = (right - left) * TILE_WIDTH
    words[HEIGHT] = bottom - top

    left = left * TILE_WIDTH + BIAS
    right = right * TILE_WIDTH + BIAS
    top += BIAS
    bottom += BIAS
    picked = 0
    at = ITEMS
    while at < end:
        if words[at]:
            y = words[at + Y]
            if y < bottom and y + (words[at] >> 8) > top:
                x = words[at + X]
                if x < right and x + words[at + ITEM_WIDTH] > left:
                    words[PICKS + picked] = at
                    picked += 1
        at += ITEM_WORDS
    words[PICKED] = picked
    return True


@micropython.viper
def _tint(cache: object, memory: object, sprite: int, variant: int):  # type: ignore[no-untyped-def]
    """Writes a changed copy of the sprite's palette to the start of the cache."""
    data = ptr8(cache)
    words = ptr16(memory)
    for entry in range(0, PALETTE_BYTES, 2):
        colour = data[sprite + entry] << 8 | data[sprite + entry + 1]
        if variant == GHOST:
            light = (colour >> 11) + (colour >> 5 & 63) + (colour & 31)
            colour = words[SLOT_COLOUR if light > 84 or entry == 0 else PLANT_COLOUR]
            colour = (colour & 0xFF) << 8 | colour >> 8
        elif variant == DIM:
            colour -= (colour >> 3 & 0x18E3) + (colour >> 4 & 0x0861)
        else:
            colour = (colour >> 2 & 0x39E7) + (colour >> 3 & 0x18E3)
        data[entry] = colour >> 8
        data[entry + 1] = colour & 0xFF


@micropython.viper
def _paint_block(strip: object, memory: object, cache: object, at: int, first: int, last: int):  # type: ignore[no-untyped-def]
    """Those rows of a fill or a sprite. Each row of a rounded corner is a block of its own."""
    words = ptr16(memory)
    head = words[at]
    height = head >> 8
    x = words[at + X] - BIAS - words[LEFT]
    radius = words[at + REFERENCE] if head & 3 == FILL else 1
    straight_to = height if head & 7 == FILL | FLAT_BOTTOM << 2 else height - radius
    while first < last:
        rows = (last if last < straight_to else straight_to) - first
        inset = 0
        if first < radius or rows <= 0:
            rows = 1
            depth = radius - first
            if first + 1 - straight_to > depth:
                depth = first + 1 - straight_to
            reach = radius * radius - depth * depth + depth - 1
            while (radius - inset) * (radius - inset - 1) >= reach and inset < radius:
                inset += 1
        start = x + inset if x + inset > 0 else 0
        end = x + words[at + ITEM_WIDTH] - inset
        if end > words[WIDTH]:
            end = words[WIDTH]
        if start < end:
            words[_OUT] = (words[at + Y] - BIAS + first - words[STRIP_TOP]) * words[WIDTH] + start
            words[_COLUMNS] = end - start
            words[_ROWS] = rows
            if head & 3 == FILL:
                blit_fill(strip, memory)
            else:
                words[_COLUMN] = start - x
                words[_ROW] = first
                blit_sprite(strip, memory, cache)
        first += rows


@micropython.viper
def _paint_glyph(strip: object, memory: object, font: object, at: int, first: int, last: int):  # type: ignore[no-untyped-def]
    words = ptr16(memory)
    scale = words[at] >> 2 & 63
    x = words[at + X] - BIAS - words[LEFT]
    start = x if x > 0 else 0
    end = x + words[at + ITEM_WIDTH]
    words[_OUT] = (words[at + Y] - BIAS + first - words[STRIP_TOP]) * words[WIDTH] + start
    words[_COLUMNS] = (end if end < words[WIDTH] else words[WIDTH]) - start
    words[_ROWS] = last - first
    words[_COLUMN] = start - x
    words[_ROW] = first
    words[_STEP] = _UNIT_STEP if scale == 1 else (_UNIT_STEP + scale - 1) // scale
    words[_STRIDE] = (ptr8(font)[words[_SOURCE] - _GLYPH_BITS + GLYPH_WIDTH] + 7) >> 3
    if start < end:
        blit_glyph(strip, memory, font)


@micropython.viper
def paint(
    memory: object, index: int, strip: object, font: object, squares: object, cache: object
) -> int:
    """Paints the picked items from `index` on that touch the strip.

    At a picture that is not cached it names it in MISSING, and returns where to go on from.
    """
    words = ptr16(memory)
    words[_LINE] = words[WIDTH]
    top = words[STRIP_TOP] + BIAS
    bottom = top + words[STRIP_ROWS]
    while index < words[PICKED]:
        at = words[PICKS + index]
        y = words[at + Y]
        if y < bottom and y + (words[at] >> 8) > top:
            head = words[at]
            first = top - y if top > y else 0
            last = bottom - y if bottom - y < head >> 8 else head >> 8
            reference = words[at + REFERENCE]
            words[_INK] = words[at + COLOUR]
            if head & 3 != GLYPH:
                if head & 3 == SPRITE:
                    sprite = words[SPRITE_OFFSETS + reference]
                    if sprite == 0:
                        words[MISSING] = 1 + reference
                        break
                    words[_INK] = sprite
                    if head >> 2 & 3:
                        _tint(cache, memory, sprite, head >> 2 & 3)
                        words[_INK] = 0
                    words[_SOURCE] = sprite + PALETTE_BYTES
                    words[_STRIDE] = words[at + ITEM_WIDTH] >> (head >> 4 & 1) >> 1
                    words[_STEP] = _UNIT_STEP >> (head >> 4 & 1)
                _paint_block(strip, memory, cache, at, first, last)
            elif reference < CACHED:
                words[_SOURCE] = reference + _GLYPH_BITS
                _paint_glyph(strip, memory, font, at, first, last)
            else:
                slot = (reference & (GLYPH_SLOTS - 1)) * GLYPH_SLOT_BYTES
                if ptr16(squares)[(slot + GLYPH_ADVANCE) >> 1] != reference:
                    words[MISSING] = 1 + reference
                    break
                words[_SOURCE] = slot + _GLYPH_BITS
                _paint_glyph(strip, memory, squares, at, first, last)
        index += 1
    return index
