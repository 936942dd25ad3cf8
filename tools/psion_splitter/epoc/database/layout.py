"""The numbers that the reader and the writer of databases share."""

import struct

from psion_splitter.epoc.database.tables import ColumnType

SCHEMA_UID = 0x10000069
# Records lie in a chain of streams called clusters.
CLUSTER_RECORDS = 16
CLUSTER_BYTES = 0x1000
NUMBERS = {
    ColumnType(number): struct.Struct(f"<{letter}") for number, letter in enumerate("bBhHiIqfdq", 1)
}
HAS_LENGTH = (ColumnType.TEXT, ColumnType.BINARY)
