"""Board files: reading and checking them, and turning one into the module that a board imports."""

from hanafuda_host.board.profile import Profile
from hanafuda_host.board.reader import DEFAULT, load, names, text_of

__all__ = ["DEFAULT", "Profile", "load", "names", "text_of"]
