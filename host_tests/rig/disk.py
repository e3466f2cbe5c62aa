"""Makes and reads the littlefs volume of a Pico, which is far quicker than installing to one."""

from pathlib import PurePosixPath

from littlefs import LittleFS

BLOCK = 4096
BLOCKS = 352  # a Pico's 1408 KB
_FLASH_BYTES = 2 << 20
_AS_MICROPYTHON = {"prog_size": 256, "read_size": 32, "cache_size": 1024}


class Disk:
    def __init__(self, image=None):
        self._volume = LittleFS(
            block_size=BLOCK, block_count=BLOCKS, mount=False, **_AS_MICROPYTHON
        )
        if image is None:
            self._volume.format()
        else:
            self._volume.context.buffer[:] = image[-BLOCK * BLOCKS :]
        self._volume.mount()

    def write(self, files):
        """`files` maps paths to contents."""
        for path, content in files.items():
            self._volume.makedirs(str(PurePosixPath(path).parent), exist_ok=True)
            with self._volume.open(path, "wb") as file:
                file.write(content)
        return self

    def remove(self, path):
        self._volume.remove(path)
        return self

    def read(self, folder):
        """Every file under the folder, by its path from there."""
        found = {}
        for parent, _, names in self._volume.walk("/"):
            for path in (PurePosixPath(parent, name) for name in names):
                if path.is_relative_to(folder):
                    with self._volume.open(str(path), "rb") as file:
                        found[str(path.relative_to(folder))] = file.read()
        return found

    @property
    def used_bytes(self):
        return self._volume.used_block_count * BLOCK

    @property
    def image(self):
        return bytes(self._volume.context.buffer)

    @property
    def whole_flash(self):
        """For the emulated Pico, which puts MicroPython at the start."""
        return self.image.rjust(_FLASH_BYTES, b"\xff")
