"""How to play: the basics, or one game."""

from hanafuda.cards import MONTHS
from hanafuda.compat import TYPE_CHECKING
from hanafuda_device.screens.reader import Reader
from hanafuda_device.ui.flow import Flow
from hanafuda_device.ui.line import Line

if TYPE_CHECKING:
    from hanafuda_device.app import Console


class HelpScreen(Reader):
    NAME = "help"

    def __init__(self, console: "Console", game: str = "") -> None:
        super().__init__(console)
        self._game = game
        self.parts = 1 if game else 2

    def sections(self) -> "tuple[str, ...]":
        return ((self._game + ".rules",) if self._game else ()) + super().sections()

    def write(self, part: int, flow: Flow) -> Line:
        if part:
            for month in range(MONTHS):
                cards = range(4 * month, 4 * month + 4)
                flow.entry(cards, self.words("month.", month), None, self.figure(month + 1))
            return self.words("basics.months")
        key = "help." if self._game else "basics."
        number = 1
        while self.has(key, number):
            flow.paragraph(self.prose(key, number))
            number += 1
        return self.words("title.", self._game or "help")
