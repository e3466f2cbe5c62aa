"""The console's loop: poll the buttons, act, think or animate a little, paint what changed."""

import gc
import io
import sys
import time

from hanafuda import ai, games, save
from hanafuda.compat import TYPE_CHECKING, const
from hanafuda.game import JAPANESE, Game
from hanafuda.match import Match
from hanafuda.state import SEAT
from hanafuda_device import layouts, screens
from hanafuda_device.actions import NONE
from hanafuda_device.decks import OURS, Decks
from hanafuda_device.drivers.hardware import Hardware
from hanafuda_device.plan import Plan
from hanafuda_device.screens import Screen
from hanafuda_device.settings import Settings
from hanafuda_device.sitting import Sitting
from hanafuda_device.store import MatchStore, make_folder
from hanafuda_device.ui.canvas import Canvas
from hanafuda_device.ui.cards import Cards
from hanafuda_device.ui.chrome import Chrome
from hanafuda_device.ui.pen import Pen
from hanafuda_device.ui.phrases import Phrases

if TYPE_CHECKING:
    from typing import Any

_SEED_BYTES = const(11)  # 64 bits for the deals and 24 for the opponents

running: "Console | None" = None


class Console:
    def __init__(self, assets: str, data: str, language: str) -> None:
        self.hardware = hardware = Hardware()
        self.layout = layout = layouts.load(hardware.panel.width, hardware.panel.height)
        self.phrases = phrases = Phrases(assets, language)
        self.decks = Decks(assets, layout.CARD_SIZES)
        self.canvas = canvas = Canvas(hardware.panel, layout, phrases.font, self.decks)
        self.pen = pen = Pen(canvas, layout.LEADING)
        self.cards = Cards(canvas, pen, phrases, layout)
        self.chrome = Chrome(canvas, pen, phrases, layout, hardware)
        self.settings = Settings(data + "/saves")
        self.store = MatchStore(data + "/saves")

        self.sitting: Sitting | None = None
        self.rounds_finished = 0
        self.matches_finished = 0
        self.crash_log: str | None = None
        self._data = data
        self._plan: Plan | None = None
        self._stack: list[Screen] = []
        self._notices = [(key, "") for key in (self.settings.problem, self.store.problem) if key]
        self._told_disk_full = False
        self._pictures = ("", JAPANESE)

    @property
    def screen(self) -> Screen:
        return self._stack[-1]

    @property
    def game_name(self) -> "str | None":
        return self.sitting.game.NAME if self.sitting else None

    @property
    def busy(self) -> bool:
        """True while the console is not waiting for a person."""
        return not self._stack or self.screen.busy or self.screen.changed

    def loop(self, game: "str | None") -> None:
        while True:
            try:
                if not self._stack:
                    self._start(game)
                    self._paint()  # before the first poll, which lights the screen
                self._step()
            except Exception as error:  # not KeyboardInterrupt, which must reach the REPL
                if self._stack and self.screen.NAME == "crash":
                    raise
                self._crash(error)

    def _start(self, game: "str | None") -> None:
        if self.decks.newest != self.settings.values["newest_deck"]:
            self.settings.change("newest_deck", self.decks.newest)
            self.settings.change("deck", self.decks.newest)
        self.apply_settings()
        if game:
            self.start_match(Plan(games.load(game)), show_draw=False)
        else:
            self.go_home()
            if self.hardware.buttons_down():
                self.push("test")

    def _step(self) -> None:
        action = self.hardware.poll()
        if action != NONE:
            self.screen.act(action)
        if self._notices and not self.screen.busy and self.screen.NAME != "notice":
            key, filler = self._notices.pop(0)
            self.push("notice", key, filler)
        screen = self.screen
        nap = screen.tick(time.ticks_ms())
        if screen is not self.screen:
            return
        if screen.changed:
            began = time.ticks_ms()
            self._paint()
            nap -= time.ticks_diff(time.ticks_ms(), began)
        self.hardware.wait(max(0, nap))

    def _paint(self) -> None:
        self.screen.changed = False
        self.screen.draw()
        self.canvas.flush()

    # Screens lie in a stack, and only the top one's text is in memory.

    def show(self, name: str, *arguments: "Any") -> None:
        """Replaces every screen."""
        self._stack = []
        self.push(name, *arguments)

    def swap(self, name: str, *arguments: "Any") -> None:
        self._stack.pop()
        self.push(name, *arguments)

    def push(self, name: str, *arguments: "Any") -> None:
        self._tidy()
        self._stack.append(screens.load(name)(self, *arguments))
        self.screen.enter()

    def back(self) -> None:
        self._stack.pop()
        self._tidy()
        self.screen.enter()

    def _tidy(self) -> None:
        screens.unload_unused(self._stack)
        gc.collect()  # now, so that none is due while cards move

    def go_home(self) -> None:
        self._leave_match()
        self._use_pictures(JAPANESE)
        self.show("title")

    # Matches.

    def start_match(self, plan: Plan, show_draw: bool = True) -> None:
        seed = bytearray(_SEED_BYTES)
        self.hardware.entropy(seed)
        match = plan.match(int.from_bytes(seed, "little"))
        if not show_draw:
            match.advance()
        self._plan = plan
        self.play(match)

    def play_again(self) -> None:
        assert self.sitting
        plan = self._plan
        if not plan:  # the match was resumed
            plan = Plan(self.sitting.game)
            plan.recall(self.settings)
        self.start_match(plan)

    def play(self, match: Match) -> None:
        self._stack = []
        self.sitting = None
        self.phrases.use((match.game.NAME, "console"))
        self._tidy()
        self.sitting = Sitting(match, self.phrases)
        self.cards.follow(match.game, self.sitting.view)
        self._use_pictures(match.game.STYLE)
        if match.ask == SEAT:
            self.save_match()
        self.show("draw" if match.ask == SEAT else match.game.TABLE)

    def _leave_match(self) -> None:
        self._stack = []
        self.sitting = None
        self._plan = None
        self.cards.follow(Game(), bytearray())
        games.unload()
        ai.unload()

    def save_match(self) -> None:
        if self.sitting and not self.store.save(self.sitting.match):
            self._report_disk_full()

    def save_settings(self) -> None:
        if not self.settings.save():
            self._report_disk_full()

    def _report_disk_full(self) -> None:
        if not self._told_disk_full:
            self._told_disk_full = True
            self._notices.append(("notice.disk_full", ""))

    def apply_settings(self) -> None:
        values = self.settings.values
        self.hardware.set_backlight(values["backlight"])
        self.hardware.set_muted(not values["sound"])
        self.hardware.set_rotated(values["rotated"])
        self.cards.marked = values["marks"]
        self._use_pictures(self._pictures[1])
        self.canvas.invalidate()

    def _use_pictures(self, look: int) -> None:
        name = self.settings.values["deck"]
        if (name, look) != self._pictures:
            if not self.decks.use(name, look) and name != self._pictures[0]:
                self._notices.append(("notice.deck", name))
                self.settings.change("deck", OURS)
            self._pictures = (self.settings.values["deck"], look)
            self.canvas.sprites.forget()
            self.canvas.invalidate()

    def _crash(self, error: Exception) -> None:
        match = self.sitting.match if self.sitting else None
        self._leave_match()
        self._tidy()
        log = io.StringIO()
        sys.print_exception(error, log)
        cause = log.getvalue().strip().split("\n")[-1]
        log.write("board: " + self.hardware.name + "\n")
        if match:
            log.write(save.describe(match))
        self.crash_log = log.getvalue()
        print(self.crash_log)
        try:
            make_folder(self._data)
            with open(self._data + "/crash.log", "w") as file:
                file.write(self.crash_log)
        except OSError:
            pass
        self.hardware.panel.end()
        self.canvas.invalidate()
        self.show("crash", cause)
        self._paint()

    def close(self) -> None:
        self.store.close()
        self.decks.close()
        self.hardware.close()


def run(assets: str, data: str, game: "str | None" = None, language: "str | None" = None) -> None:
    """Runs until Ctrl-C. `game` starts a match of that game at once, with the usual rules."""
    global running
    running = Console(assets, data, language or "en")
    try:
        running.loop(game)
    finally:
        running.close()
