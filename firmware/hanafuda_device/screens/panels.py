"""Each seat's panel at the table: name, points, chips and pile."""

from hanafuda.cards import CARDS
from hanafuda.compat import TYPE_CHECKING, const
from hanafuda.hints import Hints
from hanafuda.log import Log
from hanafuda.state import (
    DEALER,
    NO_LIMIT,
    PLAYERS,
    ROUND,
    ROUNDS,
    TURN,
    get16,
    list_cards,
    pile_of,
    playing,
    plays,
    stock_left,
    total,
)
from hanafuda_device.screens import Screen
from hanafuda_device.ui import icons, theme
from hanafuda_device.ui.line import Line
from hanafuda_device.ui.pen import BOLD, CENTRE, PLAIN, RIGHT, SMALL

if TYPE_CHECKING:
    from hanafuda_device.ui.canvas import Box

_KINDS = const(4)


class Panels:
    def __init__(self, screen: Screen, hints: Hints, shown: bytearray) -> None:
        self._screen = screen
        self._canvas = screen.canvas
        self._pen = screen.pen
        self._layout = screen.layout
        self._sitting = screen.sitting
        self._game = screen.sitting.game
        self._hints = hints
        self._shown = shown
        self._panels: list[tuple[Box, Box | None, Box | None]]
        self.status_box, self._panels = screen.layout.seats(self._sitting.view[PLAYERS])
        self._line = Line(screen.console.phrases, 20)
        self._name = Line(screen.console.phrases, 16)
        self._badges = Log(12)
        self._pile = bytearray(CARDS)
        self._row = bytearray(CARDS)
        self._chip_x = 0  # where the next chip goes, or -1 once one has not fitted

    def boxes(self, seat: int) -> "tuple[Box, Box | None, Box | None]":
        return self._panels[(seat - self._sitting.near_seat) % len(self._panels)]

    def draw(self, with_near_seat: bool) -> None:
        for seat in range(len(self._panels)):
            if with_near_seat or seat != self._sitting.near_seat:
                self._draw_seat(seat)
        self.draw_status(self.status_box)

    def draw_status(self, box: "Box | None") -> None:
        """The cards left in the stock, and the round."""
        if not box:
            return
        s = self._shown
        x, y, width, height = box
        self._canvas.box(box, theme.BAR)
        if get16(s, ROUNDS) == NO_LIMIT:
            line = self._line.say("round.short", "", get16(s, ROUND))
        else:
            line = self._line.say("fraction", "", get16(s, ROUND), get16(s, ROUNDS))
        icon = self._layout.ICON_WIDTH
        self._canvas.icon(icons.STOCK, x + icon // 2 + 1, y + height // 2, theme.MUTED)
        x += icon + 1
        width -= icon + 2
        used = self._pen.write(
            self._name.show(stock_left(s)), x, y, width, height, theme.MUTED, PLAIN
        )
        self._pen.write(line, x + used + 2, y, width - used - 2, height, theme.TEXT, PLAIN + RIGHT)

    def draw_scores(self, box: "Box") -> None:
        """Just the totals of those playing, in one row."""
        s = self._shown
        x, y, width, height = box
        self._canvas.box(box, theme.BAR)
        width //= playing(s)
        for seat in range(s[PLAYERS]):
            if plays(s, seat):
                self._draw_name(seat, x + 2, y, width - 3, height)
                x += width

    def _draw_seat(self, seat: int) -> None:
        title, chips, pile = self.boxes(seat)
        x, y, width, height = title
        self._canvas.box(title, theme.BAR)
        x += 2
        width -= 4
        s = self._shown
        is_out = not plays(s, seat)
        standing = self._game.standing(s, seat)
        if standing and not is_out:
            roomy = width > 10 * self._layout.ICON_WIDTH
            line = self._line.say("points", "", standing) if roomy else self._line.show(standing)
            width -= self._pen.write(line, x, y, width, height, theme.GOLD, RIGHT) + 3
        used = self._draw_name(seat, x, y, width, height) + self._layout.MARGIN
        if chips:
            self._canvas.box(chips, theme.PANEL)
            x, y, width, height = chips
            used = 1
        self._chip_x = x + used
        if is_out:
            self._chip(self._line.say("out"), theme.CHIP, x + width, y, height)
        else:
            self._draw_chips(seat, x + width, y, height)
        if pile:
            self._canvas.box(pile, theme.PANEL)
            if not is_out:
                self.draw_pile(seat, pile)

    def _draw_name(self, seat: int, x: int, y: int, width: int, height: int) -> int:
        """The name and total, and a crown for the dealer if there is room; returns the width."""
        s = self._shown
        pen = self._pen
        colour = theme.WHITE if seat == s[TURN] else theme.MUTED
        if seat == self._sitting.near_seat:
            colour = theme.GOLD
        name = self._sitting.names[seat]
        line = self._line.say("name.total", "", name, total(s, seat))
        if pen.width(line, SMALL) > width:
            line = name
        pen.accent = theme.TEXT
        used = pen.write(line, x, y, width, height, colour)
        icon = self._layout.ICON_WIDTH
        if seat == s[DEALER] and used + icon + 1 <= width:
            self._canvas.icon(icons.DEALER, x + used + icon // 2 + 2, y + height // 2, theme.MUTED)
            used += icon + 1
        return used

    def _draw_chips(self, seat: int, right: int, y: int, height: int) -> None:
        """Threats first, since the later ones may not fit."""
        game = self._game
        s = self._shown
        is_rival = pile_of(s, seat) != pile_of(s, self._sitting.near_seat)
        hinted = self._screen.console.settings.values["threat_hints" if is_rival else "yaku_hints"]
        near = self._hints.near[seat] if hinted else 0
        for index in range(len(game.YAKU)):
            if is_rival and near >> index & 1:
                line = self._line.say("threat", "", self._name.say("chip.", game.YAKU[index].name))
                self._chip(line, theme.ALERT, right, y, height)
        badges = self._badges
        badges.clear()
        game.badges(s, seat, badges)
        for index in range(badges.count):
            line = self._line.say("badge.", game.TERMS[badges.what[index]], badges.value[index])
            self._chip(line, theme.BADGE, right, y, height)
        for index in range(len(game.YAKU)):
            if self._hints.points[seat][index]:
                self._chip(
                    self._line.say("chip.", game.YAKU[index].name), theme.GOLD, right, y, height
                )
        for index in range(len(game.YAKU)):
            if not is_rival and near >> index & 1:
                self._chip(
                    self._line.say("chip.", game.YAKU[index].name), theme.CHIP, right, y, height
                )

    def _chip(self, line: Line, ground: int, right: int, y: int, height: int) -> None:
        x = self._chip_x
        if x < 0:
            return
        pen = self._pen
        height = min(height, self._layout.TEXT_HEIGHT)
        style = pen.fit(line, right - x - 4, height - 2, BOLD)
        width = pen.width(line, style) + 4
        self._chip_x = x + width + 2
        if x + width > right:
            self._chip_x = -1
            style = PLAIN
            width = pen.width(line.say("more"), style) + 4
            x = min(x, right - width)
        self._canvas.fill(x, y, width, height, ground, 2)
        ink = theme.INK if ground == theme.GOLD else theme.WHITE
        pen.write(line, x, y, width, height, ink, style + CENTRE)

    def draw_pile(self, seat: int, box: "Box") -> None:
        """A count of each kind, with the cards too if the box is high enough."""
        game = self._game
        s = self._shown
        x, y, width, height = box
        pictured = height >= self._screen.cards.mini_height and bool(self._layout.PILE_COLUMNS)
        held = list_cards(s, pile_of(s, seat), self._pile)
        icon = self._layout.ICON_WIDTH
        for kind in range(_KINDS):
            cards = 0
            count = 0
            for index in range(held):
                card = self._pile[index]
                if game.kind(s, card) == kind:
                    self._row[cards] = card
                    cards += 1
                    count += game.weight(s, card)
            colour = theme.KIND_INKS + kind if count else theme.FAINT
            ink = theme.TEXT if count else theme.FAINT
            line = self._line.show(count)
            if pictured:
                left = x + width * self._layout.PILE_COLUMNS[kind] // 100
                right = x + width * self._layout.PILE_COLUMNS[kind + 1] // 100
                label = icon + 6
                self._canvas.icon(kind, left + label // 2, y + height // 4, colour)
                self._pen.write(line, left, y + height // 2, label, height // 2, ink, CENTRE)
                self._draw_minis(cards, left + label, right - 1, y + height // 2)
            else:
                left = x + width * kind * 2 // 9  # the last count has more digits
                right = x + width * (kind + 1) * 2 // 9 if kind < _KINDS - 1 else x + width
                self._canvas.icon(kind, left + icon // 2, y + height // 2, colour)
                self._pen.write(line, left + icon - 1, y, right - left - icon + 2, height, ink)

    def _draw_minis(self, count: int, left: int, right: int, middle: int) -> None:
        cards = self._screen.cards
        room = right - left - cards.mini_width
        shown = min(count, room // 4 + 1)  # closer than that they are only stripes
        span = min(room, (cards.mini_width + 1) * (shown - 1))
        for index in range(shown):
            x = left + span * index // max(1, shown - 1)
            cards.mini(self._row[count - shown + index], x, middle - cards.mini_height // 2)
