"""The settings, and each game's remembered table and house rules."""

from hanafuda.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

    from hanafuda_device.storage.document import Scratch


class Settings:
    """The code that reads and writes them is in memory only while it does."""

    def __init__(self, folder: str) -> None:
        from hanafuda_device.storage.preferences import read

        self._folder = folder
        self._changed = False
        self.values, self.state = read(folder)

    def tables(self) -> "dict[str, Any]":
        if "tables" not in self.values:
            from hanafuda_device.storage.preferences import read

            self.values["tables"] = read(self._folder)[0]["tables"]
        tables: dict[str, Any] = self.values["tables"]
        return tables

    def put_tables_away(self) -> None:
        """For as long as the file has them: those of nine games take 3 KB that Hard needs."""
        if not self._changed:
            self.values.pop("tables", None)

    def change(self, name: str, value: "Any") -> None:
        self._changed = self._changed or self.values[name] != value
        self.values[name] = value

    def save(self, scratch: "Scratch" = None) -> bool:
        """Writes any changes. False if that failed."""
        if self._changed:
            from hanafuda_device.storage.preferences import write

            self._changed = not write(self._folder, self.values, scratch)
        return not self._changed
