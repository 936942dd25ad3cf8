"""Sound files: those of the Record application, and the Series 3's, which a Series 5 also plays."""

from array import array
from typing import NamedTuple

from psion_splitter.epoc import uids
from psion_splitter.epoc.documents.sections import read_sections

SAMPLE_RATE = 8000
_SOUND_SECTION = 0x10000052
_SERIES3, _SERIES3_HEADER_BYTES = b"ALawSoundFile**\0", 32


class Clip(NamedTuple):
    """`a_law` has a byte a sample, or nothing if it is compressed. `seconds` includes repeats."""

    a_law: bytes
    seconds: float

    def samples(self) -> "array[int]":
        """Signed, of 16 bits."""
        levels = [_expanded(byte) for byte in range(256)]
        return array("h", map(levels.__getitem__, self.a_law))


def read_clip(data: bytes, name: str) -> Clip:
    if data.startswith(_SERIES3):
        samples = data[_SERIES3_HEADER_BYTES:]
        return Clip(samples, len(samples) / SAMPLE_RATE)
    required = {_SOUND_SECTION: "sound"}
    reader = read_sections(data, name, "a sound file", uids.RECORD, required)[_SOUND_SECTION]
    _, compression, repeats, _, gap, size = reader.unpack("IIHHII", "sound's header")
    # Some converters write a wrong size, and the sound then runs to the end of the file.
    samples = reader.take(min(size, reader.remaining))
    once = len(samples) * (2 if compression else 1) / SAMPLE_RATE
    return Clip(b"" if compression else samples, once + repeats * (once + gap / 1e6))


def _expanded(byte: int) -> int:
    """G.711: a sign, an exponent and a mantissa, with every other bit inverted."""
    exponent, mantissa = divmod((byte ^ 0x55) & 0x7F, 16)
    level = (mantissa * 16 + 264) << (exponent - 1) if exponent else mantissa * 16 + 8
    return level if byte & 0x80 else -level
