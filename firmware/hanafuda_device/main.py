"""Hanafuda Pocket starts here. `hanafuda flash` copies this file to the board's root."""

import gc
import os
import sys

UNFINISHED = "/hanafuda-pocket/unfinished"  # exists while the installer is at work
DATA = "/hanafuda-pocket/data"


def explain(message: str) -> None:
    """Say it on the serial port, and on the screen if enough is installed to drive that."""
    print(message)
    try:
        from hanafuda_device.drivers import notice

        notice.show(message)
    except Exception as error:
        sys.print_exception(error)


def start() -> None:
    try:
        os.stat(UNFINISHED)
    except OSError:
        pass
    else:
        explain("The install was interrupted. Run hanafuda flash again. Your saves are safe.")
        return
    # Left alone, the litter of importing spreads over the heap and no large buffer fits after it.
    gc.threshold(16 * 1024)
    try:
        from hanafuda_device import app

        app.run("/hanafuda-pocket/assets", DATA)
    except Exception as error:
        # The console reports its own crashes; this is one that it could not.
        sys.print_exception(error)
        try:
            with open(DATA + "/crash.log", "w") as log:
                sys.print_exception(error, log)
        except OSError:
            pass
        explain("The console stopped on an error. Run hanafuda doctor to see why.")


start()
