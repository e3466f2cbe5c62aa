"""Starts the panel with nothing else to do meanwhile."""


def run():
    from hanafuda_device.drivers.hardware import Hardware

    Hardware().close()
    print("null")
