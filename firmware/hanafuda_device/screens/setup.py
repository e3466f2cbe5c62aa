"""Before a match: who plays, and the rules that people change most."""

from hanafuda.compat import TYPE_CHECKING, const
from hanafuda.game import Game
from hanafuda.options import Option
from hanafuda_device.plan import Plan
from hanafuda_device.screens.house_rules import HouseRulesScreen
from hanafuda_device.ui.line import Line

if TYPE_CHECKING:
    from typing import Any

    from hanafuda_device.app import Console

_OPTIONS_SHOWN = const(3)  # a game lists its most wanted options first


class SetupScreen(HouseRulesScreen):
    """A row can also be the index of a person."""

    NAME = "setup"
    KEEPS = ("menu", "house_rules")

    def __init__(self, console: "Console", game: Game) -> None:
        super().__init__(console, Plan(game))
        self.plan.recall(console.settings)

    def list_rows(self) -> "list[Any]":
        rows: list[Any] = ["start"]
        if self.plan.game.PRESETS:
            rows.append("preset")
        rows += self.options()[:_OPTIONS_SHOWN]
        return rows + ["people"] + list(range(len(self.plan.levels))) + ["house", "help"]

    def heading(self) -> Line:
        return self.line.say("title.", self.plan.game.NAME)

    def label(self, row: "Any") -> Line:
        return (
            self.line.say("setup.seat", "", row + 1) if isinstance(row, int) else super().label(row)
        )

    def about(self, row: "Any") -> Line:
        if isinstance(row, int):
            return self.line.say("setup.about.seat")
        seats = self._seats()
        if row == "people" and 0 < seats < len(self.plan.levels):
            return self.line.say("setup.about.crowd", "", seats)
        return super().about(row)

    def value(self, row: "Any") -> "Line | None":
        plan = self.plan
        if isinstance(row, int):
            return self.line.say("level.", plan.levels[row])
        if row == "people":
            return self.line.show(len(plan.levels))
        if row == "preset" and plan.preset:
            name = self.words("preset.", plan.preset)
            return self.line.say("setup.custom", "", name) if plan.options else name
        return super().value(row)

    def choose(self, row: "Any") -> None:
        if isinstance(row, Option):
            super().choose(row)
        elif isinstance(row, int):
            self.plan.cycle_level(row)
        elif row == "people":
            self.plan.cycle_people()
            self.cursor = self.list_rows().index(row)  # the options above it may have changed
        elif row == "preset":
            self.plan.cycle_preset()
        elif row == "house":
            self.console.push("house_rules", self.plan)
        elif row == "help":
            self.console.push("help", self.plan.game.NAME)
        elif not self._seats():
            self.console.push("notice", "notice.options", "")
        elif self.console.store.unfinished():
            self.console.push("confirm", self._start)
        else:
            self._start()

    def _seats(self) -> int:
        try:
            return self.plan.seats()
        except ValueError:
            return 0

    def _remember(self) -> None:
        self.plan.remember(self.console.settings)
        self.console.save_settings()

    def _start(self) -> None:
        self._remember()
        self.console.start_match(self.plan)

    def leave(self) -> None:
        self._remember()
        super().leave()
