"""The settings, and each game's remembered table and house rules."""

from hanafuda.compat import TYPE_CHECKING, const
from hanafuda_device.storage.document import Document

if TYPE_CHECKING:
    from typing import Any

NAME_LETTERS = const(6)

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
    "welcomed": (False, True),
}
_WORDS = ("deck", "newest_deck", "game", "language", "name")


class Settings(Document):
    def __init__(self, folder: str) -> None:
        super().__init__(folder + "/settings")
        for name, choices in CHOICES.items():
            self.expect(name, choices[0])
            if self.values[name] not in choices:
                self.values[name] = choices[0]
        for name in _WORDS:
            self.expect(name, "")
        self.values["name"] = self.values["name"][:NAME_LETTERS]
        self.expect("tables", {})
        self.expect("explained", [])
        self._changed = False

    def change(self, name: str, value: "Any") -> None:
        self._changed = self._changed or self.values[name] != value
        self.values[name] = value

    def save(self) -> bool:
        """Writes any changes. False if that failed."""
        try:
            if self._changed:
                self.write()
        except OSError:
            return False
        self._changed = False
        return True
