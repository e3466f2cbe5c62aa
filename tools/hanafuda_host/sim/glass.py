"""What the panel models share."""

from dataclasses import dataclass

from PIL import Image

from hanafuda_host.board.profile import Display


class HardwareFault(BaseException):
    """The firmware did what real hardware would not take. The firmware cannot catch it."""


@dataclass(frozen=True)
class Glass:
    """How a panel's glass sits on its controller. A driver has to find the same by its settings."""

    controller: str
    width: int
    height: int
    upright: int  # the MADCTL that draws the right way up and in the right colours
    offset: tuple[int, int]  # of the first pixel, at that MADCTL
    inverted: bool

    @classmethod
    def of(cls, display: Display) -> "Glass":
        inverted = display.invert is not False
        size = display.width, display.height
        return cls(display.controller, *size, display.madctl, display.offset, inverted)


class PanelModel:
    """A controller as its pins see it. Times are in milliseconds from power-on."""

    top_hertz: float

    def __init__(self, glass: Glass) -> None:
        self.glass = glass
        self.changes = 0  # goes up whenever the picture may have changed
        self._ready_at = 0.0
        self._waiting_for = ""

    def write(self, is_data: bool, data: bytes, ms: float) -> None:
        raise NotImplementedError

    def reset_pin(self, level: bool, ms: float) -> None:
        raise NotImplementedError

    @property
    def showing(self) -> bool:
        raise NotImplementedError

    def picture(self) -> Image.Image:
        """What a lit glass shows."""
        raise NotImplementedError

    def check_spi(self, hertz: float, mode: int) -> None:
        if hertz > self.top_hertz:
            raise self._fault(f"{hertz / 1e6:g} MHz is too fast: {self.top_hertz / 1e6:g} at most")
        if mode not in (0, 3):
            raise self._fault(f"SPI mode {mode} samples on the wrong edge")

    def _fault(self, what: str) -> HardwareFault:
        return HardwareFault(f"{self.glass.controller}: {what}")

    def _stay_busy(self, until: float, after: str) -> None:
        self._ready_at, self._waiting_for = until, after

    def _check_ready(self, command: int, ms: float) -> None:
        if ms < self._ready_at:
            raise self._fault(f"command {command:#04x} came too soon after {self._waiting_for}")
