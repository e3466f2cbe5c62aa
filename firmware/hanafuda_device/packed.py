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
_PART = 200  # of an index, read at a time

_last_pack: "Any" = None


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
        # An open file needs 1 KB in one piece, so the last one holds a place for the next.
        global _last_pack
        cut = path.rfind("/")
        name = self._stem + path[:cut].replace("/", ".") + ".pack"
        key = (path[cut:-4] + ":").encode()
        _last_pack = None
        pack = _last_pack = open(name, "rb")  # noqa: SIM115
        end = 2 + int.from_bytes(pack.read(2), "little")
        for start in range(2, end, _PART):
            pack.seek(start)
            at = pack.read(min(_PART + len(key), end - start)).find(key)
            if at >= 0:
                pack.seek(start + at + len(key))
                # A compiled module says where it ends, so the importer stops there by itself.
                pack.seek(int(pack.read(6), 16))
                return pack
        pack.close()
        raise ImportError("no module named " + path[cut + 1 : -4])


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
