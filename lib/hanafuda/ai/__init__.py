"""Computer players. Each gets a view and a seed, never the position or the dealing generator.

    opponent = ai.load(game, ai.HARD)
    opponent.begin(view, seed)
    while (move := opponent.step()) == ai.THINKING:
        ...

The move depends on the view and the seed alone. Only `load` allocates.
"""

import sys

from hanafuda.ai.opponent import THINKING, Opponent
from hanafuda.compat import const
from hanafuda.game import Game

__all__ = ["EASY", "HARD", "LEVELS", "NORMAL", "THINKING", "Opponent", "load", "unload"]

EASY = const(1)
NORMAL = const(2)
HARD = const(3)
LEVELS = {"easy": EASY, "normal": NORMAL, "hard": HARD}


def load(game: Game, level: int) -> Opponent:
    """One opponent can play any number of seats, one decision at a time."""
    if level not in LEVELS.values():
        raise ValueError(f"there is no level {level}: use EASY, NORMAL or HARD")
    from hanafuda.ai.club import Beginner, ClubPlayer
    from hanafuda.fishing import Fishing

    if not isinstance(game, Fishing):
        return Opponent(game)
    return Beginner(game) if level == EASY else ClubPlayer(game)


def unload() -> None:
    """Forgets the opponents' code. Weights are freed with the last reference to an opponent."""
    prefix = __name__ + "."
    for name in [name for name in sys.modules if name.startswith(prefix)]:
        module = name[len(prefix) :]
        if module != "opponent":
            del sys.modules[name]
            globals().pop(module, None)
