"""The picture of the first screens: the moon over the pampas hill, and the five brights."""

from hanafuda.cards import BRIGHTS
from hanafuda.compat import TYPE_CHECKING
from hanafuda_device.screens import Screen
from hanafuda_device.ui import icons, theme
from hanafuda_device.ui.pen import CENTRE, DOUBLE, PLAIN

if TYPE_CHECKING:
    from hanafuda_device.ui.line import Line


def draw_poster(screen: Screen, labels: "list[Line]", cursor: int, detail: "Line | None") -> None:
    """`labels` are the menu's rows, and `detail` a small line about the chosen one."""
    layout = screen.layout
    canvas = screen.canvas
    _draw_scenery(screen)
    for name, box in zip(("first", "second"), layout.LOGO):
        line = screen.line.say("title.", name)
        screen.pen.headline(line, box, theme.TEXT, theme.SHADOW, 3 * DOUBLE)
    for card, (x, y) in zip(BRIGHTS, layout.TITLE_CARDS):
        screen.cards.picture(card, x, y)
        if layout.CARD_SIZES:
            canvas.frame(x, y, screen.cards.width, screen.cards.height, theme.GOLD)
    _draw_menu(screen, labels, cursor, detail)
    screen.chrome.battery(layout.TITLE_BATTERY)


def _draw_scenery(screen: Screen) -> None:
    canvas = screen.canvas
    layout = screen.layout
    screen.chrome.ground(theme.BANNER)
    x, y, radius = layout.MOON
    canvas.fill(x - radius, y - radius, 2 * radius, 2 * radius, theme.TEXT, radius)
    canvas.icon(icons.NAME, x, y, theme.INK)
    for x, y in layout.GRASS:
        canvas.icon(icons.GRASS, x, y, theme.CREAM)
    x, y, radius = layout.HILL
    canvas.dome(x, y, radius, theme.BAR)


def _draw_menu(screen: Screen, labels: "list[Line]", cursor: int, detail: "Line | None") -> None:
    x, y, width, height = screen.layout.TITLE_MENU
    tall = screen.layout.TITLE_CHOSEN
    short = screen.layout.TEXT_HEIGHT + 1
    first = max(0, cursor - (height - tall) // short)
    for index in range(first, min(len(labels), first + 1 + (height - tall) // short)):
        if index != cursor:
            screen.pen.write(labels[index], x, y, width, short, theme.TEXT, CENTRE)
            y += short
            continue
        screen.canvas.fill(x, y, width, tall, theme.GOLD, tall // 6)
        room = tall
        if detail and tall > 2 * screen.layout.TEXT_HEIGHT:
            room = tall // 2
            screen.pen.write(detail, x, y + room, width, room - 1, theme.SHADOW, PLAIN + CENTRE)
        screen.pen.write(
            labels[index], x + 2, y + 1, width - 4, room - 1, theme.INK, DOUBLE + CENTRE
        )
        y += tall
