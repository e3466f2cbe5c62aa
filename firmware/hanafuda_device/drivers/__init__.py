"""Panels, buttons, sound and battery: the only code that imports `machine`."""
