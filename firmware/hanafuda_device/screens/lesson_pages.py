"""What a lesson says between moves."""

from hanafuda.compat import TYPE_CHECKING
from hanafuda_device.actions import BACK, MENU, NEXT, OK, PAGES, PREV, UP
from hanafuda_device.screens.reader import Reader
from hanafuda_device.ui import theme
from hanafuda_device.ui.flow import Flow
from hanafuda_device.ui.line import Line
from hanafuda_device.ui.painter import DOUBLED

if TYPE_CHECKING:
    from hanafuda_device.app import Console

    Page = tuple[str, tuple[int, ...]]


class LessonPagesScreen(Reader):
    NAME = "lesson_pages"

    def __init__(self, console: "Console", pages: "tuple[Page, ...]", is_last: bool) -> None:
        super().__init__(console)
        self._pages = pages
        self._is_last = is_last
        self.parts = len(pages)

    def sections(self) -> "tuple[str, ...]":
        return ("lesson",) + super().sections()

    def write(self, part: int, flow: Flow) -> Line:
        name, cards = self._pages[part]
        moves = self.copy(self.chrome.button_name(NEXT))
        words = Line(self.console.phrases, 400)
        words.say("page.", name, moves, self.chrome.button_name(OK))
        rows = len(self.pen.wrap(words, flow.width))
        if cards:
            self._add_cards(flow, cards, flow.height - rows * self.pen.leading)
        flow.paragraph(self.copy(words))
        return self.words("head.", name)

    def _add_cards(self, flow: Flow, cards: "tuple[int, ...]", room: int) -> None:
        """Centred, and at twice the size if the words leave room."""
        width, height, gap = self.cards.width, self.cards.height, self.layout.MARGIN
        if 2 * (height + gap) <= room and 2 * width * len(cards) <= flow.width * 9 // 8:
            width, height = 2 * width, 2 * height
        span = min(flow.width - width, (width + gap) * (len(cards) - 1))
        pad = gap if height + 2 * gap <= flow.height else 0

        def draw(y: int) -> None:
            for index, card in enumerate(cards):
                x = flow.left + (flow.width - width - span) // 2 + span * index // (len(cards) - 1)
                if width == self.cards.width:
                    self.cards.face(card, x, y + pad)
                else:
                    self.cards.picture(card, x, y + pad, DOUBLED)
                    self.cards.month_mark(card, x, y + pad)

        flow.add(height + 2 * pad, 8 * len(cards), draw)

    def act(self, action: int) -> None:
        if action in (BACK, PAGES, MENU):
            self.console.go_home()
        elif action in (PREV, UP):
            if self.part or self.page:
                super().act(action)
        else:
            super().act(OK)

    def leave(self) -> None:
        if self._is_last:
            self.console.go_home()
        else:
            super().leave()

    def compose(self) -> None:
        self.chrome.ground(theme.FELT)
        self.chrome.heading(self.title)
        self.flow.draw(self.page)
        self.chrome.footer((OK, "next"), (self.chrome.back_action(), "lesson.leave"))
        self.draw_progress()
