"""Presses buttons, stages deals and reads the words on a page."""

from hanafuda import games
from hanafuda.match import Match
from hanafuda_device.ui.flow import Flow


def press(simulator, *actions):
    for action in actions:
        simulator.press(action)
        simulator.settle()
    return simulator.console.screen


def go(simulator, name, *arguments):
    simulator.console.push(name, *arguments)
    simulator.settle()
    return simulator.console.screen


def choose(simulator, row):
    menu = simulator.console.screen
    for _ in range((menu.rows.index(row) - menu.cursor) % len(menu.rows)):
        press(simulator, "next")
    return press(simulator, "ok")


def staged(name, hands, field, top=(), people=None, options=None):
    """Seat 0 deals. A hand that is given short is filled with cards of different months."""
    game = games.load(name)
    match = Match(game, people or len(hands), None, options)
    match.seat(list(range(len(hands))))
    size = game.hand_size(match._state)
    parts = [list(cards) for cards in (*hands, field)]
    used = [card for cards in (*parts, top) for card in cards]
    spare = sorted(set(range(48)) - set(used), key=lambda card: (-(card & 3), card))
    for cards, wanted in zip(
        parts, [size] * len(hands) + [game.field_size(match._state)], strict=True
    ):
        while len(cards) < wanted:
            cards.append(next(c for c in spare if c >> 2 not in [each >> 2 for each in cards]))
            spare.remove(cards[-1])
    match.deal(bytes([card for cards in parts for card in cards] + list(top) + spare))
    return match


def text_of(line):
    return "".join(chr(code) for code in line.codes[1 : line.codes[0] + 1] if code >= 32)


def written(screen, monkeypatch):
    """The sentences of a Reader's open part, and each row as "label = value"."""
    said = []

    def row(label, value):
        said.append(text_of(label) + (f" = {text_of(value)}" if value else ""))

    with monkeypatch.context() as patch:
        patch.setattr(Flow, "paragraph", lambda _, line: said.append(text_of(line)))
        patch.setattr(Flow, "text", lambda _, label, value=None, *rest, **more: row(label, value))
        patch.setattr(Flow, "entry", lambda _, cards, label, sub, value, *rest: row(label, value))
        screen.write(screen.part, Flow(*_flow_arguments(screen)))
    return said


def _flow_arguments(screen):
    return screen.canvas, screen.pen, screen.cards, screen.layout, screen.area
