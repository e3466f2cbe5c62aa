"""Keeps the collector out of a turn.

MicroPython borrows the frame of a large function from the heap. The search for room is slow in a
full heap, and counts towards the next collection. Under the lock such frames go on the stack.
"""

import gc

from hanafuda.compat import const

try:
    import micropython

    lock, unlock = micropython.heap_lock, micropython.heap_unlock
except ImportError:  # on a PC
    lock = unlock = int  # type: ignore[assignment]

_LITTER_BYTES = const(16384)

_wide = eval("lambda x: x and [" + "x," * 400 + "]")


def collect_often(often: bool) -> None:
    """Left alone, the litter of importing spreads, and no large buffer fits after it."""
    if lock is not int:  # type: ignore[comparison-overlap]
        gc.threshold(_LITTER_BYTES if often else -1)


def wipe_stack() -> None:
    """The collector takes any word on the stack for a pointer, even one that a call has left
    behind, and one such word can keep a whole table. A wide frame starts as zeros.
    """
    lock()
    _wide(0)
    unlock()
