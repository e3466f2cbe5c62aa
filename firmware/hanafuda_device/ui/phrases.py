"""Reads a text pack: the font, and whichever sections of sentences the screen needs."""

import struct

from hanafuda.checksum import is_sealed
from hanafuda.compat import TYPE_CHECKING, const, micropython, ptr8

if TYPE_CHECKING:
    from hanafuda_device.ui.glyphs import GlyphCache

SIGNATURE = b"HPt"
DIRECTORY = const(4)  # after the signature and the number of sections
DIRECTORY_ENTRY = const(12)  # the name's hash, the offset and the length

# A section: a 16-bit count, an index sorted by hash, then the sentences.
INDEX = const(2)
INDEX_ENTRY = const(5)  # a 24-bit hash and a 16-bit offset

# The font section: the header below, the pieces that sentences are made of, a table of 16-bit
# glyph offsets for each face and one for the icons, then the glyphs. It starts with the 16-bit
# count of its characters; those with higher codes are square, and in a section of their own.
# Each face's glyph 0 has the measures of its squares.
FONT = "font"
SQUARES = "squares"
FACE_HEIGHTS = const(2)
CLOSING_CODES = const(6)  # 16 bits: the first code of those that may not start a row
UNSPACED_CODES = const(8)  # the first of those that may start one with no space before them
SPACED_CODES = const(10)  # the first after those
SQUARE_BYTES = const(12)  # of one square character's record; 0 if there are none
PIECES = const(14)
PIECE_BYTES = const(3)  # a 16-bit code, and the piece that follows or 0
GLYPH_TABLES = const(PIECES + 248 * PIECE_BYTES)
TOP_BIAS = const(8)

_HASH_MASK = const(0xFFFFFF)
_DIGIT_ZERO = const(48)


def file_name(language: str) -> str:
    return "text-" + language + ".bin"


@micropython.viper
def key_hash(key: object, hashed: int) -> int:
    """Carries on from `hashed`, so that a key can come in parts without being joined."""
    chars = ptr8(key)
    for index in range(int(len(key))):  # type: ignore[arg-type]  # noqa: RUF046
        hashed = (hashed * 61 + chars[index]) & _HASH_MASK
    return hashed


@micropython.viper
def _search(section: object, hashed: int) -> int:
    data = ptr8(section)
    low = 0
    high = data[0] | data[1] << 8
    while low < high:
        middle = (low + high) >> 1
        at = INDEX + middle * INDEX_ENTRY
        found = data[at] | data[at + 1] << 8 | data[at + 2] << 16
        if found == hashed:
            return int(data[at + 3] | data[at + 4] << 8)
        if found < hashed:
            low = middle + 1
        else:
            high = middle
    return 0


class Phrases:
    def __init__(self, folder: str, language: str) -> None:
        self.language = language
        self._path = folder + "/" + file_name(language)
        self._places = {}
        with open(self._path, "rb") as file:
            head = file.read(DIRECTORY)
            if head[:-1] != SIGNATURE:
                raise self._damaged()
            for _ in range(head[-1]):
                hashed, start, length = struct.unpack("<III", file.read(DIRECTORY_ENTRY))
                self._places[hashed] = (start, length)
        self.font = font = self._read(FONT)
        self.squares: GlyphCache | None = None
        if font[SQUARE_BYTES]:
            from hanafuda_device.ui import glyphs

            skipped = (font[0] | font[1] << 8) * font[SQUARE_BYTES]
            origin = self._places[key_hash(SQUARES, 0)][0] - skipped
            self.squares = glyphs.GlyphCache(self._path, origin, font[SQUARE_BYTES])
        self._loaded: dict[str, bytes] = {}
        self._sections: list[bytes] = []
        self.section = b""  # where `find` last found something

    def use(self, names: "tuple[str, ...]") -> None:
        """Keeps just these sections in memory. Where two have a key, the earlier wins."""
        self._sections = []
        self.section = b""
        self._loaded = {name: self._loaded[name] for name in names if name in self._loaded}
        for name in names:
            if name not in self._loaded:
                self._loaded[name] = self._read(name)
            self._sections.append(self._loaded[name])

    def find(self, key: "str | int", name: "str | int" = "") -> int:
        """The offset in `section` of the sentence whose key is `key` + `name`, or 0."""
        hashed = key if isinstance(key, int) else key_hash(key, 0)  # the installer hashes most
        if isinstance(name, str):
            hashed = key_hash(name, hashed)
        else:
            if name >= 10:
                hashed = (hashed * 61 + _DIGIT_ZERO + name // 10) & _HASH_MASK
            hashed = (hashed * 61 + _DIGIT_ZERO + name % 10) & _HASH_MASK
        for section in self._sections:
            offset = _search(section, hashed)
            if offset:
                self.section = section
                return offset
        return 0

    def close(self) -> None:
        if self.squares:
            self.squares.file.close()

    def _read(self, name: str) -> bytes:
        start, length = self._places[key_hash(name, 0)]
        with open(self._path, "rb") as file:
            file.seek(start)
            data: bytes = file.read(length)
        if not is_sealed(data):
            raise self._damaged()
        return data

    def _damaged(self) -> OSError:
        return OSError(self._path + " is damaged: run hanafuda flash again")
