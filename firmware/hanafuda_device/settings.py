"""The settings, and each game's remembered table and house rules."""

import json
import os

from hanafuda.checksum import CHECKSUM_BYTES, is_sealed, seal
from hanafuda.compat import TYPE_CHECKING, const
from hanafuda_device.store import make_folder, read_file, set_aside

if TYPE_CHECKING:
    from typing import Any

FORMAT = const(1)

_SIGNATURE = b"HPs"
_FORMAT = const(3)
_JSON = const(4)
_LONGEST = const(16384)

# The default comes first.
CHOICES: "dict[str, tuple[Any, ...]]" = {
    "pace": (1, 2, 0),
    "match_hints": (True, False),
    "yaku_hints": (True, False),
    "threat_hints": (True, False),
    "auto_sort": (True, False),
    "design": (0, 1, 2, 3),
    "icon": tuple(range(9)),
    "marks": (True, False),
    "backlight": (4, 5, 1, 2, 3),
    "sound": (True, False),
    "rotated": (False, True),
}
_NAMES = ("deck", "newest_deck", "game")


class Settings:
    """`values` keeps keys that it does not know. `problem` is a text key, or empty."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._path = folder + "/settings.bin"
        self._writable = True
        self.problem = ""
        self.values = values = self._read()
        for name, choices in CHOICES.items():
            if type(values.get(name)) is not type(choices[0]) or values[name] not in choices:
                values[name] = choices[0]
        for name in _NAMES:
            if not isinstance(values.get(name), str):
                values[name] = ""
        if not isinstance(values.get("tables"), dict):
            values["tables"] = {}
        self._changed = False

    def _read(self) -> "dict[str, Any]":
        data = read_file(self._path, _LONGEST)
        if not data:
            return {}
        if len(data) > _JSON and data[:_FORMAT] == _SIGNATURE and is_sealed(data):
            if data[_FORMAT] > FORMAT:
                self._writable = False
                self.problem = "notice.settings"
                return {}
            try:
                values = json.loads(bytes(data[_JSON:-CHECKSUM_BYTES]).decode())
                if isinstance(values, dict):
                    return values
            except (ValueError, RuntimeError):
                pass
        self.problem = "notice.settings"
        set_aside(self._path)
        return {}

    def change(self, name: str, value: "Any") -> None:
        self._changed = self._changed or self.values[name] != value
        self.values[name] = value

    def save(self) -> bool:
        """Writes any changes. False if that failed; the old file is then as it was."""
        if not self._changed or not self._writable:
            return True
        data = bytearray(_SIGNATURE + bytes((FORMAT,)) + json.dumps(self.values).encode())
        data += bytes(CHECKSUM_BYTES)
        seal(data)
        try:
            make_folder(self._folder)
            with open(self._path + ".new", "wb") as file:
                file.write(data)
            # A board's rename replaces its target; on Windows only `replace` does.
            getattr(os, "replace", os.rename)(self._path + ".new", self._path)
        except OSError:
            return False
        self._changed = False
        return True
