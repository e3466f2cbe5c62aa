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
    lock = unlock = int

_LITTER_BYTES = const(16384)

_wide = eval("lambda x: x and [" + "x," * 400 + "]")


class _Locked:
    def __enter__(self) -> None:
        lock()

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        unlock()


locked = _Locked()  # for `with`, around code that allocates nothing


def collect_often(often: bool) -> None:
    """Left alone, the litter of importing spreads, and no large buffer fits after it."""
    if lock is not int:
        gc.threshold(_LITTER_BYTES if often else -1)


def catch_up() -> None:
    """Collects, and goes on to do so often."""
    if lock is not int:
        gc.collect()
        collect_often(True)


def wipe_stack() -> None:
    """The collector takes any word on the stack for a pointer, even one that a call has left
    behind, and one such word can keep a whole table. A wide frame starts as zeros.
    """
    with locked:
        _wide(0)
