"""The furniture that screens share: headings, button prompts and the battery gauge."""

from hanafuda.compat import TYPE_CHECKING
from hanafuda_device.actions import BACK, PAGES
from hanafuda_device.ui import icons, theme
from hanafuda_device.ui.canvas import Canvas
from hanafuda_device.ui.line import Line
from hanafuda_device.ui.pen import CENTRE, DOUBLE, RIGHT, SMALL, Pen
from hanafuda_device.ui.phrases import Phrases

if TYPE_CHECKING:
    from typing import Any

    from hanafuda_device.drivers.hardware import Hardware
    from hanafuda_device.ui.canvas import Box


class Chrome:
    def __init__(
        self, canvas: Canvas, pen: Pen, phrases: Phrases, layout: "Any", hardware: "Hardware"
    ) -> None:
        self._canvas = canvas
        self._pen = pen
        self._layout = layout
        self._hardware = hardware
        self._label = Line(phrases, 12)
        self._words = Line(phrases, 24)

    def ground(self, colour: int) -> None:
        self._canvas.fill(0, 0, self._canvas.width, self._canvas.height, colour)

    def scatter(self, box: "Box", count: int) -> None:
        """The design's motifs, strewn over some felt."""
        canvas = self._canvas
        edge = self._layout.ICON_WIDTH * 3 // 4
        x, y, width, height = box
        for index in range(0 if canvas.mono else count):
            across = x + edge + (width - 2 * edge) * index // (count - 1)
            down = y + edge + (height - 2 * edge) * (index * 5 % 13) // 12
            if index % 3:
                canvas.icon(icons.SPECKS + canvas.design, across, down, theme.MOTIF)
            else:
                colour = theme.PETAL if canvas.design & 1 else theme.RULE
                canvas.icon(icons.MOTIFS + canvas.design, across, down, colour)

    def heading(self, line: Line, box: "Box | None" = None, sub: "Line | None" = None) -> None:
        """`sub` is left out where the box has room for one row only."""
        canvas = self._canvas
        x, y, width, height = box or self._layout.HEADER
        canvas.fill(x, y, width, height, theme.BANNER)
        canvas.fill(x, y + height - 1, width, 1, theme.GOLD)
        height -= 1
        used = 0
        row = self._layout.TEXT_HEIGHT + 1
        if sub and height >= 2 * row:
            style = self._layout.FACE + CENTRE
            used = self._pen.write(sub, x, y + height - row, width, row, theme.CREAM, style)
        else:
            row = 0
        style = self._pen.fit(line, width - 4, height - row - 1, DOUBLE + CENTRE)
        self._trim(y, height, (width - max(used, self._pen.width(line, style))) // 2)
        self._pen.headline(line, (x, y, width, height - row), theme.WHITE, theme.SHADOW, style)

    def _trim(self, y: int, height: int, room: int) -> None:
        """A spray of the design's motifs at each end of a heading."""
        canvas = self._canvas
        size = 2 * self._layout.ICON_WIDTH - 5
        sway = max(0, height - size) // 3
        for index in range(min(4 if sway > 1 else 2, (room - size // 2) // size)):
            inset = size // 2 + 2 + index * size
            icon = (icons.SPECKS if index & 1 or index > 2 else icons.MOTIFS) + canvas.design
            for side in range(2):
                level = y + (height - 1) // 2 + (sway if (index + 1) // 2 + side & 1 else -sway)
                colour = theme.WHITE if index == 2 else theme.PETAL
                canvas.icon(icon, canvas.width - 1 - inset if side else inset, level, colour)

    def banner(self, line: Line, box: "Box") -> None:
        """Announces something at the table."""
        x, y, width, height = box
        self._canvas.fill(x, y, width, height, theme.GOLD)
        self._canvas.fill(x, y + 1, width, height - 2, theme.BANNER)
        inside = self._pen.fit(line, width - 3, height - 5, DOUBLE + CENTRE)
        self._pen.headline(line, box, theme.WHITE, theme.SHADOW, inside)

    def back_action(self) -> int:
        return BACK if self._hardware.button(BACK) else PAGES

    def button_name(self, action: int) -> Line:
        """What to press on this board, such as "A" or "Hold 4"."""
        label, held = self._hardware.button(action) or ("", False)
        return self._label.say("button.held", "", label) if held else self._label.show(label)

    def footer(self, *prompts: "tuple[int, str]") -> None:
        """Each prompt is an action and the key of its words. Later ones go if room is short."""
        pen = self._pen
        x, y, width, height = self._layout.FOOTER
        self._canvas.fill(x, y, width, height, theme.BAR)
        gap = self._layout.MARGIN
        size = min(height, self._layout.TEXT_HEIGHT + 2)
        style = self._layout.FACE
        shown = []
        spare = width + 2 * gap
        for action, key in prompts:
            button = max(size, pen.width(self.button_name(action), style) + gap + 2)
            words = pen.width(self._words.say(key), style)
            if button + words + 3 * gap <= spare:
                spare -= button + words + 3 * gap
                shown.append((action, key, button, words))
        x += spare // 2
        top = y + (height - size) // 2
        for action, key, button, words in shown:
            self._canvas.fill(x, top, button, size, theme.GOLD, size // 2)
            pen.write(self.button_name(action), x, top, button, size, theme.INK, style + CENTRE)
            pen.write(self._words.say(key), x + button + gap, top, words, size, theme.TEXT, style)
            x += button + words + 3 * gap

    def battery(self, box: "Box") -> None:
        percent = self._hardware.battery()
        if percent is None:
            return
        x, y, width, height = box
        size = self._layout.ICON_WIDTH
        colour = theme.ON_WARNING if percent <= 15 else theme.CREAM
        line = self._words.say("battery", "", percent)
        self._pen.write(line, x, y, width - size - 4, height, colour, SMALL + RIGHT)
        self._canvas.icon(icons.BATTERY, x + width - size // 2 - 2, y + height // 2, colour)
        level = ((size - 3) * percent + 50) // 100
        left = x + width - size + (size < 9)
        self._canvas.fill(left, y + height // 2 - 1, level, 3, colour)
