"""Writes down a fault in the console, with the deal that led to it."""

import io
import sys

from hanafuda import save
from hanafuda.match import Match
from hanafuda_device.storage import files


def record(data: str, error: Exception, board: str, match: "Match | None") -> str:
    """Prints the log too, for anyone on the serial port, and returns it."""
    trace = io.StringIO()
    sys.print_exception(error, trace)
    log = f"{trace.getvalue()}board: {board}\n" + (save.describe(match) if match else "")
    print(log)
    try:
        files.write(data + "/crash.log", log.encode())
    except OSError:
        pass  # the screen still names the cause
    return log
