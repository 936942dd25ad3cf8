"""Text as people save it, and text as the Psion stores it."""

import codecs
import itertools
import re
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path

from psion_splitter.support.errors import SplitterError
from psion_splitter.support.files import read_bytes
from psion_splitter.support.foreign import foreign_kind

MAX_TEXT_BYTES = 16 * 1024 * 1024

# Code page 1252 leaves five bytes unassigned; giving them their own code points lets any
# string from the device make the round trip.
PSION_CHARACTERS = "".join(
    bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(256)
)
_PSION_CODES = codecs.charmap_build(PSION_CHARACTERS)

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)


def from_psion(data: bytes) -> str:
    """Decode the Psion's character set. Every byte is valid."""
    return codecs.charmap_decode(data, "strict", PSION_CHARACTERS)[0]


def to_psion(text: str) -> bytes:
    """Encode for the Psion. UnicodeEncodeError.start places a character that it lacks."""
    return codecs.charmap_encode(text, "strict", _PSION_CODES)[0]


def decode_text(data: bytes, name: str) -> str:
    """Read UTF-8, UTF-16 or code page 1252, with any line ends, as text with plain newlines."""
    if b"\0" in data and (other := foreign_kind(data)):
        raise SplitterError(f"{name}: not a text file, but {other}")
    encoding = _declared_encoding(data)
    try:
        text = data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise SplitterError(f"{name}: broken {encoding} text at byte {error.start}") from None
        text = from_psion(data)
    if "\0" in text:
        line = len(re.split(r"\r\n?|\n", text.partition("\0")[0]))
        raise SplitterError(f"{name}: not a text file (line {line} holds zero bytes)")
    # Joined files carry a mark at each seam, and DOS editors end a file with Ctrl+Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    """Read a text file in any form that decode_text knows."""
    return decode_text(read_bytes(path, MAX_TEXT_BYTES), str(path))


def read_lines(stream: BufferedIOBase, name: str, limit: int) -> Iterator[str]:
    """Each line of a pipe as soon as it ends, without waiting to see whether LF follows CR."""
    line, number, after_cr = "", 1, False
    for text in _decoded_pieces(stream):
        for piece in filter(None, re.split(r"([\r\n])", text)):
            if piece not in "\r\n":
                line += piece.replace("\ufeff", "").replace("\x1a", "")
            elif not (after_cr and piece == "\n"):
                yield line
                line, number = "", number + 1
            after_cr = piece == "\r"
            if len(line) > limit:
                raise SplitterError(
                    f"{name}:{number}: longer than the limit of {limit:,} characters"
                )
    if line:
        yield line


def _decoded_pieces(stream: BufferedIOBase) -> Iterator[str]:
    first = stream.read1()
    pieces = itertools.chain([first], iter(stream.read1, b"") if first else ())
    return codecs.iterdecode(pieces, _declared_encoding(first) or "UTF-8", "replace")


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero half of each Latin character.
    for zeros, encoding in ((data[1::2], "UTF-16LE"), (data[0::2], "UTF-16BE")):
        if zeros.count(0) * 2 > len(zeros) and len(data) % 2 == 0:
            return encoding
    return None
