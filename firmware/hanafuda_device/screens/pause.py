"""The menu at the table."""

from hanafuda_device.screens.menu import Menu
from hanafuda_device.ui.line import Line


class PauseScreen(Menu):
    NAME = "pause"

    def list_rows(self) -> "list[str]":
        return ["resume", "pages", "help", "settings", "quit"]

    def heading(self) -> Line:
        return self.line.say("pause.heading")

    def label(self, row: str) -> Line:
        return self.line.say("pause.", row)

    def about(self, row: str) -> Line:
        percent = self.console.hardware.battery()
        if percent is None:
            return self.line.say("pause.about")
        return self.line.say("pause.battery", "", percent)

    def choose(self, row: str) -> None:
        console = self.console
        if row == "resume":
            console.back()
        elif row == "quit":
            console.save_match()
            console.go_home()
        elif row == "help":
            console.push("help", console.game_name)
        elif row == "pages":
            console.swap("pages")
        else:
            console.push(row)
