"""The M5Stack's power chip, which knows the charge to a quarter. Early units lack its I2C."""

from machine import I2C, Pin

from hanafuda.compat import const

_ADDRESS = const(0x75)
_LEVEL = const(0x78)
_PERCENT = {0x00: 100, 0x80: 75, 0xC0: 50, 0xE0: 25}


class Gauge:
    def __init__(self, wiring: "tuple[int, int]") -> None:
        self._i2c = I2C(0, sda=Pin(wiring[0]), scl=Pin(wiring[1]), freq=100_000)
        self._level = bytearray(1)

    def percent(self) -> "int | None":
        try:
            self._i2c.readfrom_mem_into(_ADDRESS, _LEVEL, self._level)
        except OSError:
            return None
        return _PERCENT.get(self._level[0] & 0xF0, 0)
