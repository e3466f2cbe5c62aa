"""A small JSON object, written alternately to two files so that one is always good."""

import json

from hanafuda.checksum import CHECKSUM_BYTES, is_sealed, seal
from hanafuda.compat import TYPE_CHECKING, const
from hanafuda.state import get32, set32
from hanafuda_device.storage import files

if TYPE_CHECKING:
    from typing import Any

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


class Document:
    def __init__(self, stem: str) -> None:
        self._paths = (stem + ".a", stem + ".b")
        self._sequence = 0
        self._next = 0
        self.values: dict[str, Any] = {}
        self.state = SOUND
        damaged = []
        for side, path in enumerate(self._paths):
            data = files.read(path, _LONGEST)
            if data and not self._consider(data, side):  # a cut can leave a new file empty
                damaged.append(path)
        if self.state == TOO_NEW:
            self.values = {}
        elif damaged:
            self.state = OLDER if self._sequence else LOST
            for path in damaged:
                files.set_aside(path)

    def _consider(self, data: bytearray, side: int) -> bool:
        if (
            len(data) < _JSON + CHECKSUM_BYTES
            or data[:_FORMAT] != _SIGNATURE
            or not is_sealed(data)
        ):
            return False
        if data[_FORMAT] > FORMAT:
            self.state = TOO_NEW
            return True
        try:
            values = json.loads(bytes(data[_JSON:-CHECKSUM_BYTES]).decode())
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
        data = bytearray(_SIGNATURE + bytes((FORMAT, 0, 0, 0, 0)))
        data += json.dumps(self.values, separators=(",", ":")).encode() + bytes(CHECKSUM_BYTES)
        set32(data, _SEQUENCE, self._sequence + 1)
        seal(data)
        files.write(self._paths[self._next], data)
        self._sequence += 1
        self._next = 1 - self._next
