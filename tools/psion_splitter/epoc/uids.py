"""The three UIDs and the checksum that begin every EPOC file."""

import binascii
import struct

from psion_splitter.epoc.binary import FormatError, Reader
from psion_splitter.support.errors import printable
from psion_splitter.support.foreign import foreign_kind

HEADER_SIZE = 16

# First UID: how the file is laid out.
DIRECT_FILE_STORE = 0x10000037
ROM_MBM = 0x10000041
PERMANENT_FILE_STORE = 0x10000050

# Second UID: what kind of file it is.
MBM = 0x10000042
AIF = 0x1000006A
DOCUMENT = 0x1000006D
OPO = 0x10000073
OPL_APP = 0x10000074
OPL_DOCUMENT = 0x10000075
OPL_FILE = 0x1000008A
NATIVE_APP = 0x1000006C
APPLICATIONS = (OPL_APP, NATIVE_APP)

# Third UID: the program that it belongs to.
RECORD = 0x1000007E
WORD = 0x1000007F
TEXTED = 0x10000085
DATA_APP = 0x10000086
OPL_INTERPRETER = 0x10000168
INSTALLER = 0x10000419

Uids = tuple[int, int, int]


def crc16(data: bytes) -> int:
    """EPOC's CRC: polynomial 0x1021, starting from 0."""
    return binascii.crc_hqx(data, 0)


def checksum(uid1: int, uid2: int, uid3: int) -> int:
    """The CRC of the even bytes in the low half, and of the odd bytes in the high half."""
    data = struct.pack("<3I", uid1, uid2, uid3)
    return crc16(data[1::2]) << 16 | crc16(data[0::2])


def write_header(uid1: int, uid2: int, uid3: int) -> bytes:
    return struct.pack("<4I", uid1, uid2, uid3, checksum(uid1, uid2, uid3))


def peek_uids(data: bytes) -> Uids | None:
    """The UIDs that the data would have if it were an EPOC file; nothing is checked."""
    return struct.unpack_from("<3I", data) if len(data) >= 12 else None


def read_header(
    reader: Reader, kind: str, uid1: int | None, uid2: int | None, uid3: int | None = None
) -> Uids:
    """Read and check a header. `kind` is as in "an MBM file"; a UID of None may be anything."""
    start = reader.offset
    if other := foreign_kind(reader.data):
        raise FormatError(printable(f"{reader.name}: not {kind}, but {other}"))
    found1, found2, found3, stored = reader.unpack("4I", f"header of {kind}")
    found = (found1, found2, found3)
    if any(want not in (None, uid) for want, uid in zip((uid1, uid2, uid3), found, strict=True)):
        raise reader.error(f"not {kind}: its UIDs are {format_uids(found)}", start)
    if stored != checksum(*found):
        raise reader.error(
            f"the UID checksum is 0x{stored:08X}, but should be 0x{checksum(*found):08X}",
            start + 12,
        )
    return found


def format_uids(uids: Uids) -> str:
    return " ".join(f"0x{uid:08X}" for uid in uids)
