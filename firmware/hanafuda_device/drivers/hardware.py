"""The installed board as the console sees it, with dimming and sleep when it lies idle."""

import sys
import time

import uos
from machine import PWM, Pin

from hanafuda.compat import const
from hanafuda_device.actions import NONE
from hanafuda_device.drivers.buttons import Buttons

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from hanafuda_device.drivers.panel import Panel

DIM_AFTER_MS = const(60_000)
SLEEP_AFTER_MS = const(180_000)
_NAP_MS = const(8)  # between looks at the buttons
_BUSY_NAP_MS = const(4)  # while one is down or a tune plays

_UNLIT = const(0)  # until the first frame has replaced the noise in the panel's memory
_AWAKE = const(1)
_DIMMED = const(2)
_ASLEEP = const(3)

# Backlight duty by level, in about equal steps for the eye. Level 0 is for dimming.
_DUTY = (700, 2600, 8000, 19_000, 38_000, 65_535)
_DEFAULT_LEVEL = const(4)


def _driver(name: str) -> "Any":
    """Import a driver only where the board has the part; the others are not installed."""
    name = "hanafuda_device.drivers." + name
    __import__(name)
    return sys.modules[name]


class Hardware:
    def __init__(self) -> None:
        from hanafuda_board import Board

        board = Board()
        self.name = board.name
        self._backlight = None
        if board.backlight is not None:
            if board.backlight_hertz:
                self._backlight = PWM(Pin(board.backlight), freq=board.backlight_hertz, duty_u16=0)
            else:
                self._backlight = _driver("pio_pwm").PioPwm(board.backlight)
        for pin, level in board.fixed_pins:
            Pin(pin, Pin.OUT, value=level)
        self.panel: Panel = _driver(board.controller).Driver(board)
        self.has_backlight = self._backlight is not None or self.panel.mono

        self._buttons = Buttons(board)
        self.button_names = self._buttons.names
        self._speaker = None
        if board.speaker is not None:
            self._speaker = _driver("speaker").Speaker(board.speaker, board.speaker_enable)
        self.has_sound = self._speaker is not None
        self._gauge = None
        if board.battery_adc:
            self._gauge = _driver("battery").VoltageGauge(board.chip, board.battery_adc)
        elif board.battery_ip5306:
            self._gauge = _driver("battery").Ip5306Gauge(board.battery_ip5306)

        self._nap: Any = time.sleep_ms
        if board.chip == "esp32":
            import uselect

            # There `sleep_ms` spins through its last 10 ms. Polling nothing does not.
            self._nap = uselect.poll().ipoll
            self._nap(0)  # the first call allocates

        self._muted = False
        self._level = _DEFAULT_LEVEL
        self._state = _UNLIT
        self._used_at = time.ticks_ms()

    def poll(self) -> int:
        """The next action, or NONE. A press that wakes the screen does nothing else."""
        buttons = self._buttons
        action = buttons.poll()
        if buttons.down or action != NONE:
            if self._state >= _DIMMED:
                buttons.ignore_press()
                action = NONE
            self.keep_awake()
        self._tend()
        return action

    def wait(self, ms: int) -> None:
        """Sleep the CPU for `ms` at most: less when there is, or may soon be, input to poll."""
        self._tend()
        nap = self._nap
        buttons = self._buttons
        if buttons.down or (self._speaker and self._speaker.playing):
            nap(max(0, min(ms, _BUSY_NAP_MS)))
            return
        end = time.ticks_add(time.ticks_ms(), ms)
        while ms > 0 and not buttons.read():
            nap(_NAP_MS if ms > _NAP_MS else ms)
            ms = time.ticks_diff(end, time.ticks_ms())

    def keep_awake(self) -> None:
        self._used_at = time.ticks_ms()
        if self._state >= _DIMMED:
            self._enter(_AWAKE)

    def button(self, action: int) -> "tuple[str, bool] | None":
        """The label of the button that gives this action, and whether it must be held."""
        return self._buttons.prompts.get(action)

    def buttons_down(self) -> int:
        """Bit 0 is the first of `button_names`."""
        return self._buttons.in_order()

    def entropy(self, buffer: bytearray) -> None:
        buffer[:] = uos.urandom(len(buffer))

    def set_backlight(self, level: int) -> None:
        """1 to 5."""
        self._level = max(1, min(level, len(_DUTY) - 1))
        if self._state == _AWAKE:
            self._shine(_DUTY[self._level])

    def set_rotated(self, rotated: bool) -> None:
        """Turn the picture and the direction buttons by 180 degrees. Redraw it all afterwards."""
        self.panel.set_rotated(bool(rotated))
        self._buttons.set_rotated(rotated)
        self.button_names = self._buttons.names

    def battery(self) -> "int | None":
        """Percent, or None when the board cannot tell or runs from USB."""
        return self._gauge.percent() if self._gauge else None

    def sound(self, sound: int) -> None:
        """Start one of `sounds`. It plays on through later calls of `poll` and `wait`."""
        if self._speaker and not self._muted:
            self._speaker.play(sound)

    def set_muted(self, muted: bool) -> None:
        self._muted = muted
        if muted and self._speaker:
            self._speaker.stop()

    def close(self) -> None:
        if self._speaker:
            self._speaker.stop()
        if self._backlight:
            self._backlight.duty_u16(0)
        self.panel.close()

    def _tend(self) -> None:
        if self._speaker and self._speaker.playing:
            self._speaker.tend()
        state = self._state
        if state == _UNLIT:
            if self.panel.painted:
                self._used_at = time.ticks_ms()
                self._enter(_AWAKE)
        elif state != _ASLEEP:
            idle = time.ticks_diff(time.ticks_ms(), self._used_at)
            if idle >= (DIM_AFTER_MS if state == _AWAKE else SLEEP_AFTER_MS):
                self._enter(state + 1)

    def _enter(self, state: int) -> None:
        if state == _ASLEEP:
            self._shine(0)
            self.panel.set_on(False)
        else:
            if self._state == _UNLIT or self._state == _ASLEEP:
                self.panel.set_on(True)
            self._shine(_DUTY[self._level if state == _AWAKE else 0])
        self._state = state

    def _shine(self, duty: int) -> None:
        if self._backlight:
            self._backlight.duty_u16(duty)
        self.panel.set_contrast(duty >> 8)
