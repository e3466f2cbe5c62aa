"""The first screen. At the very first start it asks for a language and offers a lesson."""

from hanafuda.compat import TYPE_CHECKING
from hanafuda_device.actions import DOWN, NEXT, OK, PREV, RULES, UP
from hanafuda_device.screens import Screen
from hanafuda_device.screens.poster import draw_poster

if TYPE_CHECKING:
    from hanafuda_device.app import Console


class TitleScreen(Screen):
    """`_question` starts the text key of each of its rows."""

    NAME = "title"
    KEEPS = ("poster",)

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self._saved = console.store.in_progress()
        self._list_rows()

    def _list_rows(self) -> None:
        console = self.console
        self.cursor = 0
        if self._saved or console.settings.values["welcomed"]:
            self._question = "title."
            self.rows = ["continue"] * bool(self._saved) + ["new", "learn", "records", "settings"]
        elif console.asks_language:
            self._question = "language."
            self.rows = console.desk.languages()
        else:
            self._question = "welcome."
            self.rows = ["play", "koikoi", "gostop"]

    def act(self, action: int) -> None:
        self.changed = True
        if action in (PREV, UP):
            self.cursor = (self.cursor - 1) % len(self.rows)
        elif action in (NEXT, DOWN):
            self.cursor = (self.cursor + 1) % len(self.rows)
        elif action == RULES:
            self.console.push("help")
        elif action == OK:
            self._choose(self.rows[self.cursor])
        elif self._question == "welcome.":
            self._remember("welcomed", True)

    def _remember(self, setting: str, value: "str | bool") -> None:
        self.console.settings.change(setting, value)
        self.console.save_settings()
        self._list_rows()

    def _choose(self, row: str) -> None:
        console = self.console
        if self._question == "language.":
            self._remember("language", row)
            console.language = row
            console.asks_language = False
            console.show("title")
        elif self._question == "welcome.":
            self._remember("welcomed", True)
            if row == "play":
                console.push("games")
            else:
                console.push("lesson", row)
        elif row == "continue" and self._saved:
            console.desk.resume(self._saved[0])
        else:
            console.push("games" if row == "new" else row)

    def compose(self) -> None:
        labels = [self.words(self._question, row) for row in self.rows]
        detail = None
        if self._saved and not self.cursor:
            game, round_number = self._saved
            detail = self.words("title.saved", "", self.words("title.", game), round_number)
        elif self._question == "welcome." and self.cursor:
            detail = self.words("learn.about.lesson")
        draw_poster(self, labels, self.cursor, detail)
