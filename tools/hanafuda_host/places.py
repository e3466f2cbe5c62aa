"""Where this computer keeps the simulator's saves and the installer's memory."""

from pathlib import Path

import platformdirs

_NAME = "hanafuda-pocket"


def simulator_data() -> Path:
    return platformdirs.user_data_path(_NAME, appauthor=False)


def replaced_saves() -> Path:
    return simulator_data() / "replaced-on-boards"


def last_install() -> Path:
    return platformdirs.user_config_path(_NAME, appauthor=False) / "last-install.json"
