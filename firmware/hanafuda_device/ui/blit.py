"""Copies one clipped block of pixels into a strip. ARM boards get blit_thumb.py in its place.

The painter describes the block in these words of its memory, and sets them all for each call.
"""

from hanafuda.compat import const, micropython, ptr8, ptr16, ptr32

_OUT = const(76)  # the first pixel in the strip
_LINE = const(77)  # the strip's width
_COLUMNS = const(78)  # at least 1, like the rows
_ROWS = const(79)
_INK = const(80)  # a colour, or the byte offset of a sprite's palette
_SOURCE = const(81)  # the byte offset of the picture's first row
_STRIDE = const(82)  # its bytes a row
_COLUMN = const(83)  # where the block starts in the enlarged picture
_ROW = const(84)
_STEP = const(85)  # picture pixels to one of the screen's, in 4096ths


@micropython.viper
def blit_fill(strip: object, memory: object):  # type: ignore[no-untyped-def]
    pixels = ptr16(strip)
    pairs = ptr32(strip)
    words = ptr16(memory)
    colour = words[_INK]
    pair = ((colour ^ 0x8000) - 0x8000) << 16 | colour
    start = words[_OUT]
    for _ in range(words[_ROWS]):
        end = start + words[_COLUMNS]
        pixels[start] = colour
        pixels[end - 1] = colour
        for word in range((start + 1) >> 1, end >> 1):
            pairs[word] = pair
        start += words[_LINE]


@micropython.viper
def blit_glyph(strip: object, memory: object, glyphs: object):  # type: ignore[no-untyped-def]
    pixels = ptr16(strip)
    words = ptr16(memory)
    font = ptr8(glyphs)
    colour = words[_INK]
    step = words[_STEP]
    out = words[_OUT]
    for row in range(words[_ROW], words[_ROW] + words[_ROWS]):
        source = words[_SOURCE] + (row * step >> 12) * words[_STRIDE]
        place = words[_COLUMN] * step
        for pixel in range(out, out + words[_COLUMNS]):
            if font[source + (place >> 15)] << (place >> 12 & 7) & 0x80:
                pixels[pixel] = colour
            place += step
        out += words[_LINE]


@micropython.viper
def blit_sprite(strip: object, memory: object, cache: object):  # type: ignore[no-untyped-def]
    pixels = ptr16(strip)
    words = ptr16(memory)
    data = ptr8(cache)
    colours = ptr16(cache)
    palette = words[_INK] >> 1
    step = words[_STEP]
    out = words[_OUT]
    for row in range(words[_ROW], words[_ROW] + words[_ROWS]):
        source = words[_SOURCE] + (row * step >> 12) * words[_STRIDE]
        place = words[_COLUMN] * step
        pixel = out
        last = out + words[_COLUMNS] - 1
        while pixel <= last:
            two = data[source + (place >> 13)]
            pixels[pixel] = colours[palette + (two & 15 if place & 4096 else two >> 4)]
            if step == 4096 and place & 4096 == 0 and pixel < last:
                pixels[pixel + 1] = colours[palette + (two & 15)]
                pixel += 2
                place += 8192
            else:
                pixel += 1
                place += step
        out += words[_LINE]
