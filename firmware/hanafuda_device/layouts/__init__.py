"""The numbers for each screen size, one module a size. s240x240 explains each name."""

import sys

from hanafuda.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any


def load(width: int, height: int) -> "Any":
    name = f"{__name__}.s{width}x{height}"
    __import__(name)
    return sys.modules[name]
