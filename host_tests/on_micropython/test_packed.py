"""The pack loader's `stat`, inside which the importer would swallow a Ctrl-C."""

import micropython

from hanafuda_device.packed import _Package

package = _Package("hanafuda", ("/games",))


def test_folders_and_modules_are_told_apart():
    assert package.stat("/games")[0] == 0x4000
    assert package.stat("/games/koikoi.mpy")[0] == 0x8000


def test_stat_never_stops_for_an_interrupt():
    """A scheduled call runs at the same points as a pending KeyboardInterrupt is raised."""
    for path, exists in (("/games", 1), ("/a.mpy", 1), ("/a.py", 0), ("/games/a", 0)):
        ran = []
        micropython.schedule(ran.append, 1)
        try:
            found = bool(package.stat(path))
            interrupted = len(ran)
        except KeyError:
            found = False
            interrupted = 0
        assert (found, interrupted) == (exists, 0)
