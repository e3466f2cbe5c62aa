"""Someone at the simulator's buttons."""

from hanafuda import games
from hanafuda.state import SIZE, SPECTATOR
from hanafuda_device.plan import Plan
from hanafuda_host.sim import Simulator


class Player(Simulator):
    def __init__(self, data, board="pico-lcd-1.3", seed=1, language="en", **others):
        super().__init__(board, data, seed=seed, language=language, **others)
        self.settle()

    @property
    def at(self):
        return self.console.screen.NAME

    @property
    def view(self):
        view = bytearray(SIZE)
        self.console.sitting.match.view(SPECTATOR, view)
        return view

    def tap(self, keys):
        """Skips what follows each press, as a hurried player would."""
        for key in keys.split():
            self.press(key)
            if self.console.screen.IS_TABLE and self.console.busy:
                self.console.screen.hurried = True
            self.settle()
            assert not self.console.crash_log, self.console.crash_log

    def choose(self, row):
        """Moves to a menu's row, or to an option of that name, and presses OK."""
        screen = self.console.screen
        names = [getattr(each, "name", each) for each in screen.rows]
        self.tap("next " * ((names.index(row) - screen.cursor) % len(names)) + "ok")

    def sit_down(self, game, levels=None, **options):
        plan = Plan(games.load(game))
        plan.levels = list(levels or plan.levels)
        plan.options = options
        self.console.desk.start_match(plan, False)
        self.wait(600)
        self.settle()

    def play_until(self, *screens):
        for _ in range(3000):
            if self.at in screens:
                return
            self.tap("next ok" if self.at == "call" else "ok")
        raise AssertionError(f"never reached {screens}")

    def restart(self):
        self.power_cycle()
        self.settle()
