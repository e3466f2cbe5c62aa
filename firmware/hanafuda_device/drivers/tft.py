"""The commands that all our colour controllers share. Each has a subclass with its own tuning."""

import time

from hanafuda.compat import const
from hanafuda_device.drivers.panel import COLUMN_STEP, STRIP_ROWS, Panel
from hanafuda_device.drivers.spi_bus import SpiBus, pulse_reset

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from rp2 import DMA

    from hanafuda_board import Board

_SOFT_RESET = const(0x01)
_SLEEP_IN = const(0x10)
_SLEEP_OUT = const(0x11)
_INVERT_OFF = const(0x20)
_INVERT_ON = const(0x21)
_DISPLAY_OFF = const(0x28)
_DISPLAY_ON = const(0x29)
_COLUMNS = const(0x2A)
_ROWS = const(0x2B)
_WRITE_PIXELS = const(0x2C)
_MADCTL = const(0x36)
_PIXEL_FORMAT = const(0x3A)

_HALF_TURN = const(0xC0)  # MADCTL: mirror both axes
_SETTLE_MS = const(120)  # between going to sleep and waking, either way round
_RP2040_SPI0_TX = const(16)  # DMA request numbers; SPI1's is two higher


class Tft(Panel):
    RESET_MS = 120
    WAKE_MS = 120  # until the next command
    SIXTEEN_BITS = b"\x55"

    def __init__(self, board: "Board", tuning: "tuple[bytes, ...]", invert: bool) -> None:
        """Each entry of `tuning` is a command followed by its parameters."""
        super().__init__(board)
        self._bus = SpiBus(board)
        self._madctl = board.madctl
        self._offsets = board.offsets
        self._left = self._top = 0
        self._byte = bytearray(1)
        self._span = bytearray(4)
        self._dma: DMA | None = None
        self._sending = False
        if board.chip == "rp2040":
            self._start_dma(board.bus)
        else:
            self._cut_views()

        if board.reset is None:
            self._command(_SOFT_RESET, b"")
        else:
            pulse_reset(board.reset)
        time.sleep_ms(self.RESET_MS)
        for entry in tuning:
            self._command(entry[0], entry[1:])
        self._command(_PIXEL_FORMAT, self.SIXTEEN_BITS)
        self._command(_INVERT_ON if invert else _INVERT_OFF, b"")
        self._orient(False)
        self._command(_SLEEP_OUT, b"")
        time.sleep_ms(self.WAKE_MS)
        self._asleep = False

    def _start_dma(self, bus: int) -> None:
        import rp2

        self._dma = dma = rp2.DMA()
        self._spare = bytearray(len(self._strip))
        control = dma.pack_ctrl(size=0, inc_write=False, treq_sel=_RP2040_SPI0_TX + 2 * bus)
        dma.config(write=self._bus.spi, ctrl=control)

    def _cut_views(self) -> None:
        """`spi.write` takes no length and slicing allocates, so slice every length now."""
        whole = memoryview(self._strip)
        self._views = {}
        for width in range(COLUMN_STEP, self.width + 1, COLUMN_STEP):
            for rows in (STRIP_ROWS, self.height % STRIP_ROWS or STRIP_ROWS):
                self._views[width * rows] = whole[: 2 * width * rows]

    def begin(self, x: int, y: int, width: int, height: int) -> None:
        self._set_span(_COLUMNS, x + self._left, width)
        self._set_span(_ROWS, y + self._top, height)
        self._open(_WRITE_PIXELS)

    def send(self, pixel_count: int) -> None:
        dma = self._dma
        if dma is None:
            self._bus.spi.write(self._views[pixel_count])
            return
        strip = self._strip
        self._strip = self._spare
        self._spare = strip
        self._sending = True
        while dma.active():
            pass
        dma.read = strip  # type: ignore[attr-defined]
        dma.count = 2 * pixel_count  # type: ignore[attr-defined]
        dma.active(True)

    def end(self) -> None:
        self._finish_sending()
        self._bus.select(False)
        self.painted = True

    def set_on(self, on: bool) -> None:
        if not on:
            self._command(_DISPLAY_OFF, b"")
            self._command(_SLEEP_IN, b"")
            time.sleep_ms(_SETTLE_MS)
        else:
            if self._asleep:
                self._command(_SLEEP_OUT, b"")
                time.sleep_ms(_SETTLE_MS)
            self._command(_DISPLAY_ON, b"")
        self._asleep = not on

    def set_rotated(self, rotated: bool) -> None:
        self._orient(rotated)

    def close(self) -> None:
        self.end()
        if self._dma:
            self._dma.close()
            self._dma = None

    def _orient(self, rotated: bool) -> None:
        self._left = self._offsets[2 * rotated]
        self._top = self._offsets[2 * rotated + 1]
        self._command(_MADCTL, bytes((self._madctl ^ (_HALF_TURN if rotated else 0),)))

    def _set_span(self, command: int, first: int, length: int) -> None:
        span = self._span
        span[0] = first >> 8
        span[1] = first & 0xFF
        first += length - 1
        span[2] = first >> 8
        span[3] = first & 0xFF
        self._command(command, span)

    def _command(self, command: int, parameters: "bytes | bytearray") -> None:
        self._open(command)
        if parameters:
            self._bus.spi.write(parameters)
        self._bus.select(False)

    def _open(self, command: int) -> None:
        """Send a command and leave the panel selected for its data."""
        if self._sending:
            self._finish_sending()
        bus = self._bus
        self._byte[0] = command
        bus.dc.value(0)
        bus.select(True)
        bus.spi.write(self._byte)
        bus.dc.value(1)

    def _finish_sending(self) -> None:
        dma = self._dma
        if dma:
            while dma.active():
                pass
            # An empty write waits for the last bits to leave and drains the receive FIFO.
            self._bus.spi.write(b"")
        self._sending = False
