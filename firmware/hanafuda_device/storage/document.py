"""A small JSON object, written alternately to two files so that one is always good."""

import json

from hanafuda.checksum import CHECKSUM_BYTES, is_sealed, seal
from hanafuda.compat import TYPE_CHECKING, const
from hanafuda.state import get32, set32
from hanafuda_device.storage import files

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Scratch = Callable[[], memoryview] | None

FORMAT = const(1)

_SIGNATURE = b"HPd"
_FORMAT = const(3)
_SEQUENCE = const(4)  # 32 bits
_JSON = const(8)
_LONGEST = const(8192)

# What was wrong on reading.
SOUND = const(0)
OLDER = const(1)  # one copy was damaged, and the other is in use
LOST = const(2)
TOO_NEW = const(3)  # it is left as it is, and nothing is written


def _pieces(value: "Any", depth: int) -> "Iterator[str]":
    """As JSON, none of them long."""
    if not (depth and isinstance(value, dict) and value):
        yield json.dumps(value, separators=(",", ":"))
        return
    before = "{"
    for name in value:
        yield before + json.dumps(name) + ":"
        yield from _pieces(value[name], depth - 1)
        before = ","
    yield "}"


class Document:
    """A heap that has been in use has no gap for a whole file, so `scratch` lends the room."""

    def __init__(self, stem: str, scratch: "Scratch" = None) -> None:
        self._scratch = scratch
        self._paths = (stem + ".a", stem + ".b")
        self._sequence = 0
        self._next = 0
        self.values: dict[str, Any] = {}
        self.state = SOUND
        damaged = []
        for side, path in enumerate(self._paths):
            size = files.size_of(path)
            if size > 0:  # a cut can leave a new file empty
                data = self._room(size)
                files.read_into(path, data)
                if not self._consider(data, side):
                    damaged.append(path)
        if self.state == TOO_NEW:
            self.values = {}
        elif damaged:
            self.state = OLDER if self._sequence else LOST
            for path in damaged:
                files.set_aside(path)

    def _room(self, size: int) -> "Any":
        size = min(size, _LONGEST)
        lent = self._scratch() if self._scratch else b""
        return lent[:size] if len(lent) >= size else memoryview(bytearray(size))

    def _consider(self, data: "Any", side: int) -> bool:
        if (
            len(data) < _JSON + CHECKSUM_BYTES
            or bytes(data[:_FORMAT]) != _SIGNATURE
            or not is_sealed(data)
        ):
            return False
        if data[_FORMAT] > FORMAT:
            self.state = TOO_NEW
            return True
        try:
            text = data[_JSON:-CHECKSUM_BYTES]
            values = json.loads(
                bytes(text) if hasattr(text, "cast") else text
            )  # a PC's needs bytes
        except (ValueError, RuntimeError):
            return False
        if not isinstance(values, dict):
            return False
        if get32(data, _SEQUENCE) > self._sequence:
            self._sequence = get32(data, _SEQUENCE)
            self._next = 1 - side
            self.values = values
        return True

    def expect(self, name: str, default: "Any") -> None:
        """Makes sure that a value is there and of the default's type. Unknown ones are kept."""
        if type(self.values.get(name)) is not type(default):
            self.values[name] = default

    def write(self) -> None:
        """Raises OSError if it cannot; the last copy is then still good."""
        if self.state == TOO_NEW:
            return
        size = sum(len(piece.encode()) for piece in _pieces(self.values, 2))
        if _JSON + size + CHECKSUM_BYTES > _LONGEST:
            raise OSError("too long to read back")
        data = self._room(_JSON + size + CHECKSUM_BYTES)
        data[:_SEQUENCE] = _SIGNATURE + bytes((FORMAT,))
        at = _JSON
        for piece in _pieces(self.values, 2):
            encoded = piece.encode()
            data[at : at + len(encoded)] = encoded
            at += len(encoded)
        set32(data, _SEQUENCE, self._sequence + 1)
        seal(data)
        files.write(self._paths[self._next], data)
        self._sequence += 1
        self._next = 1 - self._next
