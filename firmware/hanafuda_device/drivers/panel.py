"""What every panel driver offers: rectangles, sent in strips."""

from hanafuda.compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from hanafuda_board import Board

STRIP_ROWS = const(8)
COLUMN_STEP = const(16)  # a rectangle's x and width are multiples of this


class Panel:
    """Call `begin`, then fill `strip` and `send` it for each strip from the top down, then `end`.

    A strip holds RGB565 pixels, high byte first. It has eight rows, or on a colour panel as many
    eights as fit. None of the four calls allocates.
    """

    mono = False

    def __init__(self, board: "Board") -> None:
        self.width = board.width
        self.height = board.height
        self.painted = False
        self._strip: Any = bytearray(2 * board.width * STRIP_ROWS)

    def move_strips(self, memory: memoryview) -> int:
        """Uses the start of `memory`, which is word-aligned, for strips; returns how much."""
        self._strip = memory[: len(self._strip)]
        return len(self._strip)

    def strip(self) -> "Any":
        """A word-aligned buffer that is not being sent."""
        return self._strip

    if TYPE_CHECKING:  # each driver has its own, so these need take no memory

        def begin(self, x: int, y: int, width: int, height: int) -> None: ...

        def send(self, pixel_count: int) -> None: ...

        def end(self) -> None: ...

        def set_on(self, on: bool) -> None:
            """Show the picture, or go to sleep keeping it. A panel starts off."""

        def set_rotated(self, rotated: bool) -> None:
            """Turn what is drawn from now on by 180 degrees."""

        def set_contrast(self, contrast: int) -> None:
            """0 to 255. Only mono panels, which make their own light, have it."""

        def close(self) -> None: ...
