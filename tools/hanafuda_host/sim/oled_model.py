"""A strict model of the SSD1306 and SH1106."""

import math

import numpy as np
from PIL import Image

from hanafuda_host.board.profile import CONTROLLERS, MIRROR_COLUMNS, MIRROR_ROWS
from hanafuda_host.sim.glass import Glass, PanelModel

ADDRESSING = 0x20
COLUMNS = 0x21
PAGES = 0x22
CONTRAST = 0x81
CHARGE_PUMP = 0x8D
MULTIPLEX = 0xA8
CONVERTER = 0xAD
DISPLAY_ON = 0xAF
ROW_SHIFT = 0xD3
ROW_WIRING = 0xDA

# Commands that come in pairs: the first of each, and how far away the second is.
_COLUMN_ORDER, _ALL_ON, _INVERT, _DISPLAY, _ROW_ORDER = 0xA0, 0xA4, 0xA6, 0xAE, 0xC0
_SWITCHES = {_COLUMN_ORDER: 1, _ALL_ON: 1, _INVERT: 1, _DISPLAY: 1, _ROW_ORDER: 8}
_PAGE = range(0xB0, 0xB8)
_HARMLESS = (0x40, 0xE3)  # start at row 0; no operation

_SHARED = dict.fromkeys((CONTRAST, MULTIPLEX, ROW_SHIFT, 0xD5, 0xD9, ROW_WIRING, 0xDB), 1)
_PARAMETER_COUNTS = {
    "ssd1306": _SHARED | {ADDRESSING: 1, COLUMNS: 2, PAGES: 2, CHARGE_PUMP: 1},
    "sh1106": _SHARED | {CONVERTER: 1},
}
_SETUP = {MULTIPLEX: 0x3F, ROW_SHIFT: 0x00, ROW_WIRING: 0x12}  # what 128x64 glass needs
_POWER = {"ssd1306": {CHARGE_PUMP: 0x14}, "sh1106": {CONVERTER: 0x8B}}
_START_MS = 100
_TOP_I2C_HERTZ = 1_000_000
_NOISE = -1


class OledModel(PanelModel):
    def __init__(self, glass: Glass) -> None:
        super().__init__(glass)
        self.top_hertz = CONTROLLERS[glass.controller].top_mhz * 1e6
        self._counts = _PARAMETER_COUNTS[glass.controller]
        columns, rows = CONTROLLERS[glass.controller].memory
        self._memory = np.full((rows // 8, columns), _NOISE, np.int16)
        self._restart(0)

    @property
    def showing(self) -> bool:
        return self._switches[_DISPLAY]

    @property
    def contrast(self) -> int:
        return self.registers.get(CONTRAST, b"\x7f")[0]

    def reset_pin(self, level: bool, ms: float) -> None:
        self._restart(ms if level else math.inf)

    def write_i2c(self, message: bytes, hertz: float, ms: float) -> None:
        if hertz > _TOP_I2C_HERTZ:
            raise self._fault(f"{hertz:g} Hz is too fast for I2C")
        if message[0] not in (0x00, 0x40):
            raise self._fault(f"{message[0]:#04x} starts neither commands nor data")
        self.write(message[0] == 0x40, message[1:], ms)

    def write(self, is_data: bool, data: bytes, ms: float) -> None:
        self.changes += 1
        if is_data:
            self._store(data)
            return
        for byte in data:
            self._check_ready(byte, ms)
            self._command.append(byte)
            if len(self._command) > self._counts.get(self._command[0], 0):
                self._execute(self._command[0], bytes(self._command[1:]))
                self._command.clear()

    def picture(self) -> Image.Image:
        memory = self._memory.astype(np.uint8)
        pixels = np.unpackbits(memory, axis=0, bitorder="little")
        if self._switches[_COLUMN_ORDER] == bool(self.glass.upright & MIRROR_COLUMNS):
            pixels = pixels[:, ::-1]
        if self._switches[_ROW_ORDER] == bool(self.glass.upright & MIRROR_ROWS):
            pixels = pixels[::-1]
        left = self.glass.offset[0]
        lit = pixels[:, left : left + self.glass.width] != (
            self._switches[_INVERT] != self.glass.inverted
        )
        return Image.fromarray(lit | self._switches[_ALL_ON]).convert("RGB")

    def _restart(self, ms: float) -> None:
        self.registers: dict[int, bytes] = {}
        self._switches = dict.fromkeys(_SWITCHES, False)
        self._command = bytearray()
        self._page = self._column = 0
        self._stay_busy(ms + _START_MS, "power-on or reset")

    def _execute(self, command: int, parameters: bytes) -> None:
        switch = next((c for c, step in _SWITCHES.items() if command in (c, c + step)), None)
        if parameters:
            self.registers[command] = parameters
            self._column = parameters[0] if command == COLUMNS else self._column
            self._page = parameters[0] if command == PAGES else self._page
        elif switch is not None:
            self._switches[switch] = command != switch
        elif command < 0x10:
            self._column = self._column & 0xF0 | command
        elif command < 0x20:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif command in _PAGE:
            self._page = command - _PAGE[0]
        elif command not in _HARMLESS:
            raise self._fault(f"{command:#04x} is not one of its commands")
        if command == DISPLAY_ON:
            self._check_fit_to_show()

    def _check_fit_to_show(self) -> None:
        for register, value in (_SETUP | _POWER[self.glass.controller]).items():
            if self.registers.get(register) != bytes([value]):
                raise self._fault(f"switched on before {register:#04x} was set to {value:#04x}")
        if (self._memory[:, self._glass_columns()] == _NOISE).any():
            raise self._fault("switched on while showing memory that was never drawn")

    def _glass_columns(self) -> range:
        left, spare = self.glass.offset[0], self._memory.shape[1] - self.glass.width
        if self._switches[_COLUMN_ORDER] == bool(self.glass.upright & MIRROR_COLUMNS):
            left = spare - left
        return range(left, left + self.glass.width)

    def _store(self, data: bytes) -> None:
        if self._command:
            raise self._fault(f"command {self._command[0]:#04x} lacks parameters")
        in_window = self.registers.get(ADDRESSING) == b"\x00"
        first, last = self.registers.get(COLUMNS, b"\x00\x7f")
        last_page = self.registers.get(PAGES, b"\x00\x07")[1]
        seen = self._glass_columns()
        for byte in data:
            if self._column not in seen or self._page > min(last_page, len(self._memory) - 1):
                raise self._fault(f"column {self._column} of page {self._page} is off the glass")
            self._memory[self._page, self._column] = byte
            self._column += 1
            if in_window and self._column > last:
                self._column, self._page = first, self._page + 1
