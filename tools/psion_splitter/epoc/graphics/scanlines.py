"""Rows of pixels as EPOC stores them: packed, padded and run-length coded."""

import re
from functools import cache

from psion_splitter.epoc.graphics.palette import Mode

_LONGEST_RUN = 128
_RUN = re.compile(rb"(.)\1{2,}", re.DOTALL)


def stride(width: int, mode: Mode) -> int:
    """Bytes in a row, which is padded to a multiple of four bytes and of whole pixels."""
    if mode is Mode.COLOUR24:
        return (width + 3) // 4 * 12
    return (width * _stored_bits(mode) + 31) // 32 * 4


def unpack(rows: bytes, width: int, mode: Mode) -> bytes:
    """Give each pixel a byte of its own and drop the padding. The leftmost is in the low bits."""
    if not rows:
        return b""
    per_byte = _pixels_per_byte(mode)
    padded = bytearray(len(rows) * per_byte)
    for place in range(per_byte):
        padded[place::per_byte] = rows.translate(_field(place * mode.bits, 8 // per_byte))
    starts = range(0, len(padded), stride(width, mode) * per_byte)
    return b"".join(padded[start : start + width * mode.pixel_size] for start in starts)


def pack(pixels: bytes, width: int, mode: Mode) -> bytes:
    """The inverse of unpack. Padding is all ones, as Psion's converter leaves it."""
    if not pixels:
        return b""
    per_byte = _pixels_per_byte(mode)
    row_size = width * mode.pixel_size
    padding = bytes([(1 << 8 // per_byte) - 1]) * (stride(width, mode) * per_byte - row_size)
    starts = range(0, len(pixels), row_size)
    padded = b"".join(pixels[start : start + row_size] + padding for start in starts)
    packed = 0
    for place in range(per_byte):
        packed |= int.from_bytes(padded[place::per_byte], "little") << place * mode.bits
    return packed.to_bytes(len(padded) // per_byte, "little")


def compress(data: bytes) -> bytes:
    """A byte n below 128 repeats the next one n+1 times; otherwise 256-n plain bytes follow."""
    output = bytearray()

    def copy(plain: bytes) -> None:
        for start in range(0, len(plain), _LONGEST_RUN):
            piece = plain[start : start + _LONGEST_RUN]
            output.extend(bytes([256 - len(piece)]) + piece)

    done = 0
    # Psion's converter keeps the last two bytes out of any run.
    for run in _RUN.finditer(data, 0, len(data) - 2):
        copy(data[done : run.start()])
        done = run.end()
        for left in range(done - run.start(), 0, -_LONGEST_RUN):
            output.extend((min(left, _LONGEST_RUN) - 1, data[run.start()]))
    copy(data[done:])
    return bytes(output)


def expand(data: bytes, size: int, mode: Mode) -> bytes:
    """Undo compression, stopping as soon as the result is longer than the expected size.

    At 16 and 24 bits the markers count pixels rather than bytes.
    """
    if mode is Mode.COLOUR12:
        return _expand_12_bits(data, size)
    unit = mode.pixel_size
    output = bytearray()
    place = 0
    while place < len(data) and len(output) <= size:
        marker = data[place]
        count, repeats = (1, marker + 1) if marker < _LONGEST_RUN else (256 - marker, 1)
        output += data[place + 1 : place + 1 + count * unit] * repeats
        place += 1 + count * unit
    return bytes(output)


def _expand_12_bits(data: bytes, size: int) -> bytes:
    """The spare top four bits of a pixel say how many more of it follow."""
    output = bytearray()
    for low, high in zip(data[::2], data[1::2], strict=False):
        output += bytes([low, high & 0xF]) * ((high >> 4) + 1)
        if len(output) > size:
            break
    return bytes(output)


def _stored_bits(mode: Mode) -> int:
    return 16 if mode is Mode.COLOUR12 else mode.bits


def _pixels_per_byte(mode: Mode) -> int:
    return max(1, 8 // mode.bits)


@cache
def _field(shift: int, bits: int) -> bytes:
    """A translation table that picks one pixel out of each byte."""
    return bytes(byte >> shift & (1 << bits) - 1 for byte in range(256))
