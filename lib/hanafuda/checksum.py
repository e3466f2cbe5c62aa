"""Adler-32, stored in the last four bytes of what it covers, low byte first."""

from hanafuda.compat import const, micropython, ptr8

CHECKSUM_BYTES = const(4)

_MODULUS = const(65521)


@micropython.viper
def _adler(buffer: object, end: int, store: bool) -> bool:
    # In two halves, since the whole would not be a small int on a board.
    data = ptr8(buffer)
    low = 1
    high = 0
    for index in range(end):
        low += data[index]
        if low >= _MODULUS:
            low -= _MODULUS
        high += low
        if high >= _MODULUS:
            high -= _MODULUS
    if store:
        data[end] = low & 0xFF
        data[end + 1] = low >> 8
        data[end + 2] = high & 0xFF
        data[end + 3] = high >> 8
    if data[end] | data[end + 1] << 8 != low:
        return False
    return bool(data[end + 2] | data[end + 3] << 8 == high)


def seal(buffer: bytearray) -> None:
    _adler(buffer, len(buffer) - CHECKSUM_BYTES, True)


def is_sealed(buffer: "bytes | bytearray") -> bool:
    return len(buffer) >= CHECKSUM_BYTES and _adler(buffer, len(buffer) - CHECKSUM_BYTES, False)
