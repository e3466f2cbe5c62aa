"""The coach: what Hard would do with the player's own view, and one reason."""

import sys

import hanafuda
from hanafuda import ai
from hanafuda.cards import NO_CARD
from hanafuda.coach import Advice, Stakes, consult
from hanafuda.compat import TYPE_CHECKING
from hanafuda.state import (
    AS_GROUP,
    AS_SHAKE,
    ASK,
    CALL,
    CARD_BITS,
    HAND,
    HIT,
    PASS,
    PLACE,
    PLAY,
    ROUND_OVER,
    SHAKE,
    STAKE,
    STAY,
    SUBJECT,
    TARGET,
    TURN,
    YES,
)
from hanafuda_device.labels import LEVEL_SHIFT
from hanafuda_device.screens import IDLE_MS
from hanafuda_device.screens.reader import Reader
from hanafuda_device.screens.showcase import showcase
from hanafuda_device.ui import theme
from hanafuda_device.ui.flow import Flow
from hanafuda_device.ui.line import Line

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from hanafuda_device.app import Console


class CoachScreen(Reader):
    """Thinks a step at a time, so that it can be left at any moment."""

    NAME = "coach"
    KEEPS = ("reader", "coach", "showcase")

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.game = self.sitting.game
        self.advice: Advice | None = None
        self.problem = ""  # a text key
        self._work: Iterator[None] | None = self._run()
        self.busy = True

    def sections(self) -> "tuple[str, ...]":
        return ("coach",) + super().sections()

    def hard(self) -> ai.Opponent:
        if not self.sitting.can_load(ai.HARD, self.canvas):
            raise MemoryError
        for seat, person in enumerate(self.sitting.match.people):
            if person >> LEVEL_SHIFT == ai.HARD:
                opponent: ai.Opponent = self.sitting.opponent(seat)
                return opponent
        return ai.load(self.game, ai.HARD, self.canvas)

    def work(self) -> "Iterator[None]":
        sitting = self.sitting
        match = sitting.match
        if not PLAY <= match.ask < ROUND_OVER or sitting.viewer != match.turn:
            self.problem = "coach.not_now"
            return
        for advice in consult(self.game, self.hard(), sitting.view, match.opponent_seed()):
            self.advice = advice
            yield None

    def _run(self) -> "Iterator[None]":
        yield None  # the screen is drawn before Hard is loaded
        try:
            yield from self.work()
        except MemoryError:
            self.problem = "coach.unable"
        except (OSError, ValueError):
            self.problem = "coach.damaged"

    def tick(self, now: int) -> int:
        if not self._work:
            return IDLE_MS
        self.console.hardware.keep_awake()
        for _ in self._work:
            return 0
        self._stop()
        self.enter()
        return 0

    def _stop(self) -> None:
        """Frees Hard, and leaves these screens as the only holders of the coach's code."""
        self._work = None
        self.busy = False
        ai.unload()
        for name in ("coach", "review"):
            if sys.modules.pop("hanafuda." + name, None):
                delattr(hanafuda, name)

    def leave(self) -> None:
        self._stop()
        if self.advice and self.sitting.match.ask in (PLAY, TARGET):
            self.sitting.pointed_at = self.advice.move & CARD_BITS
        super().leave()

    def write(self, part: int, flow: Flow) -> Line:
        advice = self.advice
        if self._work or not advice:
            flow.paragraph(self.prose(self.problem or "coach.thinking"))
        else:
            labels, cards = self.describe(advice.view, advice.move, advice.target)
            for label in labels:
                flow.text(label, None, theme.GOLD, True)
            showcase(self, flow, cards, self.reason(advice), len(labels) * self.layout.PAGE_ROW)
            if advice.view[ASK] == CALL:
                self._write_stakes(flow, Stakes(self.game, advice.view))
        return self.words("coach.heading")

    def describe(self, view: bytearray, move: int, target: int) -> "tuple[list[Line], list[int]]":
        """A move in words, and its cards."""
        ask = view[ASK]
        card = move & CARD_BITS
        cards = []
        if ask == CALL or ask == STAY:
            label = self.words("yes." if move == YES else "no.", "call" if ask == CALL else "stay")
        elif ask == STAKE:
            label = self.words("move.", "stake" if move else "no_stake", move, view[SUBJECT] + 1)
        elif ask == HIT:
            label = self.words("move.", "draw" if move == YES else "stand")
        elif move == PASS:
            label = self.words("move.hide" if ask == SHAKE else "pass")
        elif ask == SHAKE or move & AS_GROUP:
            month = range(card & ~3, (card | 3) + 1)
            cards = [each for each in month if view[PLACE + each] == HAND + view[TURN]]
            manner = self.words("yes.shake" if ask == SHAKE else "yes.group")
            label = self.words("move.group", "", manner, self.game.month_number(card))
        else:
            cards = [card]
            key = "take" if ask == TARGET else "shake" if move & AS_SHAKE else "play"
            label = self.words("move.", key, self.words("card.", card))
        if target != NO_CARD:
            return [label, self.words("move.take", "", self.words("card.", target))], [card, target]
        return [label], cards + self._matches(view, move)

    def _matches(self, view: bytearray, move: int) -> "list[int]":
        if view[ASK] != PLAY or move == PASS:
            return []
        game: Any = self.game
        targets = bytearray(NO_CARD)
        count = game.targets(view, move & CARD_BITS, targets)
        return [card for card in targets[:count] if card >> 2 == (move & CARD_BITS) >> 2]

    def reason(self, advice: Advice) -> Line:
        reason = advice.reason
        fillers: list[int | Line] = []
        if reason.card != NO_CARD:
            fillers.append(self.words("card.", reason.card))
        if reason.yaku is not None:
            fillers.append(self.words("yaku.", self.game.YAKU[reason.yaku].name))
        return self._sentence("reason." + reason.name, *(fillers + list(reason.numbers)))

    def _write_stakes(self, flow: Flow, stakes: Stakes) -> None:
        hope = "stakes.hope" if stakes.hope else "stakes.no_hope"
        threat = "stakes.threat" if stakes.threat else "reason.no_threat"
        rival = self.sitting.names[stakes.threat_seat]
        self._add_side(flow, "no.call", self._sentence("stakes.stop", stakes.payout))
        self._add_side(flow, "yes.call", self._sentence(hope, stakes.hope))
        flow.paragraph(self._sentence(threat, rival, stakes.threat))
        flow.paragraph(self._sentence("stakes.turns", stakes.turns))

    def _add_side(self, flow: Flow, answer: str, words: Line) -> None:
        rows = len(self.pen.wrap(words, flow.width)) - 1
        flow.keep_together(self.layout.PAGE_ROW + rows * self.pen.leading)
        flow.text(self.words("stakes.if", "", self.words(answer)), band=True)
        flow.paragraph(words)

    def _sentence(self, key: str, *fillers: "int | Line") -> Line:
        return self.copy(Line(self.console.phrases, 200).say(key, "", *fillers))
