"""Draws the layers of the fishing table."""

from hanafuda.compat import TYPE_CHECKING, const
from hanafuda_device.screens.presenter import FIELD_CARDS, HAND_CARDS, INFO, PANELS
from hanafuda_device.ui import theme
from hanafuda_device.ui.pen import CENTRE

if TYPE_CHECKING:
    from hanafuda_device.screens.advice import Advice
    from hanafuda_device.screens.table import TableScreen

LAYERS = (16, 220, 135, 105, 82, 82)  # how many items each can hold

_GROUND = const(1)  # the bit of the first layer


class Scene:
    def __init__(self, table: "TableScreen", advice: "Advice") -> None:
        self._table = table
        self._advice = advice
        self._side = None
        if table.layout.SIDE:
            from hanafuda_device.screens.side import Side

            self._side = Side(table)

    def draw_layer(self, layer: int) -> None:
        table = self._table
        layout = table.layout
        if layer == _GROUND:
            table.chrome.ground(theme.FELT)
            table.chrome.scatter(layout.HAND, 14)
        elif layer == PANELS:
            self._draw_panels()
        elif layer == FIELD_CARDS:
            table.felt.draw_field()
        elif layer == HAND_CARDS:
            table.felt.draw_hand()
        elif layer == INFO:
            self._draw_info()
        else:
            table.felt.draw_overlay()
            if table.presenter.banner.codes[0]:
                table.chrome.banner(table.presenter.banner, layout.NOTE)

    def _draw_panels(self) -> None:
        table = self._table
        layout = table.layout
        question = table.prompt.question
        if question == "call":
            table.panels.draw_scores(layout.CALL_SCORES)
            table.panels.draw_status(layout.CALL_STATUS)
            self._advice.draw_threat()
        else:
            table.panels.draw(layout.PROMPT if question else None)
        if question:
            table.prompt.draw(layout.PROMPT)
        if self._side:
            self._side.draw_match()

    def _draw_info(self) -> None:
        table = self._table
        layout = table.layout
        info = table.presenter.info
        status = layout.INFO_STATUS
        table.canvas.box(layout.INFO, theme.BAR)
        if status and table.pen.width(info, layout.FACE) < status[0] - 2:
            table.pen.put(info, layout.INFO, theme.TEXT, layout.FACE)
            table.panels.draw_status(status)
        else:
            table.pen.put(info, layout.INFO, theme.TEXT, layout.FACE + CENTRE)
        if self._side:
            self._side.draw_card()
