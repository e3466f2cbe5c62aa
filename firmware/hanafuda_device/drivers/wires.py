"""Sets up a panel's wires."""

import time

import machine
from machine import SPI, Pin

from hanafuda.compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from hanafuda_board import Board

    SpiWires = tuple[SPI, Pin | None, Pin]  # the bus, select, data/command


def open_spi(board: "Board") -> "SpiWires":
    if board.chip != "esp32":
        # rp2 starts with its peripherals on 48 MHz, which caps SPI at 24 MHz.
        hertz = machine.freq()
        machine.freq(hertz, hertz)
    select = None if board.cs is None else Pin(board.cs, Pin.OUT, value=1)
    # Without `miso=None` the bus takes its default MISO, which most boards use otherwise.
    spi = SPI(
        board.bus,
        baudrate=board.hertz,
        polarity=board.spi_mode >> 1,
        phase=board.spi_mode & 1,
        sck=Pin(board.sck),
        mosi=Pin(board.mosi),
        miso=None,
    )
    return spi, select, Pin(board.dc, Pin.OUT, value=1)


def pulse_reset(number: int) -> None:
    pin = Pin(number, Pin.OUT, value=0)
    time.sleep_ms(20)
    pin.value(1)
