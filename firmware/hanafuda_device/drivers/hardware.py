"""The installed board as the console sees it, with dimming and sleep when it lies idle."""

import time

import uos

from hanafuda.compat import const
from hanafuda_device.actions import NONE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_DIM_AFTER_MS = const(60_000)
_SLEEP_AFTER_MS = const(180_000)
_BUSY_NAP_MS = const(4)  # while a button is down or a tune plays

_UNLIT = const(0)  # until the first frame has replaced the noise in the panel's memory
_AWAKE = const(1)
_DIMMED = const(2)
_ASLEEP = const(3)

# Backlight duty by level, in about equal steps for the eye. Level 0 is for dimming.
_DUTY = (700, 2600, 8000, 19_000, 38_000, 65_535)
_DEFAULT_LEVEL = const(4)


class Hardware:
    def __init__(self, meanwhile: "Callable[[], None] | None" = None) -> None:
        """`meanwhile` may be called, to use the time that a panel needs after its reset."""
        from hanafuda_device.drivers.assembly import Parts

        parts = Parts(meanwhile)
        self.name = parts.name
        self.panel = parts.panel
        self._backlight = parts.backlight
        self._buttons = parts.buttons
        self._speaker = parts.speaker
        self._gauge = parts.gauge
        self._nap = parts.nap
        self.button_names = parts.buttons.names
        self.has_backlight = parts.backlight is not None or parts.panel.mono
        self.has_sound = parts.speaker is not None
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
        if self._buttons.down or (self._speaker and self._speaker.playing):
            self._nap(max(0, min(ms, _BUSY_NAP_MS)))
        else:
            self._buttons.await_press(ms, self._nap)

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
            if idle >= (_DIM_AFTER_MS if state == _AWAKE else _SLEEP_AFTER_MS):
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
        elif self.panel.mono:
            self.panel.set_contrast(duty >> 8)
