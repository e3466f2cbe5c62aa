"""The unchanged firmware on CPython, with stand-ins for the chip and models of the panels."""

from hanafuda_host.sim.simulator import FirmwareCrash, Simulator

__all__ = ["FirmwareCrash", "Simulator"]
