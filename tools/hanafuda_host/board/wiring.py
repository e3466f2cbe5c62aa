"""What each chip's pins can do, and the checks of a board's wiring against that."""

from collections.abc import Iterator

from hanafuda_host.board.profile import Display, Ip5306Gauge, Profile, VoltageGauge
from hanafuda_host.board.table import BoardError

PICO_VSYS = 29
PICO_W_RADIO_SELECT = 25  # must be high while VSYS is read
ESP32_INPUT_ONLY = range(34, 40)  # with no pull-ups either
ESP32_ANY_PIN_MHZ = 26.67

_RP2_PINS = range(30)
_RP2_ADC = range(26, 30)
_PICO_INTERNAL = (23, 24, 25, PICO_VSYS)
_ESP32_PINS = (*range(20), 21, 22, 23, 25, 26, 27, *range(32, 40))
_ESP32_TAKEN = {
    **dict.fromkeys((1, 3), "carries the USB serial port"),
    **dict.fromkeys(range(6, 12), "is wired to the flash memory"),
}
_ESP32_ADC = range(32, 40)
_ESP32_SPI_PINS = {(14, 13): 1, (18, 23): 2}  # the SCK and MOSI that belong to each bus


def bus_number(chip: str, display: Display) -> int:
    on_i2c = display.address is not None
    if chip == "esp32":
        return 1 if on_i2c else _ESP32_SPI_PINS.get((display.clock, display.data), 2)
    return _rp2_bus(display.clock, on_i2c)


def shares_pwm_channel(chip: str, one: int, other: int) -> bool:
    return chip != "esp32" and one % 16 == other % 16


def check(profile: Profile) -> None:
    used: dict[int, str] = {}
    for setting, pin, is_output in _uses(profile):
        if pin is None:
            continue
        _check_pin(profile.chip, setting, pin, is_output)
        if pin in used:
            raise BoardError(
                f"{used[pin]} and {setting} are both GPIO {pin}. Give each a pin of its own."
            )
        used[pin] = setting
    if profile.chip == "esp32":
        _check_esp32_clock(profile.display)
    else:
        display = profile.display
        _check_rp2_bus("display", display.clock, display.data, display.address is not None)
    _check_battery(profile)


def _uses(profile: Profile) -> Iterator[tuple[str, int | None, bool]]:
    display = profile.display
    clock, data = ("sck", "mosi") if display.address is None else ("scl", "sda")
    yield f"display.{clock}", display.clock, True
    yield f"display.{data}", display.data, True
    for key in ("cs", "dc", "reset", "backlight"):
        yield f"display.{key}", getattr(display, key), True
    for button in profile.buttons:
        yield f"buttons.{button.label}", button.pin, False
    for part in ("speaker", "battery"):
        for key in ("pin", "enable", "sda", "scl"):
            setting = f"{part}.{key}"
            yield setting, getattr(getattr(profile, part), key, None), setting != "battery.pin"
    yield from (("high", pin, True) for pin in profile.high)
    yield from (("low", pin, True) for pin in profile.low)


def _check_pin(chip: str, setting: str, pin: int, is_output: bool) -> None:
    fault = None
    if chip == "esp32":
        if pin not in _ESP32_PINS:
            fault = "an ESP32 does not have"
        elif pin in _ESP32_TAKEN:
            fault = _ESP32_TAKEN[pin]
        elif is_output and pin in ESP32_INPUT_ONLY:
            fault = "can only be an input"
    elif pin not in _RP2_PINS:
        fault = "this chip does not have (it has 0 to 29)"
    elif chip == "pico" and pin in _PICO_INTERNAL and (setting, pin) != ("battery.pin", PICO_VSYS):
        fault = 'a Pico uses itself (for another make of board, set chip = "rp2040")'
    if fault:
        raise BoardError(
            f"{setting} is GPIO {pin}, which {fault}. "
            "Choose another, and give its GPIO number, not its place on the header."
        )


def _rp2_bus(pin: int, on_i2c: bool) -> int:
    return pin >> (1 if on_i2c else 3) & 1


def _check_rp2_bus(part: str, clock: int, data: int, on_i2c: bool) -> None:
    """An RP2 offers each signal of a bus on every fourth pin at most."""
    if on_i2c:
        clock_key, data_key, clocks, datas = "scl", "sda", range(1, 28, 2), range(0, 29, 2)
    else:
        clock_key, data_key, clocks, datas = "sck", "mosi", range(2, 28, 4), range(3, 28, 4)
    if clock not in clocks:
        raise BoardError(
            f"{part}.{clock_key} is GPIO {clock}, which cannot be {clock_key.upper()}. "
            f"Use one of {', '.join(map(str, clocks))}."
        )
    partners = [pin for pin in datas if _rp2_bus(pin, on_i2c) == _rp2_bus(clock, on_i2c)]
    if data not in partners:
        raise BoardError(
            f"{part}.{data_key} is GPIO {data}, which cannot be {data_key.upper()} when "
            f"{clock_key} is {clock}. Use one of {', '.join(map(str, partners))}."
        )


def _check_esp32_clock(display: Display) -> None:
    if display.mhz > ESP32_ANY_PIN_MHZ and (display.clock, display.data) not in _ESP32_SPI_PINS:
        raise BoardError(
            f"display.mhz is {display.mhz:g}, but an ESP32 manages {ESP32_ANY_PIN_MHZ} on these "
            "pins. Lower it, or wire sck and mosi to 18 and 23, or 14 and 13."
        )


def _check_battery(profile: Profile) -> None:
    battery = profile.battery
    if isinstance(battery, Ip5306Gauge) and profile.chip != "esp32":
        raise BoardError('battery.gauge "ip5306" needs chip = "esp32". Use an ADC pin instead.')
    analog = _ESP32_ADC if profile.chip == "esp32" else _RP2_ADC
    if isinstance(battery, VoltageGauge) and battery.pin not in analog:
        raise BoardError(
            f"battery.pin is GPIO {battery.pin}, which cannot measure a voltage. "
            f"Use one from {analog[0]} to {analog[-1]}."
        )
