"""Keeps the most recently needed card pictures in memory for the painter."""

from hanafuda.compat import TYPE_CHECKING, const
from hanafuda_device.decks import Decks, sprite_bytes
from hanafuda_device.ui.painter import PALETTE_BYTES, SPRITE_OFFSETS

if TYPE_CHECKING:
    from array import array

SPRITES_A_SIZE = const(64)

_SLOTS = (24, 32)  # full cards: a field and a hand; minis: two piles


class SpriteCache:
    def __init__(
        self, decks: Decks, sizes: "tuple[tuple[int, int], ...]", words: "array[int]"
    ) -> None:
        self._decks = decks
        self._words = words
        self._starts = []
        self._lengths = [sprite_bytes(size) + 1 & ~1 for size in sizes]
        end = PALETTE_BYTES
        for size, length in enumerate(self._lengths):
            self._starts.append(end)
            end += _SLOTS[size] * length
        self.data = bytearray(end)
        # Made now, because slicing allocates.
        whole = memoryview(self.data)
        self._buffers = [
            [
                whole[at : at + sprite_bytes(sizes[size])]
                for at in range(start, start + _SLOTS[size] * length, length)
            ]
            for size, (start, length) in enumerate(zip(self._starts, self._lengths))
        ]
        self._owners = [bytearray(_SLOTS[size]) for size in range(len(sizes))]  # 1 + the sprite
        self._oldest = bytearray(len(sizes))

    def load(self, reference: int) -> None:
        size = reference // SPRITES_A_SIZE
        slot = self._oldest[size]
        self._oldest[size] = (slot + 1) % _SLOTS[size]
        owners = self._owners[size]
        if owners[slot]:
            self._words[SPRITE_OFFSETS + owners[slot] - 1] = 0
        owners[slot] = 1 + reference
        self._decks.read(size, reference % SPRITES_A_SIZE, self._buffers[size][slot])
        self._words[SPRITE_OFFSETS + reference] = self._starts[size] + slot * self._lengths[size]

    def forget(self) -> None:
        """Call when the deck changes."""
        for owners in self._owners:
            for slot in range(len(owners)):
                if owners[slot]:
                    self._words[SPRITE_OFFSETS + owners[slot] - 1] = 0
                owners[slot] = 0
