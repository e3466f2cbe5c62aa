"""The board and port of the last install, so that the next needs neither."""

import contextlib
import json

from hanafuda_host import places

_FORMAT = 1


def recall(what: str) -> str | None:
    """`what` is "board" or "port". A missing or damaged file remembers nothing."""
    try:
        stored = json.loads(places.last_install().read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    value = stored.get(what) if isinstance(stored, dict) and stored.get("format") == _FORMAT else 0
    return value if isinstance(value, str) else None


def remember(board: str, port: str) -> None:
    path = places.last_install()
    with contextlib.suppress(OSError):  # a convenience, never a reason to fail an install
        path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps({"format": _FORMAT, "board": board, "port": port})
        path.write_text(text, encoding="utf-8")
