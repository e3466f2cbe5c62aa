"""Makes decisions for another process. It is run by unix MicroPython, and imported by CPython.

A request is the player's name and the seed, padded with spaces, and then a view. The reply is
one byte, the move.
"""

import sys

from hanafuda import ai, games, state
from hanafuda.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

HEADER_BYTES = 32
READY = b"ready"


def load(game: "Any", player: str, *faster: "Any") -> ai.Opponent:
    """`player` is a level, `heuristic` or `search:N`."""
    if player in ai.LEVELS:
        return ai.load(game, ai.LEVELS[player])
    from hanafuda_host.arena.baselines import Baseline

    return Baseline(game, 0 if player == "heuristic" else int(player.split(":")[1]), *faster)


def decide(opponent: ai.Opponent, view: bytearray, seed: int) -> int:
    opponent.begin(view, seed)
    while True:
        move = opponent.step()
        if move != ai.THINKING:
            return move


def serve() -> None:
    opponents = {}
    sys.stdout.buffer.write(READY)
    while True:
        request = sys.stdin.buffer.read(HEADER_BYTES + state.SIZE)
        if not request:
            return
        player, seed = request[:HEADER_BYTES].decode().split()
        view = bytearray(request[HEADER_BYTES:])
        key = (games.NAMES[view[state.GAME]], player)
        if key not in opponents:
            opponents[key] = load(games.load(key[0]), player)
        sys.stdout.buffer.write(bytes((decide(opponents[key], view, int(seed)),)))


if __name__ == "__main__":
    serve()
