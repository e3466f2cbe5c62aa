"""Plays Oicho-Kabu on MicroPython with random presses, and the heap locked while at the table.

Arguments: the assets folder, a data folder, and the screen's width and height.
"""

import sys

import micropython
from bare_board import Clock

from hanafuda import ai, games
from hanafuda.rng import Generator
from hanafuda.state import ROUND_OVER
from hanafuda_device.actions import NEXT, OK, PREV
from hanafuda_device.app import make
from hanafuda_device.plan import Plan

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
    console = make(sys.argv[1], sys.argv[2], "en")
    console.desk.apply_settings()
    plan = Plan(games.load("oicho-kabu"))
    console.settings.values["explained"] = list(plan.game.TERMS)
    plan.levels = [0, ai.NORMAL, ai.NORMAL, ai.EASY]
    plan.options = {"peek": True, "limit": 250}
    console.desk.start_match(plan, False)
    console.step()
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
