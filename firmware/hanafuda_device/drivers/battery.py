"""Battery gauges. `percent` gives None when no battery powers the board."""

from machine import ADC, I2C, Pin

from hanafuda.compat import const

_SAMPLES = const(8)
_RP2_REFERENCE_MV = const(3300)
_CHARGER_MARGIN_MV = const(200)  # further above full than this, it is USB that we measure

_IP5306 = const(0x75)
_IP5306_LEVEL = const(0x78)
_IP5306_PERCENT = {0x00: 100, 0x80: 75, 0xC0: 50, 0xE0: 25}


class VoltageGauge:
    def __init__(self, chip: str, wiring: "tuple[int, int, int, int]") -> None:
        pin, self._divider, self._empty, self._full = wiring
        self._calibrated = chip == "esp32"
        if self._calibrated:
            self._adc = ADC(Pin(pin), atten=ADC.ATTN_11DB)  # type: ignore[call-arg]
        else:
            self._adc = ADC(Pin(pin))

    def percent(self) -> "int | None":
        total = 0
        for _ in range(_SAMPLES):
            if self._calibrated:
                total += self._adc.read_uv() // 1000  # type: ignore[attr-defined]
            else:
                total += self._adc.read_u16() * _RP2_REFERENCE_MV >> 16
        millivolts = total * self._divider // (100 * _SAMPLES)
        if not self._empty // 2 < millivolts < self._full + _CHARGER_MARGIN_MV:
            return None
        return max(0, min(100, 100 * (millivolts - self._empty) // (self._full - self._empty)))


class Ip5306Gauge:
    """The M5Stack's power chip, which knows the charge to a quarter. Early units lack its I2C."""

    def __init__(self, wiring: "tuple[int, int]") -> None:
        self._i2c = I2C(0, sda=Pin(wiring[0]), scl=Pin(wiring[1]), freq=100_000)
        self._level = bytearray(1)

    def percent(self) -> "int | None":
        try:
            self._i2c.readfrom_mem_into(_IP5306, _IP5306_LEVEL, self._level)
        except OSError:
            return None
        return _IP5306_PERCENT.get(self._level[0] & 0xF0, 0)
