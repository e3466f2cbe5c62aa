"""Stands in for MicroPython's `rp2`: DMA into SPI, and the PIO program that dims a backlight."""

from collections.abc import Callable

from hanafuda_host.sim import machine
from hanafuda_host.sim.circuit import FULL_DUTY
from hanafuda_host.sim.glass import HardwareFault

_SPI0_TX_REQUEST = 16


class DMA:
    """Reads its buffer only when the transfer ends, so painting over one in flight shows."""

    read: bytearray
    count: int

    def __init__(self) -> None:
        if machine.circuit.chip != "rp2040":
            raise HardwareFault("the DMA request numbers are the RP2040's")
        self._transfer: memoryview | None = None

    def pack_ctrl(self, *, size: int, inc_write: bool, treq_sel: int) -> tuple[int, bool, int]:
        return size, inc_write, treq_sel

    def config(self, *, write: machine.SPI, ctrl: tuple[int, bool, int]) -> None:
        if ctrl != (0, False, _SPI0_TX_REQUEST + 2 * write.bus):
            raise HardwareFault("DMA is not set up to feed this SPI bus a byte at a time")
        self._spi = write

    def active(self, start: bool = False) -> bool:
        if start:
            if self._transfer is not None or self.count > len(self.read):
                raise HardwareFault("DMA was started while busy, or past its buffer")
            self._transfer = memoryview(self.read)[: self.count]
            self._spi.dma_busy = machine.circuit.bytes_in_flight = True
        elif self._transfer is not None:
            data, self._transfer = bytes(self._transfer), None
            self._spi.dma_busy = False
            machine.circuit.write_spi(data, self._spi.hertz, self._spi.mode)
        return start

    def close(self) -> None:
        self._transfer = None


class PIO:
    OUT_LOW = 2


def asm_pio(*, sideset_init: int) -> Callable[[object], object]:
    return lambda program: program


class StateMachine:
    """Takes the first word as the period and the rest as levels. It does not run the program."""

    def __init__(self, number: int, program: object, *, freq: int, sideset_base: machine.Pin):
        self._pin = sideset_base.number
        self._period = 0

    def put(self, word: int) -> None:
        if self._period:
            machine.circuit.set_pwm(self._pin, 0, max(word, 0) * FULL_DUTY // self._period)
        else:
            self._period = word

    def exec(self, instruction: str) -> None:
        pass

    def active(self, running: int) -> None:
        pass
