"""Tools that run on a PC: the simulator, the installer, records and card art."""
