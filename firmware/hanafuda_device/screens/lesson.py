"""A first lesson: the real table and rules, a staged deal, and a page before each move."""

from hanafuda.cards import NO_CARD
from hanafuda.compat import TYPE_CHECKING
from hanafuda.state import ASK, CALL, HELD, SHUFFLE, TARGET, YES
from hanafuda_device.actions import BACK, DOWN, MENU, OK
from hanafuda_device.screens.lesson_script import LAST_PAGE, SCRIPTS, stage
from hanafuda_device.screens.presenter import INFO
from hanafuda_device.screens.table import TableScreen

if TYPE_CHECKING:
    from hanafuda_device.app import Console


class LessonScreen(TableScreen):
    KEEPS = TableScreen.KEEPS + ("table", "lesson_script")

    def __init__(self, console: "Console", game: str) -> None:
        console.desk.sit(stage(game))
        super().__init__(console)
        self._hands, _, _, self._steps = SCRIPTS[game]
        self._step = -1

    @property
    def NAME(self) -> str:  # type: ignore[override]
        return "lesson"

    def gives_way_to(self, name: str) -> bool:
        return False

    def prepare(self) -> None:
        """Its computers follow the script, and its pages do the explaining."""

    def sections(self) -> "tuple[str, ...]":
        return ("lesson",) + super().sections()

    def begin_thinking(self, seat: int) -> None:
        pass

    def think(self) -> int:
        hand = self._hands[self.match.turn]
        return hand[len(hand) - self.view[HELD + self.match.turn]]

    def tick(self, now: int) -> int:
        if self.match.ask == SHUFFLE:  # the sheet has been read
            self.console.show("lesson_pages", (LAST_PAGE,), True)
            return 0
        return super().tick(now)

    def end_round(self) -> None:
        self.console.push("sheet")

    def ask(self) -> None:
        if self.view[ASK] == TARGET:  # chosen with the card
            super().ask()
            return
        self._step += 1
        super().ask()
        self._instruct(False)
        self.console.push("lesson_pages", self._steps[self._step][0], False)

    @property
    def wanted(self) -> int:
        """The card or answer that the cursor should be on."""
        _, move, target = self._steps[self._step]
        if self.felt.choosing:
            return target
        twin = self.pointed_at
        is_card = self.view[ASK] != CALL and twin != NO_CARD
        return twin if is_card and self.hints.are_alike(self.view, twin, move) else move

    @property
    def pointed_at(self) -> int:
        felt = self.felt
        if self.view[ASK] == CALL:
            return self.prompt.chosen
        if felt.choosing:
            return felt.targets[felt.target]
        return felt.hand[felt.cursor] if felt.cursor >= 0 else NO_CARD

    def act(self, action: int) -> None:
        if action == MENU or (action == BACK and not self.felt.choosing):
            self.console.go_home()
        elif action != DOWN:  # the coach would not know the script
            super().act(action)

    def act_on_question(self, action: int) -> bool:
        refused = action == OK and self.pointed_at != self.wanted
        used = refused or super().act_on_question(action)
        if self._asking and not self.console.moving:
            self._instruct(refused)
        return used

    def _instruct(self, refused: bool) -> None:
        info = self.presenter.info
        wanted = self.wanted
        if self.view[ASK] == CALL:
            name = self.words("yes.call" if wanted == YES else "no.call")
            key = "choose"
        else:
            name = self.words("card.", wanted)
            key = "take" if self.felt.choosing else "play" if self.pointed_at == wanted else "find"
        if refused and self.pointed_at >= 0:
            key = "wrong"
        month = self.game.month_number(wanted)
        info.say("lesson.", key, name, self.chrome.button_name(OK), month)
        self._redraw(INFO)
