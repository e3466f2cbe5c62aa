"""Calls every `test_*` of the named module; an exception ends the run with a failure."""

import sys

module = __import__(sys.argv[1])
names = sorted(name for name in dir(module) if name.startswith("test_"))
assert names, "no tests found"
for name in names:
    print(name)
    getattr(module, name)()
