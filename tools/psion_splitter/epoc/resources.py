"""Resource files, in which a program keeps its texts apart from its code.

Two words give the offset and size of an index, which has each resource's offset and then the end
of the last. The first resource may be a signature: a 4, then its own id.
"""

from itertools import pairwise

from psion_splitter.epoc.binary import Reader

# An id's low bits count from 1 within its file, and the rest stand for the file's name.
NUMBER_BITS = 0xFFF
_SIGNATURE_BYTES = 8


def read_resources(data: bytes, name: str) -> dict[int, bytes]:
    """Each resource by its id."""
    reader = Reader(data, name)
    start, size = reader.unpack("HH", "header of a resource file")
    offsets = reader.at(start, "index").unpack(f"{size // 2}H", "index")
    if len(offsets) < 2 or any(a > b for a, b in pairwise((reader.offset, *offsets, start))):
        raise reader.error("not a resource file: its index is not in order", start)
    resources = [data[first:last] for first, last in pairwise(offsets)]
    signed = len(resources[0]) == _SIGNATURE_BYTES and resources[0].startswith(b"\4\0\0\0")
    base = int.from_bytes(resources[0][4:], "little") & ~NUMBER_BITS if signed else 0
    return dict(enumerate(resources, base + 1))
