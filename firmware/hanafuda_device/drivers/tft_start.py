"""The start-up sequence that the colour controllers share."""

import time

from hanafuda.compat import const
from hanafuda_device.drivers.tft import SLEEP_OUT, Tft
from hanafuda_device.drivers.wires import open_spi, pulse_reset

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from hanafuda_board import Board

_SOFT_RESET = const(0x01)
_INVERT_OFF = const(0x20)
_INVERT_ON = const(0x21)
_RP2040_SPI0_TX = const(16)  # DMA request numbers; SPI1's is two higher


def start_tft(
    board: "Board",
    tuning: "tuple[bytes, ...]",
    *,
    reset_ms: int = 120,
    wake_ms: int = 120,
    kind: "type[Tft]" = Tft,
) -> Tft:
    """Each entry of `tuning` is a command followed by its parameters."""
    wires = open_spi(board)
    dma = None
    if board.chip == "rp2040":
        import rp2

        dma = rp2.DMA()
        control = dma.pack_ctrl(size=0, inc_write=False, treq_sel=_RP2040_SPI0_TX + 2 * board.bus)
        dma.config(write=wires[0], ctrl=control)
    panel = kind(board, wires, dma)

    if board.reset is None:
        panel.command(_SOFT_RESET, b"")
    else:
        pulse_reset(board.reset)
    ready = time.ticks_add(time.ticks_ms(), reset_ms + 1)
    if board.meanwhile:
        board.meanwhile()
    time.sleep_ms(max(0, time.ticks_diff(ready, time.ticks_ms())))
    for entry in tuning:
        panel.command(entry[0], entry[1:])
    panel.command(_INVERT_ON if board.invert else _INVERT_OFF, b"")
    Tft.set_rotated(panel, False)  # sets MADCTL, even for a kind that rotates in software
    panel.command(SLEEP_OUT, b"")
    time.sleep_ms(wake_ms)
    return panel
