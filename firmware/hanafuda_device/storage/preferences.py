"""What each setting may be, and the file that holds them."""

from hanafuda.compat import TYPE_CHECKING, const
from hanafuda_device.storage.document import Document

if TYPE_CHECKING:
    from typing import Any

    from hanafuda_device.storage.document import Scratch

NAME_LETTERS = const(6)

# The default comes first.
CHOICES: "dict[str, tuple[Any, ...]]" = {
    "pace": (1, 2, 0),
    "match_hints": (True, False),
    "yaku_hints": (True, False),
    "threat_hints": (True, False),
    "auto_sort": (True, False),
    "design": (0, 1, 2, 3),
    "icon": (0, 1, 2, 3, 4, 5, 6, 7, 8),
    "marks": (True, False),
    "backlight": (4, 5, 1, 2, 3),
    "sound": (True, False),
    "rotated": (False, True),
    "welcomed": (False, True),
}
_WORDS = ("deck", "newest_deck", "game", "language", "name")


def read(folder: str) -> "tuple[dict[str, Any], int]":
    """Every setting, and what was wrong with the file."""
    document = Document(folder + "/settings")
    values = document.values
    for name, choices in CHOICES.items():
        document.expect(name, choices[0])
        if values[name] not in choices:
            values[name] = choices[0]
    for name in _WORDS:
        document.expect(name, "")
    values["name"] = values["name"][:NAME_LETTERS]
    document.expect("tables", {})
    document.expect("explained", [])
    return values, document.state


def write(folder: str, values: "dict[str, Any]", scratch: "Scratch" = None) -> bool:
    document = Document(folder + "/settings", scratch)
    document.values = {"tables": document.values.get("tables", {})} | values  # if they are put away
    try:
        document.write()
    except OSError:
        return False
    return True
