"""The console's loop: poll the buttons, act, think or animate a little, paint what changed."""

import gc
import os
import sys
import time

from hanafuda import ai, games
from hanafuda.compat import TYPE_CHECKING, const
from hanafuda.game import JAPANESE, Game
from hanafuda.match import Match
from hanafuda.state import ROUND, ROUND_OVER, SEAT, get16, set32
from hanafuda_device import layouts, screens
from hanafuda_device.actions import NONE
from hanafuda_device.decks import OURS, Decks
from hanafuda_device.drivers.hardware import Hardware
from hanafuda_device.labels import CLOSED, MATCH_ID
from hanafuda_device.screens import Screen
from hanafuda_device.settings import Settings
from hanafuda_device.sitting import Sitting
from hanafuda_device.storage.document import SOUND, TOO_NEW, Document
from hanafuda_device.storage.matches import MatchStore
from hanafuda_device.ui.canvas import Canvas
from hanafuda_device.ui.cards import Cards
from hanafuda_device.ui.chrome import Chrome
from hanafuda_device.ui.pen import Pen
from hanafuda_device.ui.phrases import Phrases, file_name

if TYPE_CHECKING:
    from typing import Any

    from hanafuda_device.plan import Plan
    from hanafuda_device.progress import Progress

_SEED_BYTES = const(11)  # 64 bits for the deals and 24 for the opponents
_ID_MASK = const(0xFFFFFFF)
_PASSING_MODULES = ("progress", "storage.history", "crash_log")  # dropped between screens

running: "Console | None" = None


