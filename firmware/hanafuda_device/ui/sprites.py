"""Keeps the most recently needed card pictures in memory for the painter."""

from hanafuda.compat import TYPE_CHECKING, const, micropython, ptr16
from hanafuda.state import copy
from hanafuda_device.decks import Decks, sprite_bytes
from hanafuda_device.ui.painter import PALETTE_BYTES, SPRITE_OFFSETS

if TYPE_CHECKING:
    from typing import Any

SPRITES_A_SIZE = const(64)

_MOST_SLOTS = const(32)  # a field, a hand and two piles


class SpriteCache:
    """A slot holds one full card or several minis. The slot that was filled longest ago goes."""

    def __init__(
        self,
        decks: Decks,
        sizes: "tuple[tuple[int, int], ...]",
        words: "Any",
        memory: "Any",
    ) -> None:
        self.data = memory
        self._decks = decks
        self._words = words
        self._lengths = [sprite_bytes(size) + 1 & ~1 for size in sizes]
        self._slot_bytes = self._lengths[0] if sizes else 1
        self._slots = self._oldest = 0
        self._next_mini = 0  # where it goes, or 0 if it needs a new slot
        # A file is read into the start of a buffer, and slicing allocates, so sprites pass
        # through one place on their way to a slot.
        self._arrivals = [
            memory[PALETTE_BYTES : PALETTE_BYTES + sprite_bytes(size)] for size in sizes
        ]
        self._first = PALETTE_BYTES + self._slot_bytes

    def leave_free(self, size: int) -> None:
        """Keeps out of that many bytes at the end of the memory."""
        self._slots = min(_MOST_SLOTS, (len(self.data) - size - self._first) // self._slot_bytes)
        self._oldest = 0
        self.forget()

    def load(self, reference: int) -> None:
        size = reference // SPRITES_A_SIZE
        length = self._lengths[size]
        at = self._next_mini if size else 0
        if not at:
            at = self._first + self._oldest * self._slot_bytes
            self._oldest = (self._oldest + 1) % self._slots
            _evict(self._words, at, at + self._slot_bytes)
            if at <= self._next_mini < at + self._slot_bytes:
                self._next_mini = 0
        if size:
            used = (at - self._first) % self._slot_bytes + length
            self._next_mini = at + length if used + length <= self._slot_bytes else 0
        arrival = self._arrivals[size]
        self._decks.read(size, reference % SPRITES_A_SIZE, arrival)
        copy(arrival, 0, self.data, at, len(arrival))
        self._words[SPRITE_OFFSETS + reference] = at

    def forget(self) -> None:
        _evict(self._words, 0, len(self.data))
        self._next_mini = 0


@micropython.viper
def _evict(memory: object, start: int, end: int):  # type: ignore[no-untyped-def]
    words = ptr16(memory)
    offsets = int(SPRITE_OFFSETS)
    for at in range(offsets, offsets + 2 * SPRITES_A_SIZE):
        if words[at] >= start and words[at] < end:
            words[at] = 0
