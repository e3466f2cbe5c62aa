"""An emulated Pico running real MicroPython, wired as one of our boards."""

import json
import socket
import subprocess
from pathlib import Path

from hanafuda_host import board
from hanafuda_host.board import wiring
from hanafuda_host.sim.circuit import model_of
from hanafuda_host.sim.simulator import HOLD_MS, TAP_MS
from support import RIG

QUIET_MS = 1200  # longer than any pause in the console's pacing


class Pico:
    """`flash` is a file that holds the flash memory between runs. `miss` is in cycles."""

    def __init__(self, name, flash, *, seed=1, miss=0):
        self.profile = board.load(str(name))
        display = self.profile.display
        bus = wiring.bus_number("rp2040", display)
        if display.address is None:
            options = {"spi": bus, "dc": display.dc, "cs": display.cs}
        else:
            options = {"i2c": bus, "address": display.address}
        options |= {"reset": display.reset, "flash": flash, "seed": seed, "miss": miss}
        flags = [f"--{key}={value}" for key, value in options.items() if value is not None]
        self._process = subprocess.Popen(
            ["node", Path(__file__).with_suffix(".mjs"), RIG, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        ports = json.loads(self._process.stdout.readline())
        self.port = f"socket://127.0.0.1:{ports['serial']}"
        with socket.create_connection(("127.0.0.1", ports["control"]), timeout=600) as control:
            self._control = control.makefile("rw")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._control.close()
        self._process.communicate()

    def ask(self, *words):
        """One of the commands of pico.mjs."""
        print(*words, file=self._control, flush=True)
        line = self._control.readline()
        assert line, "the emulated board stopped: see its standard error"
        answer = json.loads(line)
        assert not (isinstance(answer, dict) and "error" in answer), answer
        return answer

    def press(self, action):
        button, held = self.profile.button_for(action)
        self.ask("tap", button.pin, HOLD_MS if held else 2 * TAP_MS)
        self.ask("wait", TAP_MS)

    def settle(self):
        assert self.ask("quiet", QUIET_MS, 120_000), "the board never came to rest"

    def power_cycle(self):
        self.ask("power")

    def picture(self):
        """What a person sees, decoded by the simulator's strict model from the wires."""
        for kind, ms, text in self.ask("wire"):
            data = bytes.fromhex(text)
            if kind == "power":
                self.panel = model_of(self.profile.display)
            elif kind == "reset":
                self.panel.reset_pin(bool(data[0]), ms)
            elif kind == "i2c":
                self.panel.write_i2c(data, self.profile.display.mhz * 1e6, ms)
            else:
                self.panel.write(kind == "data", data, ms)
        stats, backlight = self.ask("stats"), self.profile.display.backlight
        self.panel.check_spi(stats["spiHz"], stats["spiMode"])
        assert self.panel.showing, "the panel is off"
        assert backlight is None or self.ask("pwm", backlight)["duty"] > 0, "the backlight is off"
        return self.panel.picture()
