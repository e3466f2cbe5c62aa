"""The SPI wires of a panel, with their select, data/command and reset lines."""

import time

import machine
from machine import Pin

from hanafuda.compat import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from hanafuda_board import Board


class SpiBus:
    def __init__(self, board: "Board") -> None:
        if board.chip != "esp32":
            # rp2 starts with its peripherals on 48 MHz, which caps SPI at 24 MHz.
            hertz = machine.freq()
            machine.freq(hertz, hertz)
        self._cs = None if board.cs is None else Pin(board.cs, Pin.OUT, value=1)
        # Without `miso=None` the bus takes its default MISO, which most boards use otherwise.
        self.spi = machine.SPI(
            board.bus,
            baudrate=board.hertz,
            polarity=board.spi_mode >> 1,
            phase=board.spi_mode & 1,
            sck=Pin(board.sck),
            mosi=Pin(board.mosi),
            miso=None,
        )
        self.dc = Pin(board.dc, Pin.OUT, value=1)

    def select(self, selected: bool) -> None:
        if self._cs:
            self._cs.value(not selected)


def pulse_reset(number: int) -> None:
    pin = Pin(number, Pin.OUT, value=0)
    time.sleep_ms(20)
    pin.value(1)
