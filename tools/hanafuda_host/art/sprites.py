"""A card's picture to the 16-colour sprite that a board draws, and back."""

import numpy as np
from PIL import Image, ImageFilter

from hanafuda_device.decks import PALETTE_BYTES
from hanafuda_host.art.deck_file import Size

_OUTLINE = (27, 20, 32)  # always colour 0
_COLOURS = 16
_RGB565_TOP = np.array([31, 63, 31])
_RGB565_SHIFT = np.array([11, 5, 0])


def shrink(face: Image.Image, size: Size, *, drawn_to_fit: bool = False) -> bytes:
    """`face` is RGB with no border; the sprite gets a one-pixel outline.

    Art that is `drawn_to_fit` the pixel grid is averaged, since Lanczos would blur its lines.
    """
    inside = (size[0] - 2, size[1] - 2)
    if face.size != inside:
        resample = Image.Resampling.BOX if drawn_to_fit else Image.Resampling.LANCZOS
        face = face.resize(inside, resample).filter(ImageFilter.UnsharpMask(0.6, 50, 0))
    reduced = face.quantize(_COLOURS - 1, Image.Quantize.MAXCOVERAGE, kmeans=1)
    palette = np.zeros((_COLOURS, 3), int)
    used = np.reshape(reduced.getpalette() or [], (-1, 3))[: _COLOURS - 1]
    palette[0] = _OUTLINE
    palette[1 : 1 + len(used)] = used
    words = ((palette * _RGB565_TOP + 127) // 255 << _RGB565_SHIFT).sum(axis=1)
    pixels = np.pad(np.asarray(reduced) + 1, 1)
    return bytes(words.astype(">u2")) + bytes(pixels[:, ::2] << 4 | pixels[:, 1::2])


def to_picture(sprite: bytes, size: Size) -> Image.Image:
    """Exactly the pixels that a board shows."""
    words = np.frombuffer(sprite[:PALETTE_BYTES], ">u2").astype(int)
    channels = words[:, None] >> _RGB565_SHIFT & _RGB565_TOP
    palette = (channels << [3, 2, 3] | channels >> [2, 4, 2]).astype(np.uint8)
    pairs = np.frombuffer(sprite[PALETTE_BYTES:], np.uint8)
    pixels = np.stack([pairs >> 4, pairs & 15], axis=1).reshape(size[1], size[0])
    return Image.fromarray(palette[pixels])
