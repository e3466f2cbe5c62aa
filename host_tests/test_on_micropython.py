"""Runs the portable tests, and those that need `heap_lock`, on 32-bit MicroPython."""

import os
import subprocess

import pytest

from support import MICROPYTHON, ROOT, needs_micropython

FOLDERS = ["host_tests/on_micropython", "host_tests/portable"]
MODULES = sorted(path.stem for folder in FOLDERS for path in (ROOT / folder).glob("test_*.py"))


@needs_micropython
@pytest.mark.parametrize("module", MODULES)
def test_module(module):
    # Compiling source takes far more heap than a board's precompiled modules do.
    done = subprocess.run(
        [MICROPYTHON, "-X", "heapsize=1m", "host_tests/on_micropython/run.py", module],
        cwd=ROOT,
        env={**os.environ, "MICROPYPATH": ":".join([*FOLDERS, "lib", "firmware"])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
