"""The viper kernels that record a display list and paint it into strips.

All of them work on one array of 16-bit words. It holds the job, which tiles need painting, and
the items. A kernel stays under 2 KB of machine code, the reach of a Cortex-M0 branch.
"""

from hanafuda.compat import const, micropython, ptr8, ptr16, ptr32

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
SPRITE_OFFSETS = const(76)  # in the cache, by sprite; 0 if it is not there
PICKS = const(204)  # the items that touch the rectangle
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
    while dirty[first] >> right & 1:
        right += 1
    run = (1 << right) - (1 << left)
    last = first
    while last < rows and dirty[last] & run == run:
        dirty[last] = dirty[last] ^ run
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
        y = words[at + Y]
        if y < bottom and y + (words[at] >> 8) > top:
            x = words[at + X]
            if x < right and x + words[at + ITEM_WIDTH] > left:
                words[PICKS + picked] = at
                picked += 1
        at += ITEM_WORDS
    words[PICKED] = picked
    return True


# Each of the next three paints picked items from `index` on, and returns the index of the
# first one on the strip that is of another kind.


@micropython.viper
def paint_fills(strip: object, memory: object, index: int) -> int:
    pixels = ptr16(strip)
    pairs = ptr32(strip)
    words = ptr16(memory)
    top = words[STRIP_TOP] + BIAS
    bottom = top + words[STRIP_ROWS]
    width = words[WIDTH]
    picked = words[PICKED]
    while index < picked:
        at = words[PICKS + index]
        head = words[at]
        y = words[at + Y]
        below = y + (head >> 8)
        if y < bottom and below > top:
            if head & 3 != FILL:
                break
            x = words[at + X] - BIAS - words[LEFT]
            colour = words[at + COLOUR]
            pair = ((colour ^ 0x8000) - 0x8000) << 16 | colour
            radius = words[at + REFERENCE]
            for row in range(y if y > top else top, below if below < bottom else bottom):
                depth = radius - (row - y)
                if head >> 2 & FLAT_BOTTOM == 0 and radius - (below - 1 - row) > depth:
                    depth = radius - (below - 1 - row)
                inset = 0
                if depth > 0:
                    reach = radius * radius - depth * depth + depth - 1
                    while (radius - inset) * (radius - inset - 1) >= reach and inset < radius:
                        inset += 1
                start = x + inset
                end = x + words[at + ITEM_WIDTH] - inset
                if start < 0:
                    start = 0
                if end > width:
                    end = width
                if start < end:
                    start += (row - top) * width
                    end += (row - top) * width
                    pixels[start] = colour
                    pixels[end - 1] = colour
                    for word in range((start + 1) >> 1, end >> 1):
                        pairs[word] = pair
        index += 1
    return index


@micropython.viper
def paint_glyphs(strip: object, memory: object, index: int, glyphs: object, slots: object) -> int:
    """Also stops at a square character that is not in its slot, and names it in MISSING."""
    pixels = ptr16(strip)
    words = ptr16(memory)
    resident = ptr8(glyphs)
    cached = ptr8(slots)
    top = words[STRIP_TOP] + BIAS
    bottom = top + words[STRIP_ROWS]
    width = words[WIDTH]
    picked = words[PICKED]
    while index < picked:
        at = words[PICKS + index]
        head = words[at]
        y = words[at + Y]
        below = y + (head >> 8)
        if y < bottom and below > top:
            if head & 3 != GLYPH:
                break
            scale = head >> 2 & 63
            colour = words[at + COLOUR]
            glyph = words[at + REFERENCE]
            font = resident
            if glyph >= CACHED:
                font = cached
                slot = (glyph & (GLYPH_SLOTS - 1)) * GLYPH_SLOT_BYTES
                if font[slot + GLYPH_ADVANCE] | font[slot + GLYPH_TOP] << 8 != glyph:
                    words[MISSING] = 1 + glyph
                    break
                glyph = slot
            stride = (font[glyph + GLYPH_WIDTH] + 7) >> 3
            for row in range(y if y > top else top, below if below < bottom else bottom):
                source = row - y if scale == 1 else (row - y) // scale
                source = glyph + _GLYPH_BITS + source * stride
                line = (row - top) * width
                for byte in range(stride):
                    bits = font[source + byte]
                    x = words[at + X] - BIAS - words[LEFT] + byte * 8 * scale
                    while bits:
                        if bits & 0x80:
                            for column in range(x, x + scale):
                                if column >= 0 and column < width:
                                    pixels[line + column] = colour
                        bits = bits << 1 & 0xFF
                        x += scale
        index += 1
    return index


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
def paint_sprites(strip: object, memory: object, index: int, cache: object) -> int:
    """Also stops at a sprite that is not in the cache, and names it in MISSING."""
    pixels = ptr16(strip)
    words = ptr16(memory)
    data = ptr8(cache)
    colours = ptr16(cache)
    top = words[STRIP_TOP] + BIAS
    bottom = top + words[STRIP_ROWS]
    width = words[WIDTH]
    picked = words[PICKED]
    while index < picked:
        at = words[PICKS + index]
        head = words[at]
        y = words[at + Y]
        below = y + (head >> 8)
        if y < bottom and below > top:
            if head & 3 != SPRITE:
                break
            sprite = words[SPRITE_OFFSETS + words[at + REFERENCE]]
            if sprite == 0:
                words[MISSING] = 1 + words[at + REFERENCE]
                break
            palette = sprite >> 1
            if head >> 2 & 3:
                _tint(cache, memory, sprite, head >> 2 & 3)
                palette = 0
            zoom = head >> 4 & 1
            across = words[at + ITEM_WIDTH]
            x = words[at + X] - BIAS - words[LEFT]
            for row in range(y if y > top else top, below if below < bottom else bottom):
                corner = 1 if row == y or row == below - 1 else 0
                start = corner if x + corner > 0 else 0 - x
                end = across - corner if x + across - corner < width else width - x
                source = sprite + PALETTE_BYTES + ((row - y) >> zoom) * (across >> zoom >> 1)
                out = (row - top) * width + x
                while start < end:
                    two = data[source + (start >> zoom >> 1)]
                    if zoom or start & 1 or start + 1 == end:
                        two = two if start >> zoom & 1 else two >> 4
                        pixels[out + start] = colours[palette + (two & 15)]
                        start += 1
                    else:
                        pixels[out + start] = colours[palette + (two >> 4)]
                        pixels[out + start + 1] = colours[palette + (two & 15)]
                        start += 2
        index += 1
    return index
