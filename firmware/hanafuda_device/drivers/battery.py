"""A battery read through a divider. `percent` gives None when none powers the board."""

from machine import ADC, Pin

from hanafuda.compat import const

_SAMPLES = const(8)
_RP2_REFERENCE_MV = const(3300)
_CHARGER_MARGIN_MV = const(200)  # further above full than this, it is USB that we measure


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
