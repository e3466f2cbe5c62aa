"""After a round: the decision that Hard thinks cost most, and what it would have done."""

from hanafuda.cards import CARDS, NO_CARD
from hanafuda.coach import consult
from hanafuda.compat import TYPE_CHECKING
from hanafuda.review import Review
from hanafuda.state import ASK, CALL, FIELD, HAND, PLACE, ROUND_OVER, TURN, TURNS, playing
from hanafuda_device.screens.coach import CoachScreen
from hanafuda_device.ui import theme
from hanafuda_device.ui.flow import Flow
from hanafuda_device.ui.line import Line

if TYPE_CHECKING:
    from collections.abc import Iterator

    from hanafuda_device.app import Console


class ReviewScreen(CoachScreen):
    NAME = "review"

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        sitting = self.sitting
        persons = [seat for seat in range(len(sitting.names)) if sitting.is_person(seat)]
        self.review = Review(sitting.match, persons)

    def work(self) -> "Iterator[None]":
        if self.sitting.match.ask < ROUND_OVER:
            self.problem = "review.not_now"
            return
        hard = self.hard()
        percent = 0
        for _ in self.review.steps(hard):
            self.changed = self.changed or percent != self.review.percent
            percent = self.review.percent
            yield None
        slip = self.review.worst
        if not slip:
            self.problem = "review.none"
            return
        for advice in consult(self.game, hard, slip.view, slip.seed):
            self.advice = advice
            yield None

    def write(self, part: int, flow: Flow) -> Line:
        slip = self.review.worst
        advice = self.advice
        if self.busy or not slip or not advice:
            super().write(part, flow)
            return self.words("review.heading")
        view = slip.view
        name = self.sitting.names[view[TURN]]
        self._add_move(flow, self.words("review.chosen", "", name), view, slip.played, NO_CARD)
        self._add_move(flow, self.words("review.better"), advice.view, advice.move, advice.target)
        flow.paragraph(self.reason(advice))
        for key, place in (("pages.field", FIELD), ("review.hand", HAND + view[TURN])):
            cards = [card for card in range(CARDS) if view[PLACE + card] == place]
            if cards:
                self._add_label(flow, self.words(key))
                flow.cards(cards, 1, False)
        if self.game.TABLE != "table":
            return self.words("review.heading")
        turn = (view[TURNS] - (view[ASK] == CALL)) // playing(view) + 1  # a call follows its turn
        return self.words("review.turn", "", turn)

    def _add_move(self, flow: Flow, who: Line, view: bytearray, move: int, target: int) -> None:
        labels, cards = self.describe(view, move, target)
        flow.keep_together((1 + len(labels)) * self.layout.PAGE_ROW + self.cards.mini_height + 2)
        flow.text(who, band=True)
        for label in labels:
            flow.text(label, None, theme.GOLD)
        flow.cards(cards, 1, False)

    def _add_label(self, flow: Flow, label: Line) -> None:
        flow.keep_together(self.layout.PAGE_ROW + self.cards.mini_height + 2)
        flow.text(label, band=True)

    def compose(self) -> None:
        super().compose()
        if self.busy:
            x, y, width, height = self.area
            self.canvas.fill(x, y + height - 4, width * self.review.percent // 100, 3, theme.GOLD)
