"""Turns button pins into actions: debouncing, holds and auto-repeat, with no allocation."""

import time

import machine
from machine import Pin

from hanafuda.compat import const
from hanafuda_device.actions import DOWN, NEXT, NONE, PREV, UP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from hanafuda_board import Board

_HOLD_MS = const(450)
_BOUNCE_MS = const(20)
_REPEAT_MS = const(110)

_NAP_MS = const(4)  # between looks at the buttons

_RP2040_GPIO_IN = const(0xD0000004 - 0x100000000)  # signed, so that it is a small int

_OPPOSITE = {PREV: NEXT, NEXT: PREV, UP: DOWN, DOWN: UP}
_OPPOSITE_LABEL = {"<": ">", ">": "<", "^": "v", "v": "^"}


class Buttons:
    """A press counts at its first edge. A release counts once it has lasted `_BOUNCE_MS`."""

    def __init__(self, board: "Board") -> None:
        self._wiring = board.buttons
        self._pins = [
            Pin(pin, Pin.IN, Pin.PULL_UP) if pull_up else Pin(pin, Pin.IN)
            for _, pin, pull_up, _, _ in board.buttons
        ]
        # On the RP2040 one register holds every pin, and a button's bit is its pin number.
        at_once = board.chip == "rp2040"
        self._bits = [1 << (each[1] if at_once else i) for i, each in enumerate(board.buttons)]
        self._registers: Any = machine.mem32 if at_once else None
        self._register_mask = sum(self._bits) if at_once else 0
        self._holds = [each[4] for each in board.buttons]
        self.set_rotated(False)

        time.sleep_ms(1)  # let the pull-ups charge the wires
        self.down = self.read()  # whatever is held at power-on means nothing
        self._leaving = 0
        self._left_at = self._pressed_at = self._due = time.ticks_ms()
        self._active = -1  # the button that may yet hold, repeat or act on release

    def set_rotated(self, rotated: bool) -> None:
        presses = [each[3] for each in self._wiring]
        self.names = tuple(
            _OPPOSITE_LABEL.get(each[0], each[0]) if rotated else each[0] for each in self._wiring
        )
        self._presses = list(presses)
        self.prompts: dict[int, tuple[str, bool]] = {}
        for index in range(len(presses) - 1, -1, -1):  # the first button for an action names it
            if rotated and _OPPOSITE.get(presses[index], -1) in presses:
                self._presses[index] = _OPPOSITE[presses[index]]
            self.prompts[self._presses[index]] = (self.names[index], False)
        for index, hold in enumerate(self._holds):
            if hold != NONE and hold not in self.prompts:
                self.prompts[hold] = (self.names[index], True)

    def read(self) -> int:
        """The bits of the buttons that are down now."""
        mask = self._register_mask
        if mask:
            return self._registers[_RP2040_GPIO_IN] & mask ^ mask  # type: ignore[no-any-return]
        down = 0
        bit = 1
        for pin in self._pins:
            if not pin.value():
                down |= bit
            bit <<= 1
        return down

    def await_press(self, ms: int, nap: "Callable[[int], object]") -> None:
        """For `ms` at most. This loop is most of what an idle console does, so it is lean."""
        mask = self._register_mask
        registers = self._registers
        while ms > _NAP_MS:
            if registers[_RP2040_GPIO_IN] & mask != mask if registers else self.read():
                return
            nap(_NAP_MS)
            ms -= _NAP_MS
        if ms > 0:
            nap(ms)

    def in_order(self) -> int:
        """The same, with bit 0 for the first of `names`."""
        now = self.read()
        down = 0
        for index in range(len(self._bits)):
            if now & self._bits[index]:
                down |= 1 << index
        return down

    def ignore_press(self) -> None:
        """What is down now does nothing more."""
        self._active = -1

    def poll(self) -> int:
        now_down = self.read()
        if not (now_down or self.down):
            return NONE
        now = time.ticks_ms()
        self._note_releases(now_down, now)
        fresh = now_down & ~self.down
        active = self._active
        if active >= 0:
            if fresh or not self.down & self._bits[active]:
                self._active = -1
                if self._holds[active] != NONE:
                    return self._presses[active]
            elif now_down & self._bits[active] and time.ticks_diff(now, self._due) >= 0:
                return self._still_down(active, now)
        return self._press(fresh, now) if fresh else NONE

    def _note_releases(self, now_down: int, now: int) -> None:
        if self._leaving and time.ticks_diff(now, self._left_at) >= _BOUNCE_MS:
            self.down &= ~self._leaving
            self._leaving = 0
        self._leaving &= ~now_down
        gone = self.down & ~now_down & ~self._leaving
        if gone and not 0 <= time.ticks_diff(now, self._pressed_at) < _BOUNCE_MS:
            self._leaving |= gone
            self._left_at = now

    def _press(self, fresh: int, now: int) -> int:
        index = 0
        while not fresh & self._bits[index]:
            index += 1
        self.down |= self._bits[index]
        self._pressed_at = now
        self._due = time.ticks_add(now, _HOLD_MS)
        if self._holds[index] != NONE:
            self._active = index
            return NONE
        action = self._presses[index]
        if action in _OPPOSITE:
            self._active = index
        return action

    def _still_down(self, index: int, now: int) -> int:
        if self._holds[index] != NONE:
            self._active = -1
            return self._holds[index]
        self._due = time.ticks_add(now, _REPEAT_MS)
        return self._presses[index]