class Console:
    def __init__(self, assets: str, data: str, language: "str | None") -> None:
        self.hardware = hardware = Hardware()
        self.layout = layouts.load(hardware.panel.width, hardware.panel.height)
        self.decks = Decks(assets, self.layout.CARD_SIZES)
        self.settings = Settings(data + "/saves")
        self.store = MatchStore(data + "/saves")
        self.sitting: Sitting | None = None
        self.rounds_finished = 0
        self.matches_finished = 0
        self.crash_log: str | None = None

        self._assets = assets
        self._data = data
        self._plan: Plan | None = None
        self._stack: list[Screen] = []
        self._notices: list[tuple[str, str]] = []
        self._told: list[str] = []
        self._is_kept = False  # a lesson's match is not
        self._booked_round = 0
        self._news: list[tuple[str, int]] = []

        self._given_language = language
        self.language = language or self.settings.values["language"]
        if self.language not in self.languages():
            self.language = "en"
        self._make_ui()

    def _make_ui(self) -> None:
        self._shown_language = self.language
        self._pictures = ("", JAPANESE)
        layout = self.layout
        self.phrases = phrases = Phrases(self._assets, self.language)
        self.canvas = canvas = Canvas(self.hardware.panel, layout, phrases.font, self.decks)
        self.pen = pen = Pen(canvas, layout.LEADING)
        self.cards: Cards = layout.CARDS(canvas, pen, phrases, layout)
        self.chrome = Chrome(canvas, pen, phrases, layout, self.hardware)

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
        self._report(self.settings, "notice.settings")
        if self.store.has_ended():  # the power went before its result was seen
            self._book(self.store.load(self.store.current_game()))
        if game:
            self.start_match(self._usual_plan(games.load(game)), show_draw=False)
        else:
            self.go_home()
            if self.hardware.buttons_down():
                self.push("test")

    def _step(self) -> None:
        action = self.hardware.poll()
        if action != NONE:
            self.screen.act(action)
        if self.language != self._shown_language:
            self._change_language()
        if self.store.problem:
            self._tell(self.store.problem)
            self.store.problem = ""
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
        for module in _PASSING_MODULES:
            package, _, name = ("hanafuda_device." + module).rpartition(".")
            if sys.modules.pop(package + "." + name, None):
                delattr(sys.modules[package], name)
        gc.collect()  # now, so that none is due while cards move

    def go_home(self) -> None:
        self._leave_match()
        self._use_pictures(JAPANESE)
        self.show("title")

    # Matches.

    def _usual_plan(self, game: Game) -> "Plan":
        from hanafuda_device.plan import Plan

        return Plan(game)

    def start_match(self, plan: "Plan", show_draw: bool = True) -> None:
        entropy = bytearray(_SEED_BYTES)
        self.hardware.entropy(entropy)
        match = plan.match(int.from_bytes(entropy, "little"))
        set32(match.label, MATCH_ID, 1 + ((match.opponent_seed() + self.store.sequence) & _ID_MASK))
        if not show_draw:
            match.advance()
        self._plan = plan
        self._play(match)

    def play_again(self) -> None:
        assert self.sitting
        plan = self._plan
        if not plan:  # the match was resumed
            plan = self._usual_plan(self.sitting.game)
            plan.recall(self.settings)
        self.start_match(plan)

    def resume(self, game: str) -> None:
        self._play(self.store.load(game))

    def sit(self, match: Match) -> None:
        """Sets the table for a match that is neither saved nor counted."""
        self.sitting = None
        self._is_kept = False
        self.phrases.use((match.game.NAME, "console"))
        self.sitting = Sitting(match, self.phrases, self.settings)
        self.cards.follow(match.game, self.sitting.view)
        self._use_pictures(match.game.STYLE)

    def _play(self, match: Match) -> None:
        self._stack = []
        self.sitting = None
        self._tidy()
        self.sit(match)
        self._is_kept = True
        self._booked_round = 0
        self.save_match()
        self.show("draw" if match.ask == SEAT else match.game.TABLE)

    def _leave_match(self) -> None:
        self._stack = []
        self.sitting = None
        self._plan = None
        self.store.release()
        self.cards.follow(Game(), bytearray())
        games.unload()
        ai.unload()

    def save_match(self) -> None:
        if not self.sitting or not self._is_kept:
            return
        match = self.sitting.match
        if not self.store.save(match):
            self._tell("notice.disk_full")
        if match.ask >= ROUND_OVER and self._booked_round != get16(self.sitting.view, ROUND):
            self._booked_round = get16(self.sitting.view, ROUND)
            self._book(match)

    def _book(self, match: Match) -> None:
        try:
            self._news = self.read_progress().book(match) or self._news
        except OSError:
            self._tell("notice.disk_full")

    def show_result(self) -> None:
        """After the last round's sheet. From here the match is no longer in progress."""
        assert self.sitting
        self.sitting.match.label[CLOSED] = 1
        self.save_match()
        news, self._news = self._news, []
        if news:
            self.show("rewards", news)
        else:
            self.show("result")

    # What is stored, and what the player is told about it.

    def read_progress(self) -> "Progress":
        from hanafuda_device.progress import Progress

        progress = Progress(self._data + "/saves")
        self._report(progress, "notice.records")
        return progress

    def save_settings(self) -> None:
        if not self.settings.save():
            self._tell("notice.disk_full")

    def _report(self, document: Document, key: str) -> None:
        if document.state != SOUND:
            self._tell("notice.newer" if document.state == TOO_NEW else key)

    def _tell(self, key: str, filler: str = "") -> None:
        """Once, when the console next waits for a person."""
        if key not in self._told:
            self._told.append(key)
            self._notices.append((key, filler))

    def languages(self) -> "list[str]":
        head, tail = file_name("*").split("*")
        names = os.listdir(self._assets)
        return sorted(name[len(head) : -len(tail)] for name in names if name.startswith(head))

    def language_is_chosen(self) -> bool:
        chosen = self._given_language or self.settings.values["language"]
        return bool(chosen) or len(self.languages()) == 1

    def _change_language(self) -> None:
        """Every line and glyph belongs to one language, so the screens are made anew."""
        was_in_settings = self.screen.NAME == "settings"
        self._stack = []
        del self.phrases, self.canvas, self.pen, self.cards, self.chrome
        self._tidy()
        self._make_ui()
        self.apply_settings()
        self.go_home()
        if was_in_settings:
            self.push("settings")

    def apply_settings(self) -> None:
        values = self.settings.values
        self.hardware.set_backlight(values["backlight"])
        self.hardware.set_muted(not values["sound"])
        self.hardware.set_rotated(values["rotated"])
        self.cards.marked = values["marks"]
        self.canvas.use_design(values["design"])
        if self.sitting and values["auto_sort"]:
            self.sitting.hand_order.sort()
        self._use_pictures(self._pictures[1])
        self.canvas.invalidate()

    def _use_pictures(self, look: int) -> None:
        name = self.settings.values["deck"]
        if (name, look) != self._pictures:
            if not self.decks.use(name, look) and name != self._pictures[0]:
                self._tell("notice.deck", name)
                self.settings.change("deck", OURS)
            self._pictures = (self.settings.values["deck"], look)
            self.canvas.sprites.forget()
            self.canvas.invalidate()

    def _crash(self, error: Exception) -> None:
        match = self.sitting.match if self.sitting else None
        self._leave_match()
        self._tidy()
        from hanafuda_device import crash_log

        self.crash_log = crash_log.record(self._data, error, self.hardware.name, match)
        self.hardware.panel.end()
        self.canvas.invalidate()
        self.show("crash", f"{type(error).__name__}: {error}")
        self._paint()

    def close(self) -> None:
        self.store.close()
        self.decks.close()
        self.hardware.close()


def run(assets: str, data: str, game: "str | None" = None, language: "str | None" = None) -> None:
    """Runs until Ctrl-C. `game` starts a match of that game at once, with the usual rules."""
    global running
    running = Console(assets, data, language)
    try:
        running.loop(game)
    finally:
        running.close()
