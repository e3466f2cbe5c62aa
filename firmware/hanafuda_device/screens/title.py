"""The first screen: the moon over the pampas hill, and the five brights."""

from hanafuda.cards import BRIGHTS
from hanafuda.compat import TYPE_CHECKING
from hanafuda_device.actions import DOWN, NEXT, OK, PREV, RULES, UP
from hanafuda_device.screens import Screen
from hanafuda_device.ui import icons, theme
from hanafuda_device.ui.pen import CENTRE, DOUBLE, PLAIN

if TYPE_CHECKING:
    from hanafuda_device.app import Console


class TitleScreen(Screen):
    NAME = "title"

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.rows = ["new", "help", "settings"]
        if console.store.unfinished():
            self.rows.insert(0, "continue")
        self.cursor = 0

    def act(self, action: int) -> None:
        self.changed = True
        row = self.rows[self.cursor]
        if action in (PREV, UP):
            self.cursor = (self.cursor - 1) % len(self.rows)
        elif action in (NEXT, DOWN):
            self.cursor = (self.cursor + 1) % len(self.rows)
        elif action == RULES:
            self.console.push("help")
        elif action == OK and row == "continue":
            self.console.play(self.console.store.load())
        elif action == OK:
            self.console.push("games" if row == "new" else row)

    def compose(self) -> None:
        self._draw_scenery()
        layout = self.layout
        for name, box in zip(("first", "second"), layout.LOGO):
            self.pen.headline(
                self.line.say("title.", name), box, theme.TEXT, theme.SHADOW, 3 * DOUBLE
            )
        for card, (x, y) in zip(BRIGHTS, layout.TITLE_CARDS):
            self.cards.picture(card, x, y)
            self.canvas.frame(x, y, self.cards.width, self.cards.height, theme.GOLD)
        self._draw_menu()
        self.chrome.battery(layout.TITLE_BATTERY)

    def _draw_scenery(self) -> None:
        canvas = self.canvas
        self.chrome.ground(theme.BANNER)
        x, y, radius = self.layout.MOON
        canvas.fill(x - radius, y - radius, 2 * radius, 2 * radius, theme.TEXT, radius)
        canvas.icon(icons.NAME, x, y, theme.INK)
        for x, y in self.layout.GRASS:
            canvas.icon(icons.GRASS, x, y, theme.CREAM)
        x, y, radius = self.layout.HILL
        canvas.dome(x, y, radius, theme.BAR)
        for x, y in self.layout.GRASS:
            canvas.icon(icons.GRASS, x, (y + 3 * canvas.height) // 4 - 10, theme.PANEL)

    def _draw_menu(self) -> None:
        x, y, width, height = self.layout.TITLE_MENU
        tall = self.layout.TITLE_CHOSEN
        short = min(self.layout.PAGE_ROW + 2, (height - tall) // (len(self.rows) - 1))
        for index, row in enumerate(self.rows):
            line = self.line.say("title.", row)
            if index != self.cursor:
                self.pen.write(line, x, y, width, short, theme.TEXT, CENTRE)
                y += short
                continue
            self.canvas.fill(x, y, width, tall, theme.GOLD, tall // 6)
            saved = self.console.store.unfinished() if row == "continue" else None
            room = tall
            if saved and tall > 2 * self.layout.TEXT_HEIGHT:
                room = tall // 2
                detail = self.words("title.saved", "", self.words("title.", saved[0]), saved[1])
                self.pen.write(detail, x, y + room, width, room - 1, theme.SHADOW, PLAIN + CENTRE)
                line = self.line.say("title.", row)
            self.pen.write(line, x + 2, y + 1, width - 4, room - 1, theme.INK, DOUBLE + CENTRE)
            y += tall
