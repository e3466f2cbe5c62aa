"""The settings that this board has a use for."""

from hanafuda.compat import TYPE_CHECKING
from hanafuda_device.screens.menu import Menu
from hanafuda_device.settings import CHOICES
from hanafuda_device.ui.line import Line

if TYPE_CHECKING:
    from typing import Any


class SettingsScreen(Menu):
    NAME = "settings"

    def list_rows(self) -> "list[str]":
        hardware = self.console.hardware
        has_art = bool(self.layout.CARD_SIZES)
        rows = (
            ("pace", True),
            ("match_hints", True),
            ("yaku_hints", True),
            ("threat_hints", True),
            ("marks", has_art),
            ("deck", has_art),
            ("backlight", hardware.has_backlight),
            ("sound", hardware.has_sound),
            ("rotated", True),
            ("test", True),
        )
        return [row for row, useful in rows if useful]

    def heading(self) -> Line:
        return self.line.say("settings.heading")

    def label(self, row: str) -> Line:
        return self.line.say("settings.", row)

    def about(self, row: str) -> Line:
        return self.line.say("settings.about.", row)

    def value(self, row: str) -> "Line | None":
        value = self.console.settings.values.get(row)
        if value is None:
            return None
        if isinstance(value, bool):
            return self.line.say("on" if value else "off")
        return self.line.say("pace.", value) if row == "pace" else self.line.show(value)

    def emblem(self, row: str) -> "int | None":
        return 0 if row == "deck" else None

    def choose(self, row: str) -> None:
        console = self.console
        if row == "test":
            console.push("test")
            return
        choices: Any = console.decks.names() if row == "deck" else CHOICES[row]
        value = console.settings.values[row]
        index = choices.index(value) + 1 if value in choices else 0
        console.settings.change(row, choices[index % len(choices)])
        console.apply_settings()
        console.save_settings()
