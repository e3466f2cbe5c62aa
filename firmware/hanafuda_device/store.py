"""Keeps the match in progress safe from power cuts.

Saves go alternately to two files that stay open: a torn write can only spoil the older copy,
and nothing is allocated. docs/formats.md has the reasons and the format.
"""

import os

from hanafuda import save
from hanafuda.compat import TYPE_CHECKING, const
from hanafuda.match import Match

if TYPE_CHECKING:
    from typing import Any

# The second pair of files is for when the first holds a later release's save.
_STEMS = ("match", "match-" + str(save.FORMAT))
_LONGEST = const(4096)


def make_folder(path: str) -> None:
    try:
        os.stat(path)
    except OSError:
        parent = path[: max(0, path.rfind("/"))]
        if parent:
            make_folder(parent)
        os.mkdir(path)


def read_file(path: str, longest: int) -> bytearray:
    """Empty if there is no such file."""
    try:
        with open(path, "rb") as file:
            return bytearray(file.read(min(longest, os.stat(path)[6])))
    except OSError:
        return bytearray()


def set_aside(path: str) -> None:
    """Keeps a damaged file under another name."""
    try:
        os.rename(path, path + ".damaged")
    except OSError:
        pass


class MatchStore:
    """`problem` is the text key of what was wrong at start-up, or empty."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._buffer = bytearray(save.SIZE)
        self._files: list[Any] = []
        self._sequence = 0
        self._next = 0
        self.problem = ""
        for stem in _STEMS:
            self._paths = [folder + "/" + stem + ending for ending in (".a", ".b")]
            try:
                self._find_newest()
                return
            except save.TooNew:
                self.problem = "notice.save_newer"
        self._paths = []

    def _find_newest(self) -> None:
        found = []
        damaged = []
        for side, path in enumerate(self._paths):
            data = read_file(path, _LONGEST)
            try:
                found.append((save.check(data), side, data))
            except save.Damaged:
                if data:  # a file is empty until its first save
                    damaged.append(path)
        if found:
            self._sequence, side, self._buffer = max(found, key=lambda each: each[0])
            self._next = 1 - side
        for path in damaged:
            set_aside(path)
            self.problem = "notice.save_older" if found else "notice.save_damaged"

    def unfinished(self) -> "tuple[str, int] | None":
        """The game and round of the match in progress, if there is one."""
        if not self._sequence:
            return None
        game, round_number, over = save.summary(self._buffer)
        return None if over else (game, round_number)

    def load(self) -> Match:
        return save.unpack(self._buffer)

    def save(self, match: Match) -> bool:
        """False if it could not be written; it is then kept in memory alone."""
        self._sequence += 1
        save.pack(match, self._sequence, self._buffer)
        if not self._paths:
            return True
        try:
            if not self._files:
                self._open()
            file = self._files[self._next]
            file.seek(0)
            file.write(self._buffer)
            file.flush()
        except OSError:
            self.close()
            return False
        self._next = 1 - self._next
        return True

    def _open(self) -> None:
        make_folder(self._folder)
        for path in self._paths:
            open(path, "ab").close()
            self._files.append(open(path, "r+b"))  # noqa: SIM115

    def close(self) -> None:
        while self._files:
            try:
                self._files.pop().close()
            except OSError:
                pass
