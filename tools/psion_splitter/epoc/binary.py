"""Bounds-checked reading of EPOC's little-endian files, and the lengths that they share."""

import struct
import unicodedata
from typing import Any

from psion_splitter.support.errors import SplitterError, printable
from psion_splitter.support.text import from_psion, to_psion


class FormatError(SplitterError):
    """A file that is cut short or corrupt, or content that a format cannot hold."""


class Reader:
    """A cursor over a file's bytes. Each read names what it reads, for the error message."""

    def __init__(self, data: bytes, name: str, offset: int = 0) -> None:
        self.data = data
        self.name = name
        self.offset = offset

    def error(self, reason: str, offset: int | None = None) -> FormatError:
        """An error to raise, placed at the given byte or at the cursor."""
        place = self.offset if offset is None else offset
        return FormatError(printable(f"{self.name}: at byte {place}: {reason}"))

    def at(self, offset: int, what: str = "data") -> "Reader":
        """A second cursor over the same bytes."""
        if not 0 <= offset <= len(self.data):
            raise self.error(
                f"cut short or corrupt: the {what} would be at byte {offset}, "
                f"but the file has {len(self.data)}"
            )
        return Reader(self.data, self.name, offset)

    @property
    def remaining(self) -> int:
        return len(self.data) - self.offset

    def take(self, size: int, what: str = "data") -> bytes:
        if not 0 <= size <= self.remaining:
            raise self.error(
                f"cut short or corrupt: {size} bytes are needed for the {what}, "
                f"but {self.remaining} are left"
            )
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def unpack(self, layout: str, what: str = "data") -> tuple[Any, ...]:
        """Read fields in the notation of the struct module, little-endian and unpadded."""
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}"), what))

    def u8(self, what: str = "data") -> int:
        return self.take(1, what)[0]

    def u16(self, what: str = "data") -> int:
        return int.from_bytes(self.take(2, what), "little")

    def u32(self, what: str = "data") -> int:
        return int.from_bytes(self.take(4, what), "little")

    def cardinal(self, what: str = "length") -> int:
        """Read a count of one, two or four bytes, whose low bits say which."""
        first = self.u8(what)
        if not first & 1:
            return first >> 1
        if not first & 2:
            return (first | self.u8(what) << 8) >> 2
        if not first & 4:
            return (first | int.from_bytes(self.take(3, what), "little") << 8) >> 3
        raise self.error(f"the {what} is not a valid count", self.offset - 1)

    def descriptor(self, what: str = "text") -> str:
        """Read a string stored as a cardinal of twice its length, plus one for 8-bit text."""
        start = self.offset
        size, is_narrow = divmod(self.cardinal(what), 2)
        if not is_narrow:
            raise self.error(f"the {what} is not 8-bit text, as on EPOC release 5", start)
        return from_psion(self.take(size, what))


def cardinal(count: int) -> bytes:
    """The inverse of Reader.cardinal."""
    if count < 1 << 7:
        return bytes([count << 1])
    if count < 1 << 14:
        return struct.pack("<H", count << 2 | 1)
    return struct.pack("<I", count << 3 | 3)


def descriptor(text: str, what: str = "text") -> bytes:
    """The inverse of Reader.descriptor."""
    return cardinal(2 * len(text) + 1) + encode(text, what)


def encode(text: str, what: str = "text") -> bytes:
    """Text in the Psion's character set, or an error that names the character it lacks."""
    try:
        return to_psion(text)
    except UnicodeEncodeError as error:
        raise FormatError(f"the Psion cannot show {text[error.start]!r} in the {what}") from None


def is_showable(character: str) -> bool:
    """Whether a character is in the Psion's set, and is not a control code."""
    try:
        to_psion(character)
    except UnicodeEncodeError:
        return False
    return unicodedata.category(character) != "Cc"
