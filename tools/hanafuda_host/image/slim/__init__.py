"""Rewrites the sources for a board so that they take less memory.

Line numbers do not change, so a crash log still points into the real source.
"""

from pathlib import PurePosixPath

from hanafuda_host.image.slim.constants import fold
from hanafuda_host.image.slim.module import Module
from hanafuda_host.image.slim.names import shorten

Sources = dict[PurePosixPath, bytes]


def _parse(sources: Sources) -> dict[PurePosixPath, Module]:
    return {path: Module(path, text) for path, text in sources.items() if path.suffix == ".py"}


def slim(sources: Sources, outside: bytes = b"") -> Sources:
    """`sources` is all that will run together; `outside` is other code that uses it by name."""
    parsed = _parse(sources)
    modules = {module.name: module for module in parsed.values()}
    for module in modules.values():
        fold(modules, module)
    parsed = _parse({path: module.text() for path, module in parsed.items()})
    shorten({module.name: module for module in parsed.values()}, outside.decode())
    return sources | {path: module.text() for path, module in parsed.items()}
