"""Plays the fishing games on MicroPython with random presses, and the heap locked at the table.

Arguments: the assets folder, a data folder, the screen's width and height, and the language.
It prints the heap in use at each table.
"""

import gc
import sys
import time

import micropython


class Clock:
    now = 0
    ticks_diff = staticmethod(time.ticks_diff)
    ticks_add = staticmethod(time.ticks_add)

    @staticmethod
    def ticks_ms():
        return Clock.now


def nothing(self, a=0, b=0, c=0, d=0):
    pass


class Hardware:
    """It is its own panel, and this script stands in for its module."""

    width, height = int(sys.argv[3]), int(sys.argv[4])
    _strip = bytearray(width * 16)
    _button = ("A", False)
    wait = keep_awake = begin = send = end = sound = move_strips = nothing
    set_backlight = set_muted = set_rotated = entropy = nothing

    def __init__(self):
        self.panel = self

    def poll(self):
        return 0

    def strip(self):
        return self._strip

    def button(self, action):
        return self._button


sys.modules["time"] = Clock
sys.modules["hanafuda_device.drivers.hardware"] = __import__("__main__")

from hanafuda import ai, games  # noqa: E402
from hanafuda.rng import Generator  # noqa: E402
from hanafuda.state import ROUND_OVER  # noqa: E402
from hanafuda_device.actions import NEXT, OK, PREV  # noqa: E402
from hanafuda_device.app import make  # noqa: E402
from hanafuda_device.plan import Plan  # noqa: E402

PRESSES = (OK, OK, NEXT, NEXT, PREV)


def play_round(table, chance):
    """Returns how many frames had a prompt open."""
    prompts = 0
    while table.match.ask < ROUND_OVER:
        if not table.busy:
            table.act(PRESSES[chance.below(len(PRESSES))])
        if table.match.ask < ROUND_OVER:
            Clock.now += table.tick(Clock.now) + 20
        prompts += bool(table.prompt.question)
        table.draw()
        table.canvas.flush()
    return prompts


def main():
    console = make(sys.argv[1], sys.argv[2], sys.argv[5])
    console.save_match = lambda: None
    chance = Generator(1)
    prompts = 0
    for design, (game, people) in enumerate(
        (("koikoi", 2), ("gostop", 5), ("sakura", 7), ("matgo", 2))
    ):
        console.settings.values["design"] = design
        console.desk.apply_settings()
        plan = Plan(games.load(game))
        console.settings.values["explained"] = list(plan.game.TERMS)
        plan.levels = [0] + [ai.EASY] * (people - 1)
        console.desk.start_match(plan, False)
        console.step()
        table = console.screen
        gc.collect()
        print(gc.mem_alloc())
        for round_number in range(4):
            if round_number:
                table.match.next_round()
                table.enter()
            micropython.heap_lock()
            try:
                prompts += play_round(table, chance)
            finally:
                micropython.heap_unlock()
            if table.match.ask > ROUND_OVER:
                break
    assert prompts


main()
