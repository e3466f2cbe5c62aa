"""What one game's rules and a match of it keep in the heap, from a fresh start."""

import gc


def run(game):
    __import__("hanafuda")  # the installer's loader is not the engine
    gc.collect()
    before = gc.mem_alloc()
    from hanafuda import games
    from hanafuda.match import Match

    match = Match(games.load(game), 3)
    gc.collect()
    print(gc.mem_alloc() - before)
    return match
