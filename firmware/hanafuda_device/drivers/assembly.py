"""Builds the drivers for the installed board, then leaves memory with all that only starts them."""

import sys
import time

from machine import PWM, Pin

from hanafuda.compat import const
from hanafuda_board import Board
from hanafuda_device.drivers.buttons import Buttons

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hanafuda_device.drivers.panel import Panel

_PACKAGE = "hanafuda_device.drivers"


def _driver(name: str) -> "Any":
    """Import a driver only where the board has the part; the others are not installed."""
    __import__(_PACKAGE + "." + name)
    return sys.modules[_PACKAGE + "." + name]


class Parts:
    """A part that the board lacks is None."""

    def __init__(self, meanwhile: "Callable[[], None] | None") -> None:
        board = Board()
        board.meanwhile = meanwhile
        try:
            self.name = board.name
            self.backlight = _backlight(board)  # first, so that it is off while the panel starts
            for pin, level in board.fixed_pins:
                Pin(pin, Pin.OUT, value=level)
            self.panel: Panel = _driver(board.controller).start(board)
            self.buttons = Buttons(board)
            self.speaker = _speaker(board)
            self.gauge = _gauge(board)
            self.nap = _nap(board)
        finally:
            sys.modules.pop("hanafuda_board")
            for name in ("assembly", "wires", "tft_start", board.controller):
                if sys.modules.pop(_PACKAGE + "." + name, None):
                    delattr(sys.modules[_PACKAGE], name)


def _backlight(board: Board) -> "Any":
    if board.backlight is None:
        return None
    if board.backlight_hertz:
        return PWM(Pin(board.backlight), freq=board.backlight_hertz, duty_u16=0)
    return _driver("pio_pwm").PioPwm(board.backlight)


def _speaker(board: Board) -> "Any":
    if board.speaker is None:
        return None
    return _driver("speaker").Speaker(board.speaker, board.speaker_enable)


def _gauge(board: Board) -> "Any":
    if board.battery_adc:
        return _driver("battery").VoltageGauge(board.chip, board.battery_adc)
    if board.battery_ip5306:
        return _driver("ip5306").Gauge(board.battery_ip5306)
    return None


def _nap(board: Board) -> "Any":
    """A function that sleeps the CPU for about so many milliseconds."""
    if board.chip != "esp32":
        return time.sleep_ms
    import uselect

    # There `sleep_ms` spins through its last 10 ms. Polling nothing does not.
    nap = uselect.poll().ipoll
    nap(0)  # the first call allocates
    return nap
