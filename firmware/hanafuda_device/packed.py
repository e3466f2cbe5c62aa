"""Lets `import` find modules inside pack files. On a board this is /lib/hanafuda_packed.mpy.

Every file takes whole 4 KB blocks and every folder two, so a hundred small modules stored singly
would not fit a Pico W. The installer joins each package's modules into one file, named after the
package: two bytes of index length, an index of "/name:offset" with six hex digits, the modules.
"""

import os

import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STORE = "/hanafuda-pocket/code/"
_FOLDER = (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
_FILE = (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)


class _Package:
    """Just enough of a file system for the importer, and for data files beside the modules."""

    def __init__(self, name: str, folders: "tuple[str, ...]") -> None:
        self._stem = _STORE + name
        self._kinds = {folder: _FOLDER for folder in folders}
        self._kinds[".mpy"] = _FILE

    def mount(self, read_only: bool, make: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> "tuple[int, ...]":
        """The importer takes any exception from here, even a Ctrl-C, to mean "no such file".

        MicroPython raises a Ctrl-C only at a jump, so this has no branch. Any module seems to
        exist: `open` finds out, which also saves reading the index twice.
        """
        return self._kinds[path[max(0, path.rfind(".")) :]]

    def open(self, path: str, mode: str) -> "Any":
        if not path.endswith(".mpy"):
            return open(self._stem + path.replace("/", "."), mode)
        cut = path.rfind("/")
        pack = open(self._stem + path[:cut].replace("/", ".") + ".pack", "rb")  # noqa: SIM115
        index = pack.read(int.from_bytes(pack.read(2), "little"))
        key = (path[cut:-4] + ":").encode()
        at = index.find(key)
        if at < 0:
            pack.close()
            raise ImportError("no module named " + path[cut + 1 : -4])
        # A compiled module says where it ends, so the importer stops there by itself.
        pack.seek(int(index[at + len(key) : at + len(key) + 6], 16))
        return pack


def _learn_names(package: str, path: str) -> None:
    """Makes MicroPython store each module's names now, while the heap is in one piece.

    It keeps them for good, so later they would split up the free memory, and the table that
    lists them might find no room to grow.
    """
    try:
        with open(_STORE + package + ".pack", "rb") as pack:
            index = pack.read(int.from_bytes(pack.read(2), "little")).decode()
    except OSError:
        return  # half installed: the drivers must still load, to say so
    for entry in index.split("/")[1:]:
        stem = entry[: entry.find(":")]
        for name in (stem, package + "." + stem, path + "/" + stem + ".mpy"):
            hasattr(os, name)


def mount(name: str, folders: "tuple[str, ...]") -> str:
    """Returns the package's `__path__`. `folders` are its subpackages, as in "/games"."""
    path = "/." + name[-1]  # short, since each module keeps its path in memory
    vfs.mount(_Package(name, folders), path)
    for folder in ("",) + folders:
        _learn_names(name + folder.replace("/", "."), path + folder)
    return path
