"""The few file operations that the stores share, on a board and on a PC."""

import os

from hanafuda.compat import const

_SIZE = const(6)  # in the result of `os.stat`


def size_of(path: str) -> int:
    """-1 if there is no such file."""
    try:
        return os.stat(path)[_SIZE]
    except OSError:
        return -1


def make_folder(path: str) -> None:
    if size_of(path) < 0:
        parent = path[: max(0, path.rfind("/"))]
        if parent:
            make_folder(parent)
        os.mkdir(path)


def read(path: str, longest: int) -> bytearray:
    """Empty if there is no such file."""
    data = bytearray(max(0, min(longest, size_of(path))))
    read_into(path, data)
    return data


def read_into(path: str, data: "bytearray | memoryview") -> None:
    try:
        with open(path, "rb") as file:
            file.readinto(data)
    except OSError:
        pass  # what was not read fails its checksum


def write(path: str, data: "bytes | bytearray | memoryview", mode: str = "wb") -> None:
    make_folder(path[: path.rfind("/")])
    with open(path, mode) as file:
        file.write(data)


def rename(old: str, new: str) -> None:
    # A board's rename replaces its target; on Windows only `replace` does.
    getattr(os, "replace", os.rename)(old, new)


def remove(path: str) -> None:
    if size_of(path) >= 0:
        os.remove(path)


def set_aside(path: str) -> None:
    """Keeps a damaged file under another name."""
    try:
        rename(path, path + ".damaged")
    except OSError:
        pass
