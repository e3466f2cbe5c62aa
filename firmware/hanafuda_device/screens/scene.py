"""Draws the layers of the fishing table."""

from hanafuda.compat import TYPE_CHECKING, const
from hanafuda_device.screens.presenter import FIELD_CARDS, HAND_CARDS, INFO, PANELS
from hanafuda_device.ui import theme
from hanafuda_device.ui.pen import CENTRE

if TYPE_CHECKING:
    from hanafuda_device.screens.advice import Advice
    from hanafuda_device.screens.table import TableScreen

LAYERS = (24, 214, 140, 120, 50, 92)

_GROUND = const(1)  # the bit of the first layer


class Scene:
    def __init__(self, table: "TableScreen", advice: "Advice") -> None:
        self._table = table
        self._advice = advice

    def draw_layer(self, layer: int) -> None:
        table = self._table
        layout = table.layout
        if layer == _GROUND:
            table.chrome.ground(theme.FELT)
        elif layer == PANELS:
            self._draw_panels()
        elif layer == FIELD_CARDS:
            table.felt.draw_field()
        elif layer == HAND_CARDS:
            table.felt.draw_hand()
        elif layer == INFO:
            table.canvas.box(layout.INFO, theme.BAR)
            table.pen.put(table.presenter.info, layout.INFO, theme.TEXT, CENTRE)
        else:
            table.felt.draw_overlay()
            if table.presenter.banner.codes[0]:
                table.chrome.banner(table.presenter.banner, layout.NOTE)

    def _draw_panels(self) -> None:
        table = self._table
        question = table.prompt.question
        if question == "call":
            table.panels.draw_scores(table.layout.CALL_SCORES)
            table.panels.draw_status(table.layout.CALL_STATUS)
            self._advice.draw_threat()
        else:
            table.panels.draw(not question)
        if question:
            table.prompt.draw(table.layout.PROMPT)
