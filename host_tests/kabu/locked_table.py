"""Plays Oicho-Kabu on MicroPython with random presses, and the heap locked while at the table.

Arguments: the assets folder, a data folder, and the screen's width and height.
"""

import sys
import time

import micropython

ASSETS, DATA, WIDTH, HEIGHT = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])


class Clock:
    now = 0
    ticks_diff = staticmethod(time.ticks_diff)
    ticks_add = staticmethod(time.ticks_add)

    @staticmethod
    def ticks_ms():
        return Clock.now


def nothing(self, a=0, b=0, c=0, d=0):
    pass


class Board:
    """Both the hardware and its panel."""

    width, height, mono = WIDTH, HEIGHT, HEIGHT == 64
    _strip = bytearray(WIDTH * 16)
    _button = ("A", False)
    wait = keep_awake = move_strips = nothing
    begin = send = end = sound = set_backlight = set_muted = set_rotated = nothing

    def __init__(self):
        self.panel = self

    def poll(self):
        return 0

    def strip(self):
        return self._strip

    def button(self, action):
        return self._button

    def entropy(self, buffer):
        buffer[0] = 1


class HardwareModule:
    Hardware = Board


sys.modules["time"] = Clock
sys.modules["hanafuda_device.drivers.hardware"] = HardwareModule

from hanafuda import ai, games  # noqa: E402
from hanafuda.rng import Generator  # noqa: E402
from hanafuda.state import ROUND_OVER  # noqa: E402
from hanafuda_device.actions import NEXT, OK, PREV  # noqa: E402
from hanafuda_device.app import make  # noqa: E402
from hanafuda_device.plan import Plan  # noqa: E402

PRESSES = (OK, OK, NEXT, NEXT, PREV)


def play_round(console, table, chance):
    """Up to the showdown's wait. Returns whether there was one."""
    while table.match.ask < ROUND_OVER or (table.busy and table.dealer.is_showdown()):
        if not table.busy:
            table.act(PRESSES[chance.below(len(PRESSES))])
            if table.match.ask >= ROUND_OVER and not table.dealer.is_showdown():
                break
        Clock.now += table.tick(Clock.now) + 1
        table.draw()
        console.canvas.flush()
    return table.dealer.is_showdown()


def main():
    console = make(ASSETS, DATA, "en")
    console.desk.apply_settings()
    plan = Plan(games.load("oicho-kabu"))
    console.settings.values["explained"] = list(plan.game.TERMS)
    plan.levels = [0, ai.NORMAL, ai.NORMAL, ai.EASY]
    plan.options = {"peek": True, "limit": 250}
    console.desk.start_match(plan, False)
    console.step()
    console.save_match = lambda: console.store.save(table.match)  # without the round's records
    table = console.screen
    chance = Generator(1)
    showdowns = 0
    for round_number in range(12):
        if round_number:
            table.match.next_round()
            table.enter()
        micropython.heap_lock()
        try:
            showdowns += play_round(console, table, chance)
        finally:
            micropython.heap_unlock()
    assert showdowns > 8


main()
