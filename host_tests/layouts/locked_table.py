"""Plays the fishing games on MicroPython with random presses, and the heap locked at the table.

Arguments: the assets folder, a data folder, the screen's width and height, and the language.
It prints the heap in use at each table.
"""

import gc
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
